/** A table's menu, with the host's controls. */

import { byId, onClick, setText } from "../../lib/dom.js";
import { t } from "../../text/i18n.js";
import { confirmThen, drawConfirmation } from "./confirm.js";
import { actingNote, ownsTable } from "./hosting.js";
import { attempt } from "./messages.js";
import { editSettings, followTable } from "./settings.js";

/** @typedef {import("../../net/live-table.js").LiveTable} LiveTable */

/** A host who gets up passes the role on, if anyone is there to take it. @param {LiveTable} live */
function leaveSeat(live) {
  const leave = () => live.ask({ type: "leave" });
  const ask = () =>
    ownsTable(live) &&
    Boolean(live.player && live.view?.players.some(({ id, connected }) => connected && id !== live.me)) && {
      title: t("Leave your seat?"),
      text: t("Another player becomes the host, and only they can hand the table back."),
      action: t("Leave your seat"),
    };
  if (ask()) confirmThen(ask, leave);
  else attempt(leave);
}

/** @param {LiveTable} live */
function closeTable(live) {
  const ask = () =>
    ownsTable(live) && {
      title: t("Close this table?"),
      text: live.playing
        ? t("This round ends with no winner, and nobody can play here again. The history stays.")
        : t("Nobody can play here again. The history stays."),
      action: t("Close the table"),
    };
  confirmThen(ask, () => live.ask({ type: "close" }));
}

/** @param {LiveTable} live */
export function setUpMenu(live) {
  onClick("pause", () => attempt(() => live.ask({ type: "pause", paused: !live.view?.paused })));
  onClick("send-home", () => attempt(() => live.ask({ type: "send_home" })));
  onClick("leave", () => leaveSeat(live));
  onClick("close-table", () => closeTable(live));
  onClick("open-settings", () => {
    if (live.view) editSettings(live.view, (changes) => live.ask({ type: "configure", ...changes }));
  });
}

/** @param {LiveTable} live @param {Wire.TableView} view */
export function drawMenu(live, view) {
  const { isHost, player } = live;
  const hosting = isHost && view.state !== "closed";
  byId("open-settings").hidden = !hosting;
  byId("pause").hidden = !hosting || view.paused === "operator";
  setText(byId("pause"), view.paused ? t("Resume") : t("Pause"));
  byId("send-home").hidden = !hosting || !view.players.some(({ drinks }) => drinks);
  byId("leave").hidden = !player || Boolean(view.tournament);
  byId("go-big").hidden = Boolean(player);
  byId("close-table").hidden = !ownsTable(live);
  setText(byId("acting"), actingNote(live, view));
  byId("acting").hidden = !view.away_host;
  followTable(hosting ? view : null);
  drawConfirmation();
}
