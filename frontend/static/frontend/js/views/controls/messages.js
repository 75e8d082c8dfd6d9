/** The page's ways of speaking up: to a screen reader, in passing, and until dismissed. */

import { all, button, byId, find, h, icon, setText } from "../../lib/dom.js";
import { Refusal } from "../../net/api.js";
import { t } from "../../text/i18n.js";

const TOAST_MS = 6000;
const ANNOUNCEMENTS_KEPT = 200;

/** @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** @param {string} key one bar of each key shows at a time @param {HTMLElement} bar */
function raise(key, bar) {
  for (const old of all(".bar")) if (old.dataset.key === key) old.remove();
  bar.dataset.key = key;
  byId("bars").append(bar);
}

/** @param {string} text */
export function toast(text) {
  const bar = h("p", { class: "bar" }, text);
  raise("toast", bar);
  setTimeout(() => bar.remove(), TOAST_MS);
}

/** @param {"notice" | "seat" | "warning"} kind @param {...(string | Node)} content */
export function pin(kind, ...content) {
  const dismiss = () => {
    bar.remove();
    byId("dock").focus();
  };
  const close = button(icon("close"), dismiss, { class: "quiet square", "aria-label": t("Dismiss") });
  const bar = h(
    "p",
    { class: `bar ${kind}`, role: kind === "warning" && "alert" },
    h("span", {}, ...content),
    close,
  );
  raise(kind, bar);
}

/**
 * Does something that the server may refuse, and shows the reason where the reader is looking.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  for (const old of all(".complaint")) setText(old, "");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const [slot] = all("dialog[open]:not(.menu) .complaint");
    if (!slot) return toast(error.message);
    setText(slot, error.message);
    slot.scrollIntoView({ block: "nearest" });
  }
}

/** @param {import("../../net/socket.js").SocketState} state @param {string} [reason] the server's own words */
export function drawConnection(state, reason = "") {
  const texts = {
    connecting: "",
    open: "",
    offline: t("You are offline. Reconnecting…"),
    blocked: t(
      "The server answers, but its live connection does not. A proxy in between may be dropping the websocket upgrade.",
    ),
    misaddressed: t(
      "The server does not know this address as its own. Whoever runs it can set SIMPLE_JACK_PUBLIC_URL to it.",
    ),
    ended: t("The connection was closed."),
  };
  const bar = byId("connection");
  setText(bar, reason || texts[state]);
  bar.hidden = !bar.textContent;
}

/** @param {string} id */
export function openDialog(id) {
  for (const other of all("dialog[open]")) find(other.id, HTMLDialogElement).close();
  for (const old of all(".complaint")) setText(old, "");
  const dialog = find(id, HTMLDialogElement);
  dialog.dispatchEvent(new Event("opening"));
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const opens = target instanceof Element && target.closest("[data-opens]")?.getAttribute("data-opens");
  if (opens) openDialog(opens);
});

// A press on the backdrop has the dialog as its target, but lies outside its box.
document.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  if (!(target instanceof HTMLDialogElement)) return;
  const box = target.getBoundingClientRect();
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
});
