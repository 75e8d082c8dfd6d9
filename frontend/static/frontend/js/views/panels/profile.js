/** A guest's name, face, preferences and other devices. */

import { all, byId, find, h, onClick, onSubmit, setText } from "../../lib/dom.js";
import { page, spacedCode } from "../../lib/page.js";
import { theme, useKeys } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import {
  askWhoIAm,
  currentFace,
  currentGuest,
  eraseGuest,
  goBy,
  onGuestChange,
  refreshGuest,
  takeOver,
  wear,
} from "../../net/identity.js";
import { t, tn } from "../../text/i18n.js";
import { attempt } from "../controls/messages.js";
import { facePicker } from "./face-picker.js";
import { showDevices } from "./link-offer.js";

/** @param {() => void} onChange called when the name or a preference has changed */
export function setUpProfile(onChange) {
  const dialog = find("profile", HTMLDialogElement);
  const name = find("new-name", HTMLInputElement);
  const colours = find("theme", HTMLSelectElement);
  const keys = find("use-keys", HTMLInputElement);

  const code = find("transfer-code", HTMLInputElement);
  const warning = byId("abandon");

  /** Saved as the dialog closes, so that trying on faces does not trouble the tables. @type {Wire.FaceChoice} */
  let picked = {};
  const drawFace = facePicker((choice) => {
    picked = { ...picked, ...choice };
    drawFace({ ...currentFace(), ...picked });
  });
  const saveFace = async () => {
    const face = picked;
    if (Object.keys(face).length) await wear(face);
    if (picked === face) picked = {};
  };
  dialog.addEventListener("close", () => attempt(saveFace));

  const drawGuest = () => {
    drawFace({ ...currentFace(), ...picked });
    name.required = Boolean(currentGuest());
    // What is being typed is left alone.
    const untouched = name.value === name.defaultValue;
    name.defaultValue = currentGuest()?.name ?? "";
    if (untouched || !dialog.open) name.value = name.defaultValue;
    byId("transfer").replaceChildren();
    warning.hidden = true;
    setText(byId("abandon-text"), "");
    for (const part of all("[data-for-guests]")) part.hidden = !currentGuest();
  };
  onGuestChange(drawGuest);
  dialog.addEventListener("opening", () => {
    colours.value = theme.get();
    keys.checked = useKeys.get();
    drawGuest();
    refreshGuest();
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
      await saveFace();
      await goBy(name.value);
      dialog.close();
      onChange();
    }),
  );
  onClick("show-devices", showDevices);
  onClick("get-transfer", () =>
    attempt(async () => {
      if (!(await askWhoIAm())) return;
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
  const useCode = async () => {
    await takeOver(code.value);
    location.reload();
  };
  onSubmit("take-transfer", () =>
    attempt(async () => {
      // A home screen's app has no address bar to open a personal link in.
      const key = code.value.match(/\/me(#\w+)/)?.[1];
      if (key) return location.assign(`${page.root}me${key}`);
      const guest = await askWhoIAm();
      if (!guest) return useCode();
      const words = t(
        "This device is %(name)s. If you use the code, it loses that name's seats, chips and record for good, unless another device has them too.",
        { name: guest.name },
      );
      setText(byId("abandon-text"), words);
      warning.hidden = false;
      byId("keep-guest").focus();
      warning.scrollIntoView({ block: "nearest" });
    }),
  );
  onClick("abandon-guest", () => attempt(useCode));
  onClick("keep-guest", () => {
    warning.hidden = true;
    code.focus();
  });
  onClick("erase", () =>
    attempt(async () => {
      await eraseGuest();
      location.assign(page.root);
    }),
  );
}
