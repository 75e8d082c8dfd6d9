import assert from "node:assert/strict";
import { test } from "node:test";
import { cardsWorth, cardValue, DECK, tagOf } from "../../frontend/static/frontend/js/practice/cards.js";
import {
  CountedShoe,
  nextRunning,
  trueCountExercises,
  trueCountSum,
} from "../../frontend/static/frontend/js/practice/counts.js";
import {
  daysInARow,
  isMissed,
  NO_PROGRESS,
  withAnswers,
} from "../../frontend/static/frontend/js/practice/progress.js";
import { nextExercise } from "../../frontend/static/frontend/js/practice/schedule.js";

const TODAY = "2030-01-31";
const EXERCISES = Array.from({ length: 20 }, (_, index) => ({ key: `e${index}`, weight: 1 }));

function seeded(state = 1) {
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const answer = (exercise, cost = 0, day = TODAY) => ({ exercise, right: !cost, cost, seconds: 2, day });
const after = (...answers) => withAnswers(NO_PROGRESS, answers).exercises;

function shares(memories, asked = []) {
  const [random, counts] = [seeded(), {}];
  for (let draw = 0; draw < 5000; draw++) {
    const { key } = nextExercise(EXERCISES, { memories, asked, today: TODAY, random });
    counts[key] = (counts[key] ?? 0) + 1 / 5000;
  }
  return counts;
}

const near = (actual, wanted) => assert.ok(Math.abs(actual - wanted) < 0.025, `${actual} is not ${wanted}`);

test("a mistake comes back by what it cost, and never crowds out the rest", () => {
  near(shares(after(answer("e0", 0.2))).e0, 2 / 3);
  near(shares(after(answer("e0", 0.0001))).e0, 1 / 6);
  const both = shares(after(answer("e0", 0.58), answer("e1", 0.18)));
  near(both.e0, 1 / 2);
  near(both.e1, 1 / 6);
});

test("it waits for three other questions, and is mended by two right answers in a row", () => {
  const miss = answer("e0", 0.2);
  assert.equal(shares(after(miss), ["e0", "e1", "e2"]).e0, undefined);
  near(shares(after(miss), ["e0", "e1", "e2", "e3"]).e0, 2 / 3);
  const tries = [miss, answer("e0"), miss, answer("e0"), answer("e0")];
  const missed = tries.map((_, index) => isMissed(after(...tries.slice(0, index + 1)).e0));
  assert.deepEqual(missed, [true, true, true, true, false]);
});

test("what is known rests, for longer each time", () => {
  const yesterday = (key) => answer(key, 0, "2030-01-30");
  const {
    e0 = 0,
    e1,
    e2 = 0,
  } = shares(after(answer("e0"), yesterday("e1"), yesterday("e2"), yesterday("e2")));
  assert.ok(e0 < 0.01 && e1 > 0.04 && e2 < 0.01);
});

test("a drill whose every exercise is missed or recent still asks something", () => {
  const learner = { memories: after(answer("e0", 1), answer("e1", 1)), today: TODAY, random: seeded() };
  assert.equal(nextExercise(EXERCISES.slice(0, 2), { ...learner, asked: ["e0", "e1"] }).key, "e0");
  assert.equal(nextExercise(EXERCISES.slice(0, 1), { ...learner, asked: ["e0"] }).key, "e0");
});

test("a run of days lasts until today is over", () => {
  const progress = withAnswers(
    NO_PROGRESS,
    ["2030-01-28", "2030-01-30", TODAY].map((day) => answer("e0", 0, day)),
  );
  const runs = [31, 32, 33].map((day) => daysInARow(progress, new Date(2030, 0, day, 23, 59)));
  assert.deepEqual(runs, [2, 2, 0]);
});

test("the running count is that of a real shoe, and stays on the pad", () => {
  assert.deepEqual(DECK.slice(0, 13).map(tagOf), [1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1, -1]);
  for (const decks of [1, 6]) {
    const shoe = new CountedShoe(decks, seeded());
    let [gone, shoes] = [[], 0];
    for (let deal = 0; deal < 300; deal++) {
      const { cards, isNew, count } = shoe.deal(1 + (deal % 8));
      gone = [...(isNew ? [] : gone), ...cards];
      shoes += isNew;
      assert.equal(
        count,
        gone.map(tagOf).reduce((sum, tag) => sum + tag, 0),
      );
      assert.ok(Math.abs(count) <= 7 && gone.filter((card) => card === cards[0]).length <= decks);
    }
    assert.ok(shoes > 3);
  }
});

test("three right answers add a card, and a mistake takes it back", () => {
  const passed = (size) => Array(3).fill(answer(`running ${size}`));
  assert.equal(nextRunning(after(...passed(1), ...passed(2)), seeded()).size, 3);
  assert.equal(nextRunning(after(...passed(1), ...passed(2), answer("running 2", 1)), seeded()).size, 2);
});

test("a true count is rounded down, and stays on the pad", () => {
  const random = seeded();
  for (const exercise of [1, 2, 3, 6, 8].flatMap(trueCountExercises))
    for (let sum = 0; sum < 30; sum++) {
      const { running, count } = trueCountSum(exercise, random);
      assert.ok(count * exercise.left <= running && running < (count + 1) * exercise.left);
      assert.ok(Math.abs(count) <= 7);
    }
});

test("no hand holds the same card twice", () => {
  const cards = cardsWorth([8, 8, 8, 8, 10, 11], seeded());
  assert.deepEqual([new Set(cards).size, cards.map(cardValue)], [6, [8, 8, 8, 8, 10, 11]]);
});
