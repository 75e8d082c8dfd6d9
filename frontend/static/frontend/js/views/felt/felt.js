/** The playing area. A live round, a late arrival and a replay are all drawn here. */

import { byId, h, keyed, setAttributes, setNumbers, setText } from "../../lib/dom.js";
import { emptySeat } from "../../lib/round.js";
import { t } from "../../text/i18n.js";
import { remark } from "../../text/narrator.js";
import { bannerParts } from "../../text/words.js";
import { seatView } from "./seat.js";

/** @typedef {import("../../lib/round.js").Round} Round */
/** @typedef {import("./seat.js").SeatScene} SeatScene */

const FLIGHT_MS = 380;
const LONG_HEADLINE = 36;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const felt = byId("felt");
const drawSeats = keyed(byId("seats"), (/** @type {SeatScene} */ { seat }) => seat.seat, seatView);
/** @type {ReturnType<typeof seatView>[]} */
let seatViews = [];

/**
 * The Dealer sits at the far side, and the viewer at the near one. The rest follow clockwise.
 * @param {number} seat
 * @param {number} players how many seats there are besides the Dealer's
 * @param {number} nearest
 * @returns {SeatScene["place"]} rows count from the middle of a side
 */
function placeOf(seat, players, nearest) {
  if (seat > players) return { side: "far", row: 0 };
  if (seat === nearest) return { side: "near", row: 0 };
  const after = (seat - nearest + players) % players;
  const left = Math.floor(players / 2);
  const right = players - 1 - left;
  if (after <= left) return { side: "left", row: (left + 1) / 2 - after };
  return { side: "right", row: after - left - (right + 1) / 2 };
}

/** @param {string[]} parts */
function drawBanner([headline, rest]) {
  const banner = byId("banner");
  if (banner.textContent === headline + rest) return;
  banner.classList.toggle("long", headline.length > LONG_HEADLINE);
  // Each word is kept whole, or a line would break at the dash in a card's name.
  const words = rest
    .split(" ")
    .filter(Boolean)
    .flatMap((word) => [" ", h("span", {}, word)]);
  banner.replaceChildren(headline, ...(rest ? [" ", h("small", {}, ...words.slice(1))] : []));
}

/**
 * @param {object} scene
 * @param {Round | null} scene.round
 * @param {Wire.Player[]} [scene.players] who sits there now
 * @param {string | null} [scene.me]
 * @param {number} [scene.pace] the time between cards. With none, they are simply there.
 */
export function drawFelt({ round, players = [], me = null, pace = 0 }) {
  const seats = round?.seats ?? players.map(emptySeat);
  const nearest = seats.find((seat) => seat.id === me)?.seat ?? Math.floor(seats.length / 2);
  const motion = calm.matches || document.hidden ? 0 : Math.min(pace, FLIGHT_MS);
  const end = round?.end;

  setAttributes(felt, { "data-ended": Boolean(end), "data-seats": seats.length, "data-still": !motion });
  setNumbers(felt, { rows: Math.floor((seats.length - 1) / 2), seats: seats.length });
  byId("result").hidden = !end;
  drawBanner(end ? bannerParts(round, end) : ["", ""]);
  setText(byId("caption"), round?.start.arranged ? t("Arranged deck") : "");
  seatViews = drawSeats(
    seats.map((seat) => ({
      seat,
      round,
      player: seat.id ? players.find((player) => player.id === seat.id) : undefined,
      mine: seat.id === me,
      place: placeOf(seat.seat, seats.length - 1, nearest),
      motion,
    })),
  );
}

/** @param {number} seat @param {string | Node} words */
export function sayAt(seat, words) {
  seatViews[seat - 1]?.say(words);
}

/** Lets a computer own up, if the round's last event was its mistake. @param {Round} round */
export function remarkOn(round) {
  const event = round.events.at(-1);
  if (event?.type === "moved" && event.better) sayAt(event.seat, remark(round, event.better));
}
