// Downloads the kits, gear, scenarios, old editions and code that the C++ asks for. web/downloads.hpp is its other half.
import { element } from "./elements.js";
import { Refusal } from "./engine.js";
import { fetchBlob } from "./fetching.js";

/** What has arrived, by hash. @type {Map<string, string>} */
export const fileTexts = new Map();
/** @type {Map<string, Promise<void>>} */
const underWay = new Map();
/** The downloads that the running attempt has asked for. @type {Set<Promise<void>>} */
let missed = new Set();
/** Settles when every attempt so far has finished. @type {Promise<void> | undefined} */
let lastTurn;
/** @type {Promise<void> | undefined} */
let moduleUnderWay;

/** @param {string} what @param {string} cause */
const notDownloaded = (what, cause) =>
  new Refusal(`${what} could not be downloaded (${cause}). Check the connection and try again, or reload if the site has been updated.`);

/** @param {string} hash @param {string} path */
async function fetchFile(hash, path) {
  try {
    const text = await (await fetchBlob(`content/${hash}.json`)).text();
    // Some hosts answer a missing file with their front page.
    if (!text.trimStart().startsWith("{")) {
      throw new Error("the server sent something else");
    }
    fileTexts.set(hash, text);
  } catch (error) {
    throw notDownloaded(path, /** @type {Error} */ (error).message);
  } finally {
    underWay.delete(hash);
  }
}

/** The file's text if it has arrived. If not, it is sent for. @param {string} hash @param {string} path */
export function fileText(hash, path) {
  if (!fileTexts.has(hash)) {
    const arrival = underWay.get(hash) ?? fetchFile(hash, path);
    // Only an attempt that waits for the file reports its failure.
    arrival.catch(() => {});
    underWay.set(hash, arrival);
    missed.add(arrival);
  }
  return fileTexts.get(hash);
}

/**
 * Settles once the engine has that many of its later modules. They come one at a time, so the first is not held up.
 * @param {import("./engine.js").Engine} engine @param {number} count
 */
async function addModules(engine, count) {
  while (engine.added.length < count) {
    await (moduleUnderWay ??= engine
      .addNext()
      .catch((error) => Promise.reject(notDownloaded("A part of the page", error.message)))
      .finally(() => (moduleUnderWay = undefined)));
  }
}

/** Nothing waits for them, or hears if they fail. @param {import("./engine.js").Engine} engine */
export const sendForModules = (engine) => void addModules(engine, engine.laterFiles.length).catch(() => {});

/** Sends for a `Module` that the running attempt lacks. @param {import("./engine.js").Engine} engine @param {number} module */
export function needModule(engine, module) {
  const arrival = addModules(engine, module);
  arrival.catch(() => {});
  missed.add(arrival);
}

export const isDownloading = () => lastTurn !== undefined || moduleUnderWay !== undefined;

/**
 * Runs `attempt` after those before it, and again whenever it is refused for want of files. If nothing has to be waited
 * for, it has run by the time this returns.
 * @template T @param {() => T} attempt
 */
export async function whenDownloaded(attempt) {
  const earlier = lastTurn;
  let finish = () => {};
  const turn = (lastTurn = new Promise((resolve) => (finish = resolve)));
  try {
    if (earlier) {
      await earlier;
    }
    for (;;) {
      missed = new Set();
      try {
        return attempt();
      } catch (error) {
        if (!(error instanceof Refusal) || missed.size === 0) {
          throw error;
        }
      }
      element("downloading").hidden = false;
      await Promise.all(missed);
    }
  } finally {
    element("downloading").hidden = true;
    lastTurn = lastTurn === turn ? undefined : lastTurn;
    finish();
  }
}
