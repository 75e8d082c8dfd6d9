/** The lobby: play at once, open a table, or join one. */

import { button, byId, find, h, onClick, onSubmit, setNumbers } from "../lib/dom.js";
import { page, tableUrl } from "../lib/page.js";
import { dealAtOnce } from "../lib/storage.js";
import { api } from "../net/api.js";
import { currentGuest, goBy, onGuestChange, onReturn } from "../net/identity.js";
import { ReconnectingSocket } from "../net/socket.js";
import { spell, t, tn } from "../text/i18n.js";
import { attempt, drawConnection } from "../views/controls/messages.js";
import { editSettings } from "../views/controls/settings.js";
import { cardElement } from "../views/felt/card.js";
import { drawRecord } from "../views/lobby/record.js";
import { tableList, variants } from "../views/lobby/table-list.js";
import { setUpProfile } from "../views/panels/profile.js";

const ORNAMENTS = [
  ["Clubs-7", "Diamonds-4", "Spades-Jack"],
  ["Hearts-King", "Clubs-Queen"],
  [null, "Hearts-10", "Spades-Ace"],
];
const USUAL = {
  fixed_seats: false,
  options: {},
  pace_ms: 700,
  brisk: true,
  turn_seconds: 30,
  clock_chosen: false,
  listed: true,
  locked: false,
  auto_deal: false,
  chat: true,
};

const name = find("name", HTMLInputElement);
const tableCode = find("code", HTMLInputElement);
const drawListed = tableList("tables", false);
const drawMine = tableList("my-tables", true);
let opening = false;
/** Whether the name field holds something that the person typed, and that is not saved yet. */
let edited = name.hasAttribute("data-typed");

const typedName = () => (edited ? name.value.trim() : "");

async function introduce() {
  await goBy(typedName());
  edited = false;
}

/** @param {"tables" | "play-now"} route @param {Wire.NewTable} settings */
async function openTable(route, settings) {
  if (opening) return;
  opening = true;
  try {
    await introduce();
    /** @type {Wire.TableInfo} */
    const { code } = await api("POST", route, settings);
    dealAtOnce.set(route === "play-now" ? code : "");
    location.assign(tableUrl(code));
  } catch (refusal) {
    opening = false;
    throw refusal;
  }
}

/** @param {Wire.GameInfo} game @param {Wire.Settings["options"]} options */
function playNow(game, options = {}) {
  return attempt(() => openTable("play-now", { game: game.key, options }));
}

/** @param {Wire.GameInfo} game @param {number} index */
function gameItem(game, index) {
  const cards = ORNAMENTS[index % ORNAMENTS.length].map((card, place, { length }) => {
    const element = cardElement(card);
    setNumbers(element, { lean: place - (length - 1) / 2 });
    return element;
  });
  const title = h("h2", { id: `game-${game.key}` }, spell(game.title));
  const described = { "aria-describedby": title.id };
  const people = game.max_seats - 1;
  return h(
    "li",
    {},
    h("div", { class: "ornament", "aria-hidden": "true" }, ...cards),
    title,
    h("p", {}, spell(game.tagline)),
    h("p", { class: "muted" }, tn("For %(count)s person", "For up to %(count)s people", people)),
    h(
      "div",
      { class: "row" },
      button(t("Play now"), () => playNow(game), { class: "primary", ...described }),
      ...variants(game).map((option) =>
        button(spell(option.label), () => playNow(game, { [option.name]: true }), described),
      ),
    ),
  );
}

async function drawOwnTables() {
  const guest = currentGuest();
  /** @type {[Wire.TableInfo[], Wire.Record]} */
  const [tables, record] = guest
    ? await Promise.all([api("GET", "guests/me/tables"), api("GET", "guests/me/record")]).catch((refusal) => {
        if (refusal.code !== "no_guest") throw refusal;
        return [[], { games: [] }];
      })
    : [[], { games: [] }];
  if (guest !== currentGuest()) return;
  byId("mine").hidden = !tables.length;
  drawMine(tables);
  drawRecord(record);
}

function drawName() {
  if (!edited) name.value = currentGuest()?.name ?? "";
}

function drawGuest() {
  drawName();
  attempt(drawOwnTables);
}

async function join() {
  const inLink = tableCode.value.match(/\/t\/(\w+)/)?.[1];
  /** @type {Wire.TableInfo} */
  const { code } = await api(
    "GET",
    `tables/${inLink ?? (tableCode.value.replace(/[^a-z0-9]/gi, "") || "-")}`,
  );
  if (typedName()) await introduce();
  location.assign(tableUrl(code));
}

byId("games").append(...page.games.map(gameItem));
drawGuest();
onGuestChange(drawGuest);
onReturn(drawGuest);
setUpProfile(() => {
  edited = false;
  drawName();
});

// After Back, the browser puts back what the field once held. That is not the person typing.
name.addEventListener("input", () => {
  edited = document.activeElement === name;
  drawName();
});
addEventListener("pageshow", drawName);
addEventListener("pagehide", () => {
  opening = edited = false;
});

onSubmit("name-form", () => (tableCode.value.trim() ? attempt(join) : playNow(page.games[0])));
onClick("open-table", () => {
  const { key: game, default_seats: seats } = page.games[0];
  editSettings({ ...USUAL, game, seats }, (changes) => openTable("tables", { game, ...changes }));
});
onClick("watch-game", () =>
  attempt(async () => {
    /** @type {Wire.TableInfo} */
    const { code } = await api("POST", "exhibition");
    location.assign(tableUrl(code, "/watch"));
  }),
);
onSubmit("join", () => attempt(join));
// A name typed here goes along to whichever table is picked from a list.
for (const list of ["tables", "my-tables"]) {
  byId(list).addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || !typedName()) return;
    event.preventDefault();
    attempt(() => introduce().then(() => location.assign(link.href)));
  });
}

/** @type {ReconnectingSocket<Wire.ServerFrame>} */
const socket = new ReconnectingSocket(
  "lobby",
  (frame) => {
    if (frame.type !== "lobby") return;
    socket.established();
    drawListed(frame.tables);
    byId("no-tables").hidden = frame.tables.length > 0;
  },
  () => drawConnection(socket.state),
);
