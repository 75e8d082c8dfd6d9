/** Follows a live table: adds this browser's randomness to each shuffle, and keeps the evidence. */

import { CHECKS } from "./check.js";
import { Deal } from "./deal.js";
import { leftBy } from "./shoe.js";

/** @typedef {import("../lib/round.js").Round} Round */

const KEPT = 20;

export class Witness {
  /** The first commitment seen for each round. @type {Map<number, string>} */
  #promises = new Map();
  /** What was on the table when a snapshot replaced it. @type {Round[]} */
  #replaced = [];
  /** @type {Round | null} */
  #watching = null;
  /** The commitment of the round last seen in play, until its end is noted. */
  #inPlay = "";
  #code = "";
  #begun = 0;
  #sent = "";

  /** @param {Pick<import("../net/live-table.js").LiveTable, "view" | "round" | "me" | "player" | "idle" | "ask">} live */
  constructor(live) {
    this.live = live;
  }

  /** Call this after every frame. */
  observe() {
    const { view, round } = this.live;
    if (!view) return;
    this.#code = view.code;
    // A table that goes back was restored from a backup, and will deal those rounds anew.
    if (view.rounds < this.#begun) this.#promises.clear();
    this.#begun = view.rounds;
    this.#promises.delete(view.rounds - KEPT);
    const next = new Deal(view.code, view.rounds + 1, view.commitment);
    if (!this.#promises.has(view.rounds + 1)) {
      this.#promises.set(view.rounds + 1, view.commitment);
      next.promised.set(true);
    }
    // The first ending that was seen stands, whatever a later snapshot says.
    const hasShoe = round?.start.shoe || view.options?.penetration;
    if (hasShoe && round?.end && round.number === view.rounds && !next.before.get())
      next.before.set(leftBy(round));

    if (round !== this.#watching) {
      const shown = this.#watching ? [...this.#replaced, this.#watching] : [];
      // A restored backup can also replay a round with other moves, but never with other cards.
      this.#replaced = shown.filter(({ start }) => start.commitment === round?.start.commitment).slice(-KEPT);
      this.#watching = round;
    }
    if (round && !round.end) this.#inPlay = round.start.commitment;
    this.#contribute(view, next);
  }

  /** @param {Wire.TableView} view @param {Deal} deal */
  #contribute({ commitment, state }, deal) {
    const { me, player, idle } = this.live;
    // The server takes any command as a sign of life, so an unattended tab would never get its stand-in.
    if (idle) return;
    if (!me || !player) this.#sent = "";
    if (!me || !player || state === "closed" || this.#sent === commitment) return;
    this.#sent = commitment;
    this.live.ask({ type: "contribute", commitment, value: deal.contributionOf(me) }).then(
      () => deal.accepted.set(me),
      () => {}, // It came too late, or another device's came first. That costs only the mark.
    );
  }

  /** @param {Round} round @param {Wire.RoundEnded} end */
  check(round, end) {
    const deal = new Deal(this.#code, round.number, round.start.commitment);
    if (this.#inPlay === round.start.commitment) {
      this.#inPlay = "";
      deal.witness(round, end, this.live.me);
    }
    const finding = deal.check(round, end, this.live.me, {
      promised: this.#promises.get(round.number),
      earlier: this.#replaced.map(({ events }) => events),
    });
    // The server may well store an honest round in place of the one that it showed.
    if (finding.verdict === "cheated") deal.failed.set(CHECKS.filter((name) => finding[name] === false));
    return finding;
  }
}
