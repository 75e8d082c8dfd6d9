/** A list of finished rounds, newest first and a page at a time. Each leads to its replay. */

import { byId, h, keyed, onClick } from "../../lib/dom.js";
import { tableUrl } from "../../lib/page.js";
import { api } from "../../net/api.js";
import { LOCALE, t } from "../../text/i18n.js";
import { attempt } from "../controls/messages.js";

/** @typedef {{ table: string, round: number, finished: string, about: import("../../lib/dom.js").Child[] }} Entry */

/** @param {Entry} entry */
function roundItem({ table, round, finished }) {
  const when = new Date(finished).toLocaleString(LOCALE, {
    dateStyle: "short",
    timeStyle: "short",
  });
  const words = h("span");
  const link = h(
    "a",
    { href: tableUrl(table, `/rounds/${round}`), target: "_blank" },
    h("b", {}, t("Round %(round)s", { round })),
    words,
    h("time", { class: "muted", datetime: finished }, when),
  );
  return {
    element: h("li", {}, link),
    /** @param {Entry} entry */
    update: ({ about }) => words.replaceChildren(h("span", {}, ...about)),
  };
}

/** @template R */
export class RoundList {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {number | null} */
  #before = null;
  #pages = 1;
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /**
   * @param {{ list: string, older: string, none: string }} ids
   * @param {() => string} route which takes `before`, and answers with `rounds` and the next `before`
   * @param {(round: R) => Entry} entryOf
   */
  constructor(ids, route, entryOf) {
    this.ids = ids;
    this.route = route;
    this.entryOf = entryOf;
    this.draw = keyed(
      byId(ids.list),
      (/** @type {Entry} */ { table, round }) => `${table} ${round}`,
      roundItem,
    );
    onClick(ids.older, () => {
      const pressedAt = this.#pages; // a double click asks for one page
      attempt(() => this.#inTurn(async () => pressedAt === this.#pages && this.#showOlder()));
    });
  }

  /** Starts again from the newest page. */
  open() {
    this.draw([]);
    byId(this.ids.older).hidden = byId(this.ids.none).hidden = true;
    return this.#inTurn(() => this.#load([], null, 0, 1));
  }

  /** Reads as many pages as are on show again, and leaves the focus where it is. */
  refresh() {
    return this.#inTurn(() => this.#load([], null, 0, this.#pages));
  }

  /** Each load builds on the one before. @param {() => Promise<unknown>} step */
  #inTurn(step) {
    this.#latest = this.#latest.then(step, step);
    return this.#latest;
  }

  async #showOlder() {
    const shown = this.#entries;
    const items = await this.#load(shown, this.#before, this.#pages, this.#pages + 1);
    items[shown.length]?.element.querySelector("a")?.focus();
  }

  /** @param {Entry[]} entries those of the pages before `from` @param {number | null} before @param {number} from @param {number} to */
  async #load(entries, before, from, to) {
    for (let page = from; page < to && (page === 0 || before); page++) {
      /** @type {{ rounds: R[], before: number | null }} */
      const reply = await api("GET", before ? `${this.route()}?before=${before}` : this.route());
      entries = [...entries, ...reply.rounds.map(this.entryOf)];
      before = reply.before;
    }
    [this.#entries, this.#before, this.#pages] = [entries, before, to];
    byId(this.ids.older).hidden = before === null;
    byId(this.ids.none).hidden = entries.length > 0;
    return this.draw(entries);
  }
}
