// What an edition consists of, and the differences that rebuild an old one. docs/formats.md explains both.
import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @typedef {{key: string, default: number, min: number, max: number}} Constant
 * @typedef {{constants: Record<string, number[]>, files: Record<string, string>}} Manifest
 *   Each constant's [default, min, max], and the id of each file's blob in git.
 * @typedef {(string | number[])[]} Pieces New text, or the [first, count] of lines to copy from the current file.
 * @typedef {{defaults?: Record<string, number>, files?: Record<string, Pieces | null>}} Differences
 */

export const root = join(import.meta.dirname, "..");

/** @param {number} edition */
export const samplesFolder = (edition) => join(root, `tests/replays/edition-${edition}`);

/** @param {number} edition */
export const differencesPath = (edition) => join(root, `assets/editions/${edition}.json`);

/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @param {number} edition @returns {Manifest} */
export const frozenManifest = (edition) => readJson(join(samplesFolder(edition), "manifest.json"));

/** The numbers of the editions frozen so far, from 1. */
export function frozenEditions() {
  const editions = [];
  while (existsSync(differencesPath(editions.length + 1))) {
    editions.push(editions.length + 1);
  }
  return editions;
}

/** The text of each asset that an edition covers, by its path under assets/. */
export function currentFiles() {
  const assets = join(root, "assets");
  const paths = globSync("{data,gear,kits,scenarios}/**/*.json", { cwd: assets }).sort();
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(assets, path), "utf8")]));
}

/** @param {string} text */
const blobId = (text) =>
  createHash("sha1")
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest("hex");

/** @param {Record<string, string>} files */
export const blobIds = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, blobId(text)]));

/** @param {Constant[]} constants @param {Record<string, string>} files @returns {Manifest} */
export function manifestOf(constants, files) {
  return {
    constants: Object.fromEntries(constants.map((each) => [each.key, [each.default, each.min, each.max]])),
    files: blobIds(files),
  };
}

/** @param {string} text @returns {string[]} */
const linesOf = (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** @param {string} current @param {string} old @returns {Pieces} */
export function piecesOf(current, old) {
  const lines = linesOf(current);
  /** @type {Pieces} */
  const pieces = [];
  let next = 0;
  for (const line of linesOf(old)) {
    const last = pieces.at(-1);
    const later = lines.indexOf(line, next);
    const found = later >= 0 ? later : lines.indexOf(line);
    if (found < 0) {
      pieces.push(line);
      continue;
    }
    if (Array.isArray(last) && found === next) {
      last[1] += 1;
    } else {
      pieces.push([found, 1]);
    }
    next = found + 1;
  }
  return pieces;
}

/** An old edition's files. @param {Record<string, string>} current @param {Differences} differences */
export function rebuiltFiles(current, differences) {
  const files = { ...current };
  for (const [path, pieces] of Object.entries(differences.files ?? {})) {
    const lines = linesOf(current[path] ?? "");
    if (pieces) {
      files[path] = pieces.flatMap((each) => (Array.isArray(each) ? lines.slice(each[0], each[0] + each[1]) : each)).join("");
    } else {
      delete files[path];
    }
  }
  return files;
}

/**
 * Why links of an old edition could not be played with today's constants. Empty if they can.
 * @param {Manifest} old @param {Manifest} today @param {Record<string, number>} given Its differing defaults.
 */
export function constantProblems(old, today, given) {
  const lost = Object.entries(old.constants).flatMap(([key, [, min, max]]) => {
    const now = today.constants[key];
    return !now ? [`${key} was removed`] : now[1] > min || now[2] < max ? [`the range of ${key} narrowed`] : [];
  });
  const added = Object.keys(today.constants).filter((key) => !(key in old.constants) && !(key in given));
  return [...lost, ...added.map((key) => `${key} is new: give the value that keeps the old rule, as ${key}=VALUE`)];
}
