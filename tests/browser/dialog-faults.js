// Lists what is wrong with the shape of the open dialog. This file is evaluated as one expression.
(() => {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const faults = [];
  const box = dialog.getBoundingClientRect();
  if (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1)
    faults.push("off screen");
  if (dialog.scrollWidth > dialog.clientWidth + 1) faults.push("scrolls sideways");
  const scrolls = getComputedStyle(dialog).overflowY !== "visible";
  if (!scrolls && dialog.scrollHeight > dialog.clientHeight + 1) faults.push("spills");
  for (const control of dialog.querySelectorAll("a, button, input, select, textarea")) {
    const { left, right, width } = control.getBoundingClientRect();
    if (width && (left < box.left - 1 || right > box.right + 1))
      faults.push(`sticks out: ${control.outerHTML}`);
  }

  // Held by its top alone, a dialog is as tall as its content.
  Object.assign(dialog.style, { top: "0", bottom: "auto", height: "auto" });
  const spare = box.height - dialog.getBoundingClientRect().height;
  Object.assign(dialog.style, { top: "", bottom: "", height: "" });
  if (spare > 2) faults.push(`stretched by ${Math.round(spare)} px`);
  return faults;
})();
