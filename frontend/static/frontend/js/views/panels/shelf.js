/** The title, the two rules panels, and the button that brings the side panels out on a phone. */

import { all, byId, h, onClick, setText } from "../../lib/dom.js";
import { gameInfo } from "../../lib/page.js";
import { describeGame } from "../../net/api.js";
import { spell } from "../../text/i18n.js";
import { gameTitle } from "../../text/words.js";

let shown = "";

/** @param {Pick<Wire.Settings, "game" | "options">} settings */
export async function drawGame({ game, options }) {
  const wanted = JSON.stringify([game, options]);
  if (wanted === shown) return;
  shown = wanted;
  setText(byId("title"), gameTitle(game));
  const known = gameInfo(game);
  const usual = known?.options.every((option) => option.default === options[option.name]);
  const info = usual ? known : await describeGame(game, options).catch(() => null);
  if (wanted !== shown) return;
  if (!info) shown = ""; // so that the next redraw asks again
  byId("rules").replaceChildren(...items(info?.rules));
  byId("dealer-rules").replaceChildren(...items(info?.dealer_rules));
}

/** @param {Wire.Phrase[]} [rules] */
function items(rules = []) {
  return rules.map((rule) => h("li", {}, spell(rule)));
}

function closeRules() {
  for (const panel of all(".shelf details")) panel.removeAttribute("open");
}

/** @param {boolean} open */
function showSide(open) {
  byId("show-side").setAttribute("aria-expanded", String(open));
  byId("side").classList.toggle("open", open);
  if (!open) return;
  closeRules();
  byId("unread").hidden = true;
}

export function countUnread() {
  const badge = byId("unread");
  if (byId("side").offsetParent) return;
  setText(badge, String(badge.hidden ? 1 : Math.min(Number(badge.textContent) + 1, 99)));
  badge.hidden = false;
}

// A hidden list cannot scroll, so each goes to its newest line when it appears or the screen turns.
const resized = new ResizeObserver((lists) => {
  for (const { target } of lists) target.scrollTop = target.scrollHeight;
});
for (const list of all(".lines")) resized.observe(list);

onClick("show-side", () => showSide(!byId("side").classList.contains("open")));
for (const summary of all(".shelf summary")) summary.addEventListener("click", () => showSide(false));
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (byId("side").matches(".open:focus-within")) byId("show-side").focus();
  all(".shelf details:focus-within summary")[0]?.focus();
  showSide(false);
  closeRules();
});
