/** Follows a live table: adds this browser's randomness to each shuffle, and keeps the evidence. */

import { remembered } from "../lib/storage.js";
import { randomHex } from "./bytes.js";
import { checkRound } from "./check.js";

/** @typedef {import("../lib/round.js").Round} Round */
/** @typedef {{ commitment: string, guest: string, value: string, accepted?: boolean }} Offer */

const KEPT = 20;
// Shared by this browser's tabs, so that all send one value and a reload can still check it.
const offers = remembered("offers", /** @type {Offer[]} */ ([]));

/** @param {Offer} offer */
function keep(offer) {
  const others = offers.get().filter(({ value }) => value !== offer.value);
  offers.set([...others, offer].slice(-KEPT));
}

export class Witness {
  /** The first commitment seen for each round. @type {Map<number, string>} */
  #promises = new Map();
  /** What was on the table when a snapshot replaced it. @type {Round[]} */
  #replaced = [];
  /** @type {Round | null} */
  #watching = null;
  #begun = 0;
  #sent = "";

  /** @param {Pick<import("../net/live-table.js").LiveTable, "view" | "round" | "me" | "player" | "seat" | "idle" | "ask">} live */
  constructor(live) {
    this.live = live;
  }

  /** Call this after every frame. */
  observe() {
    const { view, round } = this.live;
    if (!view) return;
    // A table that goes back was restored from a backup, and will deal those rounds anew.
    if (view.rounds < this.#begun) this.#promises.clear();
    this.#begun = view.rounds;
    this.#promises.delete(view.rounds - KEPT);
    if (!this.#promises.has(view.rounds + 1)) this.#promises.set(view.rounds + 1, view.commitment);

    if (round !== this.#watching) {
      const shown = this.#watching ? [...this.#replaced, this.#watching] : [];
      // A restored backup can also replay a round with other moves, but never with other cards.
      this.#replaced = shown.filter(({ start }) => start.commitment === round?.start.commitment).slice(-KEPT);
      this.#watching = round;
    }
    this.#contribute(view);
  }

  /** @param {string} commitment */
  #offerFor(commitment) {
    return offers.get().find((offer) => offer.commitment === commitment && offer.guest === this.live.me);
  }

  /** @param {Wire.TableView} view */
  #contribute({ commitment, state }) {
    const { me, player, idle } = this.live;
    // The server takes any command as a sign of life, so an unattended tab would never get its stand-in.
    if (idle) return;
    if (!me || !player) this.#sent = "";
    if (!me || !player || state === "closed" || this.#sent === commitment) return;
    this.#sent = commitment;
    const offer = this.#offerFor(commitment) ?? { commitment, guest: me, value: randomHex(32) };
    keep(offer);
    this.live.ask({ type: "contribute", commitment, value: offer.value }).then(
      () => keep({ ...offer, accepted: true }),
      () => {}, // It came too late, or another device's came first. That costs only the mark.
    );
  }

  /** @param {Round} round @param {Wire.RoundEnded} end */
  check(round, end) {
    const promised = this.#promises.get(round.number);
    const offer = this.#offerFor(promised ?? round.start.commitment);
    const evidence = {
      promised: promised ?? offer?.commitment,
      offered: offer?.value,
      accepted: offer?.accepted,
      earlier: this.#replaced.map(({ events }) => events),
    };
    return checkRound(round, end, evidence, this.live.seat !== undefined);
  }
}
