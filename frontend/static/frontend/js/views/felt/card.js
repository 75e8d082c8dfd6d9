/** A card's face, drawn on a grid of 100 by 140. */

import { h, setAttributes, svg } from "../../lib/dom.js";
import { t } from "../../text/i18n.js";
import { cardName } from "../../text/words.js";

// Translators: the letters in the corners of the Jack, Queen, King and Ace, between spaces.
const [Jack, Queen, King, Ace] = t("J Q K A").split(" ");
/** @type {Record<string, string>} */
const LETTERS = { Jack, Queen, King, Ace };

const [TOP, MIDDLE, BOTTOM] = [34, 70, 106];
/** For each number, the heights of its pips in the two side columns and in the middle one. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [TOP, BOTTOM]],
  3: [[], [TOP, MIDDLE, BOTTOM]],
  4: [[TOP, BOTTOM], []],
  5: [[TOP, BOTTOM], [MIDDLE]],
  6: [[TOP, MIDDLE, BOTTOM], []],
  7: [[TOP, MIDDLE, BOTTOM], [52]],
  8: [
    [TOP, MIDDLE, BOTTOM],
    [52, 88],
  ],
  9: [[28, 56, 84, 112], [MIDDLE]],
  10: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};
const UPSIDE_DOWN = "rotate(180 50 70)";

/** @param {string} name @param {number} x of its centre @param {number} y @param {number} size */
function sprite(name, x, y, size) {
  return svg("use", { href: `#sprite-${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

/** @param {string} suit @param {number} x @param {number} y */
function pip(suit, x, y) {
  return y > MIDDLE
    ? svg("g", { transform: UPSIDE_DOWN }, sprite(suit, 100 - x, 140 - y, 18))
    : sprite(suit, x, y, 18);
}

/** @param {string} suit @param {string} rank */
function picture(suit, rank) {
  if (rank === "Ace") return [sprite(suit, 50, MIDDLE, 46)];
  if (rank in PIPS) {
    const [sides, middle] = PIPS[rank];
    return [
      ...sides.flatMap((y) => [pip(suit, 37, y), pip(suit, 63, y)]),
      ...middle.map((y) => pip(suit, 50, y)),
    ];
  }
  return [
    svg("rect", { class: "court", x: 28, y: 24, width: 44, height: 92, rx: 5 }),
    svg("g", { class: "crown" }, sprite(rank, 50, 52, 34)),
    sprite(suit, 50, 90, 28),
  ];
}

/** @param {string} suit @param {string} rank @param {number} scale */
function corner(suit, rank, scale) {
  const letter = LETTERS[rank] ?? rank;
  const squeezed = letter.length > 1 ? { textLength: 22, lengthAdjust: "spacingAndGlyphs" } : {};
  const text = svg("text", { x: 14.5, y: 25, ...squeezed }, letter);
  return svg("g", { transform: `scale(${scale})` }, text, sprite(suit, 14.5, 39, 17));
}

/** The style sheet shows the `small` face, with one large corner, where pips would be specks. @param {string} card */
function face(card) {
  const [suit, rank] = card.split("-");
  const turned = svg("g", { transform: UPSIDE_DOWN }, corner(suit, rank, 1));
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: suit, "aria-hidden": "true" },
    svg("g", { class: "large" }, corner(suit, rank, 1), ...picture(suit, rank), turned),
    svg("g", { class: "small" }, corner(suit, rank, 1.8), sprite(suit, 68, 108, 44)),
    svg("g", { class: "tiny" }, corner(suit, rank, 2.6)),
  );
}

/** @param {HTMLElement} element @param {string | null} card null is face down */
export function paintCard(element, card) {
  setAttributes(element, { "aria-label": cardName(card), "data-card": card ?? "down" });
  element.replaceChildren(card ? face(card) : "");
}

/** @param {string | null} card */
export function cardElement(card) {
  const element = h("span", { class: "card", role: "img" });
  paintCard(element, card);
  return element;
}
