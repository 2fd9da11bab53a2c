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
    button.addEventListener("click", () => {
      if (name) return go(name);
      show(Number(step));
      // The list of costly moves is long, and on a phone it is far below the board.
      slider.scrollIntoView({ block: "nearest" });
    });
  }
  slider.addEventListener("input", () => show(Number(slider.value)));

  // A click anywhere in it gives it the keys.
  root.tabIndex = 0;
  const keys = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
  const onKey = (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    go(keys[event.key]);
  };
  // The window hears a key before JupyterLab does, so that gets all but these four.
  const hasKeys = (event) => root.parentElement === document.body || event.composedPath().includes(root);
  window.addEventListener("keydown", (event) => hasKeys(event) && onKey(event), true);
  show(last);
}
