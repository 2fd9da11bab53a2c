// Shows the HTML that Python sends, and sends back the action of whatever is clicked.
// It follows camera.js in one module.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PATIENCE_MS = 4000;
const NO_ANSWER =
  "Python does not answer. Its kernel is busy or gone: if it has restarted, run this cell again.";

function cheapest(targets, cost) {
  let best, least = Infinity;
  for (const target of targets) {
    const own = cost(middle(target));
    if (own < least) [best, least] = [target, own];
  }
  return best;
}

// The nearest target in a direction; a step aside counts double.
function neighbour(from, targets, [dx, dy]) {
  const [x, y] = middle(from);
  return cheapest(targets, ([tx, ty]) => {
    const ahead = (tx - x) * dx + (ty - y) * dy;
    return ahead > 1 ? ahead + 2 * Math.abs((tx - x) * dy + (ty - y) * dx) : Infinity;
  });
}

function render({ model, el }) {
  // The two "ignore" classes keep MathJax out of players' names.
  el.classList.add("tilerules", "tex2jax_ignore", "mathjax_ignore");
  el.tabIndex = 0;
  const camera = new Camera();
  const targets = (within = el) => [...within.querySelectorAll("[data-action]:not([disabled])")];
  const isOnBoard = (element) => Boolean(element?.closest(".tilerules-board svg"));
  const facts = () => el.querySelector(".tilerules-columns").dataset;
  const isSlow = (target) => facts().slow.split(" ").includes(target.dataset.action.split(" ")[0]);
  // `isWaiting` lasts from a slow action until its last drawing.
  let timer, lastAction, actedOnBoard, isWaiting;

  // A host that has no kernel gives its own words, or "" for none.
  const sayNoAnswer = () =>
    (el.querySelector(".tilerules-silence").textContent = model.get("_no_answer") ?? NO_ANSWER);

  const draw = () => {
    clearTimeout(timer);
    // In a shadow root, as in marimo, the document knows only the host.
    const active = el.getRootNode().activeElement;
    const focused = el.contains(active) ? active : null;
    const place = isOnBoard(focused) && middle(focused);
    const scrolled = el.querySelector(".tilerules-palette")?.scrollLeft;
    el.innerHTML = model.get("_html");
    if (scrolled) el.querySelector(".tilerules-palette").scrollLeft = scrolled;
    camera.show(el.querySelector(".tilerules-frame"), actedOnBoard);
    const { busy, interest } = facts();
    if (isWaiting && interest) camera.revealSquare(...interest.split(" ").map(Number));
    isWaiting = busy === "true";
    if (!focused) return;
    const same = targets().find((target) => target.dataset.action === focused.dataset.action);
    const onBoard = targets(el.querySelector(".tilerules-board svg"));
    const nearest = place && cheapest(onBoard, ([x, y]) => Math.hypot(x - place[0], y - place[1]));
    (same || nearest || el).focus({ preventScroll: true });
  };

  const act = (target) => {
    const [name, what] = target.dataset.action.split(" ");
    if (name === "zoom") return camera.zoom(what);
    if (name === "copy") {
      const text = el.querySelector(`[data-text="${what}"]`);
      text.select();
      return navigator.clipboard?.writeText(text.value);
    }
    if (isSlow(target)) {
      if (isWaiting) return;
      isWaiting = true;
    }
    // Python draws again after every action, so that is its answer.
    clearTimeout(timer);
    timer = setTimeout(sayNoAnswer, PATIENCE_MS);
    actedOnBoard = isOnBoard(target);
    model.send({ action: target.dataset.action });
  };

  const onClick = (event) => {
    const target = event.target.closest("[data-action]");
    const action = target?.dataset.action;
    if (camera.hasDragged && camera.frame.contains(event.target)) return;
    // The second half of a double click must not hit what the first has put there.
    if (event.detail > 1 && isOnBoard(target) && action !== lastAction) return;
    if (event.detail > 1 && target && isSlow(target)) return;
    lastAction = action;
    if (target) act(target);
  };

  // The window hears a key before the notebook does, which then gets all that are not ours.
  const onKey = (event) => {
    const [{ key }, path] = [event, event.composedPath()];
    const [target, isPress] = [path[0], key === "Enter" || key === " "];
    if (!path.includes(el) || target.matches("textarea")) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.shiftKey && (isPress || DIRECTIONS[key])) return;
    const shortcut = targets().find((one) => one.getAttribute("aria-keyshortcuts") === key);
    const pressed = shortcut ?? (isPress && target.dataset.action && target);
    if (DIRECTIONS[key]) {
      const start = el.querySelector(".tilerules-bag") ?? el.querySelector(".tilerules-board svg");
      const first = targets(start)[0] ?? targets()[0];
      (target === el ? first : neighbour(target, targets(), DIRECTIONS[key]))?.focus();
    } else if (pressed) {
      if (!event.repeat || !isSlow(pressed)) act(pressed);
    } else if (key === "Tab" || key === "Escape" || key.length > 1) {
      return;
    }
    // A letter that does nothing just now must not cut the cell or change its type either.
    event.preventDefault();
    event.stopPropagation();
  };

  // JupyterLab tells when a kernel has restarted or died. Elsewhere the timer finds it out.
  const onKernelChange = () => (timer = setTimeout(sayNoAnswer, PATIENCE_MS / 4));
  const resizes = new ResizeObserver(() => camera.update(actedOnBoard));
  el.addEventListener("click", onClick);
  el.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && camera.reveal(target));
  window.addEventListener("keydown", onKey, true);
  model.on("change:_html", draw);
  model.on("comm_live_update", onKernelChange);
  resizes.observe(el);
  draw();
  // A slow page can miss a drawing that was sent while it was starting.
  model.send({ action: "look" });
  return () => {
    clearTimeout(timer);
    resizes.disconnect();
    window.removeEventListener("keydown", onKey, true);
    model.off("change:_html", draw);
    model.off("comm_live_update", onKernelChange);
  };
}

export default { render };
