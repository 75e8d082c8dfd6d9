/** A guest's name, preferences and other devices. */

import { all, byId, find, h, onClick, onSubmit } from "../../lib/dom.js";
import { page, spacedCode } from "../../lib/page.js";
import { theme, useKeys } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import { goBy } from "../../net/identity.js";
import { tn } from "../../text/i18n.js";
import { attempt } from "../controls/messages.js";

/** @param {() => void} onChange called when the name or a preference has changed */
export function setUpProfile(onChange) {
  const dialog = find("profile", HTMLDialogElement);
  const name = find("new-name", HTMLInputElement);
  const colours = find("theme", HTMLSelectElement);
  const keys = find("use-keys", HTMLInputElement);

  dialog.addEventListener("opening", () => {
    name.value = page.guest?.name ?? "";
    colours.value = theme.get();
    keys.checked = useKeys.get();
    byId("transfer").replaceChildren();
    for (const part of all("[data-for-guests]")) part.hidden = !page.guest;
  });
  colours.addEventListener("change", () => {
    theme.set(colours.value);
    dispatchEvent(new Event("storage")); // theme.js listens for this, which only other tabs get unasked
  });
  keys.addEventListener("change", () => {
    useKeys.set(keys.checked);
    onChange();
  });
  onSubmit("rename", () =>
    attempt(async () => {
      await goBy(name.value);
      dialog.close();
      onChange();
    }),
  );
  onClick("get-transfer", () =>
    attempt(async () => {
      /** @type {Wire.Transfer} */
      const { code, expires_in } = await api("POST", "guests/me/transfer");
      const advice = tn(
        "Enter it on the other device within %(count)s minute. Whoever does becomes you.",
        "Enter it on the other device within %(count)s minutes. Whoever does becomes you.",
        Math.round(expires_in / 60),
      );
      byId("transfer").replaceChildren(h("b", { translate: "no" }, spacedCode(code)), " ", advice);
    }),
  );
  onSubmit("take-transfer", () =>
    attempt(async () => {
      await api("POST", "guests/transfer", { code: find("transfer-code", HTMLInputElement).value });
      location.reload();
    }),
  );
  onClick("erase", () =>
    attempt(async () => {
      await api("DELETE", "guests/me");
      location.assign(page.root);
    }),
  );
}
