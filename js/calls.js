// What the package and `window.campwatch` share. Their C++ shares core/calls/.

/** @import { CampwatchEvent, Controls } from "./types/index.d.ts" */
/** @typedef {string | number | boolean} Argument */

/** Bad input, with the message that a person should see. */
export class Refusal extends Error {}

/** @param {unknown} value @param {string} what */
function numberFrom(value, what) {
  if (typeof value !== "number" && typeof value !== "boolean") {
    throw new Refusal(`${what} must be a number`);
  }
  return Number(value);
}

/** JSON, without what `stringify` would drop or turn into null in silence. @param {unknown} root */
export const jsonText = (root) =>
  JSON.stringify(root ?? null, (key, value) => {
    const isCollection = value instanceof Map || value instanceof Set;
    if (typeof value === "function" || isCollection || (typeof value === "number" && !Number.isFinite(value))) {
      throw new Refusal(`${key && `${key}: `}expected plain data with finite numbers, found ${typeof value === "number" ? value : `a ${value.constructor.name}`}`);
    }
    return typeof value === "bigint" ? `${value}` : value;
  });

/** @param {unknown} input */
export const inputText = (input) => (typeof input === "object" && !(input instanceof URL) ? jsonText(input) : `${input}`);

/** As `open`, `sweep` and `compare` pass them to the C++. @param {unknown} input @param {unknown} options */
export const inputAndOptions = (input, options) => [inputText(input), jsonText(options ?? {})];

/** Unlike a timer, this is not slowed in a hidden tab. */
export const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

/** What the program would say on standard error. @param {string} warning */
export const warn = (warning) => console.warn(`campwatch: ${warning}`);

/** @template {Function} T @param {T} listener */
export function checkedListener(listener) {
  if (typeof listener !== "function") {
    throw new Refusal("the listener must be a function");
  }
  return listener;
}

/** Who listens to one fight, or to one page. */
export class Listeners {
  /** @type {Set<{ type: string, listener: (event: any) => void }>} */
  entries = new Set();

  /**
   * Each is called apart, so that it may call back in, and so that one that throws stops no other.
   * @param {{ heard: CampwatchEvent[] }} news
   */
  hear({ heard }) {
    for (const event of heard) {
      for (const entry of this.entries) {
        if (entry.type === "*" || entry.type === event.type) {
          queueMicrotask(() => this.entries.has(entry) && entry.listener.call(undefined, event));
        }
      }
    }
  }
}

/**
 * @param {(name: string, ...values: Argument[]) => Promise<any>} call
 * @param {Listeners} listeners
 * @returns {Omit<Controls, "state" | "link">}
 */
export const fightControls = (call, listeners) => ({
  step: async (ticks = 1) => void (await call("step", numberFrom(ticks, "ticks"))),
  seek: async (tick) => void (await call("seek", numberFrom(tick, "the tick"))),
  set: async (key, value) => void (await call("set", `${key}`, value === null ? 0 : numberFrom(value, `${key}: the value`), value === null)),
  command: async (command) => void (await call("command", jsonText(command))),
  events: async (from = 0) => call("events", numberFrom(from, "the tick")),
  async on(type, listener) {
    // Added first, for a caller who steps without waiting.
    const entry = { type: `${type}`, listener: checkedListener(listener) };
    listeners.entries.add(entry);
    try {
      await call("listen", entry.type, true);
    } catch (error) {
      listeners.entries.delete(entry);
      throw error;
    }
    // It fails only if the fight is closed, and so heard no more.
    return () => void (listeners.entries.delete(entry) && call("listen", entry.type, false).catch(() => {}));
  },
});
