// Notebooks run this after inserting the markup, so it finds replays by attribute, not by id.
for (const root of document.querySelectorAll("[data-tilerules-replay]")) {
  if (root.tilerulesReady) continue;
  root.tilerulesReady = true;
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
  for (const button of root.querySelectorAll("[data-go]")) {
    button.addEventListener("click", () => show(Number(slider.value) + moves[button.dataset.go]));
  }
  slider.addEventListener("input", () => show(Number(slider.value)));
  root.querySelector("[data-still]")?.remove();
  for (const part of root.querySelectorAll("[data-live], [data-controls]")) part.style.display = "";
  show(last);
}
