/** What people are told about who runs the table. */

import { t } from "../../text/i18n.js";
import { announce, toast, unpin } from "./messages.js";

/** @typedef {import("../../net/live-table.js").LiveTable} LiveTable */

/** The host, and not someone who acts for them. @param {LiveTable} live */
export function ownsTable({ isHost, view }) {
  return isHost && !view?.away_host && view?.state !== "closed";
}

/** @param {Wire.TableView} view @param {string | null} guest */
function nameAt(view, guest) {
  return view.players.find(({ id }) => id === guest)?.name;
}

/** Empty unless someone is acting for the host. @param {LiveTable} live @param {Wire.TableView} view */
export function actingNote({ isHost }, view) {
  if (!view.away_host) return "";
  return isHost
    ? t("The host is away. You run the table until they are back.")
    : t("The host is away. %(name)s runs the table until they are back.", {
        name: nameAt(view, view.host) ?? "",
      });
}

/** @param {LiveTable} live @param {Wire.TableView} was @param {Wire.TableView} view */
function newsOfRole(live, was, view) {
  const { me, isHost } = live;
  if (view.state === "closed" || (was.host === view.host && was.away_host === view.away_host)) return "";
  if (isHost && view.away_host) return actingNote(live, view);
  if (isHost && was.away_host === me) {
    const name = nameAt(was, was.host) ?? "";
    return t("%(name)s ran the table while you were away. You are the host again.", { name });
  }
  if (isHost) return t("You are now the host");
  // A host who has just come back is about to have the role again.
  if (was.host !== me || view.away_host === me) return "";
  if (was.away_host && was.away_host === view.host) return t("The host is back, and runs the table again.");
  const name = nameAt(view, view.host);
  if (!name) return "";
  return view.away_host ? actingNote(live, view) : t("%(name)s is now the host", { name });
}

/** Tells the viewer of a change in their own standing. @param {LiveTable} live @param {Wire.TableView} was @param {Wire.TableView} view */
export function noticeStanding(live, was, view) {
  if (!live.me) return;
  // The dock says it for as long as it holds, which a bar would outlast.
  if (live.isRemoved) unpin("seat");
  if (live.isRemoved && !was.removed.includes(live.me))
    announce(t("You were removed from this table, but you can watch."));
  // A list that did not shrink has only dropped its oldest to make room.
  const readmitted =
    was.removed.includes(live.me) && !live.isRemoved && view.removed.length < was.removed.length;
  const news = readmitted ? t("The host has let you back in.") : newsOfRole(live, was, view);
  if (news) toast(news);
}
