/** What lies on the table, worked out from a round's events. It knows no rules. */

/**
 * @typedef {object} Hand
 * @property {(string | null)[]} cards null while face down
 * @property {number} total
 * @property {"bust" | "hold" | "surrender" | Wire.FinalHand["result"]} [state]
 * @property {number} [bet]
 */

/** @typedef {Wire.Seat & Wire.Settlement & { hands: Hand[], insurance?: number, move?: string }} Seat */

/** @param {Wire.Seat} seat @returns {Seat} */
export function emptySeat(seat) {
  return { ...seat, hands: [{ cards: [], total: 0 }] };
}

export class Round {
  /** @type {Wire.RoundEvent[]} */
  events = [];
  /** The open questions. @type {Wire.Turn[]} */
  turns = [];
  /** The hand that something last happened to. @type {Hand | null} */
  latest = null;
  /** @type {Wire.RoundEnded | null} */
  end = null;

  /** @param {Wire.RoundEvent[]} events from `round_started` on */
  constructor(events) {
    this.start = /** @type {Wire.RoundStarted} */ (events[0]);
    this.number = this.start.round;
    this.seats = this.start.seats.map(emptySeat);
    for (const event of events) this.see(event);
  }

  /** @param {{ seat: number }} about */
  seatOf(about) {
    return this.seats[about.seat - 1];
  }

  /** @param {{ seat: number, hand?: number }} about */
  handOf(about) {
    const { hands } = this.seatOf(about);
    const index = (about.hand ?? 1) - 1;
    hands[index] ??= { cards: [], total: 0 };
    return hands[index];
  }

  /** @param {Wire.RoundEvent} event */
  see(event) {
    this.events.push(event);
    if (event.type === "round_ended") this.#finish(event);
    else if ("seat" in event) this.#play(event);
  }

  /** @param {Exclude<Wire.RoundEvent, Wire.RoundStarted | Wire.RoundEnded>} event */
  #play(event) {
    const seat = this.seatOf(event);
    const hand = this.handOf(event);
    this.latest = hand;
    if ("total" in event) hand.total = event.total;
    switch (event.type) {
      case "card":
        hand.cards.push(event.card);
        break;
      case "reveal":
        hand.cards[hand.cards.indexOf(null)] = event.card;
        break;
      case "turn":
        this.turns.push(event);
        break;
      case "moved":
        this.turns = this.turns.filter((open) => open.turn !== event.turn);
        seat.move = event.move;
        if (event.move === "stand") hand.state = "hold";
        if (event.move === "surrender") hand.state = "surrender";
        break;
      case "hold":
      case "bust":
        hand.state = event.type;
        break;
      case "split":
        seat.hands[event.new_hand - 1] = { cards: hand.cards.splice(1), total: event.total };
        break;
      case "stake":
        seat.balance = event.balance;
        seat.insurance = event.insurance ?? seat.insurance;
        hand.bet = event.bet ?? hand.bet;
    }
  }

  /** @param {Wire.RoundEnded} end */
  #finish(end) {
    this.end = end;
    this.turns = [];
    this.latest = null;
    for (const final of end.hands) {
      const hand = this.handOf(final);
      const bust = hand.state === "bust" ? "bust" : undefined;
      hand.state = final.surrendered ? "surrender" : (final.result ?? bust);
    }
    // A seat that is not settled, as in a void round, has its stakes back.
    for (const seat of this.seats) seat.balance = this.start.seats[seat.seat - 1].balance;
    for (const settlement of end.settlements) Object.assign(this.seatOf(settlement), settlement);
  }
}
