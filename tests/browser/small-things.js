// Lists text under 12 px and targets under 40 px, in the open dialog or else the page. Evaluated as one expression.
(() => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const shown = (selector) =>
    [...root.querySelectorAll(selector)].filter(
      (each) => each.checkVisibility() && !each.closest("svg, .card, .unseen"),
    );
  const hasText = (each) =>
    [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const texts = shown("*").filter(
    (each) => hasText(each) && Number.parseFloat(getComputedStyle(each).fontSize) < 12,
  );
  const targets = shown("a, button, input, select, summary").filter((each) => {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    return Math.min(width, height) < 39.9;
  });
  return [...texts, ...targets].map((each) => each.outerHTML.slice(0, 120));
})();
