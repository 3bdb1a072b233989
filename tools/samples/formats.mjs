// Records the built-in scenarios, those in sources/, and a file of each stored format.
import { existsSync, globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readJson } from "./inventory.mjs";
import { sources } from "./recorder.mjs";

/** @import { Inventory, Json } from "./inventory.mjs" */
/** @import { Plan, Recorder } from "./recorder.mjs" */

/** @param {Recorder} recorder @param {Inventory} inventory */
function recordBuiltInScenarios(recorder, { scenarios = [] }) {
  for (const name of scenarios) {
    const [recorded, played] = name === "horde" ? ["4", "4"] : ["30", "60"];
    recorder.keepLink(`${name}.link`, name, "--seconds", recorded);
    recorder.pin(`${name}.link`, "--seconds", played);
  }
}

/**
 * The fights of sources/scenarios/, which reach what no pattern does. Each names the files of its kits.
 * @returns {(Plan & {name: string})[]}
 */
export function sourceFights(pattern = "*") {
  return globSync(join(sources, `scenarios/${pattern}.json`)).sort().map((path) => {
    const scenario = readJson(path);
    const kits = scenario.kits?.map((/** @type {string} */ name) => readJson(join(sources, `kits/${name}.json`)));
    return { name: basename(path, ".json"), scenario: { ...scenario, kits }, seconds: 70 };
  });
}

/** @param {Recorder} recorder */
function recordFiles(recorder) {
  const { inEdition } = recorder;
  const [everyKey, everyCommand] = ["every-key", "every-command"].map((name) => join(sources, `../${name}.json`));
  recorder.keepLink("every-key.link", everyKey, "--seconds", "30");
  recorder.keepLink("every-command.link", everyCommand);
  recorder.keep("every-command.replay.json", () => recorder.call(["link", everyCommand, ...inEdition, "--file"]));
  ["every-key.link", "every-command.link", "every-command.replay.json"].forEach((name) => recorder.pin(name));

  recorder.keep("every-key.scenario.json", () => recorder.call(["show", everyKey, ...inEdition]));
  for (const name of ["siege", "stockade"]) {
    recorder.keep(`${name}.scenario.json`, () => recorder.call(["show", `fights/${name}.link`]));
    recorder.pin(`${name}.scenario.json`, "--seconds", "30", ...inEdition);
  }
  const kinds = readJson(join(sources, "kinds.json"));
  const camps = [{ members: kinds.map((/** @type {Json} */ { name }, /** @type {number} */ place) => ({ kind: name, level: 30, spawn: [5 * place, 5] })) }];
  recorder.keep("move-sets.scenario.json", () => recorder.call(["show", "-", ...inEdition], { based_on: "vaporize", kinds, camps }));
  recorder.pin("move-sets.scenario.json", "--seconds", "30", ...inEdition);

  for (const [name, input] of [["overworld", "overworld"], ["stockade", "stockade.scenario.json"]]) {
    if (!existsSync(join(recorder.folder, `${name}.save.json`))) {
      recorder.call(["run", input, "--seconds", "90", "--save", `${name}.save.json`, ...inEdition]);
    }
    recorder.pin(`${name}.save.json`, "--seconds", "10", ...inEdition);
  }
}

/** @param {Recorder} recorder */
function recordDefinitions(recorder) {
  const copies = {
    "kaeya.kit.json": join(recorder.checkout, "assets/kits/kaeya.json"),
    "artificer.kit.json": join(sources, "kits/artificer.json"),
    "every-key.gear.json": join(sources, "gear.json"),
  };
  Object.entries(copies).forEach(([name, path]) => recorder.keep(name, () => readFileSync(path, "utf8")));
  recorder.pin("every-key.scenario.json", "--kit", "kaeya.kit.json", "--seconds", "30", ...recorder.inEdition);
}

/** Every constant at one end of its range. @param {Recorder} recorder */
function recordTunings(recorder) {
  for (const end of ["min", "max"]) {
    recorder.keep(`${end}.tuning.json`, () => {
      const lists = [[], ["--kind", "Hilichurl Fighter"], ["--kit", "kaeya"]];
      const rows = lists.flatMap((options) => JSON.parse(recorder.call(["list", "constants", "--json", ...options, ...recorder.inEdition])));
      const tuning = Object.fromEntries(rows.map((row) => [row.key, row[end]]));
      return `${JSON.stringify({ format: "campwatch-tuning", version: 1, tuning }, null, 2)}\n`;
    });
    recorder.pin("every-key.scenario.json", "--tuning", `${end}.tuning.json`, "--seconds", "12", ...recorder.inEdition);
  }
}

/** @param {Recorder} recorder @param {Inventory} inventory */
export function recordFormats(recorder, inventory) {
  recordBuiltInScenarios(recorder, inventory);
  sourceFights().forEach((plan) => recorder.fight(plan.name, plan));
  recordFiles(recorder);
  recordDefinitions(recorder);
  recordTunings(recorder);
}
