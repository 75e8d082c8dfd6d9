/** One seat: who is there, how they are, and their hands. */

import { h, icon, keyed, setAttributes, setNumbers, setText, written } from "../../lib/dom.js";
import { figure, signed, t, tn } from "../../text/i18n.js";
import { MOODS, seatName } from "../../text/words.js";
import { handView } from "./hand.js";

const BUBBLE_MS = 3500;

/**
 * @typedef {object} SeatScene
 * @property {import("../../lib/round.js").Seat} seat
 * @property {import("../../lib/round.js").Round | null} round
 * @property {Wire.Player} [player] the same person, as the table knows them now
 * @property {boolean} mine
 * @property {{ side: "far" | "near" | "left" | "right", row: number }} place
 * @property {number} motion
 */

/** @param {SeatScene} scene */
function note({ seat, player, mine }) {
  if (seat.mood) return MOODS[seat.mood];
  if (seat.kind !== "person") return seat.kind === "computer" ? t("computer") : "";
  if (player?.stand_in) return t("stand-in");
  if (player?.connected === false) return t("away");
  if (seat.bot) return t("bot");
  return mine && !seat.net && !seat.insurance ? t("you") : "";
}

/** Roughly how many Latin letters the name is as wide as. @param {string} name */
function breadth(name) {
  return [...name].reduce((sum, letter) => sum + (/[MWmw\u0530-\u{10ffff}]/u.test(letter) ? 1.8 : 1), 0);
}

export function seatView() {
  const name = written("");
  const mood = h("span", { class: "note" });
  const drinkCount = h("span", { "aria-hidden": "true" });
  const drinks = h("span", { class: "drinks", role: "img" }, icon("glass"), drinkCount);
  const balance = h("span");
  const extra = h("span", { class: "extra" });
  const purse = h("span", { class: "purse" }, h("span", { class: "unseen" }, t("Chips")), balance);
  const facts = h("span", { class: "facts" }, h("span", {}, drinks, mood, extra), purse);
  const hands = h("div", { class: "hands" });
  const element = h("li", { class: "seat" }, h("p", { class: "plate" }, name, facts), hands);
  const drawHands = keyed(hands, (/** @type {import("./hand.js").HandScene} */ _, index) => index, handView);

  /** @param {import("../../lib/round.js").Seat} seat */
  function drawTab(seat) {
    drinks.hidden = !seat.drinks;
    drinks.setAttribute("aria-label", tn("%(count)s drink", "%(count)s drinks", seat.drinks ?? 0));
    setText(drinkCount, String(seat.drinks ?? ""));
    purse.hidden = seat.balance === undefined;
    setText(balance, figure(seat.balance ?? 0));
    const insured = seat.insurance && seat.net === undefined ? t("insured") : "";
    setText(extra, seat.net ? signed(seat.net) : insured);
    extra.classList.toggle("gain", (seat.net ?? 0) > 0);
  }

  return {
    element,
    /** @param {SeatScene} scene */
    update(scene) {
      const { seat, round, place, motion } = scene;
      const turn = round?.turns.find((open) => open.seat === seat.seat);
      const called = seatName(scene.player ?? seat);
      const wide = breadth(called);
      setAttributes(element, {
        "data-seat": seat.seat,
        "data-side": place.side,
        "data-kind": seat.kind,
        "data-mood": seat.mood,
        "data-name": wide > 24 ? "longest" : wide > 11 && "long",
        "data-hands": seat.hands.length,
        "data-asked": turn !== undefined,
        "data-acting": !round?.turns.length && seat.hands.some((hand) => hand === round?.latest),
        "data-winner": round?.end?.winners.includes(seat.seat),
        "data-served": seat.served,
      });
      setNumbers(element, { row: place.row, rim: Math.abs(place.row) });
      setText(name, called);
      setText(mood, note(scene));
      drawTab(seat);
      const asked = turn && round?.handOf(turn);
      drawHands(seat.hands.map((hand) => ({ hand, asked: hand === asked, of: seat.hands.length, motion })));
    },
    /** Shows words over the seat for a moment. They are announced elsewhere. @param {string | Node} words */
    say(words) {
      element.querySelector(".bubble")?.remove();
      const bubble = h("p", { class: "bubble", "aria-hidden": "true" }, h("span", {}, words));
      element.append(bubble);
      setTimeout(() => bubble.remove(), BUBBLE_MS);
    },
  };
}
