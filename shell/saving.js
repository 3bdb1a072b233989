// When the open fight or world is saved, and which tab holds a save.
import { embedded } from "./elements.js";
import { hasUnstoredText } from "./store.js";

const saveMilliseconds = 2000;

/** Keeps the open fight or world in the store, and asks before leaving loses anything. @param {import("./engine.js").Engine} engine */
export function keepWork(engine) {
  const leave = () => engine.call("save", true);
  const timer = setInterval(() => engine.call("save", false), saveMilliseconds);
  const { onCrash } = engine;
  engine.onCrash = (error) => {
    clearInterval(timer);
    onCrash(error);
  };
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", leave);
  addEventListener("beforeunload", (event) => {
    if (!embedded && (leave() || hasUnstoredText())) {
      event.preventDefault();
    }
  });
}

/**
 * Of two tabs with the same world, the first keeps the save and the second is told.
 * @param {import("./engine.js").Engine} engine
 * @returns {(key: string | null) => void} says which save this tab holds
 */
export function saveClaimer(engine) {
  if (embedded) {
    return () => {};
  }
  const tabs = new BroadcastChannel("campwatch.saves");
  /** @type {string | null} */
  let held = null;
  tabs.onmessage = ({ data }) => {
    if (held !== null && data.claim === held) {
      tabs.postMessage({ taken: held });
    } else if (held !== null && data.taken === held) {
      engine.tell("yield_save");
    }
  };
  return (key) => {
    held = key;
    if (key !== null) {
      tabs.postMessage({ claim: key });
    }
  };
}
