/** Style sheets for code that is loaded only when it is wanted. */

import { h } from "./dom.js";

/** Settles once the sheet applies, or has failed to. @param {string} name of a file in css/ */
export function loadStyles(name) {
  const link = h("link", { rel: "stylesheet", href: new URL(`../../css/${name}.css`, import.meta.url).href });
  document.head.append(link);
  return new Promise((done) => {
    link.onload = link.onerror = done;
  });
}
