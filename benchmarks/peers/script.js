// What the Node peers broadcast. script.py is the same for the Python peers, and gives the format.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

export const port = Number(process.argv[2]);
const sent = new Map();

/** A burst's events, padded so that each frame has its size once the peer's envelope is round it. */
export function events(table, sizes, envelope, isEcho) {
  return sizes.map((size, index) => {
    const seq = (sent.get(table) ?? 0) + 1;
    sent.set(table, seq);
    const isMove = isEcho && index === 0;
    const bare = (isMove ? '{"type":"moved","turn":1,"pad":"","seq":}' : '{"pad":"","seq":}').length;
    const pad = "x".repeat(Math.max(0, size - envelope - bare - String(seq).length));
    return isMove ? { type: "moved", turn: 1, pad, seq } : { pad, seq };
  });
}

export function playScripts(broadcast) {
  createInterface({ input: process.stdin }).on("line", (path) => {
    const began = performance.now();
    const cues = JSON.parse(readFileSync(path, "utf8"));
    let next = 0;
    const play = () => {
      for (; next < cues.length; next++) {
        const [at, table, sizes] = cues[next];
        const wait = began + at * 1000 - performance.now();
        if (wait > 0) return setTimeout(play, Math.ceil(wait));
        broadcast(table, sizes, false);
      }
    };
    play();
  });
}
