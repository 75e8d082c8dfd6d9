/** What a tournament shows while no table is on the screen: arrivals, a countdown, the standings and the podium. */

import { byId, h, keyed, setAttributes, setText, written } from "../../lib/dom.js";
import { play } from "../../lib/sounds.js";
import { figure, LOCALE, t, tn } from "../../text/i18n.js";
import { awardWords, headlines, ownResult } from "../../text/tournament.js";
import { botBadge, faceView } from "../art/face.js";
import { leadingRows, standingsView } from "./standings.js";

/** @typedef {import("../../net/live-tournament.js").LiveTournament} LiveTournament */
/** @typedef {{ person: Wire.Person, title?: string, line?: string, happy?: boolean }} Portrait */

const TICK_MS = 250;
const LAST_SECONDS = 3;
const COUNTED_DOWN_FROM = 3600;

function portraitView() {
  const face = faceView();
  const [title, name, line] = [h("b", { class: "title" }), written(""), h("small")];
  const bot = botBadge();
  return {
    element: h("li", {}, title, face.element, name, bot, line),
    /** @param {Portrait} portrait */
    update({ person, happy, ...words }) {
      face.update({ ...person, kind: "person" }, happy ? "happy" : undefined);
      setText(name, person.name);
      bot.hidden = !person.bot;
      setText(title, words.title ?? "");
      setText(line, words.line ?? "");
    },
  };
}

const [drawArrivals, drawPodium, drawAwards] = ["arrivals", "podium", "awards"].map((id) =>
  keyed(byId(id), (/** @type {Portrait} */ { person, title }) => `${person.id} ${title}`, portraitView),
);
const drawLeaders = standingsView(byId("leaders"));
let timer = 0;

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds < 60) return figure(seconds);
  if (seconds < COUNTED_DOWN_FROM)
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const when = new Date(Math.round((Date.now() / 1000 + seconds) / 60) * 60_000);
  const day = when.toDateString() === new Date().toDateString() ? undefined : "medium";
  return when.toLocaleString(LOCALE, { dateStyle: day, timeStyle: "short" });
}

/** @param {LiveTournament} night */
function drawCountdown(night) {
  clearTimeout(timer);
  const seconds = night.secondsLeft;
  byId("countdown").hidden = seconds === null;
  if (seconds === null || byId("hall").hidden) return;
  const digits = byId("time-left");
  const isNew = digits.textContent !== timeLeft(seconds);
  if (isNew && seconds && seconds <= LAST_SECONDS) play("tick");
  setText(digits, timeLeft(seconds));
  digits.toggleAttribute("data-date", seconds >= COUNTED_DOWN_FROM);
  const label = seconds < COUNTED_DOWN_FROM ? t("Starts in") : t("Starts at");
  setText(byId("time-label"), night.view?.paused ? t("Paused") : label);
  if (seconds) timer = setTimeout(() => drawCountdown(night), TICK_MS);
}

/** Whose faces to show, and why. @param {Wire.TournamentView} view @returns {[string, Wire.Person[]]} */
function inTheSpotlight({ phase, entrants, arrivals, leaders, stage, heats, seats }) {
  if (phase === "open" && !entrants) return [t("Nobody has entered yet"), []];
  if (phase === "open" && arrivals.some(({ bot }) => bot))
    return [tn("%(count)s player is in", "%(count)s players are in", entrants), arrivals];
  if (phase === "open") return [tn("%(count)s person is in", "%(count)s people are in", entrants), arrivals];
  if (phase !== "break") return ["", []];
  if (stage < heats) return [t("In the lead"), leaders.slice(0, 3)];
  return [t("Through to the final"), leaders.filter(({ resting }) => !resting).slice(0, seats - 1)];
}

/** @param {LiveTournament} night @param {Wire.TournamentView} view @param {Wire.OwnPlace | null} you null on a big screen */
export function drawHall(night, view, you) {
  const [headline, subline] = headlines(view);
  setAttributes(byId("hall"), { "data-phase": view.phase });
  setText(byId("headline"), headline);
  setText(byId("subline"), subline);
  setText(byId("own-result"), ownResult(view, you));
  drawCountdown(night);

  const [caption, crowd] = inTheSpotlight(view);
  drawArrivals(crowd.map((person) => ({ person, happy: view.phase === "break" || person.id === you?.id })));
  setAttributes(byId("arrivals"), { "data-crowd": crowd.length > 8 });
  setText(byId("head-count"), caption);

  const podium = view.champion ? view.leaders.slice(0, 3) : [];
  drawPodium(podium.map((person) => ({ person, line: figure(person.place), happy: true })));
  drawAwards(
    view.awards.flatMap((person) => {
      const [title, line] = awardWords(person) ?? [];
      return title ? { person, title, line } : [];
    }),
  );
  byId("hall-standings").hidden = !view.stage;
  // The list is drawn only while it is seen, so that places are seen to change since the last break.
  if (!byId("hall").hidden) drawLeaders(leadingRows(view, you));
}
