/** Notices that the reader is back, and whether the page was frozen meanwhile, as a sleeping phone's is. */

const TICK_MS = 1000;
/** No event tells of a freeze in every browser, but timers stop and the date goes on. */
const SLEEP_MS = 5000;

/** @param {(slept: boolean) => void} listener is called only while the page can be seen */
export function onWake(listener) {
  let lastTick = Date.now();
  let slept = false;
  /** @param {boolean} shown */
  const look = (shown) => {
    slept ||= Date.now() - lastTick > SLEEP_MS;
    lastTick = Date.now();
    if (document.hidden || !(shown || slept)) return;
    listener(slept);
    slept = false;
  };
  setInterval(() => look(false), TICK_MS);
  document.addEventListener("visibilitychange", () => look(true));
}
