/** Where practice starts: the week so far, the drills with how much of each is known, and what is left to mend. */

import { all, byId, h, setNumbers, setText } from "../../lib/dom.js";
import { currentProgress, handExercises } from "../../net/practice.js";
import { DRILLS } from "../../practice/drills.js";
import { dayOf, daysAgo, daysInARow, GOAL_SECONDS, IDLE_DAY, isMissed } from "../../practice/progress.js";
import { amount, moveName, percent } from "../../text/coach.js";
import { figure, LOCALE, labelled, t, tn } from "../../text/i18n.js";
import { exerciseName } from "../../text/practice.js";
import { cardElement } from "../felt/card.js";
import { offerLink } from "../panels/link-offer.js";
import { currentRules, rulesName, rulesSummary } from "./rules.js";

const MISTAKES_SHOWN = 5;
let drawings = 0;

const tiles = all("[data-drill]").map((link) => {
  const name = link.dataset.drill ?? "";
  const { title, sample } = DRILLS[name];
  const [meter, tally] = [h("span", { class: "meter" }), h("small")];
  const cards = h(
    "span",
    { class: "sample", "aria-hidden": "true" },
    ...sample.map((card) => cardElement(card || null)),
  );
  link.append(cards, h("b", {}, title), meter, tally);
  return { name, meter, tally };
});

/** @param {Wire.Progress} progress */
function drawWeek(progress) {
  const week = [6, 5, 4, 3, 2, 1, 0].map((ago) => {
    const date = daysAgo(ago);
    const { seconds } = progress.days[dayOf(date)] ?? IDLE_DAY;
    const minutes = tn("%(count)s minute", "%(count)s minutes", Math.floor(seconds / 60));
    const day = h(
      "li",
      { "data-done": seconds >= GOAL_SECONDS, "aria-current": !ago && "date" },
      h("span", { "aria-hidden": "true" }, date.toLocaleDateString(LOCALE, { weekday: "narrow" })),
      h("span", { class: "unseen" }, labelled(date.toLocaleDateString(LOCALE, { weekday: "long" }), minutes)),
    );
    setNumbers(day, { share: seconds / GOAL_SECONDS });
    return day;
  });
  byId("week").replaceChildren(...week);

  const { answers, right, seconds } = progress.days[dayOf()] ?? IDLE_DAY;
  const run = daysInARow(progress);
  const lines = [
    answers
      ? tn(
          "Today: %(count)s answer, %(right)s right, %(pace)s a minute.",
          "Today: %(count)s answers, %(right)s right, %(pace)s a minute.",
          answers,
          {
            right: percent(right / answers),
            pace: figure(Math.round((60 * answers) / Math.max(seconds, 1))),
          },
        )
      : t("Ten minutes a day teaches you the right move for every hand."),
    run > 1 ? tn("%(count)s day in a row.", "%(count)s days in a row.", run) : "",
  ];
  setText(byId("today"), lines.join(" ").trim());
}

/** @param {Wire.HandExercise[]} exercises @param {Wire.Progress["exercises"]} memories */
function drawMistakes(exercises, memories) {
  const missed = exercises.filter(({ key }) => isMissed(memories[key]));
  missed.sort((one, other) => memories[other.key].cost - memories[one.key].cost);
  byId("to-mend").hidden = !missed.length;
  const rows = missed.slice(0, MISTAKES_SHOWN).map((each) => {
    const values = {
      move: moveName(Object.keys(each.cases[0].values)[0]),
      amount: amount(memories[each.key].cost, null),
    };
    return h(
      "li",
      {},
      h("b", {}, exerciseName(each)),
      h("span", {}, t("%(move)s is right. Your move cost %(amount)s.", values)),
    );
  });
  byId("mistakes").replaceChildren(...rows);
}

export function drawOverview() {
  const [progress, rules, drawing] = [currentProgress(), currentRules(), ++drawings];
  const memories = progress.exercises;
  drawWeek(progress);
  if (Object.keys(memories).length) offerLink();
  setText(byId("rules-name"), rulesName(rules));
  setText(byId("rules-summary"), rulesSummary(rules));
  // A drill that cannot be fetched says why when it is opened.
  const ignore = () => {};
  handExercises(rules).then((exercises) => drawing === drawings && drawMistakes(exercises, memories), ignore);
  for (const { name, meter, tally } of tiles) {
    const { under, knows } = DRILLS[name];
    // The plays take the server seconds to work out, so they are not asked for until they are wanted.
    if (name === "plays" && !Object.keys(memories).some((key) => key.startsWith("count "))) {
      setNumbers(meter, { share: 0 });
      setText(tally, t("Not started"));
      continue;
    }
    under(rules).then(({ keys }) => {
      if (drawing !== drawings) return;
      const known = keys.filter((key) => knows(memories[key])).length;
      const words = keys.some((key) => key in memories)
        ? t("%(known)s of %(all)s", { known, all: keys.length })
        : t("Not started");
      setNumbers(meter, { share: known / (keys.length || 1) });
      setText(tally, keys.length ? words : t("Needs chips"));
    }, ignore);
  }
}
