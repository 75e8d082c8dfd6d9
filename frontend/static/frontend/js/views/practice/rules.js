/** The rules to practise under: one of the game's presets, or a preset with changes. */

import { byId, find, h, onSubmit } from "../../lib/dom.js";
import { gameInfo } from "../../lib/page.js";
import { chooseRules, currentProgress } from "../../net/practice.js";
import { spell, t, tn } from "../../text/i18n.js";

/** @typedef {Wire.Settings["options"]} Options */

const { presets, options: everyOption } = /** @type {Wire.GameInfo} */ (gameInfo("blackjack"));
const usual = presets.find(({ options }) => options.chips) ?? presets[0];
/** How deep a shoe is dealt changes no answer. */
const house = everyOption.filter(({ name }) => name in usual.options && name !== "penetration");

const dialog = find("house", HTMLDialogElement);
const preset = find("preset", HTMLSelectElement);

/** @param {Options} options @returns {Options} */
function houseRules(options) {
  return Object.fromEntries(house.map((each) => [each.name, options[each.name] ?? each.default]));
}

export function currentRules() {
  return houseRules(currentProgress().options ?? usual.options);
}

/** @param {Options} rules */
function presetOf(rules) {
  return presets.findIndex(({ options }) => house.every(({ name }) => options[name] === rules[name]));
}

/** @param {Options} rules */
export function rulesName(rules) {
  const found = presets[presetOf(rules)];
  return found ? spell(found.label) : t("Your own");
}

/** @param {Options} rules */
export function rulesSummary(rules) {
  const on = house.filter(
    ({ name, needs }) => name !== "chips" && rules[name] === true && (!needs || rules[needs]),
  );
  const decks = tn("%(count)s deck", "%(count)s decks", Number(rules.decks));
  return [decks, ...on.map(({ label }) => spell(label))].join(" · ");
}

let draft = currentRules();

const fields = house.map(({ name, label, min, max, needs }) => {
  const choices = Array.from({ length: (max ?? 0) - (min ?? 1) + 1 }, (_, index) =>
    String((min ?? 0) + index),
  );
  const field = choices.length
    ? h("select", {}, ...choices.map((each) => h("option", {}, each)))
    : h("input", { type: "checkbox" });
  const row = h("label", { class: "switch" }, field, spell(label));
  field.addEventListener("change", () =>
    edit({ ...draft, [name]: field instanceof HTMLInputElement ? field.checked : Number(field.value) }),
  );
  byId("house-rules").append(row);
  return () => {
    if (field instanceof HTMLInputElement) field.checked = Boolean(draft[name]);
    else field.value = String(draft[name]);
    row.hidden = needs !== null && !draft[needs];
  };
});

/** @param {Options} rules */
function edit(rules) {
  draft = houseRules(rules);
  preset.value = String(presetOf(draft));
  for (const draw of fields) draw();
}

preset.append(
  ...presets.map(({ label }, index) => h("option", { value: index }, spell(label))),
  h("option", { value: -1, disabled: true }, t("Your own")),
);
preset.addEventListener("change", () => edit(presets[Number(preset.value)].options));
dialog.addEventListener("opening", () => edit(currentRules()));
onSubmit("house-form", () => {
  dialog.close();
  chooseRules(draft);
});
