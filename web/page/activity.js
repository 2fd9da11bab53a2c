// What a screen is doing, how far it has come, and what went wrong.

import { element } from "./dom.js";
import { Stopped } from "./python.js";

const MISHAPS = {
  time: "Your code waited or worked for too long without an answer",
  memory: "Your code used too much memory",
  died: "Your code made Python crash, perhaps by calling itself without end",
};

export class Activity {
  #words = element("span");
  #bar = element("progress", { hidden: true });
  #note = element("p", { className: "note", hidden: true });
  #problem = element("p", { className: "problem" });

  constructor(parent) {
    this.#words.setAttribute("role", "status");
    this.#problem.setAttribute("role", "alert");
    this.#note.setAttribute("role", "alert");
    this.#bar.setAttribute("aria-label", "Progress");
    parent.append(element("div", {}, this.#words, this.#bar), this.#note, this.#problem);
  }

  begin(words) {
    this.clear();
    this.#words.textContent = words;
    this.#bar.removeAttribute("value");
    this.#bar.hidden = false;
  }

  hear = ({ progress, mishap }) => {
    if (progress) this.#bar.value = progress[0] / progress[1];
    if (!mishap) return;
    this.#note.textContent = `${MISHAPS[mishap]}, so Python was restarted. Your files are still here.`;
    this.#note.hidden = false;
  };

  end(words = "") {
    this.#words.textContent = words;
    this.#bar.hidden = true;
  }

  clear() {
    this.end();
    this.#problem.textContent = "";
    this.#note.hidden = true;
  }

  // Whoever stops a request says what happens next.
  fail(error) {
    if (error instanceof Stopped) return;
    this.end();
    this.#problem.textContent = error.message;
  }
}
