/** Builds and updates elements. Text only ever becomes text nodes, so markup in it stays text. */

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/** `true` gives an empty attribute; `false` and `undefined` give none. @param {Element} element @param {Attributes} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function filled(element, attributes, children) {
  setAttributes(element, attributes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} [attributes] @param {...Child} children */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @template {keyof SVGElementTagNameMap} K @param {K} tag @param {Attributes} [attributes] @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name one of the page's sprites */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#sprite-${name}` }));
}

/** @param {Child} label @param {() => unknown} onClick @param {Attributes} [attributes] */
export function button(label, onClick, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** What a person wrote: never translated, and unable to turn the text around it. @param {string} text */
export function written(text) {
  return h("bdi", { translate: "no" }, text);
}

/** @template {HTMLElement} E @param {string} id @param {new () => E} kind */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return find(id, HTMLElement);
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** Leaves unchanged text alone, so that a screen reader does not repeat it. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Hands numbers to the style sheet, as custom properties. @param {HTMLElement} element @param {Record<string, number>} numbers */
export function setNumbers(element, numbers) {
  for (const [name, number] of Object.entries(numbers))
    element.style.setProperty(`--${name}`, String(number));
}

/** @param {HTMLElement} element @param {Record<string, number>} lengths */
export function setPixels(element, lengths) {
  for (const [name, length] of Object.entries(lengths))
    element.style.setProperty(`--${name}`, `${length.toFixed(1)}px`);
}

/** Places an element that is positioned absolutely. @param {HTMLElement} element @param {{ x: number, y: number, width: number, height: number }} box */
export function setBox(element, { x, y, width, height }) {
  for (const [name, length] of Object.entries({ left: x, top: y, width, height }))
    element.style.setProperty(name, `${length.toFixed(1)}px`);
}

/** @param {string} id @param {() => unknown} action */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  byId(id).addEventListener("click", action);
}

/**
 * Keeps a scrolling list at its end as it grows, unless the reader has scrolled back. It measures only
 * just before a frame is painted: in the middle of a redraw, that would lay the page out an extra time.
 * @param {HTMLElement} list
 */
export function follow(list) {
  let [isAtEnd, top] = [true, 0];
  list.addEventListener("scroll", () => {
    const isNearEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    // The list may have grown since our own scroll, so only a move back counts as leaving the end.
    isAtEnd = isNearEnd || (isAtEnd && list.scrollTop >= top);
    top = list.scrollTop;
  });
  const toEnd = () => list.scrollTo(0, list.scrollHeight);
  new MutationObserver(() => requestAnimationFrame(() => isAtEnd && toEnd())).observe(list, {
    childList: true,
  });
  // A hidden list cannot scroll, so it goes to its newest line when it appears or the screen turns.
  new ResizeObserver(toEnd).observe(list);
}

/**
 * Keeps one child of `parent` for each item, so that focus and animations survive a redraw.
 * @template T
 * @template {{ element: Element, update?: (item: T, index: number) => void }} V
 * @param {Element} parent
 * @param {(item: T, index: number) => string | number} keyOf
 * @param {(item: T) => V} make
 * @returns {(items: T[]) => V[]}
 */
export function keyed(parent, keyOf, make) {
  /** @type {Map<string | number, V>} */
  let views = new Map();
  return (items) => {
    const old = views;
    views = new Map(
      items.map((item, index) => [keyOf(item, index), old.get(keyOf(item, index)) ?? make(item)]),
    );
    for (const [key, view] of old) if (!views.has(key)) view.element.remove();
    const shown = [...views.values()];
    shown.forEach((view, index) => {
      if (parent.children[index] !== view.element)
        parent.insertBefore(view.element, parent.children[index] ?? null);
      view.update?.(items[index], index);
    });
    return shown;
  };
}
