/** The faces at the lobby's table: the Dealer, the computers who never leave, and the visitor. */

import { byId, icon } from "../../lib/dom.js";
import { currentFace } from "../../net/identity.js";
import { faceElement } from "../art/face.js";

export function seatTheRegulars() {
  byId("dealer").append(faceElement({ kind: "dealer", name: "" }));
  byId("regulars").append(
    faceElement({ kind: "computer", name: "Otto", mood: "merry" }),
    faceElement({ kind: "computer", name: "Mabel", mood: "drunk" }),
  );
}

/** A stranger has no face until they pick one, or play. */
export function drawMyFace() {
  const { character, colour = "teal" } = currentFace();
  const face = character && faceElement({ kind: "person", name: "", face: { character, colour } });
  byId("my-face").replaceChildren(face ?? icon("person"));
}
