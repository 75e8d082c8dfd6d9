/** A stack of chips, seen from the side. */

import { svg } from "../../lib/dom.js";

/** What each colour is worth. Small change is one white chip. */
export const CHIPS = [10, 20, 50, 100];
const TALLEST = 10;

/** From the bottom up. @param {number} amount */
export function chipsFor(amount) {
  const chips = [];
  let left = Math.min(amount, TALLEST * CHIPS[CHIPS.length - 1]);
  for (const chip of [...CHIPS].reverse()) for (; left >= chip; left -= chip) chips.push(chip);
  return (left > 0 ? [...chips, 1] : chips).slice(0, TALLEST);
}

/** @param {number} amount */
export function stackOf(amount) {
  const chips = chipsFor(amount);
  const thick = Math.min(5, 27 / chips.length);
  const base = Math.min(22 + (chips.length * thick) / 2, 29);
  const drawn = chips.map((chip, index) => {
    const y = base - (index + 1) * thick;
    const x = 20 + [0, 0.7, -0.5][index % 3];
    return svg(
      "g",
      { "data-chip": chip },
      svg("path", { d: `M${x - 14} ${y}v${thick}a14 6 0 0 0 28 0v${-thick}z` }),
      svg("path", {
        class: "edge",
        d: `M${x - 14} ${y + thick / 2}a14 6 0 0 0 28 0`,
        "stroke-width": thick * 0.8,
      }),
      svg("ellipse", { cx: x, cy: y, rx: 14, ry: 6 }),
      index === chips.length - 1 && svg("ellipse", { class: "inlay", cx: x, cy: y, rx: 9, ry: 3.6 }),
    );
  });
  return svg("svg", { class: "stack-of-chips", viewBox: "0 0 40 40", "aria-hidden": "true" }, ...drawn);
}
