/** Who has a seat, and their wins so far. */

import { byId, h, keyed, setText, written } from "../../lib/dom.js";
import { t, tn } from "../../text/i18n.js";
import { seatName } from "../../text/words.js";

/** @typedef {{ player: Wire.Player, badges: string[] }} Row */

const drawRows = keyed(
  byId("score"),
  (/** @type {Row} */ row) => JSON.stringify(row),
  ({ player, badges }) => ({
    element: h(
      "li",
      {},
      h(
        "span",
        {},
        written(seatName(player)),
        ...badges.map((badge) => h("small", { class: "badge" }, badge)),
      ),
      h("span", { class: "wins" }, tn("%(count)s win", "%(count)s wins", player.wins)),
    ),
  }),
);

/** @param {import("../../net/live-table.js").LiveTable} live @param {Wire.TableView} view */
export function drawScore({ me, viewers }, view) {
  const rows = view.players.map((player) => {
    const badges = [
      player.id === me && t("you"),
      player.id === view.host && t("host"),
      player.bot && t("bot"),
      player.kind === "computer" && t("computer"),
      player.connected === false && t("away"),
    ];
    return { player, badges: badges.filter((badge) => typeof badge === "string") };
  });
  drawRows(rows);
  setText(byId("viewers"), viewers ? tn("%(count)s here", "%(count)s here", viewers) : "");
}
