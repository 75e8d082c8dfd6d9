/** The names of things that the protocol sends as codes. */

import { gameInfo } from "../lib/page.js";
import { spell, t } from "./i18n.js";

/** @type {Record<string, string>} */
const SUITS = { Spades: t("Spades"), Hearts: t("Hearts"), Clubs: t("Clubs"), Diamonds: t("Diamonds") };
/** @type {Record<string, string>} */
const RANKS = { Jack: t("Jack"), Queen: t("Queen"), King: t("King"), Ace: t("Ace") };

export const MOODS = { sober: t("sober"), merry: t("merry"), tipsy: t("tipsy"), drunk: t("drunk") };

export const HAND_STATES = {
  hold: t("Stays"),
  bust: t("Bust"),
  surrender: t("Gave up"),
  blackjack: t("Blackjack"),
  win: t("Win"),
  push: t("Push"),
  lose: t("Lose"),
};

/** @type {Record<Wire.React["reaction"], { sign: string, name: string }>} */
export const REACTIONS = {
  clap: { sign: "👏", name: t("Applause") },
  laugh: { sign: "😄", name: t("Laughter") },
  wow: { sign: "😮", name: t("Wow") },
  ouch: { sign: "😬", name: t("Ouch") },
  cheers: { sign: "🥂", name: t("Cheers") },
};

/** @param {string | null} card */
export function cardName(card) {
  if (!card) return t("a face-down card");
  const [suit, rank] = card.split("-");
  return t("%(rank)s of %(suit)s", { rank: RANKS[rank] ?? rank, suit: SUITS[suit] });
}

/** @param {Pick<Wire.Seat, "kind" | "name">} seat */
export function seatName(seat) {
  return seat.kind === "dealer" ? t("Dealer") : seat.name;
}

/** @param {string} game */
export function gameTitle(game) {
  const info = gameInfo(game);
  return info ? spell(info.title) : game;
}

/** @param {string} game @param {string} move */
export function moveLabel(game, move) {
  const label = gameInfo(game)?.labels[move];
  return label ? spell(label) : move;
}

/** The banner in two parts: as far as the winners' names, and the rest. @param {import("../lib/round.js").Round} round @param {Wire.RoundEnded} end */
export function bannerParts(round, end) {
  const names = end.winners.map((seat) => seatName(round.seatOf({ seat }))).join(", ");
  const text = spell(end.phrase, { names });
  const cut =
    names && text.includes(`${names}, `) ? text.indexOf(`${names}, `) + names.length + 1 : text.length;
  return [text.slice(0, cut), text.slice(cut)];
}
