/** The table page, for players and spectators alike. */

import { Witness } from "../fair/witness.js";
import { byId, find, onSubmit, written } from "../lib/dom.js";
import { page, tableUrl } from "../lib/page.js";
import { playFor } from "../lib/sounds.js";
import { dealAtOnce, remembered } from "../lib/storage.js";
import { currentGuest, goBy, onGuestChange, refreshGuest } from "../net/identity.js";
import { LiveTable } from "../net/live-table.js";
import { spell, t } from "../text/i18n.js";
import { tellTurn } from "../text/narrator.js";
import { keepingFocus, press } from "../views/controls/actions.js";
import { drawClock, drawTab } from "../views/controls/clock.js";
import { Dock } from "../views/controls/dock.js";
import { noticeStanding } from "../views/controls/hosting.js";
import { drawMenu, setUpMenu } from "../views/controls/menu.js";
import { announce, attempt, drawConnection, pin, toast } from "../views/controls/messages.js";
import { commentOn } from "../views/felt/commentary.js";
import { drawFinding } from "../views/felt/fair-mark.js";
import { drawFelt, remarkOn } from "../views/felt/felt.js";
import { Chat } from "../views/panels/chat.js";
import { setUpHistory } from "../views/panels/history.js";
import { peopleView } from "../views/panels/people.js";
import { setUpProfile } from "../views/panels/profile.js";
import { drawScore } from "../views/panels/score.js";
import { drawGame } from "../views/panels/shelf.js";

const live = new LiveTable(page.code, react, draw);
const witness = new Witness(live);
const dock = new Dock(live, () => attempt(sit));
const chat = new Chat(live, () => introduce());
const people = peopleView(live);
const refreshHistory = setUpHistory();
// During a rolling upgrade, pages and sockets can disagree for a while: reload once for each build.
const reloadedFor = remembered("build", "", "sessionStorage");
let serverBuild = page.build;
/** The table as of the frame before. @type {Wire.TableView | null} */
let before = null;

/** Makes sure that the socket speaks for a guest. */
async function introduce(name = "") {
  if (name || !live.me) await goBy(name);
}

function followGuest() {
  // A socket learns who it is only as it opens.
  if (live.me !== (currentGuest()?.id ?? null)) live.socket.restart();
  draw();
}

async function sit() {
  if (!currentGuest()) {
    setWatching(false);
    draw();
    byId("name").focus();
    return;
  }
  await live.ask({ type: "sit" });
}

/** The address says whether a reload should take a seat. @param {boolean} watching */
function setWatching(watching) {
  page.watching = watching;
  history.replaceState(null, "", tableUrl(page.code, watching ? "/watch" : ""));
}

/** @param {Wire.TableView} view */
function arrive(view) {
  if (live.round && live.turn) announce(tellTurn(live.round, live.turn, true));
  const open = view.state !== "closed" && !view.exhibition && !live.isRemoved;
  if (live.me && !page.watching && !live.player && open) attempt(sit);
}

/** Acts on what is different about the table. @param {Wire.TableView} was @param {Wire.TableView} view */
function notice(was, view) {
  const wasSeated = was.players.some(({ id }) => id === live.me);
  if (wasSeated !== Boolean(live.player)) setWatching(wasSeated);
  if (!wasSeated && !live.player && !was.free_seats && view.free_seats && !view.locked && !live.isRemoved)
    toast(t("A seat is free"));
  noticeStanding(live, was, view);
  if (was.paused !== view.paused) announce(view.paused ? t("The table is paused") : t("The table plays on"));
  if (was.state !== "closed" && view.state === "closed") announce(t("This table is closed."));
  for (const { id, name } of view.players) {
    if (id && !was.players.some((player) => player.id === id)) announce(t("%(name)s sits down", { name }));
  }
}

/** @param {import("../lib/round.js").Round} round */
function conclude(round) {
  if (!round.end) return;
  drawFinding(round, witness.check(round, round.end));
  find("replay-link", HTMLAnchorElement).href = tableUrl(page.code, `/rounds/${round.number}`);
}

/** Does what happens once for a frame. What lasts is left to `draw`. @param {import("../net/live-table.js").Frame} frame */
function react(frame) {
  const { view, round } = live;
  if (!view) return;
  witness.observe();
  if (round) commentOn(round, live.me, before !== null);
  if (before) notice(before, view);
  else arrive(view);
  before = view;

  if (frame.type === "snapshot") serverBuild = frame.build;
  if (frame.type === "snapshot" && live.me !== (currentGuest()?.id ?? null)) refreshGuest();
  if (frame.type === "said" || frame.type === "reacted") chat.hear(frame);
  if (["snapshot", "table", "round_ended"].includes(frame.type)) refreshHistory();
  if (frame.type === "reacted") people.meet(frame);
  if (frame.type === "notice") pin("notice", t("From the operator:"), " ", written(frame.text));
  if (frame.type === "unseated" && frame.guest === live.me) pin("seat", spell(frame.phrase));
  if (round && (frame.type === "snapshot" || frame.type === "round_ended")) conclude(round);
  if ("round" in frame || frame.type === "snapshot" || frame.type === "table") {
    const pace = frame.type === "snapshot" ? 0 : view.pace_ms;
    keepingFocus(() => drawFelt({ round, players: view.players, me: live.me, pace }));
  }
  if (round && "round" in frame) {
    remarkOn(round);
    playFor(frame, live.seat?.seat);
  }

  // By now the witness has sent this browser's randomness, so it is in time for the first round.
  if (live.player && dealAtOnce.get() === page.code) {
    dealAtOnce.set("");
    if (view.state === "idle") attempt(() => live.ask({ type: "start", round: view.rounds + 1 }));
  }
  if (serverBuild !== page.build && !live.playing && reloadedFor.get() !== serverBuild) {
    reloadedFor.set(serverBuild);
    location.reload();
  }
}

function draw() {
  const { view, round, socket } = live;
  const held = live.waiting ? t("The table is waiting for the server. Nobody's clock is running.") : "";
  drawConnection(socket.state, socket.state === "open" ? held : live.farewell);
  if (!view) return;
  drawGame(round && live.playing ? round.start : view);
  dock.draw();
  drawClock(live);
  drawTab(live.turn !== undefined);
  drawScore(live, view);
  drawMenu(live, view);
  chat.draw(view);
  people.draw(view);
}

setUpMenu(live);
setUpProfile(draw);
onGuestChange(followGuest);
onSubmit("arrival", () =>
  press(() => attempt(() => introduce(find("name", HTMLInputElement).value).then(sit))),
);
