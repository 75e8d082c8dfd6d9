/** Those who miss the final pick a favourite and cheer, and everyone sees it at that finalist's seat. */

import { button, byId, find, h, keyed, written } from "../../lib/dom.js";
import { t } from "../../text/i18n.js";
import { botBadge, faceElement } from "../art/face.js";
import { attempt, openDialog } from "../controls/messages.js";
import { seatShowing } from "../felt/felt.js";

/** @typedef {import("../../net/live-tournament.js").LiveTournament} LiveTournament */

export class Cheering {
  /** @type {Map<string, number>} */
  #cheers = new Map();

  /** @param {LiveTournament} night */
  constructor(night) {
    this.night = night;
    this.dialog = find("favourite", HTMLDialogElement);
    this.drawChoices = keyed(
      byId("finalists"),
      (/** @type {Wire.Finalist} */ { id, name, face }) => `${id} ${name} ${face.character} ${face.colour}`,
      (finalist) => {
        const pick = () =>
          night.call("PUT", "/favourite", { guest: finalist.id }).then(() => this.dialog.close());
        const choice = button(faceElement({ ...finalist, kind: "person" }), () => attempt(pick));
        choice.append(written(finalist.name), finalist.bot ? botBadge() : "");
        return { element: h("li", {}, choice) };
      },
    );
  }

  /** @returns {import("../controls/actions.js").Action[]} */
  actions() {
    const { view, you } = this.night;
    if (view?.phase !== "final" || !you?.entered || you.finalist) return [];
    const favourite = view.finalists.find(({ id }) => id === you.favourite);
    const pick = { name: "pick", label: t("Pick a favourite"), run: () => openDialog("favourite") };
    if (!favourite) return [{ ...pick, primary: true }];
    const cheer = () => this.night.cheer(favourite.id);
    return [
      { name: "cheer", label: t("Cheer for %(name)s", { name: favourite.name }), run: cheer, primary: true },
      { ...pick, label: t("Pick another") },
    ];
  }

  /** @param {Wire.TournamentView} view */
  draw({ finalists, phase }) {
    this.drawChoices(finalists);
    if (phase !== "final") this.dialog.close();
    for (const { id, cheers } of finalists) {
      if (cheers > (this.#cheers.get(id) ?? cheers)) seatShowing(id)?.say("🎉", "reaction");
      this.#cheers.set(id, cheers);
    }
  }
}
