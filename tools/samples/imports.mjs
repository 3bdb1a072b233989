// Keeps what each importer wrote, and plays it.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { sources } from "./recorder.mjs";

/** @import { Recorder } from "./recorder.mjs" */

/** @param {string} name */
const input = (name) => join(sources, "imports", name);

/** @param {Recorder} recorder */
function recordTeams(recorder) {
  /** @param {string} name @param {string[]} args */
  const team = (name, ...args) => {
    recorder.keep(`imports/${name}.json`, () => recorder.call(["import", ...args, ...recorder.inEdition]));
    recorder.pin(`imports/${name}.json`, "--seconds", "60", ...recorder.inEdition);
  };
  team("gcsim-training", "gcsim", input("team.txt"));
  team("gcsim-camps", "gcsim", input("team.txt"), "--camps", "varied", "--substitute", "yelan=Xingqiu");
  team("gcsim-language", "gcsim", input("language.txt"));
  team("gcsim-abyss", "gcsim", input("language.txt"), "--camps", "abyss-1-9-1");
  const account = ["good", input("account.json"), "--team", "Diona,Keqing,Barbara,Traveler"];
  team("good-camps", ...account);
  team("good-training", ...account, "--camps", "training");
}

/** @param {Recorder} recorder @param {string} scratch */
function recordGameData(recorder, scratch) {
  /** @param {string} name @param {string} option @param {string} written @param {object} scenario */
  const addition = (name, option, written, scenario) => {
    const [file, fight] = [`imports/${name}/${basename(written)}`, `imports/${name}/scenario.json`];
    recorder.keep(file, () => readFileSync(written, "utf8"));
    const party = { position: [0, -8], members: ["Amber", "Kaeya"].map((character) => ({ character, level: 60 })) };
    recorder.keep(fight, () => `${JSON.stringify({ format: "campwatch-scenario", version: 2, party, ...scenario })}\n`);
    recorder.pin(fight, option, file, ...recorder.inEdition);
  };
  recorder.call(["import", "enemies", input("dump"), "--out", join(scratch, "catalog.json"), ...recorder.inEdition]);
  const members = [21019901, 29999901].map((kind, index) => ({ kind, level: index + 1, spawn: [3 * index, 0] }));
  addition("enemies", "--catalog", join(scratch, "catalog.json"), { driver: "pilot", camps: [{ members }] });
  recorder.call(["import", "puzzles", input("points.json"), "--out", join(scratch, "slices"), "--origin", "1806.2,-1187.98"]);
  const script = [{ at: 0, act: { action: "aim", hold: 1 } }, { at: 3, driver: "pilot" }];
  addition("puzzles", "--slice", join(scratch, "slices/mondstadt.json"), { camps: [], script });
}

/** @param {Recorder} recorder */
export function recordImports(recorder) {
  recordTeams(recorder);
  const scratch = mkdtempSync(join(tmpdir(), "campwatch-"));
  try {
    recordGameData(recorder, scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
