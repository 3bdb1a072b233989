// Answers the requests of jobs.js.
import { Engine } from "./engine.js";

const engine = new Engine();
/** @type {Promise<void> | undefined} */
let started;

self.onmessage = async ({ data: { module, request } }) => {
  try {
    await (started ??= engine.start(module, {}));
    postMessage({ answer: engine.ask("run_job", request) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
