/** The table's scoreboard, and its finished rounds a page at a time. */

import { byId, h, onClick, written } from "../../lib/dom.js";
import { page, tableUrl } from "../../lib/page.js";
import { api } from "../../net/api.js";
import { figure, spell, t } from "../../text/i18n.js";
import { seatName } from "../../text/words.js";
import { attempt } from "../controls/messages.js";

/** @type {number | null} */
let before = null;

/** No guest can have the Dealer's name. @param {string} name */
const winnerName = (name) => (name === "Dealer" ? t("Dealer") : name);

/** @param {Wire.RoundSummary} summary */
function roundItem({ round, phrase, winners, finished, arranged }) {
  const when = new Date(finished).toLocaleString(document.documentElement.lang, {
    dateStyle: "short",
    timeStyle: "short",
  });
  const link = h(
    "a",
    { href: tableUrl(page.code, `/rounds/${round}`), target: "_blank" },
    h("b", {}, t("Round %(round)s", { round })),
    h(
      "span",
      {},
      spell(phrase, { names: winners.map(winnerName).join(", ") }),
      arranged && h("small", { class: "badge" }, t("Arranged deck")),
    ),
    h("time", { class: "muted", datetime: finished }, when),
  );
  return h("li", {}, link);
}

/** @param {number | null} olderThan */
async function loadRounds(olderThan) {
  /** @type {Wire.History} */
  const history = await api("GET", `tables/${page.code}/rounds${olderThan ? `?before=${olderThan}` : ""}`);
  if (olderThan && olderThan !== before) return; // a double click fetched this page twice
  const items = history.rounds.map(roundItem);
  if (!olderThan) byId("rounds").replaceChildren();
  byId("rounds").append(...items);
  if (olderThan) items[0]?.querySelector("a")?.focus();
  before = history.before;
  byId("older").hidden = before === null;
  byId("no-rounds").hidden = byId("rounds").children.length > 0;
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

export function setUpHistory() {
  byId("history").addEventListener("opening", () =>
    attempt(() => Promise.all([loadRounds(null), loadScores()])),
  );
  onClick("older", () => attempt(() => loadRounds(before)));
}
