// A pool of Web Workers. Each runs its own copy of the engine, so no shared memory and no special headers are needed.
import { fileTexts } from "./content.js";

const mostWorkers = 16;

// One core is left to the page, unless there are only two.
const cores = navigator.hardwareConcurrency || 2;
export const workerCount = Math.min(cores > 2 ? cores - 1 : cores, mostWorkers);

/** Shared by every batch. @type {Worker[]} */
const idle = [];

/** A request for `run_job`, or another function's name and arguments. @typedef {string | string[]} Request */

export class Jobs {
  #module;
  #engine;
  /** @type {Set<Worker>} */
  #busy = new Set();

  /** @param {WebAssembly.Module} module @param {import("./engine.js").Engine} engine the page's, which has the tools */
  constructor(module, engine) {
    this.#module = module;
    this.#engine = engine;
  }

  /**
   * @param {Request[]} requests
   * @param {(index: number, text: string, failed: boolean) => void} answer
   */
  start(requests, answer) {
    this.cancel();
    const waiting = requests.entries();
    const feed = (/** @type {Worker} */ worker) => {
      const { value: job } = waiting.next();
      if (!job) {
        worker.onmessage = worker.onerror = null;
        this.#busy.delete(worker);
        idle.push(worker);
        return;
      }
      const [index, request] = job;
      const fail = (/** @type {string} */ reason) => {
        this.cancel();
        answer(index, `a worker failed: ${reason}`, true);
      };
      worker.onerror = (event) => fail(event.message ?? "it could not be loaded");
      worker.onmessage = ({ data }) => {
        if (data.error !== undefined) {
          fail(data.error);
          return;
        }
        // First, since the answer may start the next batch.
        feed(worker);
        answer(index, data.answer, false);
      };
      this.#busy.add(worker);
      worker.postMessage({ module: this.#module, later: this.#engine.added, request, files: fileTexts });
    };
    for (let count = 0; count < Math.min(workerCount, requests.length); count++) {
      feed(idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    }
  }

  cancel() {
    for (const worker of this.#busy) {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    }
    this.#busy.clear();
  }
}
