/** On a private server, a link's invitation lapses or is withdrawn while a big screen still shows it. */

import { all, byId, find } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { api } from "../../net/api.js";
import { onGuestChange } from "../../net/identity.js";
import { isBig } from "./big-screen.js";

const EVERY_MS = 30_000;
const link = find("link", HTMLInputElement);

async function refresh() {
  const route = page.tournament ? `tournaments/${page.tournament}` : `tables/${page.code}`;
  const { url } = await api("GET", route).catch(() => ({ url: link.value }));
  if (url === link.value) return;
  link.value = url;
  for (const image of all(".qr[src*='/qr.svg']"))
    image.setAttribute("src", `${image.getAttribute("src")?.split("?")[0]}?${Date.now()}`);
}

byId("invite").addEventListener("opening", refresh);
onGuestChange(refresh);
setInterval(() => isBig() && refresh(), EVERY_MS);
