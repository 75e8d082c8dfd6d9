import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { toHex } from "../../frontend/static/frontend/js/fair/bytes.js";
import { hmac, sha256 } from "../../frontend/static/frontend/js/fair/sha256.js";
import { below, commitmentOf, roundKey, shuffled } from "../../frontend/static/frontend/js/fair/shuffle.js";

const vectors = JSON.parse(readFileSync(new URL("../vectors/shuffle.json", import.meta.url)));

for (const { about, seed, contributions, decks, commitment, key, deck } of vectors) {
  test(`the browser shuffles as the server does: ${about}`, () => {
    assert.equal(commitmentOf(seed), commitment);
    assert.equal(roundKey(seed, contributions), key);
    assert.deepEqual(shuffled(key, decks), deck);
  });
}

test("SHA-256 and HMAC agree with Node's at every length around the padding", () => {
  for (let length = 0; length < 200; length++) {
    const bytes = Uint8Array.from({ length }, (_, index) => index * 37 + length);
    assert.equal(toHex(sha256(bytes)), createHash("sha256").update(bytes).digest("hex"));
    assert.equal(toHex(hmac(bytes, bytes)), createHmac("sha256", bytes).update(bytes).digest("hex"));
  }
});

test("a word past the last whole multiple of the bound is thrown away", () => {
  const limit = 2 ** 32 - (2 ** 32 % 52);
  assert.equal(below([limit, 2 ** 32 - 1, 53].values(), 52), 1);
  assert.equal(below([limit - 1].values(), 52), 51);
});
