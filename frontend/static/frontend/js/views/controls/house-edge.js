/** What the rules in the settings form cost a player, as the server works it out. */

import { byId, setText } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { figure, t } from "../../text/i18n.js";

/** @type {Map<string, number>} */
const known = new Map();
let wanted = "";
let isAsking = false;

/** @param {number} edge */
function tell(edge) {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  const values = { share: figure(Math.abs(edge), { style: "percent", ...digits }) };
  return edge < 0
    ? t("Player's edge: %(share)s with the best play", values)
    : t("House edge: %(share)s with the best play", values);
}

/** One question at a time, since each costs the server a second, and only the latest rules matter. */
async function draw() {
  const asked = wanted;
  const edge = known.get(asked);
  setText(byId("house-edge"), edge === undefined ? t("Working out the house edge…") : tell(edge));
  if (edge !== undefined || isAsking) return;
  isAsking = true;
  const answer = await api("GET", `coach/edge?options=${encodeURIComponent(asked)}`).catch(() => null);
  isAsking = false;
  if (answer) known.set(asked, answer.edge);
  if (answer || asked !== wanted) draw();
  else setText(byId("house-edge"), t("The house edge is not available just now."));
}

/** @param {Wire.Settings["options"]} options */
export function drawEdge(options) {
  wanted = JSON.stringify(options);
  draw();
}
