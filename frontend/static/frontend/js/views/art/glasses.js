/** The empties that pile up beside a computer. */

import { h, icon } from "../../lib/dom.js";
import { tn } from "../../text/i18n.js";

export function glassesView() {
  const element = h("span", { class: "glasses", role: "img", hidden: true }, icon("glass"));
  return {
    element,
    /** @param {number | null} [drinks] @param {boolean} [served] whether the last has just come */
    update(drinks, served) {
      element.hidden = !drinks;
      element.setAttribute("aria-label", tn("%(count)s drink", "%(count)s drinks", drinks ?? 0));
      element.toggleAttribute("data-served", Boolean(served));
    },
  };
}
