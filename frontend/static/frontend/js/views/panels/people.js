/** The other people at the table: anyone can stop hearing one, and the host can mute or remove them. */

import { button, byId, h, keyed, setText, written } from "../../lib/dom.js";
import { ignoredGuests } from "../../lib/storage.js";
import { t } from "../../text/i18n.js";
import { attempt } from "../controls/messages.js";

/** @param {import("../../net/live-table.js").LiveTable} live @param {string} guest */
function personView(live, guest) {
  const isMuted = () => live.view?.muted.includes(guest) ?? false;
  const isIgnored = () => ignoredGuests.get().includes(guest);
  const name = written("");
  const ignore = button("", () => {
    const others = ignoredGuests.get().filter((id) => id !== guest);
    ignoredGuests.set(isIgnored() ? others : [...others, guest]);
    live.onChange();
  });
  const mute = button("", () => attempt(() => live.ask({ type: "mute", guest, muted: !isMuted() })));
  const remove = button(
    t("Remove"),
    () => {
      ignore.focus();
      attempt(() => live.ask({ type: "remove", guest }));
    },
    { class: "danger" },
  );
  const controls = h("span", { class: "row", role: "group" }, ignore, mute, remove);
  return {
    element: h("li", {}, h("b", {}, name), controls),
    /** @param {[string, string]} person */
    update([, called]) {
      setText(name, called);
      controls.setAttribute("aria-label", called);
      setText(ignore, isIgnored() ? t("Unmute for me") : t("Mute for me"));
      setText(mute, isMuted() ? t("Unmute for all") : t("Mute for all"));
      mute.hidden = remove.hidden = !live.isHost;
    },
  };
}

/** @param {import("../../net/live-table.js").LiveTable} live */
export function peopleView(live) {
  /** Everyone who has sat, spoken or reacted here, by id. @type {Map<string, string>} */
  const names = new Map();
  const drawPeople = keyed(
    byId("people-list"),
    (/** @type {[string, string]} */ [id]) => id,
    ([id]) => personView(live, id),
  );
  return {
    /** @param {Wire.Reacted} reaction */
    meet({ guest, name }) {
      names.set(guest, name);
    },
    /** @param {Wire.TableView} view */
    draw(view) {
      for (const { guest, name } of live.chat) names.set(guest, name);
      for (const { id, name } of view.players) if (id) names.set(id, name);
      names.delete(live.me ?? "");
      drawPeople([...names]);
      byId("alone").hidden = names.size > 0;
    },
  };
}
