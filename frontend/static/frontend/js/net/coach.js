/** What the coach says of a set of rules. Each answer is asked for once. */

import { askUnder } from "./api.js";

/** @param {Wire.Settings["options"]} options @returns {Promise<Wire.StrategyChart>} */
export const chartUnder = (options) => askUnder("coach/chart", options);
/** @param {Wire.Settings["options"]} options @returns {Promise<Wire.Edge>} */
export const edgeUnder = (options) => askUnder("coach/edge", options);
