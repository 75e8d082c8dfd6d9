/** The table's scoreboard and finished rounds, which follow the table while they are open. */

import { all, byId, find, h, written } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { ranked } from "../../lib/ranking.js";
import { refresher } from "../../lib/refresher.js";
import { api } from "../../net/api.js";
import { figure, signed, t } from "../../text/i18n.js";
import { DEALER, outcomeText } from "../../text/words.js";
import { botBadge, faceElement } from "../art/face.js";
import { attempt } from "../controls/messages.js";
import { RoundList } from "./round-list.js";

const REST_MS = 1000;

/** No guest can have the Dealer's name. @param {string} name */
const winnerName = (name) => (name === "Dealer" ? DEALER : name);

/** @param {Wire.RoundSummary} summary */
function entryOf({ round, phrase, winners, finished, arranged }) {
  const about = [
    outcomeText(phrase, winners.map(winnerName)),
    arranged && h("small", { class: "badge" }, t("Arranged deck")),
  ];
  return { table: page.code, round, finished, about };
}

async function loadScores() {
  /** @type {Wire.Score[]} */
  const scores = await api("GET", `tables/${page.code}/scoreboard`);
  const chips = scores.some((score) => score.net !== null);
  for (const column of all("[data-with-chips]")) column.hidden = !chips;
  const players = scores.filter(({ kind, wins, net }) => kind !== "computer" || wins || net);
  const rows = ranked(players, chips).map((score) =>
    h(
      "tr",
      {},
      h("td", {}, faceElement(score), " ", written(winnerName(score.name)), score.bot && botBadge()),
      h("td", {}, figure(score.wins)),
      chips && h("td", {}, typeof score.net === "number" ? signed(score.net) : ""),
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
    () => `tables/${page.code}/rounds`,
    entryOf,
  );
  dialog.addEventListener("opening", () => {
    for (const link of all("[data-download]"))
      link.setAttribute("href", `${page.root}api/tables/${page.code}/${link.dataset.download}`);
    attempt(() => Promise.all([rounds.open(), loadScores()]));
  });
  return refresher(dialog, () => Promise.all([rounds.refresh(), loadScores()]), REST_MS);
}
