/** A table's settings as someone is editing them. Only their edits are kept, so the rest follows the table. */

/** @typedef {Wire.Settings["options"]} Options */
/** @typedef {Pick<Wire.GameInfo, "key" | "min_seats" | "max_seats" | "default_seats" | "options">} Game */

export class Draft {
  /** @type {Partial<Wire.Settings>} */
  #edits = {};
  /** For each game, so that a look at another loses nothing. @type {Record<string, { seats?: number, picked?: boolean, options?: Options }>} */
  #byGame = {};
  #games;

  /** @param {Wire.Settings} base what the table has, which may be replaced at any time @param {Game[]} games */
  constructor(base, games) {
    this.base = base;
    this.#games = games;
  }

  /** @param {string} key */
  #game(key) {
    return this.#games.find((game) => game.key === key) ?? this.#games[0];
  }

  /** What the table would have if it changed to this game, and nothing more was said. @param {Game} game */
  #startingPoint(game) {
    const { base } = this;
    if (game.key === base.game) return { seats: base.seats, options: base.options };
    const old = this.#game(base.game);
    const wanted =
      old.min_seats < old.max_seats ? (this.#byGame[old.key]?.seats ?? base.seats) : game.default_seats;
    return {
      seats: Math.min(Math.max(wanted, game.min_seats), game.max_seats),
      options: Object.fromEntries(game.options.map((option) => [option.name, option.default])),
    };
  }

  /** @returns {Wire.Settings} */
  get settings() {
    const game = this.#game(this.#edits.game ?? this.base.game);
    const [start, own] = [this.#startingPoint(game), this.#byGame[game.key]];
    // Whoever picks a number of seats means it, unless they say that the table may grow.
    const picked = own?.picked ?? this.#byGame[this.base.game]?.picked ?? false;
    return {
      ...this.base,
      fixed_seats: this.base.fixed_seats || picked,
      ...this.#edits,
      game: game.key,
      seats: own?.seats ?? start.seats,
      options: { ...start.options, ...own?.options },
    };
  }

  /** @param {Partial<Wire.Settings>} changes */
  edit({ seats, options, ...rest }) {
    Object.assign(this.#edits, rest);
    if (this.#edits.game === this.base.game) this.#edits.game = undefined;
    const { game } = this.settings;
    const own = this.#byGame[game];
    const seating = seats && { seats, picked: seats !== this.#startingPoint(this.#game(game)).seats };
    // Of two switches that exclude each other, the later wins.
    const rivals = this.#game(game).options.flatMap(({ name, excludes }) => {
      if (!excludes) return [];
      return options?.[name] ? [[excludes, false]] : options?.[excludes] ? [[name, false]] : [];
    });
    const chosen = { ...own?.options, ...Object.fromEntries(rivals), ...options };
    this.#byGame[game] = { ...own, ...(seating || {}), options: chosen };
  }

  /** What to send. @returns {Partial<Wire.Settings>} */
  get changes() {
    const { base, settings } = this;
    /** @type {Partial<Wire.Settings>} */
    const changes = differences({ ...settings, options: base.options }, base);
    if (changes.game) Object.assign(changes, { seats: settings.seats, options: settings.options });
    else {
      const options = differences(settings.options, base.options);
      if (Object.keys(options).length) changes.options = options;
    }
    // To the server, a length that comes alone is a chosen one.
    if ("turn_seconds" in changes) changes.clock_chosen = settings.clock_chosen;
    return changes;
  }
}

/** @template V @param {Record<string, V>} now @param {Record<string, V>} before @returns {Record<string, V>} */
function differences(now, before) {
  return Object.fromEntries(Object.entries(now).filter(([name, value]) => value !== before[name]));
}
