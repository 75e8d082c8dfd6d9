/** The order of a table's score. */

/** @typedef {{ kind: Wire.Seat["kind"], wins: number, net?: number | null, dealt_in?: boolean }} Scorer */

/**
 * Best first: by net winnings where there are chips, and otherwise by wins. Those who tie share a place.
 * @template {Scorer} T
 * @param {T[]} scorers
 * @param {boolean} byNet
 * @returns {(T & { place: number })[]}
 */
export function ranked(scorers, byNet) {
  /** @param {Scorer} scorer */
  const score = ({ net, wins }) => (byNet ? (net ?? 0) : wins);
  const rivals = scorers.filter(({ kind, dealt_in }) => kind !== "dealer" && dealt_in !== false);
  rivals.sort((one, other) => score(other) - score(one) || other.wins - one.wins);
  return rivals.map((each) => ({
    ...each,
    place: rivals.findIndex((other) => score(other) === score(each)) + 1,
  }));
}
