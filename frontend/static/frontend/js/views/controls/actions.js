/** The dock's buttons: their keys, their focus, and the guard against a double tap. */

import { all, byId, h, keyed, setAttributes, setText } from "../../lib/dom.js";
import { useKeys } from "../../lib/storage.js";

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {string} label
 * @property {string} [key]
 * @property {() => unknown} [run] with none, the button waits for its time
 * @property {boolean} [primary]
 * @property {boolean} [advised]
 */

/** No key means two things, so one that is pressed a moment late does no harm. @type {Record<string, string>} */
export const KEYS = {
  hit: "h",
  stand: "s",
  double: "d",
  split: "p",
  surrender: "u",
  bet: "b",
  refill: "r",
  sit_out: "o",
  insure: "i",
  decline: "x",
};
const DOUBLE_TAP_MS = 450;
const dock = byId("dock");
/** @type {Action[][]} */
let rows = [[], []];
let guarded = false;

/** Runs a control's action, unless another ran an instant ago. @param {Action["run"]} run */
export function press(run) {
  if (!run || guarded) return;
  guarded = true;
  setTimeout(() => {
    guarded = false;
    draw();
  }, DOUBLE_TAP_MS);
  run();
  draw();
}

/** @param {Action} first */
function actionView(first) {
  let action = first;
  const label = h("span");
  const element = h("button", { type: "button" }, label);
  element.addEventListener("click", () => press(action.run));
  return {
    element,
    /** @param {Action} next */
    update(next) {
      action = next;
      setText(label, action.label);
      setAttributes(element, {
        class: action.primary && "primary",
        // Unlike `disabled`, this lets a button keep the focus until its next turn.
        "aria-disabled": (guarded || !action.run) && "true",
        "aria-keyshortcuts": useKeys.get() && action.key?.toUpperCase(),
        "data-advised": action.advised,
      });
    },
  };
}

const drawRows = ["actions", "more-actions"].map((id) =>
  keyed(byId(id), (/** @type {Action} */ action) => action.name, actionView),
);

function draw() {
  for (const [index, drawRow] of drawRows.entries()) drawRow(rows[index]);
}

/** @param {Action[]} main @param {Action[]} more */
export function drawActions(main, more) {
  rows = [main, more];
  draw();
}

/** Redraws the dock, and gives the focus a new home if its button went. @param {() => void} redraw */
export function keepingFocus(redraw) {
  const had = document.activeElement?.closest("#dock");
  redraw();
  const focused = document.activeElement;
  // Not `offsetParent`, which would lay the page out at every card.
  const kept = focused && focused !== document.body && focused !== dock && !focused.closest("[hidden]");
  if (had && !kept) (all("#actions:not([hidden]) button")[0] ?? dock).focus({ preventScroll: true });
}

/** Listens for a letter, except while the reader is typing. @param {(key: string) => void} handle */
export function onKey(handle) {
  addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.closest("input:not(#amount), select, dialog[open]");
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !useKeys.get()) return;
    // On a keyboard in another script, a key goes by the Latin letter that is in its place.
    const isForeign = /^[^\p{ASCII}\p{Script=Latin}]$/u.test(event.key) && event.code.startsWith("Key");
    handle((isForeign ? event.code.slice(3) : event.key).toLowerCase());
  });
}

onKey((key) => press(rows.flat().find((action) => action.key === key)?.run));
