/** The table's scoreboard and finished rounds, which follow the table while they are open. */

import { byId, find, h, written } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { api } from "../../net/api.js";
import { figure, spell, t } from "../../text/i18n.js";
import { seatName } from "../../text/words.js";
import { attempt } from "../controls/messages.js";
import { RoundList } from "./round-list.js";

const REST_MS = 1000; // between readings, however fast the table plays

/** No guest can have the Dealer's name. @param {string} name */
const winnerName = (name) => (name === "Dealer" ? t("Dealer") : name);

/** @param {Wire.RoundSummary} summary */
function entryOf({ round, phrase, winners, finished, arranged }) {
  const about = [
    spell(phrase, { names: winners.map(winnerName).join(", ") }),
    arranged && h("small", { class: "badge" }, t("Arranged deck")),
  ];
  return { table: page.code, round, finished, about };
}

async function loadScores() {
  /** @type {Wire.Score[]} */
  const scores = await api("GET", `tables/${page.code}/scoreboard`);
  const chips = scores.some((score) => score.balance !== null);
  byId("chips-column").hidden = !chips;
  const rows = scores.map((score) =>
    h(
      "tr",
      {},
      h(
        "td",
        {},
        written(seatName(score)),
        score.kind === "computer" && h("small", { class: "badge" }, t("computer")),
      ),
      h("td", {}, figure(score.wins)),
      chips && h("td", {}, score.balance === null ? "" : figure(score.balance)),
    ),
  );
  byId("scoreboard").replaceChildren(...rows);
}

/** Returns what to call when the history may have changed. */
export function setUpHistory() {
  const dialog = find("history", HTMLDialogElement);
  const rounds = new RoundList(
    { list: "rounds", older: "older", none: "no-rounds" },
    `tables/${page.code}/rounds`,
    entryOf,
  );
  dialog.addEventListener("opening", () => attempt(() => Promise.all([rounds.open(), loadScores()])));
  let stale = false;
  let reading = false;
  return async () => {
    stale = true;
    if (reading) return;
    reading = true;
    while (stale && dialog.open) {
      stale = false;
      await attempt(() => Promise.all([rounds.refresh(), loadScores()]));
      await new Promise((rested) => setTimeout(rested, REST_MS));
    }
    reading = false;
  };
}
