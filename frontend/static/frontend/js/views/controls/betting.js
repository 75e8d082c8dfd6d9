/** Chips to tap, and a field for any other amount. */

import { button, byId, find, onClick } from "../../lib/dom.js";
import { play } from "../../lib/sounds.js";
import { lastAmount } from "../../lib/storage.js";
import { t } from "../../text/i18n.js";

const CHIPS = [10, 20, 50, 100];
const field = find("amount", HTMLInputElement);

/** @param {Wire.Amounts} amounts @param {number} amount */
function allows({ min, max, step }, amount) {
  return amount >= min && amount <= max && (amount - min) % step === 0;
}

export class Betting {
  /** @type {Wire.Amounts | undefined} */
  #amounts;
  #question = "";
  // Until the player has chosen something, the first chip replaces the minimum instead of adding to it.
  #untouched = true;

  /** @param {() => void} onChange @param {() => void} onEnter */
  constructor(onChange, onEnter) {
    /** @param {number} amount @param {boolean} untouched */
    const set = (amount, untouched) => {
      field.valueAsNumber = Math.min(Math.max(amount, this.#amounts?.min ?? 0), this.#amounts?.max ?? 0);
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

  /** The last amount played, if this turn allows it. */
  get again() {
    return this.#amounts && allows(this.#amounts, lastAmount.get()) ? lastAmount.get() : null;
  }

  /** @param {Wire.Turn | undefined} turn */
  draw(turn) {
    this.#amounts = turn?.amounts;
    byId("betting").hidden = !turn?.amounts;
    const question = `${turn?.round}/${turn?.turn}`;
    if (!turn?.amounts || question === this.#question) return;
    this.#question = question;
    this.#untouched = true;
    const { min, max, step } = turn.amounts;
    Object.assign(field, { min, max, step, value: min });
  }
}
