/** Who this browser is. The server keeps that in a cookie which scripts cannot read. */

import { page } from "../lib/page.js";
import { t } from "../text/i18n.js";
import { api } from "./api.js";

let latest = Promise.resolve();

function friendlyName() {
  // Translators: names for a guest who gave none, between commas. Each has at most 20 characters.
  const names = t(
    "Lucky Otter, Bold Heron, Calm Badger, Sly Fox, Merry Wren, Quick Hare, Wise Owl, Keen Lynx",
  ).split(",");
  return names[Math.floor(Math.random() * names.length)].trim().slice(0, 20);
}

/**
 * Makes a guest, or renames the one that there is. With no name, a new guest is given one.
 * @param {string} typed
 */
export function goBy(typed) {
  // One at a time, or two quick presses would make two guests.
  const attempt = () => register(typed);
  latest = latest.then(attempt, attempt);
  return latest;
}

/** @param {string} typed */
async function register(typed) {
  const name = typed.trim() || page.guest?.name || friendlyName();
  if (name === page.guest?.name) return;
  /** @type {Wire.GuestInfo} */
  const guest = await (page.guest ? api("PATCH", "guests/me", { name }) : api("POST", "guests", { name }));
  page.guest = { id: guest.id, name: guest.name };
}
