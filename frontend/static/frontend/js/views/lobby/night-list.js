/** A list of the guest's own tournaments in the lobby: those that are on, or those that are over. */

import { byId, h } from "../../lib/dom.js";
import { LOCALE, t, tn } from "../../text/i18n.js";
import { ordinal } from "../../text/tournament.js";
import { gameTitle } from "../../text/words.js";
import { faceElement } from "../art/face.js";

/** @param {Wire.TournamentSummary} night */
function details({ state, entrants, place, champion, ended, is_host }) {
  const field = tn("%(count)s entrant", "%(count)s entrants", entrants);
  if (!ended) return [field, state === "open" ? t("not started") : t("in play"), is_host && t("you host")];
  return [
    place && t("You came %(place)s of %(entrants)s", { place: ordinal(place), entrants }),
    champion && t("%(name)s is the champion", { name: champion.name }),
    new Date(ended).toLocaleDateString(LOCALE, { dateStyle: "medium" }),
  ];
}

/** @param {Wire.TournamentSummary} night */
function nightItem(night) {
  const title = h("b", { id: `night-${night.code}` }, t("%(game)s night", { game: gameTitle(night.game) }));
  const face = faceElement(
    night.champion ? { ...night.champion, kind: "person" } : { kind: "dealer", name: "" },
  );
  const link = { class: "button", href: night.url, "aria-describedby": title.id };
  return h(
    "li",
    {},
    h("span", { class: "company" }, face),
    h("p", {}, title, h("span", { class: "muted" }, details(night).filter(Boolean).join(" · "))),
    h("span", { class: "row" }, h("a", link, night.ended ? t("Results") : t("Return"))),
  );
}

/** @param {string} id @param {Wire.TournamentSummary[]} nights */
export function drawNights(id, nights) {
  byId(id).replaceChildren(...nights.map(nightItem));
}
