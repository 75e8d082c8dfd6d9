/** The characters and colours that a guest can have. tables/protocol/faces.py has the same lists and default. */

export const CHARACTERS = /** @type {Wire.Face["character"][]} */ (
  "otter heron badger fox wren hare owl lynx walrus frog pig ram".split(" ")
);
export const COLOURS = /** @type {Wire.Face["colour"][]} */ (
  "red orange yellow green teal blue purple pink".split(" ")
);

/** @param {string} text */
export function numberFrom(text) {
  return [...text].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 65521, 0);
}

/** The face of a guest who has chosen none. @param {string} id @returns {Wire.Face} */
export function defaultFace(id) {
  const number = numberFrom(id);
  return {
    character: CHARACTERS[number % CHARACTERS.length],
    colour: COLOURS[Math.floor(number / CHARACTERS.length) % COLOURS.length],
  };
}
