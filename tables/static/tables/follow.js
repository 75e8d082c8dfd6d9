/** Keeps the buttons and the facts on a table's page true while it is open. */

const EVERY_MS = 1000;
const PATIENCE_MS = 10_000;
const overview = /** @type {HTMLElement} */ (document.querySelector("[data-follows]"));

/** Without its forms' tokens, which differ at every reading. @param {Element} part */
const contents = (part) => part.innerHTML.replace(/<input[^>]*>/g, "");

/** @param {Element} fresh */
function swapIn(fresh) {
  const shown = document.getElementById(fresh.id);
  if (!shown || contents(shown) === contents(fresh)) return;
  const focused = shown.contains(document.activeElement) && document.activeElement?.textContent;
  shown.replaceWith(fresh);
  for (const control of fresh.querySelectorAll("a, button"))
    if (control instanceof HTMLElement && control.textContent === focused) control.focus();
}

/** @param {"" | "gone" | "unknown"} trouble */
function tell(trouble) {
  for (const note of document.querySelectorAll("[data-trouble]"))
    note.toggleAttribute("hidden", note.getAttribute("data-trouble") !== trouble);
  document.getElementById("facts")?.toggleAttribute("hidden", trouble !== "");
  if (trouble === "gone") for (const id of ["orders", "table_form"]) document.getElementById(id)?.remove();
}

async function follow() {
  if (!document.hidden) {
    try {
      // A redirect leads to the login page.
      const options = { redirect: /** @type {const} */ ("manual"), signal: AbortSignal.timeout(PATIENCE_MS) };
      const reply = await fetch(overview.dataset.follows ?? "", options);
      if (reply.status === 410) return tell("gone");
      const parts = new DOMParser().parseFromString(reply.ok ? await reply.text() : "", "text/html");
      for (const part of [...parts.body.children]) swapIn(part);
      tell(reply.ok ? "" : "unknown");
    } catch {
      tell("unknown");
    }
  }
  setTimeout(follow, EVERY_MS);
}

setTimeout(follow, EVERY_MS);
