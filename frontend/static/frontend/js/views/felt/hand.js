/** One hand: its cards, total, stake and state. */

import { byId, h, keyed, setAttributes, setNumbers, setText } from "../../lib/dom.js";
import { t } from "../../text/i18n.js";
import { HAND_STATES } from "../../text/words.js";
import { cardElement, paintCard } from "./card.js";

/**
 * @typedef {object} HandScene
 * @property {import("../../lib/round.js").Hand} hand
 * @property {boolean} asked
 * @property {number} of how many hands the seat has
 * @property {number} motion how long a card takes to arrive, in milliseconds
 */

/** @param {HTMLElement} card @param {number} duration */
function flyFromDeck(card, duration) {
  const from = byId("deck").getBoundingClientRect();
  const to = card.getBoundingClientRect();
  if (!from.width || !to.width) return;
  const [x, y] = [
    from.x + from.width / 2 - to.x - to.width / 2,
    from.y + from.height / 2 - to.y - to.height / 2,
  ];
  const transform = `translate(${x}px, ${y}px) scale(${from.width / to.width}) rotate(-8deg)`;
  card.animate({ transform: [transform, "none"] }, { duration, easing: "cubic-bezier(.2, .7, .3, 1)" });
}

/** @param {HTMLElement} card @param {number} duration */
function flip(card, duration) {
  const transform = ["perspective(30em) rotateY(90deg) scale(1.25)", "perspective(30em) rotateY(0) scale(1)"];
  card.animate({ transform }, { duration, easing: "ease-out" });
}

export function handView() {
  const cards = h("span", { class: "cards" });
  const total = h("b", { class: "total" });
  const bet = h("span", { class: "stake" });
  const state = h("span", { class: "state" });
  const tally = h(
    "span",
    { class: "tally" },
    h("span", {}, h("span", { class: "unseen" }, t("Total")), total),
    h("span", {}, h("span", { class: "unseen" }, t("Bet")), bet),
  );
  const element = h("div", { class: "hand" }, h("div", { class: "fan" }, cards, tally, state));
  let motion = 0;
  /** @type {HTMLElement[]} */
  const arriving = [];

  const drawCards = keyed(
    cards,
    (/** @type {string | null} */ _, index) => index,
    (first) => {
      const card = cardElement(first);
      arriving.push(card);
      return {
        element: card,
        update(/** @type {string | null} */ name, /** @type {number} */ index) {
          setNumbers(card, { index });
          if (card.dataset.card === (name ?? "down")) return;
          paintCard(card, name);
          if (motion) flip(card, motion * 1.3);
        },
      };
    },
  );

  return {
    element,
    /** @param {HandScene} scene @param {number} index */
    update({ hand, asked, of, motion: duration }, index) {
      motion = duration;
      setNumbers(element, { cards: hand.cards.length });
      setAttributes(element, {
        role: of > 1 && "group",
        "aria-label": of > 1 && t("Hand %(hand)s of %(hands)s", { hand: index + 1, hands: of }),
        "data-state": hand.state,
        "data-asked": asked,
        "data-21": hand.total === 21,
      });
      drawCards(hand.cards);
      for (const card of arriving.splice(0)) if (motion) flyFromDeck(card, motion);
      setText(total, hand.cards.length ? String(hand.total) : "");
      setText(bet, hand.bet ? String(hand.bet) : "");
      setText(state, hand.state ? HAND_STATES[hand.state] : "");
      for (const number of [total, bet]) number.parentElement?.toggleAttribute("hidden", !number.textContent);
    },
  };
}
