/** A card's face. Its pictures are drawn on a grid of 100 by 140 whose centre is 0 0. */

import { h, setAttributes, svg } from "../../lib/dom.js";
import { cardName, rankLetter } from "../../text/words.js";
import { part } from "../art/parts.js";

const CORNERS = "-13,-42 13,-42";
const FOUR_ROWS = "-13,-48 13,-48 -13,-16 13,-16";
/** For each number, the pips that both halves have, and those of the upright half alone. @type {Record<string, string[]>} */
const PIPS = {
  2: ["0,-40", ""],
  3: ["0,-40", "0,0"],
  4: [CORNERS, ""],
  5: [CORNERS, "0,0"],
  6: [CORNERS, "-13,0 13,0"],
  7: [CORNERS, "-13,0 13,0 0,-21"],
  8: [`${CORNERS} 0,-21`, "-13,0 13,0"],
  9: [FOUR_ROWS, "0,0"],
  10: [`${FOUR_ROWS} 0,-32`, ""],
};
const GRID = "-50 -70 100 140";
const UPSIDE_DOWN = "rotate(180)";

/** @param {string} suit @param {number} x of its centre @param {number} y @param {number} size */
function suitSign(suit, x, y, size) {
  return svg("use", { href: `#sprite-${suit}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

/** One node for any number of pips: each is a marker on an unseen line. @param {string} suit @param {string} points @param {string} [transform] */
function pips(suit, points, transform) {
  const pip = `url(#pip-${suit})`;
  const d = `M${points.trim()}h0`;
  return svg("path", { d, transform, fill: "none", "marker-start": pip, "marker-mid": pip });
}

/** @param {string} suit @param {string} rank */
function picture(suit, rank) {
  if (rank === "Ace") return [suit === "Spades" ? part("ace") : suitSign(suit, 0, 0, 52)];
  if (rank in PIPS) {
    const [both, upright] = PIPS[rank];
    return [pips(suit, `${both} ${upright}`), pips(suit, both, UPSIDE_DOWN)];
  }
  const half = { class: "court", x: 5 };
  return [part(rank, half), part(rank, { ...half, transform: UPSIDE_DOWN })];
}

/** @param {string} suit @param {string} rank */
function smallPicture(suit, rank) {
  if (rank === "Ace" || rank in PIPS) return suitSign(suit, 17, 37, 54);
  return part(rank, { class: "court", transform: "translate(19 90) scale(1.5)" });
}

/** Ranks are drawn, so that they are as narrow and bold on every device. Only a translated letter is type. @param {string} suit @param {string} rank */
function corner(suit, rank) {
  const letter = rankLetter(rank);
  const sign =
    rank in PIPS || letter === rank[0]
      ? part(`rank-${letter}`, { class: "rank" })
      : svg("text", { y: 27, textLength: 21, lengthAdjust: "spacingAndGlyphs" }, letter);
  return [sign, suitSign(suit, 10.5, 40.5, 19)];
}

/** The style sheet shows the `small` picture where pips would be specks. @param {string} card */
function face(card) {
  const [suit, rank] = card.split("-");
  /** @param {string} name @param {string} viewBox @param {...SVGElement} parts */
  const layer = (name, viewBox, ...parts) =>
    svg("svg", { class: `${name} ${suit}`, viewBox, "aria-hidden": "true" }, ...parts);
  const turned = svg(
    "g",
    { transform: "rotate(180) translate(-45.6 -66) scale(.87)" },
    ...corner(suit, rank),
  );
  return [
    layer("large", GRID, ...picture(suit, rank), turned),
    layer("small", GRID, smallPicture(suit, rank)),
    layer("corner", "-1 0 23 52", ...corner(suit, rank)),
  ];
}

/** @param {HTMLElement} element @param {string | null} card null is face down */
export function paintCard(element, card) {
  setAttributes(element, { "aria-label": cardName(card), "data-card": card ?? "down" });
  element.replaceChildren(...(card ? face(card) : []));
}

/** @param {string | null} card */
export function cardElement(card) {
  const element = h("span", { class: "card", role: "img" });
  paintCard(element, card);
  return element;
}
