/** What this browser knows of one deal, in any tab and at any later time. */

import { remembered } from "../lib/storage.js";
import { fromHex, randomHex, toHex } from "./bytes.js";
import { checkRound } from "./check.js";
import { note } from "./notes.js";
import { hmac } from "./sha256.js";
import { roundKey } from "./shuffle.js";

/** @typedef {import("../lib/round.js").Round} Round */
/** @typedef {import("./check.js").Evidence} Evidence */

// Made as the page loads. At the first contribution, two tabs would each make one at the same moment.
const secret = remembered("secret", "");
secret.set(secret.get() || randomHex(32));

export class Deal {
  #name;

  /**
   * The commitment is part of a deal's name, since a code and a number come round again when a table is opened
   * anew or restored from a backup. That must accuse nobody.
   * @param {string} code @param {number} number @param {string} commitment
   */
  constructor(code, number, commitment) {
    this.#name = `${code} ${number} ${commitment}`;
    /** The commitment was shown before the round began. */
    this.promised = note(`${this.#name} promised`, false);
    /** The guest whose contribution the server acknowledged. */
    this.accepted = note(`${this.#name} accepted`, "");
    this.ended = note(`${this.#name} ended`, /** @type {{ key: string, seated: boolean } | null} */ (null));
    /** What the round before left in the shoe. */
    this.before = note(`${this.#name} before`, /** @type {import("./shoe.js").Left | null} */ (null));
    this.failed = note(`${this.#name} failed`, /** @type {import("./check.js").Check[]} */ ([]));
  }

  /** The server cannot foresee it, yet every tab sends the same, and knows it again with no note. @param {string} guest */
  contributionOf(guest) {
    return toHex(hmac(fromHex(secret.get()), new TextEncoder().encode(`${this.#name} ${guest}`)));
  }

  /**
   * @param {Round} round @param {Wire.RoundEnded} end @param {string | null} me
   * @param {Pick<Evidence, "promised" | "earlier" | "before">} [seen] what only the asking page saw
   */
  check(round, end, me, { promised, earlier, before } = {}) {
    const { commitment, contributions, seats } = round.start;
    /** @param {string | null} guest */
    const sat = (guest) => seats.some(({ id }) => id === guest);
    // Nobody else could make it, and this browser sent it only on seeing the commitment.
    const wentIn = contributions.some(({ id, value }) => value === this.contributionOf(id));
    const ended = this.ended.get();
    return checkRound(round, end, {
      promised: promised ?? (wentIn || this.promised.get() ? commitment : undefined),
      wentIn,
      owed: sat(this.accepted.get()),
      seated: wentIn || (ended?.seated ?? sat(me)),
      inMyName: contributions.some(({ id }) => id === me),
      key: ended?.key,
      failed: this.failed.get(),
      earlier,
      before: this.before.get() ?? before,
    });
  }

  /** Notes a round that ended before this browser's eyes. @param {Round} round @param {Wire.RoundEnded} end @param {string | null} me */
  witness({ start }, end, me) {
    const values = start.contributions.map(({ value }) => value);
    this.ended.set({ key: roundKey(end.seed, values), seated: start.seats.some(({ id }) => id === me) });
  }
}
