// Lists whatever does not fit on the table page. Playwright evaluates this file as one expression.
(() => {
  const misfits = [];
  const box = (element) => element.getBoundingClientRect();
  const all = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter((e) => box(e).width > 1);
  const within = (inner, outer) =>
    inner.left > outer.left - 2 &&
    inner.right < outer.right + 2 &&
    inner.top > outer.top - 2 &&
    inner.bottom < outer.bottom + 2;
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) misfits.push("the page scrolls");
  for (const element of all(".top h1, .top button, .shelf > *, #dock button, #dock input, #prompt, .felt")) {
    if (!within(box(element), new DOMRect(0, 0, innerWidth, innerHeight)))
      misfits.push(`off screen: ${element.textContent}`);
  }
  for (const text of all(".plate > bdi, #banner, #dock button")) {
    if (text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 3)
      misfits.push(`cut off: ${text.textContent}`);
  }
  const parts = all(".seat, .result, .deck");
  for (const [index, part] of parts.entries()) {
    const name = part.dataset.seat ?? part.className;
    if (!within(box(part), box(document.querySelector(".felt")))) misfits.push(`off the felt: ${name}`);
    if (parts.slice(index + 1).some((other) => overlap(box(part), box(other))))
      misfits.push(`overlaps: ${name}`);
    if (!all(".card, .total", part).every((each) => within(box(each), box(part))))
      misfits.push(`spills: ${name}`);
    if (all(".card", part).some((card) => box(card).width < 16)) misfits.push(`too small to read: ${name}`);
  }
  return misfits;
})();
