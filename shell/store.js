// The browser's storage, which may be blocked or full at any time.
// An embedded page may be driven by any site, so it reads and writes none of it. No other file touches the storage.
import { embedded } from "./elements.js";

const prefix = "campwatch.";

/** @param {string} key */
export function readStore(key) {
  try {
    return embedded ? null : localStorage.getItem(prefix + key);
  } catch {
    return null;
  }
}

/** Gives the reason if it fails. @param {string} key @param {string} value */
export function writeStore(key, value) {
  if (embedded) {
    return "blocked";
  }
  try {
    localStorage.setItem(prefix + key, value);
    return null;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}

/** What the tab's store refused, or in an embedded page was never given. @type {Map<string, string>} */
const onlyInMemory = new Map();

export const hasUnstoredText = () => [...onlyInMemory.values()].some(Boolean);

/** Text that outlasts a reload of this tab alone, or "". @param {string} key */
export function readTab(key) {
  try {
    return onlyInMemory.get(key) ?? (embedded ? null : sessionStorage.getItem(prefix + key)) ?? "";
  } catch {
    return "";
  }
}

/** Whether the page will come back to a fight, a saved world or a draft. The C++ stores these. */
export const hasWorkToResume = () =>
  Boolean(readTab("fight") || readStore("preference.last-world") || Number(readStore("preference.current-draft")));

/** No text removes it. @param {string} key @param {string} text */
export function writeTab(key, text) {
  onlyInMemory.set(key, text);
  try {
    if (!embedded) {
      sessionStorage.removeItem(prefix + key);
      if (text) {
        sessionStorage.setItem(prefix + key, text);
      }
      onlyInMemory.delete(key);
    }
  } catch {
    // It stays in memory, and leaving the page asks first.
  }
}

/** @typedef {{ id: string, title: string, link: string, time: number }} ListedFight */

const fightsKey = "recent-fights";
const mostFights = 12;
// Saves and drafts share the store, and matter more than old fights.
const mostFightCharacters = 1_000_000;

/** The latest first. @returns {ListedFight[]} */
function listedFights() {
  /** @param {ListedFight} fight */
  const isSound = (fight) => [fight?.id, fight?.title, fight?.link].every((field) => typeof field === "string");
  try {
    return JSON.parse(readStore(fightsKey) ?? "[]").filter(isSound);
  } catch {
    return [];
  }
}

export function recentFights() {
  const format = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  return listedFights().map((fight) => ({ ...fight, when: new Date(fight.time).toLocaleString(undefined, format) }));
}

/**
 * Puts a fight first in the list, from which the oldest then drop. Gives its id, or null if it cannot be kept.
 * @param {string} id "" for a new one @param {string} title @param {string} link
 */
export function listFight(id, title, link) {
  const fight = { id: id || `${Date.now()}-${Math.random()}`, title, link, time: Date.now() };
  let characters = 0;
  const fights = [fight, ...listedFights().filter((other) => other.id !== id)]
    .slice(0, mostFights)
    .filter((each) => (characters += each.link.length) <= mostFightCharacters);
  return fights.length > 0 && writeStore(fightsKey, JSON.stringify(fights)) === null ? fight.id : null;
}

/** @param {string} id */
export function unlistFight(id) {
  writeStore(fightsKey, JSON.stringify(listedFights().filter((fight) => fight.id !== id)));
}
