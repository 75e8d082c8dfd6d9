/**
 * What this browser has witnessed. Each note has a storage key of its own: tabs get the same frames at the same
 * moment, and in one shared list they would overwrite each other.
 */

const PREFIX = "simple-jack.witnessed ";
const KEPT = 1500; // an honest round takes up to three, or four with a shoe
const DROPPED_AT_ONCE = 100;

/** Stands in where storage is switched off or full. @type {Map<string, unknown>} */
const unstored = new Map();

/** @param {string} key @returns {{ at: number, value: unknown } | null} */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function dropOldest() {
  if (localStorage.length <= KEPT) return;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  if (keys.length <= KEPT) return;
  const newestFirst = keys.map((key) => ({ key, at: stored(key)?.at ?? 0 })).sort((a, b) => b.at - a.at);
  for (const { key } of newestFirst.slice(KEPT - DROPPED_AT_ONCE)) localStorage.removeItem(key);
}

/** @template T @param {string} name @param {T} initial what it says until it is written */
export function note(name, initial) {
  const key = PREFIX + name;
  return {
    get: () => /** @type {T} */ (unstored.get(key) ?? stored(key)?.value ?? initial),
    /** @param {T} value */
    set(value) {
      try {
        localStorage.setItem(key, JSON.stringify({ at: Date.now(), value }));
        unstored.delete(key);
        dropOldest();
      } catch {
        unstored.set(key, value);
        if (unstored.size > KEPT) unstored.delete([...unstored.keys()][0]);
      }
    },
  };
}
