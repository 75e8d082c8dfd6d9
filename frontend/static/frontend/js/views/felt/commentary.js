/** The current round in words. Each event is said aloud once, however often a snapshot repeats it. */

import { byId, follow, h } from "../../lib/dom.js";
import { Round } from "../../lib/round.js";
import { tell } from "../../text/narrator.js";
import { announce } from "../controls/messages.js";

const list = byId("commentary");
follow(list);
/** The round as far as the list has it. @type {Round | null} */
let written = null;
/** All else that the list's words depend on. */
let wording = "";
let said = { round: "", events: 0 };

/** @param {import("../../text/narrator.js").Telling} telling @param {boolean} aloud */
function add({ spoken, text, tone, amends }, aloud) {
  const words = spoken ?? text;
  if (aloud && words) announce(words);
  if (!text) return;
  if (amends) list.lastElementChild?.remove();
  list.append(h("li", { class: tone }, text));
}

/** @param {Pick<import("./felt.js").Scene, "round" | "me" | "game">} scene @param {boolean} aloud */
export function drawCommentary({ round, me, game }, aloud) {
  const which = `${round?.number} ${round?.start.commitment}`;
  const words = JSON.stringify([which, round?.seats.map(({ name }) => name), game?.insurance]);
  const count = round?.events.length ?? 0;
  if (words !== wording || count < (written?.events.length ?? 0)) {
    written = null;
    wording = words;
    list.replaceChildren();
  }
  const heard = said.round === which ? said.events : 0;
  said = { round: which, events: count };
  if (!round || count === written?.events.length) return;
  for (const event of round.events.slice(written?.events.length ?? 0)) {
    if (written) written.see(event);
    else written = new Round([event]);
    written.rename((id) => round.seats.find((seat) => seat.id === id)?.name);
    for (const telling of tell(written, me, game)) add(telling, aloud && written.events.length > heard);
  }
}

export function latestComment() {
  return list.lastElementChild?.textContent ?? "";
}
