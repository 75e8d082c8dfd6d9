import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { randomHex } from "../../frontend/static/frontend/js/fair/bytes.js";
import { commitmentOf, roundKey, shuffled } from "../../frontend/static/frontend/js/fair/shuffle.js";
import { Witness } from "../../frontend/static/frontend/js/fair/witness.js";
import { Round } from "../../frontend/static/frontend/js/lib/round.js";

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
    view: { rounds: 0, commitment: commitmentOf(seed) },
    round: null,
    me: "ada",
    player: place,
    seat: place,
    ask,
  };
  const witness = new Witness(live);
  witness.observe();
  await Promise.resolve();
  const see = (events, by = witness) => {
    Object.assign(live, { round: new Round(events), view: { rounds: 1, commitment: randomHex(32) } });
    by.observe();
    return live.round.end && by.check(live.round, live.round.end).verdict;
  };
  return { seed, sent: [...sent], see, live };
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
    see([...events, { type: "round_ended", seed, hands, settlements: [], void: "voided" }]),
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
