/** The mark under the banner, its explanation, and the warning. */

import { button, byId, h, setText } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { t } from "../../text/i18n.js";
import { openDialog, pin } from "../controls/messages.js";

/** @typedef {import("../../fair/check.js").Finding} Finding */

const MARKS = {
  fair: t("Fair deal"),
  partial: t("Partly checked"),
  arranged: t("Arranged deck"),
  cheated: t("Unfair deal"),
};

const CHECKS = {
  seed: {
    passed: t("The seed matches the fingerprint that you saw before the round."),
    failed: t("The seed does not match the fingerprint that the server showed."),
    unknown: t("The seed matches its fingerprint, but this page did not see that before the round."),
  },
  mine: {
    passed: t("Your own randomness went into the shuffle."),
    failed: t("The server accepted your randomness, then left it out."),
    unknown: t("This browser added no randomness to this round."),
  },
  cards: {
    passed: t("Every card that you saw came off that deck, in order."),
    failed: t("A card that you saw did not come off that deck."),
    unknown: t("The operator arranged this deck, so it was not shuffled and counts in no statistics."),
  },
};

/** @param {import("../../lib/round.js").Round} round @param {Finding} finding */
function explain(round, finding) {
  /** @type {(keyof typeof CHECKS)[]} */
  const names = finding.verdict === "arranged" ? ["cards"] : ["seed", "mine", "cards"];
  const lines = names.map((name) => {
    const outcome = finding[name] === null ? "unknown" : finding[name] ? "passed" : "failed";
    return h("li", { class: outcome }, CHECKS[name][outcome]);
  });
  byId("fair-checks").replaceChildren(...lines);
  setText(byId("fair-commitment"), round.start.commitment);
  setText(byId("fair-seed"), round.end?.seed ?? "");
  const address = `${location.origin}${page.root}api/tables/${page.code}/rounds/${round.number}`;
  setText(byId("fair-command"), `simple-jack verify ${address}`);
}

/** @param {import("../../lib/round.js").Round} round @param {Finding} finding */
export function drawFinding(round, finding) {
  const mark = byId("fair-mark");
  mark.hidden = false;
  mark.dataset.verdict = finding.verdict;
  setText(byId("fair-name"), MARKS[finding.verdict]);
  const open = () => {
    explain(round, finding);
    openDialog("fair");
  };
  mark.onclick = open;
  if (finding.verdict !== "cheated") return;
  const warning = t("Warning: round %(round)s was not dealt as the server promised.", {
    round: round.number,
  });
  pin("warning", warning, " ", button(t("See why"), open));
}
