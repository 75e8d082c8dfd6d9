/** The empties that pile up beside a computer. */

import { h, svg } from "../../lib/dom.js";
import { tn } from "../../text/i18n.js";
import { part } from "./parts.js";

/** Which empty each drink leaves, where it stands, and its lean. The label counts any that do not fit. */
const PILE = [
  [0, 11, 62, 0],
  [2, 29, 62, 0],
  [0, 45, 62, 0],
  [0, 20, 43, -3],
  [1, 40, 43, 4],
  [2, 29, 24, 8],
  [1, 55, 62, 6],
  [2, 8, 43, -8],
  [0, 50, 27, 18],
  [1, 16, 24, -16],
];

export function glassesView() {
  const element = h("span", { class: "glasses", role: "img", hidden: true });
  let drawn = "";
  return {
    element,
    /** @param {number | null} [drinks] @param {boolean} [served] whether the last has just come */
    update(drinks, served = false) {
      const count = drinks ?? 0;
      if (drawn === `${count} ${served}`) return;
      drawn = `${count} ${served}`;
      element.hidden = !count;
      element.setAttribute("aria-label", tn("%(count)s drink", "%(count)s drinks", count));
      element.toggleAttribute("data-swig", served);
      const pile = PILE.slice(0, count).map(([kind, x, y, lean]) =>
        svg("g", {}, part(`empty-${kind}`, { transform: `translate(${x} ${y}) rotate(${lean})` })),
      );
      // A few are drawn larger, so that even the first can be seen.
      const viewBox = count < 3 ? "0 24 40 40" : "0 0 64 64";
      element.replaceChildren(svg("svg", { viewBox, "aria-hidden": "true" }, ...pile));
    },
  };
}
