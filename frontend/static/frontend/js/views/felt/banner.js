/** The result, in the middle of the felt. */

import { byId, h, setAttributes, svg } from "../../lib/dom.js";
import { t } from "../../text/i18n.js";
import { cardName, rankLetter } from "../../text/words.js";

const banner = byId("banner");
let shown = "";

/** @param {string} card */
function token(card) {
  const [suit, rank] = card.split("-");
  const pip = svg("svg", { "aria-hidden": "true" }, svg("use", { href: `#sprite-${suit}` }));
  return h(
    "span",
    { class: `token ${suit}`, role: "img", "aria-label": cardName(card) },
    rankLetter(rank),
    pip,
  );
}

/** @param {import("../../text/outcome.js").Outcome | undefined} outcome */
export function drawBanner(outcome) {
  const wanted = JSON.stringify(outcome ?? null);
  if (wanted === shown) return;
  shown = wanted;
  banner.hidden = !outcome;
  setAttributes(banner, { "data-fortune": outcome?.fortune });
  if (!outcome) return banner.replaceChildren();
  const { headline, detail, best } = outcome;
  const hand =
    best &&
    h(
      "span",
      { class: "best" },
      ...best.cards.map(token),
      h("span", { class: "unseen" }, t("Total")),
      h("b", {}, String(best.total)),
    );
  banner.replaceChildren(
    h("strong", {}, headline),
    " ",
    detail || hand ? h("small", {}, detail && h("span", {}, detail), " ", hand) : "",
  );
}
