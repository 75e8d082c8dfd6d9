/** Who is to be seen at the table, and with which cards. */

import { gameInfo } from "./page.js";
import { emptySeat } from "./round.js";

/** @typedef {import("./round.js").Round} Round */

/** The same for one player from round to round, even if their seat's number changes. @param {Wire.Seat} seat */
export function occupant({ id, kind, name }) {
  return id ?? `${kind} ${name}`;
}

/** A round leaves out later options that it does not use. @param {Pick<Wire.Settings, "game" | "options">} settings */
function rulesOf({ game, options }) {
  return JSON.stringify(gameInfo(game)?.options.map((each) => options[each.name] ?? each.default));
}

/**
 * During a round, its own seats. After it, whoever sits there now, and those who played keep their last cards.
 * @param {Wire.TableView} view
 * @param {Round | null} last
 * @param {boolean} lingering the round has only just ended, and its result is still being read
 * @returns {{ seats: import("./round.js").Seat[], round: Round | null }}
 */
export function seatingOf(view, last, lingering) {
  if (last?.number === view.rounds && (view.state === "playing" || lingering))
    return { seats: last.seats, round: last };
  const round = last?.start.game === view.game && rulesOf(last.start) === rulesOf(view) ? last : null;
  // A player's `net` is over all rounds, and a seat's is of the one on the felt.
  const seats = view.players.map(({ net: _, ...player }) => {
    const before = round?.seats.find((seat) => occupant(seat) === occupant(player));
    return before ? { ...before, ...player } : emptySeat(player);
  });
  return { seats, round };
}
