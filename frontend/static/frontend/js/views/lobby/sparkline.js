/** The small chart in a guest's record: a line, the area beside it, and a level to compare it with. */

import { h, svg } from "../../lib/dom.js";

export const [WIDTH, HEIGHT, MARGIN] = [240, 56, 4];

/**
 * @param {{ line: string, area: string, level: number }} shapes two lists of points, and a height
 * @param {string} caption
 */
export function sparkline({ line, area, level }, caption) {
  return h(
    "figure",
    {},
    svg(
      "svg",
      {
        class: "chart",
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        preserveAspectRatio: "none",
        "aria-hidden": "true",
      },
      svg("polygon", { points: area }),
      svg("line", { x1: 0, x2: WIDTH, y1: level, y2: level }),
      svg("polyline", { points: line }),
    ),
    h("figcaption", { class: "muted" }, caption),
  );
}
