/** Tells each event once, in order, however often a snapshot repeats it. */

import { byId, following, h } from "../../lib/dom.js";
import { Round } from "../../lib/round.js";
import { tell } from "../../text/narrator.js";
import { announce } from "../controls/messages.js";

const LINES_KEPT = 80;
const list = byId("commentary");
/** The round as far as it has been told. @type {Round | null} */
let told = null;

/** @param {import("../../text/narrator.js").Telling} telling @param {boolean} aloud */
function add({ spoken, text, tone, amends }, aloud) {
  const words = spoken ?? text;
  if (aloud && words) announce(words);
  if (!text) return;
  following(list, () => {
    if (amends) list.lastElementChild?.remove();
    list.append(h("li", { class: tone }, text));
    if (list.children.length > LINES_KEPT) list.firstElementChild?.remove();
  });
}

/** @param {Round} round @param {string | null} me @param {boolean} aloud */
export function commentOn(round, me, aloud) {
  if (told?.start.commitment !== round.start.commitment || told.number !== round.number) told = null;
  for (const event of round.events.slice(told?.events.length ?? 0)) {
    if (told) told.see(event);
    else told = new Round([event]);
    for (const telling of tell(told, me)) add(telling, aloud);
  }
}

export function latestComment() {
  return list.lastElementChild?.textContent ?? "";
}

export function clearCommentary() {
  told = null;
  list.replaceChildren();
}
