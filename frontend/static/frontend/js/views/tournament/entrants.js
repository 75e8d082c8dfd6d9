/** Everyone in the tournament, a page at a time. Its host removes, readmits and promotes them here. */

import { button, byId, find, h, keyed, onClick, setText, written } from "../../lib/dom.js";
import { refresher } from "../../lib/refresher.js";
import { t } from "../../text/i18n.js";
import { confirmThen } from "../controls/confirm.js";
import { attempt } from "../controls/messages.js";
import { rowView, standingRow } from "./standings.js";

/** @typedef {import("../../net/live-tournament.js").LiveTournament} LiveTournament */
/** @typedef {import("./standings.js").Row} Row */

const REST_MS = 2000;

/** @param {LiveTournament} night */
const isHosting = (night) => Boolean(night.you?.is_host) && !night.isOver;

/** @param {LiveTournament} night @param {Row} first @param {() => unknown} refresh */
function entrantView(night, first, refresh) {
  const row = rowView();
  let { person } = first;
  /** @param {string} title @param {string} text @param {string} action @param {() => Promise<unknown>} run */
  const ask = (title, text, action, run) =>
    confirmThen(
      () => isHosting(night) && { title, text, action },
      () => run().then(refresh),
    );
  const promote = button(t("Make host"), () =>
    ask(
      t("Make %(name)s the host?", { name: person.name }),
      t("They will run the game night in your place, and only they can hand it back."),
      t("Make host"),
      () => night.call("POST", "/host", { guest: person.id }),
    ),
  );
  const remove = button(
    t("Remove"),
    () =>
      ask(
        t("Remove %(name)s?", { name: person.name }),
        t("They leave the standings, and can only watch until you let them back in."),
        t("Remove"),
        () => night.call("DELETE", `/entrants/${person.id}`),
      ),
    { class: "danger" },
  );
  const controls = h("span", { class: "row", role: "group" }, promote, remove);
  row.element.append(controls);
  return {
    element: row.element,
    /** @param {Row} next @param {number} index */
    update(next, index) {
      person = next.person;
      row.update(next, index);
      controls.setAttribute("aria-label", person.name);
      controls.hidden = !isHosting(night) || Boolean(next.mine);
    },
  };
}

/** Returns what to call when the tournament has changed. @param {LiveTournament} night */
export function setUpEntrants(night) {
  const dialog = find("entrants", HTMLDialogElement);
  let pages = 1;
  const drawRows = keyed(
    byId("entrant-list"),
    (/** @type {Row} */ { person }) => person.id,
    (row) => entrantView(night, row, load),
  );
  const drawRemoved = keyed(
    byId("removed-list"),
    (/** @type {Wire.Person} */ { id, name }) => `${id} ${name}`,
    ({ id, name }) => {
      const readmit = () => attempt(() => night.call("POST", "/readmit", { guest: id }).then(load));
      const who = h("span", { class: "called" }, written(name), h("small", { class: "badge" }, t("removed")));
      return { element: h("li", {}, who, button(t("Let back in"), readmit)) };
    },
  );

  async function load() {
    /** @type {Wire.StandingsPage} */
    let page = { standings: [], after: 0 };
    const standings = [];
    for (let count = 0; count < pages && page.after !== null; count++) {
      page = await night.call("GET", `/standings?live=true&after=${page.after}`);
      standings.push(...page.standings);
    }
    /** @type {Pick<Wire.TournamentInfo, "removed">} */
    const { removed } = isHosting(night) ? await night.call("GET", "") : { removed: [] };
    const { view, you } = night;
    if (!view) return;
    setText(byId("entrants-title"), view.stage ? t("Standings") : t("Entrants"));
    drawRows(standings.map((standing) => standingRow(standing, view, you?.id)));
    drawRemoved(removed);
    byId("more-entrants").hidden = page.after === null;
    byId("no-entrants").hidden = standings.length > 0;
  }

  dialog.addEventListener("opening", () => {
    pages = 1;
    attempt(load);
  });
  onClick("more-entrants", () => {
    pages++;
    attempt(load);
  });
  return refresher(dialog, load, REST_MS);
}
