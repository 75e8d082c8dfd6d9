/** Holds a finished round against what this browser saw and sent. */

import { commitmentOf, roundKey, shuffled } from "./shuffle.js";

/**
 * What the browser can swear to. Whatever is missing costs a check, and never fails one.
 * @typedef {object} Evidence
 * @property {string} [promised] the commitment, as seen before the round began
 * @property {string} [offered] my contribution
 * @property {boolean} [accepted] the server acknowledged it, so it must be there
 * @property {Wire.RoundEvent[][]} [earlier] the round as it was shown before each snapshot
 */

/**
 * Each check has passed, has failed, or (null) could not be made.
 * @typedef {object} Finding
 * @property {"fair" | "partial" | "arranged" | "cheated"} verdict
 * @property {boolean | null} seed
 * @property {boolean | null} mine
 * @property {boolean | null} cards
 */

/** Removes one of `item`, and says whether there was one. @param {string[]} pile @param {string} item */
function takeFrom(pile, item) {
  const at = pile.indexOf(item);
  if (at >= 0) pile.splice(at, 1);
  return at >= 0;
}

/** A hand may turn its face-down cards in any order, but only its own. @param {{ seat: number, hand?: number }} about @param {string} card */
function inHand({ seat, hand = 1 }, card) {
  return `${seat} ${hand} ${card}`;
}

/** @param {Wire.RoundEvent[]} events @param {string[]} deck */
function cameOff(events, deck) {
  /** @type {string[]} */
  const faceDown = [];
  let dealt = 0;
  return events.every((event) => {
    if (event.type === "reveal") return takeFrom(faceDown, inHand(event, event.card));
    if (event.type === "round_ended") {
      const left = deck.slice(0, dealt);
      const shown = event.hands.flatMap((hand) => hand.cards);
      return shown.every((card) => takeFrom(left, card));
    }
    if (event.type !== "card") return true;
    const due = deck[dealt++];
    if (event.card === null) faceDown.push(inHand(event, due));
    return event.card === null || event.card === due;
  });
}

/**
 * @param {{ start: Wire.RoundStarted, events: Wire.RoundEvent[] }} round
 * @param {Wire.RoundEnded} end
 * @param {Evidence} evidence
 * @param {boolean} seated
 * @returns {Finding}
 */
export function checkRound({ start, events }, end, { promised, offered, accepted, earlier = [] }, seated) {
  if (start.arranged) return { verdict: "arranged", seed: null, mine: null, cards: null };

  const hash = commitmentOf(end.seed);
  const kept = hash === start.commitment && hash === (promised ?? hash);
  const seed = kept && !promised ? null : kept;

  const contributions = start.contributions.map(({ value }) => value);
  const wentIn = offered !== undefined && contributions.includes(offered);
  const mine = wentIn || (accepted && seated ? false : null);

  const deck = shuffled(roundKey(end.seed, contributions), Number(start.options.decks ?? 1));
  const cards = [events, ...earlier].every((shown) => cameOff(shown, deck));

  const checks = { seed, mine, cards };
  if (Object.values(checks).includes(false)) return { verdict: "cheated", ...checks };
  return { verdict: seed && (mine || !seated) ? "fair" : "partial", ...checks };
}
