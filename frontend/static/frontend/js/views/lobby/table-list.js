/** A list of tables in the lobby. */

import { byId, h, keyed, setAttributes, setText } from "../../lib/dom.js";
import { gameInfo, spacedCode, tableUrl } from "../../lib/page.js";
import { spell, t, tn } from "../../text/i18n.js";
import { gameTitle } from "../../text/words.js";
import { faceElement } from "../art/face.js";
import { variants } from "./game-choice.js";

/** Counted in people, since a table may add seats for them. @param {Wire.TableInfo} table */
function room({ locked, free_seats }) {
  if (locked) return t("locked");
  return free_seats ? tn("room for %(count)s more", "room for %(count)s more", free_seats) : t("full");
}

/** @param {Wire.TableInfo} table */
function details(table) {
  const parts = [
    ...variants(gameInfo(table.game)).map(({ name, label }) => table.options[name] && spell(label)),
    tn("%(count)s player", "%(count)s players", table.people),
    room(table),
    table.in_line > 0 && tn("%(count)s in line", "%(count)s in line", table.in_line),
    table.spectators > 0 && tn("%(count)s watching", "%(count)s watching", table.spectators),
    !table.allow_spectators && t("no spectators"),
    table.state === "playing" && t("in play"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {string} id @param {boolean} mine whether the viewer already has a place at these */
export function tableList(id, mine) {
  return keyed(
    byId(id),
    (/** @type {Wire.TableInfo} */ table) => table.code,
    ({ code }) => {
      const [title, about] = [h("b"), h("span", { class: "muted" })];
      const name = h(
        "span",
        { id: `${id}-${code}` },
        title,
        " ",
        h("code", { translate: "no" }, spacedCode(code)),
      );
      const described = { "aria-describedby": name.id };
      const watch = h(
        "a",
        { class: "button quiet", href: tableUrl(code, "/watch"), ...described },
        t("Watch"),
      );
      const sit = h("a", { class: "button", href: tableUrl(code), ...described });
      const company = h("span", { class: "company" });
      let drawn = "";
      return {
        element: h(
          "li",
          {},
          company,
          h("p", {}, name, about),
          h("span", { class: "row" }, !mine && watch, sit),
        ),
        /** @param {Wire.TableInfo} table */
        update(table) {
          const isFull = !mine && !table.free_seats;
          setText(title, gameTitle(table.game));
          setText(about, details(table));
          // Translators: a button: go back to your table or game night.
          setText(sit, mine ? t("Return") : isFull ? t("Get in line") : t("Sit down"));
          const hasNoWayIn = table.locked || (isFull && !table.allow_spectators);
          setAttributes(sit, { hidden: !mine && hasNoWayIn, "data-line": isFull && code });
          watch.hidden = !table.allow_spectators;
          if (drawn === JSON.stringify(table.faces)) return;
          drawn = JSON.stringify(table.faces);
          const people = table.faces.map((face) => faceElement({ kind: "person", name: "", face }));
          company.replaceChildren(...(people.length ? people : [faceElement({ kind: "dealer", name: "" })]));
        },
      };
    },
  );
}
