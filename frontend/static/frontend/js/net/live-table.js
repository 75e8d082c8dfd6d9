/** One viewer's copy of a table, kept in step with the server, and the way to send it commands. */

import { randomHex } from "../fair/bytes.js";
import { Round } from "../lib/round.js";
import { Refusal } from "./api.js";
import { gameUnder } from "./games.js";
import { ReconnectingSocket } from "./socket.js";

const CHAT_LINES = 100;

/** @typedef {Wire.ServerFrame & { seq?: number }} Frame */

export class LiveTable {
  /** Null until the first snapshot. @type {Wire.TableView | null} */
  view = null;
  /** The current round, or the last one. @type {Round | null} */
  round = null;
  /** The guest that the socket speaks for. @type {string | null} */
  me = null;
  /** `ends` is a reading of `Date.now()`, which goes on while a phone sleeps. @type {{ seconds: number, ends: number } | null} */
  clock = null;
  /** @type {Wire.Line[]} */
  chat = [];
  viewers = 0;
  waiting = false;
  /** I let a turn run out, and have done nothing since. */
  idle = false;
  /** Why the server hung up, if it said. */
  farewell = "";
  #seq = 0;
  /** The last command acknowledged: its `ack` comes before its events. @type {Wire.ClientFrame | undefined} */
  #acknowledged;
  /** @type {Map<string, { command: Wire.ClientFrame, done: () => void, refused: (why: Refusal) => void }>} */
  #unanswered = new Map();

  /**
   * @param {string} code
   * @param {(frame: Frame) => void} onFrame called once the frame has been taken in
   * @param {() => void} onChange
   */
  constructor(code, onFrame, onChange) {
    this.onFrame = onFrame;
    this.onChange = onChange;
    /** @type {ReconnectingSocket<Frame>} */
    this.socket = new ReconnectingSocket(code && `tables/${code}`, (frame) => this.#receive(frame), onChange);
  }

  /** Forgets this table, and follows another. @param {string} code empty for none */
  moveTo(code) {
    Object.assign(this, {
      view: null,
      round: null,
      clock: null,
      chat: [],
      waiting: false,
      idle: false,
      farewell: "",
    });
    this.#unanswered.clear();
    this.socket.moveTo(code && `tables/${code}`);
  }

  /** My place in the next round. */
  get player() {
    return this.view?.players.find((player) => player.id === this.me);
  }

  /** My place in the current round, or the last one. */
  get seat() {
    return this.round?.seats.find((seat) => seat.id === this.me);
  }

  /** The question that is mine to answer now. */
  get turn() {
    if (!this.player || this.player.stand_in || this.view?.paused) return undefined;
    const turn = this.round?.turns.find((open) => open.seat === this.seat?.seat);
    const answered = [this.#acknowledged, ...this.#underway].some(
      (command) => command?.type === "move" && command.round === turn?.round && command.turn === turn.turn,
    );
    return answered ? undefined : turn;
  }

  get #underway() {
    return [...this.#unanswered.values()].map(({ command }) => command);
  }

  get isHost() {
    return this.me !== null && this.view?.host === this.me;
  }

  get isRemoved() {
    return this.view?.removed.includes(this.me ?? "") ?? false;
  }

  get isInLine() {
    return this.view?.line.includes(this.me ?? "") ?? false;
  }

  get playing() {
    return this.round !== null && !this.round.end;
  }

  /** The current round's game, or the last one's. */
  get game() {
    return this.round ? gameUnder(this.round.start, this.onChange) : undefined;
  }

  /** What a guest who sits or has spoken here is called now. @param {string} guest */
  nameOf(guest) {
    const player = this.view?.players.find(({ id }) => id === guest);
    return (player ?? this.chat.find((line) => line.guest === guest))?.name;
  }

  /** @param {Wire.ClientFrame["type"]} type */
  isAsking(type) {
    return this.#underway.some((command) => command.type === type);
  }

  /**
   * Settles when the server answers. Until then the command is sent again on every new socket.
   * @param {Wire.ClientFrame} command
   * @returns {Promise<void>}
   */
  ask(command) {
    return new Promise((done, refused) => {
      const id = randomHex(8);
      this.idle = false;
      this.#unanswered.set(id, { command, done, refused });
      if (this.socket.state === "open") this.socket.send({ ...command, id });
      this.onChange();
    });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type !== "snapshot" && frame.seq !== undefined && frame.seq !== ++this.#seq) {
      this.socket.restart();
      return;
    }
    this.#takeIn(frame);
    this.round?.rename((guest) => this.nameOf(guest));
    this.onFrame(frame);
    this.onChange();
  }

  /** @param {Frame} frame */
  #takeIn(frame) {
    switch (frame.type) {
      case "snapshot":
        return this.#startFrom(frame);
      case "ack":
      case "error":
        return this.#answered(frame);
      case "clock":
        return this.#setClock(frame.clock);
      case "table":
        this.view = frame.table;
        break;
      case "viewers":
        this.viewers = frame.viewers;
        break;
      case "said":
        this.chat = [...this.chat, frame.line].slice(-CHAT_LINES);
        break;
      case "line_deleted":
        this.chat = this.chat.filter((line) => line.id !== frame.line);
        break;
      case "renamed":
        this.chat = this.chat.map((line) =>
          line.guest === frame.guest ? { ...line, name: frame.name, face: frame.face } : line,
        );
        break;
      case "waiting":
        this.waiting = true;
        this.clock = null;
        break;
      case "round_started":
        this.round = new Round([frame]);
        break;
      default:
        if ("round" in frame) this.round?.see(frame);
        if (frame.type === "moved" && frame.by && frame.seat === this.seat?.seat) this.idle = true;
        if (!this.round?.turns.length) this.clock = null;
    }
  }

  /** @param {Wire.Snapshot} snapshot */
  #startFrom(snapshot) {
    this.#forgetWhatWasSaid(snapshot);
    // What one guest asked for is not to be sent again in another's name.
    if (this.me && this.me !== snapshot.you.id) this.#unanswered.clear();
    this.#acknowledged = undefined;
    this.#seq = snapshot.seq;
    this.me = snapshot.you.id;
    this.view = snapshot.table;
    this.round = snapshot.events.length ? new Round(snapshot.events) : null;
    this.viewers = snapshot.viewers;
    this.chat = snapshot.chat;
    this.waiting = false;
    this.farewell = "";
    this.#setClock(snapshot.clock);
    if (this.socket.state === "open") return;
    this.socket.established();
    for (const [id, { command }] of this.#unanswered) this.socket.send({ ...command, id });
  }

  /** The server knows a line that is sent again for five minutes, and a phone may sleep for longer. @param {Wire.Snapshot} snapshot */
  #forgetWhatWasSaid({ chat }) {
    const fresh = chat.filter(
      ({ id, guest }) => guest === this.me && !this.chat.some((line) => line.id === id),
    );
    for (const [id, { command }] of this.#unanswered) {
      if (command.type === "say" && fresh.some(({ text }) => text === command.text.trim()))
        this.#answered({ type: "ack", id });
    }
  }

  /** @param {Wire.Countdown | null} clock */
  #setClock(clock) {
    this.clock = clock && { seconds: clock.seconds, ends: Date.now() + clock.left_ms };
  }

  /** @param {Wire.Ack | Wire.Error} reply */
  #answered(reply) {
    const asked = this.#unanswered.get(reply.id ?? "");
    this.#unanswered.delete(reply.id ?? "");
    if (reply.type === "ack") {
      this.#acknowledged = asked?.command;
      asked?.done();
    } else if (asked) asked.refused(Refusal.of(reply));
    else this.farewell = Refusal.of(reply).message;
  }
}
