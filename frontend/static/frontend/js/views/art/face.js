/** A head in a coloured disc: an animal for a person, a robot for a computer, or the Dealer. */

import { h, setAttributes, svg } from "../../lib/dom.js";
import { defaultFace } from "./cast.js";

/**
 * @typedef {object} Who
 * @property {"person" | "computer" | "dealer"} kind
 * @property {string} name
 * @property {string | null} [id]
 * @property {import("./cast.js").Face | null} [face]
 * @property {Wire.Seat["mood"] | null} [mood]
 * @property {number | null} [drinks]
 * @property {boolean} [served]
 */

/** @typedef {"happy" | "sad" | "shocked"} Expression */

export function faceView() {
  const eyes = svg("path", { d: "M24 28v4M40 28v4M24 42q8 6 16 0", stroke: "#1f2421", "stroke-width": 4 });
  const picture = svg("svg", { viewBox: "0 0 64 64" }, eyes);
  const element = h("span", { class: "face", "aria-hidden": "true" }, picture);
  return {
    element,
    /** @param {Who} who @param {Expression} [expression] */
    update(who, expression) {
      const { colour } = who.face ?? defaultFace(who.id ?? who.name);
      setAttributes(element, { "data-colour": colour, "data-expression": expression });
    },
  };
}
