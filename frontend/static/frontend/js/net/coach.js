/** What the coach says of a set of rules. Each answer is asked for once. */

import { api } from "./api.js";

/** @type {Map<string, Promise<any>>} */
const asked = new Map();

/** @param {string} route @param {Wire.Settings["options"]} options */
function under(route, options) {
  const path = `coach/${route}?options=${encodeURIComponent(JSON.stringify(options))}`;
  const answer = asked.get(path) ?? api("GET", path);
  asked.set(path, answer);
  answer.catch(() => asked.delete(path));
  return answer;
}

/** @param {Wire.Settings["options"]} options @returns {Promise<Wire.StrategyChart>} */
export const chartUnder = (options) => under("chart", options);
/** @param {Wire.Settings["options"]} options @returns {Promise<Wire.Edge>} */
export const edgeUnder = (options) => under("edge", options);
