/** A websocket that comes back by itself, and knows why it is down. */

import { page } from "../lib/page.js";

/** @typedef {"connecting" | "open" | "offline" | "blocked" | "misaddressed" | "ended"} SocketState */

const FINAL_CODES = [4401, 4403, 4404];
const TOO_MANY = 4429;
const CROWDED_WAIT_MS = 10_000;
const PING_MS = 10_000;
const PATIENCE_MS = 8000;
const REFUSALS_THAT_MEAN_A_PROXY = 3;

/** @template Frame */
export class ReconnectingSocket {
  /** @type {SocketState} */
  state = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #refusals = 0;
  /** @type {SocketState} why sockets are refused */
  #obstacle = "blocked";
  #retry = 0;
  #deadline = 0;
  #silence = 0;

  /** @param {string} path @param {(frame: Frame) => void} onFrame @param {() => void} onChange */
  constructor(path, onFrame, onChange) {
    this.url = `${location.origin.replace(/^http/, "ws")}${page.root}ws/${path}`;
    this.onFrame = onFrame;
    this.onChange = onChange;
    const hurry = () => {
      if (!this.#socket && this.state !== "ended" && !document.hidden) this.#connect();
      else this.#ping();
    };
    addEventListener("online", hurry);
    addEventListener("offline", () => this.#socket && this.#lost());
    document.addEventListener("visibilitychange", hurry);
    this.#connect();
  }

  restart() {
    this.state = "connecting";
    this.#connect();
  }

  #connect() {
    this.#hangUp();
    const socket = new WebSocket(this.url);
    let upgraded = false;
    this.#socket = socket;
    socket.onopen = () => {
      upgraded = true;
      this.#refusals = 0;
    };
    socket.onmessage = ({ data }) => {
      this.#stopExpecting();
      // Any frame proves the connection, so a busy table's crowd sends no pings.
      clearTimeout(this.#silence);
      this.#silence = setTimeout(() => this.#ping(), PING_MS);
      this.onFrame(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      this.#lost(code);
      if (!upgraded) this.#suspectProxy();
    };
    this.#expectAnswer();
  }

  /** The owner calls this once the server has sent what a new socket needs. */
  established() {
    this.#failures = 0;
    this.#become("open");
  }

  /** @param {object} frame */
  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  #ping() {
    if (this.state !== "open") return;
    this.send({ type: "ping" });
    this.#expectAnswer();
  }

  /** A dead connection can look open for minutes, so silence after a question counts as its end. */
  #expectAnswer() {
    this.#deadline ||= setTimeout(() => this.#lost(), PATIENCE_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  #hangUp() {
    this.#stopExpecting();
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost(code = 0) {
    this.#hangUp();
    if (FINAL_CODES.includes(code)) return this.#become("ended");
    const wait = code === TOO_MANY ? CROWDED_WAIT_MS : Math.min(200 * 2 ** this.#failures++, 3000);
    // The jitter keeps a crowd from coming back in one instant.
    this.#retry = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
    this.#become(this.#refusals < REFUSALS_THAT_MEAN_A_PROXY ? "offline" : this.#obstacle);
  }

  /** Sockets that keep failing while plain requests work are being dropped on the way. */
  async #suspectProxy() {
    const reply = await fetch(`${page.root}healthz`, { cache: "no-store" }).catch(() => null);
    this.#refusals = reply?.ok && this.state !== "open" ? this.#refusals + 1 : 0;
    if (this.#refusals !== 1) return;
    // A browser hides why a handshake failed, but the same address will say over plain HTTP.
    const asked = await fetch(this.url.replace(/^ws/, "http"), { method: "POST" }).catch(() => null);
    const why = await asked?.json().catch(() => null);
    this.#obstacle = why?.code === "cross_site" ? "misaddressed" : "blocked";
  }

  /** @param {SocketState} state */
  #become(state) {
    this.state = state;
    this.onChange();
  }
}
