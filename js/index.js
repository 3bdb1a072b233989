// The package. types/index.d.ts says what each call does.
import { fightControls, inputAndOptions, Listeners, nextTask, warn } from "./calls.js";
import { Engine } from "./engine.js";

/** @import * as Package from "./types/index.d.ts" */

export { Refusal } from "./calls.js";

const usualPage = "http://127.0.0.1:8080/";
// A sweep or a comparison is played in about this many parts, and lets other work run between them.
const parts = 100;

/** @type {Promise<Engine> | undefined} */
let starting;

/** The engine that all fights share. One that could not start, or has crashed, is started anew. @returns {Promise<Engine>} */
async function runningEngine() {
  const mine = (starting ??= new Engine().start());
  const forget = () => (starting = starting === mine ? undefined : starting);
  mine.catch(forget);
  const engine = await mine;
  if (engine.crash) {
    forget();
    return runningEngine();
  }
  return engine;
}

/** @param {{ engine: Engine, number: number }} fight */
const release = ({ engine, number }) => void (engine.crash || engine.ask("close", number));
const forgotten = new FinalizationRegistry(release);

/** @type {typeof Package.open} */
export async function open(input, options) {
  const texts = inputAndOptions(input, options);
  const engine = await runningEngine();
  const handle = { engine, number: engine.ask("open", ...texts) };
  const listeners = new Listeners();
  /** @type {Parameters<typeof fightControls>[0]} */
  const call = async (name, ...values) => {
    const reply = engine.ask(name, handle.number, ...values);
    if (reply.warning) {
      warn(reply.warning);
    }
    if (reply.heard) {
      listeners.hear(reply);
    }
    return reply;
  };
  const close = () => {
    listeners.entries.clear();
    release(handle);
  };
  // Every method holds `call`, so one that has been taken off its fight keeps the fight open.
  forgotten.register(call, handle);
  // It warns if a link has already differed from its digests.
  await call("step", 0);
  return {
    ...fightControls(call, listeners),
    state: () => call("state"),
    link: (base = usualPage) => call("link", `${base}`),
    close,
    [Symbol.dispose]: close,
  };
}

/** @param {string} method @param {unknown} input @param {unknown} options */
async function inquire(method, input, options) {
  const inquiry = [method, ...inputAndOptions(input, options)];
  const engine = await runningEngine();
  const { requests, warnings } = engine.ask("plan", ...inquiry, parts);
  warnings.forEach(warn);
  const answers = [];
  for (const request of requests) {
    await nextTask();
    answers.push(engine.ask("run_job", request));
  }
  return JSON.parse(engine.ask("report", ...inquiry, answers.join("\n")));
}

/** @type {typeof Package.sweep} */
export const sweep = (input, options) => inquire("sweep", input, options);

/** @type {typeof Package.compare} */
export const compare = (team, options) => inquire("compare", team, options);

/** @type {typeof Package.stats} */
export const stats = async () => (await runningEngine()).ask("stats");
