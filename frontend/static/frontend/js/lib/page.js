/** What the server wrote into the page, and the addresses that follow from it. For `guest`, ask identity.js. */

/**
 * @type {{
 *   root: string, build: string, guest: { id: string, name: string, face: Wire.Face } | null,
 *   games: Wire.GameInfo[],
 *   code: string, watching?: boolean, round?: number,
 * }}
 */
export const page = JSON.parse(document.getElementById("page")?.textContent ?? "");

/** @param {string} code @param {string} [rest] */
export function tableUrl(code, rest = "") {
  return `${page.root}t/${encodeURIComponent(code)}${rest}`;
}

/** Its rules are those of the default options. @param {string} key */
export function gameInfo(key) {
  return page.games.find((game) => game.key === key);
}

/** A generated code is read aloud in threes. A standing table's is a word. @param {string} code */
export function spacedCode(code) {
  return /^[2-9A-HJKMNP-Z]{9}$/.test(code) ? code.replace(/(...)(?=.)/g, "$1 ") : code;
}
