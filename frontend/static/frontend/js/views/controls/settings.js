/** The form that opens a table in the lobby, and changes one for its host. */

import { button, byId, find, h, onSubmit } from "../../lib/dom.js";
import { gameInfo, page } from "../../lib/page.js";
import { describeGame } from "../../net/api.js";
import { spell, t, tn } from "../../text/i18n.js";
import { attempt, openDialog } from "./messages.js";

const SWITCHES = /** @type {const} */ (["listed", "locked", "auto_deal", "chat"]);
const PACES = new Map([
  [1400, t("Relaxed")],
  [700, t("Normal")],
  [350, t("Quick")],
  [0, t("Instant")],
]);
const CLOCKS = [10, 15, 30, 60, 120, 300];
const NO_CLOCK = 0;

const [games, seats, pace, clock] = ["game", "seats", "pace", "clock"].map((name) =>
  find(`set-${name}`, HTMLSelectElement),
);
/** @param {string} name */
const switchFor = (name) => find(`set-${name}`, HTMLInputElement);

/** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
let optionFields = new Map();
/** @type {() => Promise<unknown>} */
let submit;

/** @template {string | number} T @param {HTMLSelectElement} select @param {T[]} values @param {T} chosen @param {(value: T) => string} [name] */
function offer(select, values, chosen, name = String) {
  const choices = [...new Set([...values, chosen])];
  select.replaceChildren(
    ...choices.map((value) => h("option", { value, selected: value === chosen }, name(value))),
  );
  return select;
}

/** @param {number} least @param {number} most */
function range(least, most) {
  return Array.from({ length: most - least + 1 }, (_, index) => least + index);
}

/** @param {Wire.GameInfo} game @param {number} seatCount @param {Wire.Settings["options"]} options */
function drawGame(game, seatCount, options) {
  offer(
    seats,
    range(game.min_seats, game.max_seats),
    Math.min(Math.max(seatCount, game.min_seats), game.max_seats),
  );
  optionFields = new Map();
  const labels = game.options.map((option) => {
    const value = options[option.name] ?? option.default;
    const isSwitch = typeof value === "boolean";
    const field = isSwitch
      ? h("input", { type: "checkbox", checked: value })
      : offer(h("select"), range(option.min ?? value, option.max ?? value), value);
    optionFields.set(option.name, field);
    return h("label", { class: "switch" }, field, spell(option.label));
  });
  byId("set-options").replaceChildren(...labels);
}

/** @returns {Omit<Wire.Settings, "fixed_seats" | "clock_chosen">} */
function read() {
  const options = [...optionFields].map(([name, field]) => [
    name,
    field instanceof HTMLInputElement ? field.checked : Number(field.value),
  ]);
  return {
    game: games.value,
    seats: Number(seats.value),
    options: Object.fromEntries(options),
    pace_ms: Number(pace.value),
    turn_seconds: Number(clock.value) || null,
    listed: switchFor("listed").checked,
    locked: switchFor("locked").checked,
    auto_deal: switchFor("auto_deal").checked,
    chat: switchFor("chat").checked,
  };
}

async function advise() {
  const settings = read();
  for (const { name, needs } of gameInfo(settings.game)?.options ?? []) {
    optionFields
      .get(name)
      ?.parentElement?.toggleAttribute("hidden", needs !== null && !settings.options[needs]);
  }
  const info = await describeGame(settings.game, settings.options).catch(() => null);
  if (JSON.stringify(settings) !== JSON.stringify(read())) return;
  const advice = byId("deck-advice");
  const field = optionFields.get("decks");
  const decks = info?.suggested_decks[settings.seats] ?? 1;
  advice.replaceChildren();
  if (!field || Number(field.value) >= decks) return;
  const accept = () => {
    field.value = String(decks);
    field.focus();
    advise();
  };
  advice.append(
    t("With this many seats the cards can run out, which voids the round."),
    " ",
    button(tn("Use %(count)s deck", "Use %(count)s decks", decks), accept),
  );
}

/**
 * @param {Wire.Settings} settings
 * @param {(changes: Partial<Wire.Settings>) => Promise<unknown>} save is given only what was changed
 */
export function editSettings(settings, save) {
  const game = gameInfo(settings.game) ?? page.games[0];
  const titles = new Map(page.games.map(({ key, title }) => [key, spell(title)]));
  offer(games, [...titles.keys()], game.key, (key) => titles.get(key) ?? key);
  offer(pace, [...PACES.keys()], settings.pace_ms, (ms) => PACES.get(ms) ?? t("%(ms)s ms a card", { ms }));
  offer(clock, [...CLOCKS, NO_CLOCK], settings.turn_seconds ?? NO_CLOCK, (seconds) =>
    seconds === NO_CLOCK ? t("No clock") : tn("%(count)s second", "%(count)s seconds", seconds),
  );
  for (const name of SWITCHES) switchFor(name).checked = settings[name];
  drawGame(game, settings.seats, settings.options);
  const before = new Map(Object.entries(read()));
  submit = async () => {
    const changes = Object.entries(read()).filter(([name, value]) => {
      const followsGame = games.value !== game.key && (name === "seats" || name === "options");
      return followsGame || JSON.stringify(value) !== JSON.stringify(before.get(name));
    });
    await save(Object.fromEntries(changes));
    find("settings", HTMLDialogElement).close();
  };
  advise();
  openDialog("settings");
}

games.addEventListener("change", () => {
  const game = gameInfo(games.value);
  if (game) drawGame(game, seats.length > 1 ? Number(seats.value) : game.default_seats, {});
});
byId("settings-form").addEventListener("change", advise);
onSubmit("settings-form", () => attempt(submit));
