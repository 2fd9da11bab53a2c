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
  #share = element("span");
  #restarts = 0;
  #bar = element("progress", { hidden: true });
  #note = element("p", { className: "note", hidden: true });
  #problem = element("p", { className: "problem" });

  constructor(parent) {
    this.#words.setAttribute("role", "status");
    this.#problem.setAttribute("role", "alert");
    this.#note.setAttribute("role", "alert");
    this.#bar.setAttribute("aria-label", "Progress");
    parent.append(element("div", {}, this.#words, this.#share, this.#bar), this.#note, this.#problem);
  }

  begin(words) {
    this.clear();
    this.#words.textContent = words;
    this.#bar.removeAttribute("value");
    this.#bar.hidden = false;
  }

  hear = ({ progress, mishap }) => {
    // After a restart the work is done again, but the bar does not go back.
    if (progress) this.#bar.value = Math.max(this.#bar.value, progress[0] / progress[1]);
    if (progress) this.#share.textContent = ` ${Math.floor(100 * this.#bar.value)}% is done.`;
    if (!mishap) return;
    const times = ++this.#restarts > 1 ? ` ${this.#restarts} times` : "";
    this.#note.textContent =
      `${MISHAPS[mishap]}, so Python was restarted${times}. Your files are still here. ` +
      "Each restart takes a while, and the result names the call.";
    this.#note.hidden = false;
  };

  end(words = "") {
    this.#words.textContent = words;
    this.#share.textContent = "";
    this.#bar.hidden = true;
  }

  clear() {
    this.end();
    this.#problem.textContent = "";
    this.#note.hidden = true;
    this.#restarts = 0;
  }

  // Whoever stops a request says what happens next.
  fail(error) {
    if (error instanceof Stopped) return;
    this.end();
    this.#problem.textContent = error.message;
  }
}
