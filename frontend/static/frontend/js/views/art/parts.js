/** Picks drawings out of the page's sprites, which are in templates/frontend/art/. */

import { svg } from "../../lib/dom.js";

/** @param {string} name @param {import("../../lib/dom.js").Attributes} [attributes] */
export function part(name, attributes = {}) {
  return svg("use", { href: `#art-${name}`, ...attributes });
}

/** A shape with an ink line around the whole of it. @param {string} name */
export function outlined(name) {
  return [part(name, { class: "outline" }), part(name)];
}

/** @param {string} drawing @param {string} fact */
export function factOf(drawing, fact) {
  return document.getElementById(`art-${drawing}`)?.dataset[fact];
}

/** A part, where a drawing has a place for it. @param {string} name @param {string} drawing @param {string} place */
export function fitted(name, drawing, place) {
  const [x, y, scale] = factOf(drawing, place)?.split(" ") ?? [];
  return scale ? [part(name, { transform: `translate(${x} ${y}) scale(${scale})` })] : [];
}
