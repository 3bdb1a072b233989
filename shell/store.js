// The browser's storage, which may be blocked or full at any time.

const prefix = "campwatch.";

/** @param {string} key */
export function readStore(key) {
  try {
    return localStorage.getItem(prefix + key);
  } catch {
    return null;
  }
}

/** Gives the reason if it fails. @param {string} key @param {string} value */
export function writeStore(key, value) {
  try {
    localStorage.setItem(prefix + key, value);
    return null;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}

const saveMilliseconds = 2000;

/**
 * Keeps the open world saved. Of two tabs with the same world, the first keeps the save and the second is told.
 * @param {import("./engine.js").Engine} engine
 * @returns {(key: string | null) => void} says which save this tab holds
 */
export function keepSaving(engine) {
  const tabs = new BroadcastChannel("campwatch.saves");
  /** @type {string | null} */
  let held = null;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  const save = () => held !== null && engine.call("save");
  tabs.onmessage = ({ data }) => {
    if (held !== null && data.claim === held) {
      tabs.postMessage({ taken: held });
    } else if (held !== null && data.taken === held) {
      engine.tell("yield_save");
    }
  };
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  return (key) => {
    held = key;
    clearInterval(timer);
    if (key !== null) {
      tabs.postMessage({ claim: key });
      timer = setInterval(save, saveMilliseconds);
    }
  };
}
