/**
 * Where everything lies on a felt of a given size, in pixels. It depends on the table's settings and on
 * nothing that happens in a round, so no seat moves and no card shrinks from the bet to the payout.
 */

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/**
 * @typedef {object} Shape
 * @property {"below" | "beside"} plate where the face and name go, seen from the cards
 * @property {"below" | "beside"} tally where the bet and total go
 * @property {boolean} bets whether a tally that is beside the cards has room for a bet on their other side
 */

/** @typedef {Box & Shape & { card: number }} Place `card` is a card's width */

/**
 * @typedef {object} Layout
 * @property {number} unit the size of text, in which the style sheet measures
 * @property {boolean} wide
 * @property {Place} dealer
 * @property {Place} near
 * @property {Place[]} others clockwise, from the viewer's left
 * @property {Box} middle for the printed rules, and then the banner
 * @property {Box} shoe
 * @property {Box} tray
 */

const CARD_HEIGHT = 1.4; // in card widths
const LEAST_FAN = 2.2; // in card widths: four cards, with every rank showing
const LONGEST_FAN = 3.6;
const NEAR_CARDS = 1.3; // how much larger the viewer's and the Dealer's cards are than the others'
const SMALLEST_TEXT = 12;

// In units.
const PLATE = { height: 2.9, width: 5.2 };
const TALLY = { height: 2.3, width: 4.9, split: 3 };
const RAIL = 0.8;
const GAP = 0.35;
const LEAST_MIDDLE = 4.4;

/** The shapes that a seat can take, from the one that needs the most height. @param {boolean} bets @returns {Shape[]} */
const shapes = (bets) => [
  { plate: "below", tally: "below", bets },
  { plate: "below", tally: "beside", bets },
  { plate: "beside", tally: "beside", bets },
];
const DEALER = shapes(false)[2];
/** For each number of other players, how many sit in each row of an upright screen, from the top. */
const ROWS = [[], [1], [2], [3], [2, 2], [3, 2]];

/** @param {number} x @param {number} y @param {number} width @param {number} height @returns {Box} */
const box = (x, y, width, height) => ({ x, y, width, height });

/** @param {number} least @param {number} value @param {number} most */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** What a seat needs besides its cards. @param {Shape} shape @param {number} unit */
function trimmings({ plate, tally, bets }, unit) {
  const below = (plate === "below" ? PLATE.height : 0) + (tally === "below" ? TALLY.height : 0);
  const beside =
    (plate === "beside" ? PLATE.width : 0) + (tally === "beside" ? TALLY.width * (bets ? 2 : 1) : 0);
  return { below: below * unit, beside: beside * unit };
}

/** The widest card that a space has room for. @param {Box} space @param {Shape} shape @param {number} unit */
function cardFor(space, shape, unit) {
  const { below, beside } = trimmings(shape, unit);
  return Math.min((space.height - below) / CARD_HEIGHT, (space.width - beside) / LEAST_FAN);
}

/** The first shape whose cards are not much smaller than another's. @param {Shape[]} choices @param {(shape: Shape) => number} cardIn */
function bestOf(choices, cardIn) {
  const most = Math.max(...choices.map(cardIn));
  return choices.find((shape) => cardIn(shape) > most * 0.85) ?? choices[0];
}

/** A seat in the middle of a space. @param {Box} space @param {Shape} shape @param {number} card @param {number} unit @returns {Place} */
function placeIn(space, shape, card, unit) {
  const needed = Math.max(card * CARD_HEIGHT + trimmings(shape, unit).below, 4.2 * unit);
  const height = Math.min(needed, space.height);
  return { ...space, ...shape, y: space.y + (space.height - height) / 2, height, card };
}

/** @param {Box} felt inside the rail @param {number} others @param {number} unit @param {boolean} chips */
function upright(felt, others, unit, chips) {
  const rows = ROWS[others];
  const gap = GAP * unit;
  const rack = clamp(2.3 * unit, felt.width * 0.1, 4 * unit);
  const dealerWidth = felt.width - 2 * rack;
  const column = { ...felt, width: felt.width / Math.max(...rows, 1) - gap };
  const [, roomy, tight] = shapes(true);
  const leastMiddle = Math.max(LEAST_MIDDLE * unit, felt.height * 0.13);
  /** The others' cards, if the height were all that mattered. @param {Shape} theirs @param {Shape} near */
  const share = (theirs, near) => {
    const trimmed = rows.length * (trimmings(theirs, unit).below + gap) + trimmings(near, unit).below;
    return (felt.height - leastMiddle - trimmed - 2 * gap) / CARD_HEIGHT / (rows.length + 2 * NEAR_CARDS);
  };
  const shape = bestOf(shapes(chips).slice(0, 2), (each) =>
    Math.min(share(each, roomy), cardFor(column, each, unit)),
  );
  const nearShape = share(shape, roomy) > 2.8 * unit ? roomy : tight;
  const large = Math.min(
    share(shape, nearShape) * NEAR_CARDS,
    cardFor({ ...felt, width: dealerWidth }, DEALER, unit),
    cardFor(felt, nearShape, unit),
  );
  const small = Math.min(share(shape, nearShape), large, cardFor(column, shape, unit) * 0.92);
  const { below } = trimmings(shape, unit);

  const dealerHeight = large * CARD_HEIGHT;
  const nearHeight = dealerHeight + trimmings(nearShape, unit).below;
  const rowHeight = small * CARD_HEIGHT + below;
  const left = felt.height - dealerHeight - nearHeight - rows.length * rowHeight;
  const middleHeight = clamp(leastMiddle, left * 0.6, 10 * unit);
  const space = (left - middleHeight) / (rows.length + 2);
  const middle = box(felt.x, felt.y + dealerHeight + space, felt.width, middleHeight);
  const [upper = [], lower = []] = rows.map((count, row) => {
    const y = middle.y + middle.height + space + row * (rowHeight + space);
    const width = felt.width / count;
    return Array.from({ length: count }, (_, column) =>
      placeIn(box(felt.x + column * width + gap / 2, y, width - gap, rowHeight), shape, small, unit),
    );
  });
  const bottom = felt.y + felt.height;
  const pack = Math.min(rack - gap, large);
  return {
    dealer: placeIn(box(felt.x + rack, felt.y, dealerWidth, dealerHeight), DEALER, large, unit),
    near: placeIn(box(felt.x, bottom - nearHeight, felt.width, nearHeight), nearShape, large, unit),
    others: [...lower.slice(0, 1), ...upper, ...lower.slice(1)],
    middle,
    tray: box(felt.x, felt.y, pack, pack * CARD_HEIGHT),
    shoe: box(felt.x + felt.width - pack, felt.y, pack, pack * CARD_HEIGHT),
  };
}

/** @param {Box} felt inside the rail @param {number} others @param {number} unit @param {boolean} chips */
function sideways(felt, others, unit, chips) {
  const gap = GAP * unit;
  const onLeft = Math.ceil(others / 2);
  const side = felt.width * (others ? 0.26 : 0.17);
  const centre = { ...felt, x: felt.x + side + gap, width: felt.width - 2 * (side + gap) };
  const spare = felt.height - Math.max(LEAST_MIDDLE * unit, felt.height * 0.24) - 2 * gap;
  /** @param {Shape} shape */
  const largeIn = (shape) =>
    Math.min(
      (spare - trimmings(shape, unit).below) / 2 / CARD_HEIGHT,
      cardFor(centre, shape, unit),
      cardFor(centre, DEALER, unit),
    );
  // Room for a bet keeps the cards in the middle, so it is left even without chips, where it costs little.
  const nearShape = bestOf([shapes(true)[1], shapes(chips)[1], shapes(chips)[0]], largeIn);
  const large = largeIn(nearShape);
  const { below } = trimmings(nearShape, unit);
  const cardHeight = large * CARD_HEIGHT;
  const bottom = felt.y + felt.height;
  const rack = Math.min(side * 0.36, felt.height * 0.14);

  // The corners beside the Dealer hold the shoe and the tray, unless a third player on the left needs one.
  const rowHeight = onLeft > 2 ? felt.height / 3 : (felt.height - rack * 1.4 - gap) / 2;
  /** @param {number} row from the bottom @param {boolean} isLeft */
  const spaceAt = (row, isLeft) => {
    const inset = row === 0 ? side * 0.12 : 0; // where the table's edge curves in
    const x = isLeft ? felt.x + inset : felt.x + felt.width - side;
    return box(x, bottom - (row + 1) * rowHeight + gap, side - inset, rowHeight - gap);
  };
  const rows = onLeft > 1 ? [0, 1, 2] : [0.45];
  const spaces = [
    ...rows.slice(0, onLeft).map((row) => spaceAt(row, true)),
    ...(others === 3 ? [0.45] : rows.slice(0, others - onLeft)).reverse().map((row) => spaceAt(row, false)),
  ];
  /** @param {Shape} shape */
  const cardIn = (shape) => Math.min(large * 0.85, ...spaces.map((space) => cardFor(space, shape, unit)));
  const shape = bestOf(shapes(chips).slice(0, 2), cardIn);
  const corner = felt.x + felt.width - side;
  const isCrowded = onLeft > 2;
  return {
    dealer: placeIn({ ...centre, height: cardHeight }, DEALER, large, unit),
    near: placeIn(
      { ...centre, y: bottom - cardHeight - below, height: cardHeight + below },
      nearShape,
      large,
      unit,
    ),
    others: spaces.map((space) => placeIn(space, shape, cardIn(shape), unit)),
    middle: { ...centre, y: felt.y + cardHeight + gap, height: felt.height - 2 * (cardHeight + gap) - below },
    shoe: box(corner + (isCrowded ? 0.08 * side : 0.2 * side), felt.y, rack, rack * 1.4),
    tray: box(isCrowded ? corner + 0.54 * side : felt.x + 0.8 * side - rack, felt.y, rack, rack * 1.4),
  };
}

/** @param {number} width @param {number} height @param {number} seats the Dealer's included @param {boolean} chips @returns {Layout} */
export function layOut(width, height, seats, chips) {
  const wide = width > Math.max(height * 1.15, 440) || height < 330;
  const fit = wide ? Math.min(width / 52, height / 32) : Math.min(width / 27, height / 38);
  const unit = Math.max(SMALLEST_TEXT, fit);
  const rail = RAIL * unit * (wide && fit > SMALLEST_TEXT ? 2 : 1);
  const felt = box(rail, rail, width - 2 * rail, height - 2 * rail);
  return {
    unit,
    wide,
    ...(wide ? sideways : upright)(felt, clamp(0, seats - 2, ROWS.length - 1), unit, chips),
  };
}

/**
 * How a seat's hands share its place. Cards keep their size: where split hands lack the height, only
 * their tops show, as if tucked under one another.
 * @param {Place} place
 * @param {number} hands
 * @param {number} unit
 * @returns {{ columns: number, room: number, tall: number }} `room` and `tall` are the size of one fan
 */
export function shareOut(place, hands, unit) {
  const { card } = place;
  if (hands === 1) {
    const room = Math.min(place.width - trimmings(place, unit).beside, card * LONGEST_FAN);
    return { columns: 1, room, tall: card * CARD_HEIGHT };
  }
  const width = place.width - (place.plate === "beside" ? PLATE.width * unit : 0);
  const height = place.height - (place.plate === "below" ? PLATE.height * unit : 0);
  /** @param {number} columns */
  const roomIn = (columns) => width / columns - (TALLY.split + GAP) * unit;
  const columns = roomIn(2) >= card * 1.2 ? 2 : 1;
  const tall = Math.min(height / Math.ceil(hands / columns) - 1, card * CARD_HEIGHT);
  return { columns, room: Math.min(roomIn(columns), card * 2.4), tall };
}
