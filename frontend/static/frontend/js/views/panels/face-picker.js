/** Two groups of radio buttons, for a guest's animal and its colour. */

import { byId, h } from "../../lib/dom.js";
import { t } from "../../text/i18n.js";
import { CHARACTERS, COLOURS } from "../art/cast.js";
import { faceView } from "../art/face.js";

/** @type {Record<Wire.Face["character"] | Wire.Face["colour"], string>} */
const NAMES = {
  otter: t("Otter"),
  heron: t("Heron"),
  badger: t("Badger"),
  fox: t("Fox"),
  wren: t("Wren"),
  hare: t("Hare"),
  owl: t("Owl"),
  lynx: t("Lynx"),
  walrus: t("Walrus"),
  frog: t("Frog"),
  pig: t("Pig"),
  // Translators: the animal.
  ram: t("Ram"),
  red: t("Red"),
  orange: t("Orange"),
  yellow: t("Yellow"),
  green: t("Green"),
  teal: t("Teal"),
  blue: t("Blue"),
  purple: t("Purple"),
  pink: t("Pink"),
};

/** @param {(choice: Wire.FaceChoice) => void} onPick @returns {(face: Wire.FaceChoice) => void} draws it */
export function facePicker(onPick) {
  /** @param {keyof Wire.Face} part @param {keyof typeof NAMES} value @param {HTMLElement} picture */
  function option(part, value, picture) {
    const input = h("input", { type: "radio", name: part, "aria-label": NAMES[value], title: NAMES[value] });
    input.addEventListener("change", () => onPick({ [part]: value }));
    byId(`pick-${part}`).append(h("span", { class: "pick" }, input, picture));
    return input;
  }
  const animals = CHARACTERS.map((character) => {
    const view = faceView();
    return { character, view, input: option("character", character, view.element) };
  });
  const swatches = COLOURS.map((colour) => ({
    colour,
    input: option("colour", colour, h("span", { class: "swatch", "data-colour": colour })),
  }));
  return (chosen) => {
    for (const { colour, input } of swatches) input.checked = colour === chosen.colour;
    for (const { character, view, input } of animals) {
      input.checked = character === chosen.character;
      const face = { character, colour: chosen.colour ?? "teal" };
      view.update({ kind: "person", name: "", face }, input.checked ? "happy" : undefined);
    }
  };
}
