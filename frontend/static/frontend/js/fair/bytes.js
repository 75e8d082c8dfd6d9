/** @param {string} hex */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {...Uint8Array} parts */
export function joined(...parts) {
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}

/** Four bytes, the most significant first. @param {number} number */
export function word(number) {
  return Uint8Array.of(number >>> 24, number >>> 16, number >>> 8, number);
}

/** Unlike the rest of `crypto`, `getRandomValues` is there on plain HTTP. @param {number} length in bytes */
export function randomHex(length) {
  return toHex(crypto.getRandomValues(new Uint8Array(length)));
}
