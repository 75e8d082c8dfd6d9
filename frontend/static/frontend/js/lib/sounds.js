/** Quiet sounds, made from a few notes each, and the vibrations that go with some of them. */

import { silent } from "./storage.js";

/** Pitches in hertz, one after another. @param {number[]} pitches @param {number} beat in seconds @param {number} last how long the last rings */
function tune(pitches, beat, last, start = 0) {
  return pitches.map((pitch, index) => [
    pitch,
    start + index * beat,
    index + 1 < pitches.length ? beat * 2 : last,
  ]);
}

const FLICK = [...tune([190], 0, 0.05), ...tune([1400], 0, 0.015)];
/** Each note is its pitch, its start and its length. */
const SOUNDS = {
  card: FLICK,
  chip: tune([2300, 2900], 0.04, 0.04),
  tick: tune([880], 0, 0.12),
  turn: tune([660, 880], 0.11, 0.25),
  "twenty-one": [...FLICK, ...tune([1319, 1976], 0.09, 0.6, 0.15)],
  blackjack: [
    ...FLICK,
    ...tune([392, 523, 659, 784, 659, 1047], 0.09, 0.9, 0.15),
    ...tune([523, 784], 0, 0.9, 0.6),
  ],
  bust: tune([220, 156, 104], 0.12, 0.35),
  "dealer-bust": [...tune([233, 220, 208], 0.14, 0.2), ...tune([784, 988, 1175], 0.06, 0.4, 0.5)],
  win: tune([523, 659, 784, 1047], 0.1, 0.5),
  "big-win": [
    ...tune([523, 659, 784, 1047, 784, 1047, 1319, 1568], 0.09, 0.9),
    ...tune([2300, 2900, 2500, 3100, 2300, 2700, 2900, 2400, 3100], 0.11, 0.04, 0.4).map(([pitch, start]) => [
      pitch,
      start,
      0.04,
    ]),
  ],
  push: tune([440, 440], 0.14, 0.3),
  lose: tune([440, 349], 0.14, 0.35),
  drink: tune([2637, 3136], 0.08, 0.5, 0.5),
};
/** In milliseconds: on, off, on… @type {Partial<Record<keyof typeof SOUNDS, number[]>>} */
const VIBRATIONS = {
  turn: [20],
  "twenty-one": [30, 50, 30],
  blackjack: [30, 40, 30, 40, 30, 40, 160],
  bust: [180],
  "dealer-bust": [60, 80, 25],
  win: [25, 40, 60],
  "big-win": [60, 40, 60, 40, 60, 40, 60, 40, 240],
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
export function play(name, volume = 1) {
  if (audio?.state !== "running" || silent.get() || (document.hidden && name !== "turn")) return;
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(VOLUME * volume, start + 0.004);
    loudness.gain.exponentialRampToValueAtTime(0.0005, start + length);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

/** @param {keyof typeof SOUNDS} name */
export function vibrate(name) {
  const pattern = VIBRATIONS[name];
  // Like sound, it is allowed only after the visitor has done something.
  if (pattern && audio && !silent.get()) navigator.vibrate?.(pattern);
}
