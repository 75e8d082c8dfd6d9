/** The settings form keeps what was edited, follows the table in all else, and sends only the difference. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../frontend/static/frontend/js/lib/draft.js";

/** @type {any[]} */
const GAMES = [
  { key: "simple-jack", min_seats: 2, max_seats: 6, default_seats: 4, options: [] },
  { key: "duel", min_seats: 2, max_seats: 2, default_seats: 2, options: [] },
  {
    key: "blackjack",
    min_seats: 2,
    max_seats: 7,
    default_seats: 4,
    options: [
      { name: "chips", default: false },
      { name: "decks", default: 1 },
    ],
  },
];
const TABLE = {
  game: "blackjack",
  seats: 7,
  fixed_seats: false,
  options: { chips: true, decks: 6 },
  pace_ms: 700,
  turn_seconds: 30,
  clock_chosen: false,
  listed: true,
  locked: false,
  auto_deal: false,
  chat: true,
};

/** @param {Partial<Wire.Settings>[]} edits */
function edited(...edits) {
  const draft = new Draft(TABLE, GAMES);
  for (const edit of edits) draft.edit(edit);
  return draft;
}

test("a look at other games loses nothing", () => {
  const tour = [{ game: "duel" }, { game: "simple-jack" }, { game: "blackjack" }];
  assert.deepEqual(edited(...tour).changes, {});
  assert.deepEqual(edited({ options: { decks: 2 } }, ...tour).changes, { options: { decks: 2 } });
});

test("another game keeps as many of the seats as it can", () => {
  const { changes } = edited({ game: "duel" }, { game: "simple-jack" });
  assert.deepEqual(changes, { game: "simple-jack", seats: 6, options: {} });
});

test("a number of seats is a cap, unless the table is told to grow", () => {
  assert.deepEqual(edited({ seats: 3 }).changes, { seats: 3, fixed_seats: true });
  assert.equal(edited({ seats: 3 }, { game: "simple-jack" }).changes.fixed_seats, true);
  assert.deepEqual(edited({ seats: 3 }, { fixed_seats: false }, { seats: 4 }).changes, { seats: 4 });
  const overtaken = edited({ seats: 3 });
  overtaken.base = { ...TABLE, seats: 3 };
  assert.deepEqual(overtaken.changes, { fixed_seats: true });
});

test("someone else's change shows, and is not undone", () => {
  const draft = edited({ options: { decks: 2 } }, { chat: false });
  draft.base = { ...TABLE, seats: 5, options: { chips: false, decks: 6 } };
  assert.deepEqual([draft.settings.seats, draft.settings.options], [5, { chips: false, decks: 2 }]);
  assert.deepEqual(draft.changes, { chat: false, options: { decks: 2 } });
});

test("the usual length of a turn can be chosen", () => {
  assert.deepEqual(edited({ turn_seconds: 30, clock_chosen: true }).changes, { clock_chosen: true });
});
