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
    document.documentElement.dataset.theme = chosen || (dark.matches ? "dark" : "light");
  };
  apply();
  dark.addEventListener("change", apply);
  addEventListener("storage", apply);
}
