/** The table page, for players and spectators alike. */

import { Witness } from "../fair/witness.js";
import { all, byId, find, onSubmit, setText, written } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { seatingOf } from "../lib/seating.js";
import { dealAtOnce, remembered } from "../lib/storage.js";
import { gameUnder } from "../net/games.js";
import { currentGuest, goBy, onGuestChange, refreshGuest } from "../net/identity.js";
import { LiveTable } from "../net/live-table.js";
import { spell, t } from "../text/i18n.js";
import { tellTurn } from "../text/narrator.js";
import { caption } from "../text/situation.js";
import { press } from "../views/controls/actions.js";
import { setUpBigScreen, setWatching } from "../views/controls/big-screen.js";
import { drawClock, drawTab } from "../views/controls/clock.js";
import { Dock } from "../views/controls/dock.js";
import { noticeStanding } from "../views/controls/hosting.js";
import { cameToWait, noticeLine } from "../views/controls/line.js";
import { drawMenu, setUpMenu } from "../views/controls/menu.js";
import {
  announce,
  attempt,
  drawConnection,
  forgetPassingWords,
  pin,
  unpin,
} from "../views/controls/messages.js";
import { drawCommentary } from "../views/felt/commentary.js";
import { drawFinding } from "../views/felt/fair-mark.js";
import { drawFelt } from "../views/felt/felt.js";
import { playOut } from "../views/felt/moments.js";
import { Chat } from "../views/panels/chat.js";
import { setUpHistory } from "../views/panels/history.js";
import { peopleView } from "../views/panels/people.js";
import { setUpProfile } from "../views/panels/profile.js";
import { drawScore } from "../views/panels/score.js";
import { drawGame } from "../views/panels/shelf.js";

const BANNER_PACES = 4;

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
/** Runs while a result is being read, so that a change that waited for the round's end does not sweep it away. */
let lingering = 0;

/** Makes sure that the socket speaks for a guest. */
async function introduce(name = "") {
  if (name || !live.me) await goBy(name);
}

function followGuest() {
  // A socket learns who it is only as it opens.
  if (live.me !== (currentGuest()?.id ?? null)) live.socket.restart();
  draw();
}

/** At a full table, this gets in line. */
async function sit() {
  if (!currentGuest()) {
    setWatching(false);
    draw();
    byId("name").focus();
    return;
  }
  await live.ask({ type: live.view?.free_seats === 0 && !live.player ? "join_line" : "sit" });
}

/** @param {Wire.TableView} view */
function arrive(view) {
  if (live.round && live.turn) announce(tellTurn(live.round, live.turn, true));
  const open = view.state !== "closed" && !view.exhibition && !live.isRemoved;
  const wanted = cameToWait() || view.free_seats > 0;
  if (live.me && !page.watching && !live.player && !live.isInLine && open && wanted) attempt(sit);
}

/** Acts on what is different about the table. @param {Wire.TableView} was @param {Wire.TableView} view */
function notice(was, view) {
  const wasSeated = was.players.some(({ id }) => id === live.me);
  if (wasSeated !== Boolean(live.player)) setWatching(wasSeated);
  const seatIsFree = !was.free_seats && view.free_seats && !view.locked && !view.line.length;
  if (seatIsFree && !wasSeated && !live.player && !live.isRemoved) announce(t("A seat is free"));
  noticeLine(live, was, view);
  noticeStanding(live, was, view);
  if (!wasSeated && live.player) unpin("seat");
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
}

/** @param {number} time */
function linger(time) {
  clearTimeout(lingering);
  lingering = setTimeout(() => {
    lingering = 0;
    draw();
  }, time);
}

/** All that the felt shows. @param {Wire.TableView} view @returns {import("../views/felt/felt.js").Scene} */
function sceneOf(view) {
  const { seats, round } = seatingOf(view, live.round, lingering !== 0);
  const game = gameUnder(round?.start ?? view, draw);
  return { seats, round, game, me: live.me, players: view.players, caption: caption(view, round) };
}

/** Does what happens once for a frame. What lasts is left to `draw`. @param {import("../net/live-table.js").Frame} frame */
function react(frame) {
  const { view, round } = live;
  if (!view) return;
  witness.observe();
  drawCommentary(live, before !== null);
  dock.moves.follow();
  if (before) notice(before, view);
  else arrive(view);
  before = view;

  if (frame.type === "snapshot") serverBuild = frame.build;
  if (frame.type === "snapshot" && live.me !== (currentGuest()?.id ?? null)) refreshGuest();
  if (frame.type === "said" || frame.type === "reacted") chat.hear(frame);
  if (["snapshot", "table", "round_ended"].includes(frame.type)) refreshHistory();
  if (frame.type === "reacted") people.meet(frame);
  if (frame.type === "renamed") forgetPassingWords();
  if (frame.type === "notice") pin("notice", t("From the operator:"), " ", written(frame.text));
  if (frame.type === "unseated" && frame.guest === live.me) pin("seat", spell(frame.phrase));
  if (round && (frame.type === "snapshot" || frame.type === "round_ended")) conclude(round);
  if (frame.type === "round_ended") linger(BANNER_PACES * view.pace_ms);
  if (round && "round" in frame) playOut({ ...sceneOf(view), round, seats: round.seats }, view.pace_ms);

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

/** The table is deleted, or the guest is banned: nothing that the page showed is so any longer. */
function drawTheEnd() {
  for (const dialog of all("dialog[open]")) find(dialog.id, HTMLDialogElement).close();
  for (const part of all("#play-area, .top button")) part.hidden = true;
  setText(byId("farewell"), live.farewell || t("The connection was closed."));
  byId("the-end").hidden = false;
  drawTab(false);
}

function draw() {
  const { view, socket } = live;
  if (socket.state === "ended") return drawTheEnd();
  const held = live.waiting ? t("The table is waiting for the server. Nobody's clock is running.") : "";
  drawConnection(socket.state, socket.state === "open" ? held : live.farewell);
  if (!view) return;
  const scene = sceneOf(view);
  drawGame(scene.game);
  drawCommentary(live, false);
  dock.draw(view, scene);
  drawFelt({ ...scene, offer: live.turn?.amounts && dock.moves.betting.amount });
  drawClock(live);
  drawTab(live.turn !== undefined);
  drawScore(live, view);
  drawMenu(live, view);
  chat.draw(view);
  people.draw(view);
}

setUpMenu(live);
setUpBigScreen(draw);
setUpProfile(draw);
onGuestChange(followGuest);
onSubmit("arrival", () =>
  press(() => attempt(() => introduce(find("name", HTMLInputElement).value).then(sit))),
);
