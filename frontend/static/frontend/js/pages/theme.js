// A classic script in the head, so that the first paint already has the right colours.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    let chosen = "";
    try {
      chosen = JSON.parse(localStorage.getItem("simple-jack.theme") ?? '""');
    } catch {
      // Storage is switched off, so the device decides.
    }
    const theme = chosen || (dark.matches ? "dark" : "light");
    document.documentElement.dataset.theme = theme;
    for (const colour of document.querySelectorAll("meta[name=theme-color]"))
      colour.setAttribute("media", colour.getAttribute("data-for") === theme ? "all" : "not all");
  };
  apply();
  dark.addEventListener("change", apply);
  addEventListener("storage", apply);
}
