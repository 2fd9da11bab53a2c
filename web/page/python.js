// A Python in a worker, which is started again if the student's code hangs or breaks it.
// tilerules/_web/server.py has the messages, and grading/_running/watchdog.py the mishaps.

import { runtime } from "./runtime.js";

// The guard counts ticks and not the clock, so a laptop that sleeps costs nobody a check.
const TICK_MS = 250;

export class Stopped extends Error {}

export class Python {
  #worker = null;
  #abort = () => {};
  #queue = Promise.resolve();
  // Each `stop` begins a new era, and the requests of the earlier ones are dropped.
  #era = 0;
  #waiting = 0;

  get isBusy() {
    return this.#waiting > 0;
  }

  // Requests are served in turn. `hear` gets each message before the result, and each mishap.
  ask(request, { files = [], hear = () => {} } = {}) {
    const era = this.#era;
    const result = this.#queue.then(() => this.#serve(request, files, hear, era));
    this.#waiting += 1;
    this.#queue = result.catch(() => {}).then(() => (this.#waiting -= 1));
    return result;
  }

  // The next request gets a new Python, which nothing has changed.
  stop() {
    this.#era += 1;
    this.#abort(new Stopped());
    this.#end();
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  async #serve(request, files, hear, era) {
    const [mishaps, parts] = [[], await runtime()];
    for (;;) {
      if (era !== this.#era) throw new Stopped();
      this.#worker ??= new Worker("worker.js");
      this.#worker.postMessage({ runtime: parts, request: { ...request, mishaps }, files });
      const { result, error, ended, details, watch } = await this.#lastMessage(hear);
      if (error) throw new Error(error);
      if (!ended) return result;
      this.#end();
      if (!watch) throw new Error(`Python has stopped: ${details?.trim().split("\n").pop() ?? "it ran out of memory"}`);
      mishaps.push({ ...watch, cause: ended });
      hear({ mishap: ended });
    }
  }

  #lastMessage(hear) {
    const worker = this.#worker;
    let watch, ticks, timer;
    return new Promise((resolve, reject) => {
      this.#abort = reject;
      const finish = (message) => resolve({ ...message, watch });
      timer = setInterval(() => {
        if (watch && ++ticks * TICK_MS > watch.seconds * 1000) finish({ ended: "time" });
      }, TICK_MS);
      worker.onerror = (event) => finish({ ended: "died", details: event.message ?? "it did not load" });
      worker.onmessage = ({ data }) => {
        if ("watch" in data) [watch, ticks] = [data.watch, 0];
        else if ("result" in data || data.error || data.ended) finish(data);
        else hear(data);
      };
    }).finally(() => {
      clearInterval(timer);
      worker.onmessage = null;
    });
  }
}
