/** What is printed in the middle of the felt: the payouts and the Dealer's rule. */

import { byId, h, svg } from "../../lib/dom.js";
import { spell } from "../../text/i18n.js";

const LETTER_WIDTH = 0.78; // of a spaced capital, in ems
const WIDE_LETTER_WIDTH = 1.1;
const WIDE = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}]/u;
let shown = "";

/** The headline follows the curve of the table. @param {string} text @param {import("./layout.js").Box} middle @param {number} unit */
function curved(text, { width, height }, unit) {
  const ems = [...text].reduce(
    (sum, letter) => sum + (WIDE.test(letter) ? WIDE_LETTER_WIDTH : LETTER_WIDTH),
    0,
  );
  const size = Math.max(unit, Math.min(1.9 * unit, height * 0.26, (width * 0.9) / ems));
  const sag = Math.min(height * 0.2, width * 0.07);
  const top = size * 0.6;
  const tall = top + sag + size * 0.35;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${tall}`, width, height: tall, role: "img", "aria-label": text },
    svg("path", { id: "print-curve", d: `M0 ${top}Q${width / 2} ${top + 2 * sag} ${width} ${top}` }),
    svg("text", { "font-size": size }, svg("textPath", { href: "#print-curve", startOffset: "50%" }, text)),
  );
}

/** @param {Wire.Phrase[]} printed @param {import("./layout.js").Layout} layout */
export function drawPrint(printed, { middle, unit }) {
  const wanted = JSON.stringify([printed, middle, unit]);
  if (wanted === shown) return;
  shown = wanted;
  const [headline, ...rest] = printed.map((line) => spell(line));
  byId("print").replaceChildren(
    ...(headline
      ? [curved(headline, middle, unit), h("p", {}, ...rest.map((line) => h("span", {}, line)))]
      : []),
  );
}
