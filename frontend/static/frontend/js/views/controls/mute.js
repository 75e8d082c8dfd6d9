/** The button and the key that mute the sounds. */

import { byId, icon, onClick } from "../../lib/dom.js";
import { silent } from "../../lib/storage.js";
import { onKey } from "./actions.js";

export function setUpSound() {
  const draw = () => {
    byId("sound").replaceChildren(icon(silent.get() ? "silent" : "sound"));
    byId("sound").setAttribute("aria-pressed", String(silent.get()));
  };
  const toggle = () => {
    silent.set(!silent.get());
    draw();
  };
  onClick("sound", toggle);
  onKey((key) => key === "m" && toggle());
  draw();
}
