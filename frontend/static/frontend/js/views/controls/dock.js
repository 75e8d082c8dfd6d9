/** What the viewer can do now, and one line that says what is going on. */

import { byId, onClick, setText } from "../../lib/dom.js";
import { gameInfo, page } from "../../lib/page.js";
import { lastAmount } from "../../lib/storage.js";
import { currentGuest } from "../../net/identity.js";
import { t } from "../../text/i18n.js";
import { moveLabel, seatName } from "../../text/words.js";
import { latestComment } from "../felt/commentary.js";
import { drawActions, keepingFocus, onKey } from "./actions.js";
import { Betting } from "./betting.js";
import { announce, attempt, openDialog } from "./messages.js";

/** @typedef {import("./actions.js").Action} Action */
/** @typedef {import("../../net/live-table.js").LiveTable} LiveTable */

const MAIN_MOVES = 2;

/** Each move takes the first letter of its name that is still free. @param {string[]} moves */
function keysFor(moves) {
  /** @type {(string | undefined)[]} */
  const keys = ["a", "m", "n"]; // Same again, mute and next round
  for (const move of moves)
    keys.push([...move].find((letter) => /[a-z]/.test(letter) && !keys.includes(letter)));
  return keys.slice(-moves.length);
}

/** @param {LiveTable} live @param {Wire.TableView} view */
function situation({ round, playing, player, seat, turn, isHost, isRemoved }, view) {
  if (view.state === "closed") return t("This table is closed.");
  if (isRemoved) return t("You were removed from this table, but you can watch.");
  if (view.paused) return view.paused === "host" ? t("Paused by the host") : t("Paused by the operator");
  if (player?.stand_in) return t("A computer is playing for you");
  if (turn) return turn.amounts ? t("Place your bet") : t("Your turn");
  if (round && playing) {
    if (player && !seat) return t("You play from the next round");
    const names = round.turns
      .filter((open) => open.seat !== seat?.seat)
      .map((open) => seatName(round.seatOf(open)))
      .join(", ");
    return names ? t("Waiting for %(names)s", { names }) : latestComment();
  }
  if (view.start_queued) return t("The next round is about to start");
  if (view.arranged) return t("The next round has an arranged deck");
  if (player) return round ? "" : t("Start when everyone is here");
  if (view.exhibition) return t("You are watching");
  if (view.locked && !isHost) return t("The table is locked, so you are watching");
  return view.free_seats ? t("A seat is free") : t("The table is full, so you are watching");
}

export class Dock {
  /** The turn that a hint was asked for. @type {Wire.Turn | undefined} */
  #hinted;

  /** @param {LiveTable} live @param {() => void} sit */
  constructor(live, sit) {
    this.live = live;
    this.sit = sit;
    this.betting = new Betting(
      () => this.draw(),
      () => live.turn?.amounts && this.#move(live.turn, live.turn.amounts.move, this.betting.amount),
    );
    onClick("hint", () => this.#hint());
    onKey((key) => key === "?" && this.#hint());
  }

  draw() {
    const { view, turn, playing } = this.live;
    if (!view) return;
    keepingFocus(() => {
      const advice = this.#advice();
      const hinted = advice && this.#hinted === turn;
      setText(byId("prompt"), hinted ? advice : situation(this.live, view));
      byId("dock").toggleAttribute("data-my-turn", turn !== undefined);
      byId("hint").hidden = !advice;
      // With chips, the second row keeps its room all round long, so that the table never moves.
      const hasChips = playing && this.live.seat?.balance !== undefined;
      byId("extras").hidden = !hasChips && (turn?.moves.length ?? 0) <= MAIN_MOVES;
      this.betting.draw(turn);

      const asksName = !currentGuest() && !page.watching && this.#canSit(view);
      byId("arrival").hidden = !asksName;
      byId("actions").hidden = asksName;
      const actions = this.#actions(view);
      const main = turn && !turn.amounts ? MAIN_MOVES : actions.length;
      drawActions(actions.slice(0, main), actions.slice(main));
    });
  }

  #advice() {
    const { turn, round } = this.live;
    if (!turn || !round || !gameInfo(round.start.game)?.has_strategy) return "";
    if (turn.amounts?.move === turn.advice)
      return t("A sober computer bets the least: %(amount)s", { amount: turn.amounts.min });
    return t("Best play: %(move)s", { move: moveLabel(round.start.game, turn.advice) });
  }

  #hint() {
    if (!this.#advice()) return;
    this.#hinted = this.live.turn;
    announce(this.#advice());
    this.draw();
  }

  /** @param {Wire.TableView} view */
  #canSit(view) {
    const open = view.state !== "closed" && !view.exhibition && (!view.locked || this.live.isHost);
    return open && view.free_seats > 0 && !this.live.player && !this.live.isRemoved;
  }

  /** @param {Wire.TableView} view @returns {Action[]} */
  #actions(view) {
    const { round, playing, player, seat, turn, isHost, socket } = this.live;
    if (view.state === "closed" || socket.state === "ended") return [];
    if (view.paused === "host" && isHost) {
      const run = () => attempt(() => this.live.ask({ type: "pause", paused: false }));
      return [{ name: "resume", label: t("Resume"), run, primary: true }];
    }
    // Any command ends a stand-in's spell, and sitting down again changes nothing else.
    if (player?.stand_in) return [{ name: "back", label: t("I am back"), run: this.sit, primary: true }];
    if (round && turn) return this.#moves(round.start.game, turn);
    if (round && playing && player && seat) {
      // Between turns, a game's usual moves stay where the thumb will find them.
      const usual = Object.keys(gameInfo(round.start.game)?.labels ?? {}).slice(0, MAIN_MOVES);
      return this.#moves(round.start.game, undefined, usual);
    }
    /** @type {Action[]} */
    const actions = [];
    if (this.#canSit(view)) actions.push({ name: "sit", label: t("Sit down"), run: this.sit, primary: true });
    const starting = view.start_queued || this.live.isAsking("start");
    if ((player || isHost) && !playing && !starting && !view.paused) {
      const label = round ? t("Play again") : t("Start game");
      const run = () => attempt(() => this.live.ask({ type: "start", round: view.rounds + 1 }));
      actions.push({ name: "start", label, key: "n", run, primary: Boolean(player) });
      if (!round && view.free_seats)
        actions.push({ name: "invite", label: t("Invite friends"), run: () => openDialog("invite") });
    }
    return actions;
  }

  /** @param {string} game @param {Wire.Turn | undefined} turn @param {string[]} moves @returns {Action[]} */
  #moves(game, turn, moves = turn?.moves ?? []) {
    const keys = keysFor(moves);
    return moves.flatMap(
      /** @returns {Action | Action[]} */ (move, index) => {
        const action = { name: move, label: moveLabel(game, move), key: keys[index] };
        if (!turn) return { ...action, primary: true };
        if (move !== turn.amounts?.move) {
          const advised = this.#hinted === turn && move === turn.advice;
          return {
            ...action,
            advised,
            primary: !turn.amounts && index < MAIN_MOVES,
            run: () => this.#move(turn, move),
          };
        }
        const { amount, again } = this.betting;
        const bet = {
          ...action,
          label: `${action.label} ${amount}`,
          primary: true,
          run: () => this.#move(turn, move, amount),
        };
        if (again === null) return bet;
        const label = t("Same again (%(amount)s)", { amount: again });
        return [bet, { name: "again", label, key: "a", run: () => this.#move(turn, move, again) }];
      },
    );
  }

  /** @param {Wire.Turn} turn @param {string} move @param {number} [amount] */
  #move({ round, turn }, move, amount) {
    return attempt(async () => {
      await this.live.ask({ type: "move", round, turn, move, amount });
      if (amount) lastAmount.set(amount);
    });
  }
}
