/** The cards of a drill. Nothing is at stake, so the browser deals them. */

import { oneOf } from "./schedule.js";

/** @typedef {import("./schedule.js").Random} Random */

const ACE = 11;
const RANKS = [..."23456789", "10", "Jack", "Queen", "King", "Ace"];
export const DECK = ["Spades", "Hearts", "Clubs", "Diamonds"].flatMap((suit) =>
  RANKS.map((rank) => `${suit}-${rank}`),
);

/** @param {string} card */
export function cardValue(card) {
  const rank = card.split("-")[1];
  return rank === "Ace" ? ACE : Number(rank) || 10;
}

/** Its part in the Hi-Lo count. @param {string} card */
export function tagOf(card) {
  return Number(cardValue(card) <= 6) - Number(cardValue(card) >= 10);
}

/** @param {string[]} cards */
export function totalOf(cards) {
  const values = cards.map(cardValue);
  const hard = values.reduce((sum, value) => sum + (value === ACE ? 1 : value), 0);
  const soft = values.includes(ACE) && hard + 10 <= 21;
  return { total: soft ? hard + 10 : hard, soft };
}

/** A card of each value, and no two the same. @param {number[]} values @param {Random} random */
export function cardsWorth(values, random) {
  /** @type {string[]} */
  const cards = [];
  for (const value of values) {
    const left = DECK.filter((card) => cardValue(card) === value && !cards.includes(card));
    cards.push(oneOf(left, random));
  }
  return cards;
}

/** @template T @param {T[]} items @param {Random} random */
export function shuffled(items, random) {
  const left = [...items];
  return items.map(() => left.splice(Math.floor(random() * left.length), 1)[0]);
}
