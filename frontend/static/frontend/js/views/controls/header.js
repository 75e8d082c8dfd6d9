/** The header's own buttons: sound, and the invitation. */

import { all, byId, find, icon, onClick, setText } from "../../lib/dom.js";
import { spacedCode } from "../../lib/page.js";
import { silent } from "../../lib/storage.js";
import { t } from "../../text/i18n.js";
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

/** @param {string} code */
export function setUpInvitation(code) {
  for (const place of all("[data-code]")) setText(place, spacedCode(code));
  const link = find("link", HTMLInputElement);
  byId("invite").addEventListener("opening", () => setText(byId("copied"), ""));
  onClick("copy", async () => {
    link.select();
    // On plain HTTP there is no clipboard, but the older command still works.
    const copied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    const done = copied || document.execCommand("copy");
    setText(
      byId("copied"),
      done ? t("Copied. Send it to your friends.") : t("The link is selected: copy it by hand."),
    );
  });
}
