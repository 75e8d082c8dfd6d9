import assert from "node:assert/strict";
import { test } from "node:test";
import { chipsFor } from "../../frontend/static/frontend/js/views/felt/chips.js";
import { layOut, shareOut } from "../../frontend/static/frontend/js/views/felt/layout.js";

const overlap = (a, b) =>
  a.x < b.x + b.width - 0.5 &&
  b.x < a.x + a.width - 0.5 &&
  a.y < b.y + b.height - 0.5 &&
  b.y < a.y + a.height - 0.5;

function* felts() {
  for (let width = 312; width < 2000; width += 37)
    for (let height = width < 460 ? 380 : 320; height < 1200; height += 41)
      for (let seats = 2; seats <= 7; seats++)
        for (const chips of [false, true]) yield [width, height, seats, chips];
}

test("on every felt, everything has a place of its own, and cards can be read", () => {
  for (const felt of felts()) {
    const [width, height, seats] = felt;
    const { unit, dealer, near, others, middle, shoe, tray } = layOut(...felt);
    const places = [dealer, near, ...others];
    const parts = [...places, middle, shoe, tray];
    assert.equal(places.length, seats);
    assert.ok(middle.height >= 4.3 * unit, `no room for the banner: ${felt}`);
    for (const [index, part] of parts.entries()) {
      assert.ok(
        part.x >= 0 && part.y >= 0 && part.x + part.width <= width && part.y + part.height <= height,
        `${felt}`,
      );
      assert.ok(!parts.slice(index + 1).some((other) => overlap(part, other)), `part ${index} of ${felt}`);
    }
    for (const place of places) {
      assert.ok(place.card >= 20, `cards of ${place.card} px: ${felt}`);
      assert.ok(shareOut(place, 1, unit).room >= 2.19 * place.card, `${felt}`);
    }
    const { room, tall } = shareOut(near, 4, unit);
    assert.ok(tall >= 15 && room >= near.card, `four hands get ${room} by ${tall}: ${felt}`);
  }
});

test("a stack is made of the fewest chips, and small change is one more", () => {
  assert.deepEqual(chipsFor(10), [10]);
  assert.deepEqual(chipsFor(184), [100, 50, 20, 10, 1]);
  assert.deepEqual(chipsFor(500), [100, 100, 100, 100, 100]);
});
