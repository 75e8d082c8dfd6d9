/** Who has a seat, ranked. */

import { byId, h, keyed, setAttributes, setText, written } from "../../lib/dom.js";
import { ranked } from "../../lib/ranking.js";
import { occupant } from "../../lib/seating.js";
import { figure, signed, t, tn } from "../../text/i18n.js";
import { faceView } from "../art/face.js";

/** @typedef {Wire.Player & { place: number, badges: string[], leads: boolean }} Row */

function rowView() {
  const face = faceView();
  const name = written("");
  const [place, badges, wins, net] = ["place", "badges", "wins", "net"].map((name) =>
    h("span", { class: name }),
  );
  const element = h("li", {}, place, face.element, h("span", { class: "called" }, name, badges), wins, net);
  return {
    element,
    /** @param {Row} row */
    update(row) {
      setAttributes(element, { "data-leads": row.leads });
      setText(place, figure(row.place));
      face.update(row);
      setText(name, row.name);
      if (badges.textContent !== row.badges.join(""))
        badges.replaceChildren(...row.badges.map((badge) => h("small", { class: "badge" }, badge)));
      setText(wins, tn("%(count)s win", "%(count)s wins", row.wins));
      setText(
        net,
        row.net === undefined ? "" : row.score === undefined ? signed(row.net) : figure(row.score),
      );
      net.classList.toggle("gain", (row.net ?? 0) >= 0);
    },
  };
}

const drawRows = keyed(byId("score"), (/** @type {Row} */ row) => occupant(row), rowView);

/** @param {import("../../net/live-table.js").LiveTable} live @param {Wire.TableView} view */
export function drawScore({ me, viewers }, view) {
  const byNet = view.players.some(({ net }) => net !== undefined);
  const players = ranked(view.players, byNet);
  const isLevel = players.every(({ place }) => place === 1);
  const rows = players.map((player) => {
    const badges = [
      player.id === me && t("you"),
      player.id === view.host && t("host"),
      player.bot && t("bot"),
      player.connected === false && t("away"),
    ];
    return {
      ...player,
      leads: player.place === 1 && !isLevel,
      badges: badges.filter((badge) => typeof badge === "string"),
    };
  });
  drawRows(rows);
  byId("score").toggleAttribute("data-by-net", byNet);
  byId("no-score").hidden = rows.length > 0;
  setText(byId("viewers"), viewers ? tn("%(count)s here", "%(count)s here", viewers) : "");
}
