// Shows the HTML that Python sends, and sends back the action of whatever is clicked.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

// The nearest target in a direction; a step aside counts double.
function neighbour(from, targets, [dx, dy]) {
  const [x, y] = middle(from);
  let best, least = Infinity;
  for (const target of targets) {
    const [tx, ty] = middle(target);
    const ahead = (tx - x) * dx + (ty - y) * dy;
    const cost = ahead + 2 * Math.abs((tx - x) * dy + (ty - y) * dx);
    if (ahead > 1 && cost < least) [best, least] = [target, cost];
  }
  return best;
}

function render({ model, el }) {
  // The two "ignore" classes keep MathJax out of players' names.
  el.classList.add("tilerules", "tex2jax_ignore", "mathjax_ignore");
  el.tabIndex = 0;
  el.dataset.lmSuppressShortcuts = "true";
  const targets = () => [...el.querySelectorAll("[data-action]:not([disabled])")];

  const draw = () => {
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    el.innerHTML = model.get("_html");
    if (!focused) return;
    const same = targets().find((target) => target.dataset.action === focused.dataset.action);
    (same ?? el).focus({ preventScroll: true });
  };

  const act = (target) => {
    const [name, what] = target.dataset.action.split(" ");
    if (name !== "copy") return model.send({ action: target.dataset.action });
    const text = el.querySelector(`[data-text="${what}"]`);
    text.select();
    navigator.clipboard?.writeText(text.value);
  };

  el.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    if (target) act(target);
  });
  el.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target.matches("textarea")) return;
    const shortcut = targets().find((one) => one.getAttribute("aria-keyshortcuts") === key);
    if (DIRECTIONS[key]) {
      (target === el ? targets()[0] : neighbour(target, targets(), DIRECTIONS[key]))?.focus();
    } else if (shortcut) {
      act(shortcut);
    } else if ((key === "Enter" || key === " ") && !event.shiftKey && target.dataset.action) {
      act(target);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
  model.on("change:_html", draw);
  draw();
  return () => model.off("change:_html", draw);
}

export default { render };
