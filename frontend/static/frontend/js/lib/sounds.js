/** Quiet sounds, made from a few notes each. */

import { silent } from "./storage.js";

/** Each note is its pitch in hertz, its start and its length in seconds. */
const SOUNDS = {
  card: [
    [190, 0, 0.05],
    [1400, 0, 0.015],
  ],
  chip: [
    [2300, 0, 0.04],
    [2900, 0.05, 0.04],
  ],
  turn: [
    [660, 0, 0.15],
    [880, 0.11, 0.25],
  ],
  bust: [
    [220, 0, 0.18],
    [156, 0.13, 0.3],
  ],
  win: [
    [523, 0, 0.2],
    [659, 0.1, 0.2],
    [784, 0.2, 0.2],
    [1047, 0.3, 0.5],
  ],
  end: [
    [440, 0, 0.2],
    [349, 0.14, 0.35],
  ],
  drink: [
    [2637, 0.5, 0.3],
    [3136, 0.58, 0.5],
  ],
};
const VOLUME = 0.06;

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after the visitor has done something.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!("AudioContext" in window)) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (audio?.state !== "running" || silent.get() || (document.hidden && name !== "turn")) return;
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.004);
    loudness.gain.exponentialRampToValueAtTime(0.0005, start + length);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

/** @param {Wire.RoundEvent} event @param {number} [mySeat] */
export function playFor(event, mySeat = 0) {
  if (event.type === "card" || event.type === "reveal") play("card");
  if (event.type === "stake") play("chip");
  if (event.type === "bust") play("bust");
  if (event.type === "turn" && event.seat === mySeat) play("turn");
  if (event.type !== "round_ended") return;
  play(event.winners.includes(mySeat) ? "win" : "end");
  if (event.settlements.some((settlement) => settlement.served)) play("drink");
}
