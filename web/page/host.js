// Shows one of the package's widgets, in place of a notebook.

import widget from "./view.js";

export class Host {
  #listeners = new Set();
  #values = { _no_answer: "" };

  // `act` is given each action of the user.
  constructor(parent, act) {
    this.parent = parent;
    this.model = {
      get: (name) => this.#values[name],
      // The widget asks to look again in case it has missed a drawing, and here it misses none.
      send: ({ action }) => action !== "look" && act(action),
      on: (event, listener) => event === "change:_html" && this.#listeners.add(listener),
      off: (_, listener) => this.#listeners.delete(listener),
    };
  }

  draw(html) {
    this.#values._html = html;
    this.redraw();
    this.close ??= widget.render({ model: this.model, el: this.parent.appendChild(document.createElement("div")) });
  }

  redraw() {
    for (const listener of this.#listeners) listener();
  }

  // The next drawing is of another map, so the zoom is forgotten too.
  clear() {
    this.close?.();
    this.close = null;
    this.parent.replaceChildren();
  }
}
