import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { randomHex } from "../../frontend/static/frontend/js/fair/bytes.js";
import { Deal } from "../../frontend/static/frontend/js/fair/deal.js";
import { commitmentOf, roundKey, shuffled } from "../../frontend/static/frontend/js/fair/shuffle.js";
import { Witness } from "../../frontend/static/frontend/js/fair/witness.js";
import { Round } from "../../frontend/static/frontend/js/lib/round.js";

/** Like a browser's: its keys are its own properties. */
class Storage {
  get length() {
    return Object.keys(this).length;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}
beforeEach(() =>
  Object.defineProperty(globalThis, "localStorage", { value: new Storage(), configurable: true }),
);

const SEATS = [
  { seat: 1, name: "Ada", kind: "person", id: "ada" },
  { seat: 2, name: "Dealer", kind: "dealer" },
];
let tables = 0;

function honestRound(seed, values) {
  const [first, hole, third] = shuffled(roundKey(seed, values), 1);
  const contributions = values.map((value) => ({ id: "ada", value }));
  return [
    {
      type: "round_started",
      round: 1,
      seats: SEATS,
      options: {},
      commitment: commitmentOf(seed),
      contributions,
    },
    { type: "card", seat: 1, card: first },
    { type: "card", seat: 2, card: null },
    { type: "card", seat: 1, card: third },
    { type: "reveal", seat: 2, card: hole },
    {
      type: "round_ended",
      seed,
      winners: [],
      settlements: [],
      hands: [
        { seat: 1, cards: [first, third] },
        { seat: 2, cards: [hole] },
      ],
    },
  ];
}

/** A browser at a table before its first round. `answer` is the server's to a contribution. */
async function sitting({
  answer = () => Promise.resolve(),
  seated = true,
  seed = String(++tables).padStart(64, "0"),
} = {}) {
  const sent = [];
  const place = seated ? SEATS[0] : undefined;
  const ask = ({ value }) => sent.push(value) && answer();
  const live = {
    view: { code: "ABC", rounds: 0, commitment: commitmentOf(seed) },
    round: null,
    me: seated ? "ada" : null,
    player: place,
    ask,
  };
  const witness = new Witness(live);
  witness.observe();
  await Promise.resolve();
  const see = (events, by = witness) => {
    Object.assign(live, {
      round: new Round(events),
      view: { code: "ABC", rounds: 1, commitment: randomHex(32) },
    });
    by.observe();
    return live.round.end && by.check(live.round, live.round.end).verdict;
  };
  return { seed, sent: [...sent], see, live };
}

function forgetNotes() {
  for (const key of Object.keys(localStorage)) if (key.includes("witnessed")) localStorage.removeItem(key);
}

/** What a replay finds. */
function replayed(events, me = "ada") {
  const round = new Round(events);
  const { evidence: _, ...finding } = new Deal("ABC", 1, round.start.commitment).check(round, round.end, me);
  return finding;
}

test("an honest round is fair", async () => {
  const { seed, sent, see } = await sitting();
  assert.equal(see(honestRound(seed, sent)), "fair");
});

test("a spectator who saw the commitment beforehand finds it fair too", async () => {
  const { seed, sent, see } = await sitting({ seated: false });
  assert.deepEqual(sent, []);
  assert.equal(see(honestRound(seed, [])), "fair");
});

test("a reload keeps the mark, and a second tab sends the same value", async () => {
  const { seed, sent, see, live } = await sitting();
  assert.deepEqual((await sitting({ seed })).sent, sent);
  assert.equal(see(honestRound(seed, sent), new Witness(live)), "fair");
});

for (const [what, answer] of [
  ["refused", () => Promise.reject(new Error("too_late"))],
  ["never answered", () => new Promise(() => {})],
]) {
  test(`a contribution that was ${what} costs only the mark`, async () => {
    const { seed, see } = await sitting({ answer });
    assert.equal(see(honestRound(seed, [])), "partial");
  });
}

test("someone who arrives in mid-round has checked only a part", async () => {
  const { seed, see, live } = await sitting({ seated: false });
  forgetNotes();
  assert.equal(see(honestRound(seed, []), new Witness(live)), "partial");
});

test("a snapshot that repeats the round, as after a crash, changes nothing", async () => {
  const { seed, sent, see } = await sitting();
  const events = honestRound(seed, sent);
  see(events.slice(0, 3));
  assert.equal(see(events), "fair");
});

test("a round that is void before the hole card is turned is fair", async () => {
  const { seed, sent, see } = await sitting();
  const events = honestRound(seed, sent).slice(0, 3);
  const hands = [{ seat: 1, cards: [events[1].card] }];
  assert.equal(
    see([...events, { type: "round_ended", seed, hands, winners: [], settlements: [], void: "voided" }]),
    "fair",
  );
});

const faceDown = () => JSON.parse(readFileSync(new URL("../vectors/face-down.json", import.meta.url)));

test("an honest round with two cards face down in each hand is fair", async () => {
  const events = faceDown();
  const { see } = await sitting({ seated: false, seed: events.at(-1).seed });
  assert.equal(see(events), "fair");
});

for (const [what, other] of Object.entries({ twice: 8, "in another hand": 9, "at another seat": 11 })) {
  test(`a card that is turned ${what} is caught`, async () => {
    const events = faceDown();
    const { see } = await sitting({ seated: false, seed: events.at(-1).seed });
    events[7].card = events[other].card;
    assert.equal(see(events), "cheated");
  });
}

const CHEATS = {
  "a swapped card": (events) => {
    [events[1].card, events[3].card] = [events[3].card, events[1].card];
  },
  "another hole card": (events) => {
    events[4].card = events[1].card;
  },
  "a final hand that was not dealt": (events) => {
    events[5].hands[1].cards = [events[1].card];
  },
  "a changed seed": (events) => {
    events[5].seed = "f".repeat(64);
  },
};

for (const [what, cheat] of Object.entries(CHEATS)) {
  test(`${what} is caught`, async () => {
    const { seed, sent, see } = await sitting();
    const events = honestRound(seed, sent);
    cheat(events);
    assert.equal(see(events), "cheated");
  });
}

test("a whole round from another seed than the promised one is caught", async () => {
  const { sent, see } = await sitting();
  assert.equal(see(honestRound("f".repeat(64), sent)), "cheated");
});

test("a whole round without an acknowledged contribution is caught", async () => {
  const { seed, see } = await sitting();
  assert.equal(see(honestRound(seed, [])), "cheated");
});

test("a false card is caught even though a snapshot then covers it up", async () => {
  const { seed, sent, see } = await sitting();
  const events = honestRound(seed, sent);
  see([events[0], { ...events[1], card: events[3].card }]);
  assert.equal(see(events), "cheated");
});

const FAIR = { verdict: "fair", seed: true, mine: true, cards: true, same: true };

async function witnessed(options) {
  const table = await sitting(options);
  const events = honestRound(table.seed, table.sent);
  table.see(events.slice(0, 1));
  table.see(events);
  return { ...table, events };
}

test("a replay says what was found live, to a player and to a spectator", async () => {
  assert.deepEqual(replayed((await witnessed()).events), FAIR);
  assert.deepEqual(replayed((await witnessed({ seated: false })).events, null), { ...FAIR, mine: null });
});

test("a player's own randomness proves a deal long after the notes have gone", async () => {
  const { events } = await witnessed();
  forgetNotes();
  assert.deepEqual(replayed(events), { ...FAIR, same: null });
});

test("a replay of another deal under the same code and number accuses nobody", async () => {
  await witnessed();
  const finding = replayed(honestRound("e".repeat(64), [randomHex(32)]));
  assert.deepEqual(finding, { verdict: "partial", seed: null, mine: null, cards: true, same: null });
});

test("a stored round that was shuffled again afterwards is caught", async () => {
  const { seed, sent } = await witnessed();
  const finding = replayed(honestRound(seed, [...sent, randomHex(32)]));
  assert.deepEqual(finding, { ...FAIR, verdict: "cheated", same: false });
});

test("what was caught live stays caught, though the stored round is honest", async () => {
  const { seed, sent, see } = await sitting();
  const events = honestRound(seed, sent);
  see([events[0], { ...events[1], card: events[3].card }]);
  see(events);
  assert.deepEqual(replayed(events), { ...FAIR, verdict: "cheated", cards: false });
});

test("no two deals or guests get the same contribution", () => {
  const deals = [new Deal("A", 1, "c"), new Deal("B", 1, "c"), new Deal("A", 2, "c"), new Deal("A", 1, "d")];
  const values = deals.flatMap((deal) => [deal.contributionOf("ada"), deal.contributionOf("bo")]);
  assert.equal(new Set(values).size, 8);
});

test("only the newest notes are kept, and nothing else is dropped", (context) => {
  context.mock.timers.enable({ apis: ["Date"] });
  localStorage.setItem("simple-jack.theme", '"dark"');
  for (let number = 1; number <= 1700; number++) {
    context.mock.timers.tick(1);
    new Deal("ABC", number, "c").promised.set(true);
  }
  assert.ok(localStorage.length <= 1501);
  const kept = [1, 301, 1700].map((number) => new Deal("ABC", number, "c").promised.get());
  assert.deepEqual(kept, [false, true, true]);
  assert.equal(localStorage.getItem("simple-jack.theme"), '"dark"');
});

test("with storage switched off, the page still finds its round fair", async () => {
  localStorage.getItem = localStorage.setItem = () => assert.fail("refused");
  assert.deepEqual(replayed((await witnessed()).events), FAIR);
});
