// Freezes today's defaults, tables, kits and scenarios as the next edition. Run it through tools/freeze-edition.sh.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { constantsPage, constantsPath, listConstants } from "./constants-page.mjs";
import * as editions from "./editions.mjs";

/** @import { Differences, Manifest } from "./editions.mjs" */

/** @param {string} program @param {string[]} args */
const output = (program, ...args) =>
  execFileSync(program, args, { cwd: editions.root, encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "inherit"] });

/** @param {string[]} args */
const campwatch = (...args) => output(join(editions.root, "build/bin/campwatch"), ...args);

function build() {
  output("cmake", "--preset", "dev");
  execFileSync("cmake", ["--build", "build/dev", "--target", "campwatch"], { cwd: editions.root, stdio: "inherit" });
}

/** @param {string} path @param {string} text */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** @param {unknown} value */
function jsonText(value) {
  // A list of numbers stays on one line.
  return `${JSON.stringify(value, null, 2).replace(/\[\n[\s\d.,e+-]+\]/g, (list) => list.replace(/\s/g, ""))}\n`;
}

/**
 * @param {number} edition @param {Manifest} today @param {Record<string, string>} files
 * @param {Record<string, number>} oldRules For each new constant, the value that plays as before it existed.
 * @returns {Differences}
 */
function differencesOf(edition, today, files, oldRules) {
  const old = editions.frozenManifest(edition);
  const defaults = { ...oldRules, ...editions.readJson(editions.differencesPath(edition)).defaults };
  const problems = editions.constantProblems(old, today, defaults);
  if (problems.length > 0) {
    console.error(`Links of edition ${edition} would not play as recorded:\n  ${problems.join("\n  ")}`);
    process.exit(1);
  }
  for (const [key, [usual]] of Object.entries(old.constants)) {
    defaults[key] = usual;
    if (usual === today.constants[key][0]) {
      delete defaults[key];
    }
  }
  const changed = Object.keys({ ...old.files, ...files }).filter((path) => old.files[path] !== today.files[path]);
  /** @param {string} path */
  const pieces = (path) => editions.piecesOf(files[path] ?? "", output("git", "cat-file", "blob", old.files[path]));
  return { defaults, files: Object.fromEntries(changed.map((path) => [path, old.files[path] ? pieces(path) : null])) };
}

/** One of each stored format, as this edition writes it. @param {string} folder @param {Record<string, string>} files */
function writeSamples(folder, files) {
  const base = ["--base", "https://example.org/"];
  for (const path of Object.keys(files).filter((each) => each.startsWith("scenarios/"))) {
    const name = basename(path, ".json");
    write(join(folder, `${name}.link`), campwatch("link", name, "--seconds", name === "horde" ? "4" : "30", ...base));
  }
  const [everyKey, everyCommand] = ["tests/replays/every-key.json", "tests/replays/every-command.json"];
  write(join(folder, "every-key.link"), campwatch("link", everyKey, "--seconds", "30", ...base));
  write(join(folder, "every-key.scenario.json"), campwatch("show", everyKey));
  write(join(folder, "every-command.link"), campwatch("link", everyCommand, ...base));
  write(join(folder, "every-command.replay.json"), campwatch("link", everyCommand, "--file"));
  campwatch("run", "overworld", "--seconds", "90", "--save", join(folder, "overworld.save.json"));
  for (const path of Object.keys(files).filter((each) => /^kits\/(kaeya|xiangling)\.json$/.test(each))) {
    write(join(folder, `${basename(path, ".json")}.kit.json`), files[path]);
  }
  for (const end of /** @type {const} */ (["min", "max"])) {
    const rows = [...listConstants(), ...listConstants("--kind", "Hilichurl Shooter"), ...listConstants("--kit", "kaeya")];
    const tuning = Object.fromEntries(rows.map((row) => [row.key, row[end]]));
    write(join(folder, `${end}.tuning.json`), jsonText({ format: "campwatch-tuning", version: 1, tuning }));
  }
}

build();
write(constantsPath, constantsPage());
const files = editions.currentFiles();
const today = editions.manifestOf(listConstants(), files);
const frozen = editions.frozenEditions();
if (frozen.length > 0 && isDeepStrictEqual(today, editions.frozenManifest(frozen.length))) {
  console.error(`Nothing has changed since edition ${frozen.length}.`);
  process.exit(0);
}

const oldRules = Object.fromEntries(process.argv.slice(2).map((word) => [word.split("=")[0], Number(word.split("=")[1])]));
for (const [key, value] of Object.entries(oldRules)) {
  const [, min, max] = today.constants[key] ?? [];
  if (!(value >= min && value <= max)) {
    console.error(`${key}: expected a constant's key and a value in its range, as KEY=VALUE`);
    process.exit(2);
  }
}
const differences = frozen.map((edition) => differencesOf(edition, today, files, oldRules));
const next = frozen.length + 1;
[...differences, {}].forEach((each, index) => write(editions.differencesPath(index + 1), jsonText(each)));
write(join(editions.samplesFolder(next), "manifest.json"), jsonText(today));
build();
writeSamples(editions.samplesFolder(next), files);
console.error(`Froze edition ${next}. Commit assets/, docs/constants.md and tests/replays/ together.`);
