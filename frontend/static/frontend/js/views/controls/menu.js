/** The table's header and menu: sound, invitation, big screen and the host's controls. */

import { all, byId, find, icon, onClick, setText } from "../../lib/dom.js";
import { page, spacedCode } from "../../lib/page.js";
import { silent } from "../../lib/storage.js";
import { t } from "../../text/i18n.js";
import { onKey } from "./actions.js";
import { attempt } from "./messages.js";
import { editSettings } from "./settings.js";

/** @typedef {import("../../net/live-table.js").LiveTable} LiveTable */

function setUpSound() {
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

function setUpInvitation() {
  for (const place of all("[data-code]")) setText(place, spacedCode(page.code));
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

function setUpBigScreen() {
  /** @param {boolean} big */
  const show = (big) => {
    document.documentElement.classList.toggle("big", big);
    history.replaceState(null, "", location.pathname + (big ? "?big" : ""));
  };
  onClick("go-big", () => show(true));
  onClick("leave-big", () => {
    show(false);
    byId("dock").focus();
  });
  if (page.watching && new URLSearchParams(location.search).has("big")) show(true);
}

/** @param {LiveTable} live */
export function setUpMenu(live) {
  setUpSound();
  setUpInvitation();
  setUpBigScreen();
  onClick("pause", () => attempt(() => live.ask({ type: "pause", paused: !live.view?.paused })));
  onClick("send-home", () => attempt(() => live.ask({ type: "send_home" })));
  onClick("leave", () => attempt(() => live.ask({ type: "leave" })));
  onClick("open-settings", () => {
    const { view } = live;
    if (!view) return;
    const { game, seats, options, pace_ms } = view.next_settings ?? view;
    editSettings({ ...view, game, seats, options, pace_ms }, (changes) =>
      live.ask({ type: "configure", ...changes }),
    );
  });
}

/** @param {LiveTable} live @param {Wire.TableView} view */
export function drawMenu({ isHost, player }, view) {
  const hosting = isHost && view.state !== "closed";
  byId("open-settings").hidden = !hosting;
  byId("pause").hidden = !hosting || view.paused === "operator";
  setText(byId("pause"), view.paused ? t("Resume") : t("Pause"));
  byId("send-home").hidden = !hosting || !view.players.some(({ drinks }) => drinks);
  byId("leave").hidden = !player;
  byId("go-big").hidden = Boolean(player);
}
