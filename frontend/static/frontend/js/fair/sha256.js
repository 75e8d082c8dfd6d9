/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104). A page on plain HTTP has no `crypto.subtle`. */

import { joined, word } from "./bytes.js";

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** The first 32 bits of a root's fraction, in whole numbers so that every browser agrees. @param {number} prime @param {bigint} degree */
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return Number(root & 0xffffffffn);
}

const INITIAL = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const CONSTANTS = PRIMES.map((prime) => rootBits(prime, 3n));

/** @param {number} value @param {number} by */
const rotate = (value, by) => (value >>> by) | (value << (32 - by));

/** @param {Uint8Array} message shorter than 512 MB */
export function sha256(message) {
  const zeros = new Uint8Array((BLOCK - ((message.length + 9) % BLOCK)) % BLOCK);
  const padded = new DataView(
    joined(message, Uint8Array.of(0x80), zeros, word(0), word(message.length * 8)).buffer,
  );
  const w = new Int32Array(64);
  let state = INITIAL;
  for (let offset = 0; offset < padded.byteLength; offset += BLOCK) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      if (i < 16) w[i] = padded.getInt32(offset + 4 * i);
      else {
        const s0 = rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ (w[i - 15] >>> 3);
        const s1 = rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ (w[i - 2] >>> 10);
        w[i] = w[i - 16] + s0 + w[i - 7] + s1;
      }
      const t1 =
        h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + CONSTANTS[i] + w[i];
      const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
    }
    const mixed = [a, b, c, d, e, f, g, h];
    state = state.map((value, i) => (value + mixed[i]) | 0);
  }
  return joined(...state.map(word));
}

/** @param {Uint8Array} key @param {Uint8Array} message */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  const [inner, outer] = [0x36, 0x5c].map((pad) => block.map((byte) => byte ^ pad));
  return sha256(joined(outer, sha256(joined(inner, message))));
}
