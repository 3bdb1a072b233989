// Answers the requests of jobs.js.
import { Engine } from "./engine.js";

const engine = new Engine();
/** @type {Promise<void> | undefined} */
let started;
/** The page's downloads, which hold all that its requests need. @type {Map<string, string>} */
let fileTexts;

/** @param {WebAssembly.Module} first @param {WebAssembly.Module[]} later */
async function start(first, later) {
  await engine.start(first, { fileText: (/** @type {string} */ hash) => fileTexts.get(hash) });
  for (const module of later) {
    await engine.add(module);
  }
}

self.onmessage = async ({ data: { module, later, request, files } }) => {
  fileTexts = files;
  try {
    await (started ??= start(module, later));
    const [name, ...values] = Array.isArray(request) ? request : ["run_job", request];
    postMessage({ answer: engine.ask(name, ...values) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
