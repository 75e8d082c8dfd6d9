/** Offers a personal link, once there is something to lose, until it is taken or turned down. */

import { byId, onClick } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { linkOffered } from "../../lib/storage.js";
import { currentGuest } from "../../net/identity.js";
import { attempt } from "../controls/messages.js";

/** The guest who has something to lose. @type {string | undefined} */
let invested;

function draw() {
  const guest = currentGuest()?.id;
  const hasOne = page.has_link && guest === page.guest?.id;
  byId("link-offer").hidden = !guest || guest !== invested || hasOne || linkOffered.get() === guest;
}

export function offerLink() {
  invested = currentGuest()?.id;
  draw();
}

export function showDevices() {
  attempt(async () => (await import("./devices.js")).openDevices());
}

onClick("take-link", showDevices);
onClick("refuse-link", () => {
  linkOffered.set(invested ?? "");
  draw();
});
addEventListener("storage", draw);
