// Starts the page, and makes `window.campwatch`. docs/programming.md describes that.
import { fightControls, inputAndOptions, inputText, Listeners } from "../js/calls.js";
import { isDownloading, sendForModules, whenDownloaded } from "./content.js";
import { canvas, embedded } from "./elements.js";
import { Engine } from "./engine.js";
import { listenForText, openFragment } from "./files.js";
import { fitCanvas, runFrames } from "./frames.js";
import { loadTypeface } from "./glyphs.js";
import { listenToInput, padPoller } from "./input.js";
import { reporting } from "./notices.js";
import { keepWork } from "./saving.js";
import { makeServices } from "./services.js";
import { pageAddress } from "./share.js";

/** @param {Engine} engine @param {WebAssembly.Module} module @param {Listeners} listeners @param {() => boolean} pollPad */
function makeApi(engine, module, listeners, pollPad) {
  /** @type {(...call: Parameters<Engine["request"]>) => Promise<any>} */
  const inTurn = (...call) => whenDownloaded(() => engine.request(...call) ?? undefined);
  /** @param {boolean} playing */
  const setPlaying = (playing) => void whenDownloaded(() => engine.tell("set_playing", playing));
  /** @param {string} method */
  const inquiring = (method) => async (/** @type {unknown} */ input, /** @type {unknown} */ options) => {
    const inquiry = [method, ...inputAndOptions(input, options)];
    return (await import("./inquiries.js")).inquire(engine, module, inquiry);
  };
  const controls = fightControls(inTurn, listeners);
  return {
    ...controls,
    /** @param {string | object} input */
    load: async (input) => inTurn("load", inputText(input)),
    play: () => setPlaying(true),
    pause: () => setPlaying(false),
    async step(ticks = 1) {
      pollPad();
      await controls.step(ticks);
    },
    sweep: inquiring("sweep"),
    compare: inquiring("compare"),
    /** @param {string | null} [id] */
    select: async (id) => inTurn("select", `${id ?? ""}`),
    state: () => engine.ask("state"),
    link: (base = pageAddress) => engine.ask("link", `${base}`, engine.ask("stats").tick),
    stats: () => ({ ...engine.ask("stats"), downloading: isDownloading() }),
    /** @param {string} name */
    locate: (name) => engine.request("locate", `${name}`),
  };
}

/** What the address names, or else the viewer's own world or the first scenario. @param {Engine} engine */
async function openFirst(engine) {
  const { hash } = location;
  const openUsual = (/** @type {boolean} */ resume) => whenDownloaded(() => engine.ask("open_first", resume));
  if (hash.length <= 1) {
    return openUsual(!embedded);
  }
  try {
    await openFragment(engine, hash);
  } catch (error) {
    // A link that does not open leaves something to watch, and stays in the address for another try.
    await openUsual(false);
    history.replaceState(null, "", hash);
    await reporting(() => Promise.reject(error));
  }
}

/** @param {Engine} engine */
function followMotionPreference(engine) {
  const preference = matchMedia("(prefers-reduced-motion: reduce)");
  preference.onchange = () => engine.tell("reduce_motion", preference.matches);
  engine.call("reduce_motion", preference.matches);
}

/** @param {WebAssembly.Module} module @param {(message: string) => void} drawCurtain */
export async function startPage(module, drawCurtain) {
  const engine = new Engine();
  const listeners = new Listeners();
  const services = { ...makeServices(engine, module), hear: listeners.hear.bind(listeners) };
  await Promise.all([engine.start(module, services), loadTypeface()]);
  engine.onCrash = (error) =>
    drawCurtain(`Campwatch has stopped on an error of its own, or ran out of memory (${error}). Reload to start again.`);
  engine.ask("start", ...fitCanvas(), embedded, matchMedia("(pointer: coarse)").matches);

  followMotionPreference(engine);
  await openFirst(engine);

  const pollPad = padPoller(engine);
  // Whoever touches the page may soon want the rest of its code, and should not have to wait for it.
  for (const type of ["pointermove", "pointerdown", "keydown", "gamepadconnected"]) {
    addEventListener(type, () => sendForModules(engine), { once: true, capture: true });
  }
  listenToInput(engine);
  listenForText(engine);
  keepWork(engine);
  runFrames(engine, pollPad);
  engine.call("frame", 0);
  if (window === top) {
    canvas.focus();
  }
  return makeApi(engine, module, listeners, pollPad);
}
