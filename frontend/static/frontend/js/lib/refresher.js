/**
 * Keeps what an open dialog has read over HTTP up to date, with a rest between readings however much is going on.
 * @param {HTMLDialogElement} dialog
 * @param {() => Promise<unknown>} read
 * @param {number} restMs
 * @returns {() => Promise<void>} to be called when it may have changed
 */
export function refresher(dialog, read, restMs) {
  let stale = false;
  let reading = false;
  return async () => {
    stale = true;
    if (reading) return;
    reading = true;
    while (stale && dialog.open) {
      stale = false;
      await read().catch(() => {}); // the page says so if the server is out of reach
      await new Promise((rested) => setTimeout(rested, restMs));
    }
    reading = false;
  };
}
