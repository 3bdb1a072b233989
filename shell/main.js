// The first script. It imports nothing until it knows that the browser can run the rest, and says so if it cannot.

const workingVersions = "It needs Chrome or Edge 95, Firefox 114, Safari 16.4, or later.";
const driver = new URLSearchParams(location.search).get("origin");

/** Whether a function of these instructions is valid WebAssembly here. @param {number[]} instructions */
function validates(instructions) {
  const header = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
  const body = [0, ...instructions, 11];
  return WebAssembly.validate(new Uint8Array([...header, 10, body.length + 2, 1, body.length, ...body]));
}

/** The lab's workers are modules. A browser that has those reads `type`, and refuses this one before it starts anything. */
function hasModuleWorkers() {
  try {
    new Worker("data:,", { type: /** @type {WorkerType} */ ("unknown") }).terminate();
    return false;
  } catch (error) {
    return error instanceof TypeError;
  }
}

function missingFeature() {
  const splatAndDrop = [65, 0, 253, 15, 26];
  const tryAndCatchAll = [6, 64, 25, 11];
  if (typeof WebAssembly !== "object") {
    return "WebAssembly";
  }
  if (!validates(splatAndDrop)) {
    return "WebAssembly SIMD";
  }
  if (!validates(tryAndCatchAll)) {
    return "WebAssembly exceptions";
  }
  if (!hasModuleWorkers()) {
    return "module workers";
  }
  return typeof WebGL2RenderingContext === "undefined" ? "WebGL2" : undefined;
}

/** Covers the page with a message, or uncovers it. @param {string} [message] */
function drawCurtain(message) {
  const curtain = /** @type {HTMLElement} */ (document.getElementById("curtain"));
  curtain.hidden = message === undefined;
  curtain.setAttribute("role", "alert");
  /** @type {HTMLElement} */ (document.getElementById("curtain-text")).textContent = message || "";
}

async function start() {
  const missing = missingFeature();
  if (missing) {
    throw new Error(`This browser lacks ${missing}, so Campwatch cannot run in it. ${workingVersions}`);
  }
  const [{ startPage }, module] = await Promise.all([
    import("./page.js"),
    Promise.all([import("./engine.js"), import("./store.js")]).then(([{ compileAhead, compileModule }, store]) => {
      // A link needs the extras, as do kept work and a page that drives this one.
      if (location.hash.length > 1 || store.hasWorkToResume() || driver !== null) {
        compileAhead(/** @type {HTMLMetaElement} */ (document.querySelector("meta[name=extras]")).content);
      }
      return compileModule();
    }),
  ]).catch((error) => {
    throw new Error(`Campwatch could not be downloaded (${error.message}). Check the connection and reload.`);
  });
  return startPage(module, drawCurtain);
}

const started = start();
started.then(
  () => drawCurtain(),
  (error) => drawCurtain(error.message),
);

// Every method waits for the page, so a script need not await `ready` first.
const methods = /** @type {const} */ ([
  "load",
  "play",
  "pause",
  "step",
  "seek",
  "set",
  "select",
  "state",
  "link",
  "stats",
  "locate",
  "command",
  "on",
  "events",
  "sweep",
  "compare",
]);
/** @type {Record<string, unknown>} */
const campwatch = { ready: started.then((api) => void Object.assign(campwatch, api)) };
/** @type {Promise<void>} */ (campwatch.ready).catch(() => {});
for (const name of methods) {
  campwatch[name] = (/** @type {unknown[]} */ ...values) => started.then((api) => Reflect.apply(api[name], api, values));
}
Object.assign(window, { campwatch });

if (driver !== null) {
  import("./remote.js").then(({ answerParent }) => answerParent(campwatch, methods, driver));
}
