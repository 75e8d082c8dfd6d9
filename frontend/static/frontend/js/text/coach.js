/** The coach's words. A card is its value here, so an ace is 11. */

import { figure, t, tn } from "./i18n.js";
import { moveLabel, rankLetter } from "./words.js";

/** @typedef {Pick<Wire.JudgedMove, "total" | "soft" | "pair" | "up" | "move" | "basic" | "dealer_busts" | "hit_busts"> & { dealer_blackjack?: number }} Choice */

const ACE = 11;
/** A gain under this share of a bet is not worth a remark. */
const SLIGHT = 0.002;

/** @param {string} move */
export const moveName = (move) => moveLabel("blackjack", move);
/** @param {number} value */
export const valueLetter = (value) => (value === ACE ? rankLetter("Ace") : String(value));
/** @param {number} share */
export const percent = (share) => figure(share, { style: "percent" });

/** @param {number} value */
function aCard(value) {
  // Translators: a card, for %(up)s and %(pair)s in the coach's sentences. Drop the article if it would change with the case.
  if (value === ACE) return t("an ace");
  // Translators: a card, like "an ace".
  return value === 8 ? t("an 8") : t("a %(value)s", { value });
}

/** @param {number} share of the bet @param {number | null} bet null without chips */
export function amount(share, bet) {
  const rough = (/** @type {number} */ size) =>
    size < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 };
  if (!bet)
    // Translators: an amount, as in "12% of a bet".
    return t("%(share)s of a bet", { share: figure(share, { style: "percent", ...rough(share * 100) }) });
  const size = share * bet;
  const rounded = size < 10 ? Number(size.toPrecision(2)) : Math.round(size);
  // Translators: the number may be a fraction, such as 0.4.
  return tn("%(chips)s chip", "%(chips)s chips", rounded, { chips: figure(size, rough(size)) });
}

/** A move's value: in chips if there is a bet, and otherwise for each one bet. @param {number} value @param {number | null} bet */
export function worth(value, bet) {
  const digits = bet ? (bet < 100 ? 2 : 1) : 3;
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return figure(value * (bet ?? 1), { signDisplay: "exceptZero", ...options });
}

/** @param {Wire.ChartPlace} place */
export function placeName({ kind, row, up }) {
  const values = { row: kind === "pair" ? valueLetter(row) : row, up: aCard(up) };
  if (kind === "pair") return t("%(row)s,%(row)s against %(up)s", values);
  return kind === "soft"
    ? t("Soft %(row)s against %(up)s", values)
    : t("Hard %(row)s against %(up)s", values);
}

/** @param {Pick<Choice, "total" | "soft" | "pair" | "up">} choice */
export function handName({ total, soft, pair, up }) {
  return placeName({ kind: pair ? "pair" : soft ? "soft" : "hard", row: pair ?? total, up });
}

/** @param {Wire.JudgedMove} judged */
function playName({ move, total, soft, pair }) {
  if (move === "insure") return t("Taking insurance");
  if (move === "decline") return t("Declining insurance");
  const values = { move: moveName(move), total, card: valueLetter(pair ?? 0) };
  // Translators: %(move)s is a button's word. The whole is %(play)s in a verdict.
  if (pair) return t("%(move)s on %(card)s,%(card)s", values);
  return soft ? t("%(move)s on soft %(total)s", values) : t("%(move)s on %(total)s", values);
}

/** It names the hand and looks back, or it would pass for advice on the next choice. @param {Wire.JudgedMove} judged */
export function verdict(judged) {
  const { basic, gain, bet } = judged;
  const values = { play: playName(judged), basic: moveName(basic), amount: amount(Math.abs(gain), bet) };
  // Translators: %(play)s is a choice, such as "Hit on 16" or "Taking insurance".
  if (judged.verdict === "right") return t("%(play)s was right.", values);
  if (judged.verdict === "sharp") return t("%(play)s gained %(amount)s with these cards.", values);
  if (basic === "decline") return t("%(play)s cost %(amount)s.", values);
  return t("%(play)s cost %(amount)s. %(basic)s was right.", values);
}

/** What the cards seen say, where that is not what the chart says. @param {Wire.JudgedMove} judged */
function extra({ verdict, basic, best, values, bet }) {
  if (verdict === "sharp")
    return t("Basic strategy says %(basic)s, which is better as a rule.", { basic: moveName(basic) });
  const more = values[best] - values[basic];
  if (more < SLIGHT) return "";
  const said = { best: moveName(best), amount: amount(more, bet) };
  return t("With the cards seen, %(best)s was better by %(amount)s.", said);
}

/** Why basic strategy plays `basic`, said to someone who played `move`. @param {Choice} choice */
export function reason(choice) {
  const { move, basic, total, pair } = choice;
  if (basic === "decline" || basic === "insure")
    return t(
      "Insurance pays only if the Dealer has blackjack over a third of the time. Here it is %(chance)s.",
      {
        chance: figure(choice.dealer_blackjack ?? 0, { style: "percent", maximumFractionDigits: 1 }),
      },
    );
  const facts = {
    total,
    up: aCard(choice.up),
    pair: aCard(pair ?? 0),
    dealer: percent(choice.dealer_busts),
    own: percent(choice.hit_busts),
  };
  if (basic === "surrender")
    return t("As a rule, playing %(total)s against %(up)s loses more than half the bet.", facts);
  if (move === "surrender")
    return t("As a rule, playing %(total)s against %(up)s loses less than half the bet.", facts);
  if (basic === "split")
    return t("Against %(up)s, two hands that start with %(pair)s do better than one of %(total)s.", facts);
  if (move === "split")
    return t("Against %(up)s, one hand of %(total)s does better than two that start with %(pair)s.", facts);
  if (basic === "double")
    return t("With one more card, %(total)s is a favourite against %(up)s, so twice the bet pays.", facts);
  if (move === "double")
    return t(
      "A double takes exactly one card, and %(total)s against %(up)s is not worth twice the bet.",
      facts,
    );
  if (basic === "stand") {
    if (choice.soft)
      return t("Against %(up)s, one more card does a soft %(total)s more harm than good.", facts);
    if (total >= 17) return t("One more card busts you %(own)s of the time.", facts);
    return t(
      "The Dealer busts %(dealer)s of the time from %(up)s, and one more card busts you %(own)s.",
      facts,
    );
  }
  if (choice.soft || total < 12)
    return t("No card can bust you, and the Dealer busts only %(dealer)s of the time from %(up)s.", facts);
  return t("%(total)s wins only if the Dealer busts, which is %(dealer)s of the time from %(up)s.", facts);
}

/** What follows a verdict. The chart's reason would seem to contradict a sharp move's. @param {Wire.JudgedMove} judged */
export function explanation(judged) {
  return [judged.verdict !== "sharp" && reason(judged), extra(judged)].filter(Boolean).join(" ");
}

/** @param {Wire.NextCard} odds */
export function oddsWords({ bust, twenty_one }) {
  return t("One more card: %(bust)s to bust, %(made)s to make 21.", {
    bust: percent(bust),
    made: percent(twenty_one),
  });
}
