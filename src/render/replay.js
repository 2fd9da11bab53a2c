// Notebooks run this after inserting the markup, so it finds replays by attribute, not by id.
for (const root of document.querySelectorAll("[data-tilerules-replay]")) {
  if (!root.dataset.tilerulesReplay) continue;
  root.innerHTML = root.dataset.tilerulesReplay;
  root.dataset.tilerulesReplay = "";
  const slider = root.querySelector("input");
  const last = Number(slider.max);
  const pieces = root.querySelectorAll("[data-from]");
  const show = (wanted) => {
    const step = Math.max(0, Math.min(last, wanted));
    slider.value = step;
    root.querySelector("output").textContent = `turn ${step} of ${last}`;
    for (const piece of pieces) {
      const shown = step >= Number(piece.dataset.from) && Number(piece.dataset.to) >= step;
      piece.style.display = shown ? "" : "none";
    }
  };
  const moves = { first: -last, back: -1, next: 1, last };
  const go = (name) => show(Number(slider.value) + moves[name]);
  for (const button of root.querySelectorAll("button")) {
    const { go: name, step } = button.dataset;
    button.addEventListener("click", () => (name ? go(name) : show(Number(step))));
  }
  slider.addEventListener("input", () => show(Number(slider.value)));

  // A click anywhere in it gives it the keys, and JupyterLab is asked to leave them alone.
  root.tabIndex = 0;
  root.dataset.lmSuppressShortcuts = "true";
  const keys = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
  const onKey = (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    go(keys[event.key]);
  };
  root.addEventListener("keydown", onKey);
  if (root.parentElement === document.body) document.addEventListener("keydown", onKey);
  show(last);
}
