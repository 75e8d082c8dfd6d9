/** Chips to tap, and a field for any other amount. */

import { button, byId, find, onClick } from "../../lib/dom.js";
import { play } from "../../lib/sounds.js";
import { t } from "../../text/i18n.js";
import { CHIPS } from "../felt/chips.js";

const field = find("amount", HTMLInputElement);

/** @param {Wire.Amounts} amounts @param {number} amount */
export function allows({ min, max, step }, amount) {
  return amount >= min && amount <= max && (amount - min) % step === 0;
}

export class Betting {
  /** @type {Wire.Amounts | undefined} */
  #amounts;
  #question = "";
  // Until the player has chosen something, the first chip replaces the amount instead of adding to it.
  #untouched = true;

  /** @param {() => void} onChange @param {() => void} onEnter */
  constructor(onChange, onEnter) {
    /** @param {number} amount @param {boolean} untouched */
    const set = (amount, untouched) => {
      this.#choose(amount);
      this.#untouched = untouched;
      onChange();
    };
    for (const chip of CHIPS) {
      const add = () => {
        play("chip");
        set(chip + (this.#untouched ? 0 : this.amount), false);
      };
      const label = t("Add %(chip)s", { chip });
      byId("chips").append(
        button(String(chip), add, { class: "chip", "data-chip": chip, "aria-label": label }),
      );
    }
    onClick("clear-amount", () => set(0, true));
    field.addEventListener("input", () => {
      this.#untouched = false;
      onChange();
    });
    field.addEventListener("keydown", ({ key }) => key === "Enter" && onEnter());
  }

  get amount() {
    return field.valueAsNumber || 0;
  }

  /** The nearest amount that is allowed. @param {number} amount */
  #choose(amount) {
    if (!this.#amounts) return;
    const { min, max, step } = this.#amounts;
    field.valueAsNumber = Math.min(Math.max(amount - ((amount - min) % step), min), max);
  }

  /** @param {Wire.Turn | undefined} turn @param {number} last the last bet, which is chosen already */
  draw(turn, last) {
    this.#amounts = turn?.amounts;
    byId("betting").hidden = !turn?.amounts;
    const question = `${turn?.round}/${turn?.turn}`;
    if (!turn?.amounts || question === this.#question) return;
    this.#question = question;
    this.#untouched = true;
    const { min, max, step } = turn.amounts;
    Object.assign(field, { min, max, step });
    this.#choose(last);
  }
}
