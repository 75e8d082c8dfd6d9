/** Which game the lobby's buttons lead to. The browser remembers the last choice. */

import { byId, h, setNumbers, setText } from "../../lib/dom.js";
import { gameInfo, page } from "../../lib/page.js";
import { remembered } from "../../lib/storage.js";
import { spell, tn } from "../../text/i18n.js";
import { cardElement } from "../felt/card.js";

const FANS = [
  ["Clubs-7", "Diamonds-4", "Spades-Jack"],
  ["Hearts-King", "Clubs-Queen"],
  [null, "Hearts-10", "Spades-Ace"],
];

const lastGame = remembered("game", "");
const lastVariants = remembered("variants", /** @type {Record<string, boolean>} */ ({}));
let chosen = gameInfo(lastGame.get()) ?? page.games[0];
const switchedOn = lastVariants.get();

/** A switch that other options depend on makes another game of it, as chips do. @param {Wire.GameInfo | undefined} game */
export function variants(game) {
  return game?.options.filter(({ name }) => game.options.some(({ needs }) => needs === name)) ?? [];
}

/** @returns {{ game: Wire.GameInfo, options: Wire.Settings["options"] }} */
export function choice() {
  const on = variants(chosen).filter(({ name }) => switchedOn[name]);
  return { game: chosen, options: Object.fromEntries(on.map(({ name }) => [name, true])) };
}

/** @param {Wire.OptionInfo} option */
function variantSwitch({ name, label }) {
  const input = h("input", { type: "checkbox", checked: Boolean(switchedOn[name]) });
  input.addEventListener("change", () => {
    switchedOn[name] = input.checked;
    lastVariants.set(switchedOn);
  });
  return h("label", { class: "switch" }, input, spell(label));
}

function drawChosen() {
  setText(byId("tagline"), spell(chosen.tagline));
  setText(byId("room-for"), tn("For %(count)s person", "For up to %(count)s people", chosen.max_seats - 1));
  byId("variants").replaceChildren(...variants(chosen).map(variantSwitch));
}

/** @param {Wire.GameInfo} game @param {number} index */
function gameOption(game, index) {
  const cards = FANS[index % FANS.length].map((card, place, { length }) => {
    const element = cardElement(card);
    setNumbers(element, { lean: place - (length - 1) / 2 });
    return element;
  });
  const title = spell(game.title);
  const input = h("input", { type: "radio", name: "game", checked: game === chosen, "aria-label": title });
  input.addEventListener("change", () => {
    chosen = game;
    lastGame.set(game.key);
    drawChosen();
  });
  return h(
    "label",
    { class: "game", "data-game": game.key },
    input,
    h("span", { class: "fan", "aria-hidden": "true" }, ...cards),
    h("b", {}, title),
  );
}

export function setUpGameChoice() {
  byId("games").append(...page.games.map(gameOption));
  drawChosen();
}
