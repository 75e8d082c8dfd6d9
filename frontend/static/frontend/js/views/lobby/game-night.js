/** The form that opens a tournament, and says about how long it will take. */

import { byId, find, h, onSubmit, setText } from "../../lib/dom.js";
import { gameInfo, page, tournamentUrl } from "../../lib/page.js";
import { api } from "../../net/api.js";
import { spell } from "../../text/i18n.js";
import { format, roughly } from "../../text/tournament.js";
import { attempt } from "../controls/messages.js";
import { choice } from "./game-choice.js";

const USUAL = { seats: 6, turn_seconds: 20, break_seconds: 20 };
/** @type {Record<string, Record<string, number>>} */
const LENGTHS = { short: { ...USUAL, heats: 3, rounds: 6 }, hour: { ...USUAL, heats: 5, rounds: 12 } };

const form = find("night-form", HTMLFormElement);
const [games, length] = ["night-game", "night-length"].map((id) => find(id, HTMLSelectElement));
const numbers = [...byId("night-numbers").querySelectorAll("input")];
let asked = "";

function choices() {
  const hints = find("night-hints", HTMLInputElement);
  const chosen = Object.fromEntries(numbers.map(({ name, valueAsNumber }) => [name, valueAsNumber]));
  const game = gameInfo(games.value);
  // With one deck, a full table that splits and doubles can run out of cards.
  const options = game?.options.some(({ name }) => name === "decks") ? { decks: 2 } : {};
  return /** @type {Wire.TournamentSettings} */ ({
    ...chosen,
    game: games.value,
    options,
    hints: hints.checked,
  });
}

async function draw() {
  const game = gameInfo(games.value);
  byId("night-numbers").hidden = length.value in LENGTHS;
  byId("night-hints").parentElement?.toggleAttribute("hidden", !game?.has_strategy && !game?.coach);
  for (const field of numbers) {
    if (field.name === "seats") field.max = String(game?.max_seats);
    if (length.value in LENGTHS) field.valueAsNumber = LENGTHS[length.value][field.name];
  }
  const wanted = choices();
  const question = JSON.stringify(wanted);
  asked = question;
  /** @type {Wire.Estimate | null} */
  const estimate = form.checkValidity()
    ? await api("POST", "tournaments/estimate", wanted).catch(() => null)
    : null;
  if (asked === question)
    setText(byId("night-estimate"), estimate ? `${format(wanted)} · ${roughly(estimate.seconds)}` : "");
}

/** @param {() => Promise<unknown>} introduce makes a guest of a stranger */
export function setUpGameNight(introduce) {
  // A tournament needs a table of several, and something for them to decide.
  const fit = page.games.filter(({ max_seats, labels }) => max_seats >= 3 && Object.keys(labels).length);
  games.append(...fit.map(({ key, title }) => h("option", { value: key }, spell(title))));
  byId("game-night").addEventListener("opening", () => {
    if (fit.includes(choice().game)) games.value = choice().game.key;
    draw();
  });
  form.addEventListener("input", draw);
  let opening = false;
  onSubmit("night-form", async () => {
    if (opening) return;
    opening = true;
    await attempt(async () => {
      await introduce();
      /** @type {Wire.TournamentInfo} */
      const { code } = await api("POST", "tournaments", choices());
      find("game-night", HTMLDialogElement).close();
      location.assign(tournamentUrl(code));
    });
    opening = false;
  });
}
