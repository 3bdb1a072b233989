// Records links to sweeps and comparisons, and shards, with the reports that they give.
import { pageAddress } from "./recorder.mjs";

/** @import { Recorder } from "./recorder.mjs" */

/** @param {Recorder} recorder @param {string} command @param {string} name @param {string[]} args */
function recordInquiry(recorder, command, name, args) {
  const path = `lab/${name}.link`;
  recorder.keep(path, () => recorder.call([command, ...args, ...recorder.inEdition, "--link", pageAddress]));
  recorder.pinReport(command, path, "--json");
}

/** @param {Recorder} recorder @param {string} name @param {string[]} args */
const recordSweep = (recorder, name, ...args) => recordInquiry(recorder, "sweep", name, args);

/** @param {Recorder} recorder @param {string} name @param {string[]} args */
function recordShards(recorder, name, ...args) {
  const paths = [1, 2].map((shard) => {
    const path = `lab/${name}-${shard}.shard.jsonl`;
    recorder.keep(path, () => recorder.call(["sweep", ...args, ...recorder.inEdition, "--json", "--shard", `${shard}/2`]));
    return path;
  });
  recorder.pinReport("merge", ...paths);
}

/** It reads files that the formats and the importers left. @param {Recorder} recorder */
export function recordLab(recorder) {
  const few = ["--runs", "2", "--seconds", "20"];
  const range = ["close-call", "--vary", "enemy.windup_time=0.4:1.2:2", ...few, "--metric", "all"];
  const gear = ["--vary", "weapon.xiangling=The Catch R5,Dragon's Bane", "--vary", "set.xiangling=Gilded Dreams,Instructor+Gambler,none"];
  const carried = ["--vary", "team=1+2,imports/gcsim-training.json", "--vary", "chamber=abyss-1-9-1,siege.scenario.json"];
  const arenas = ["abyss-1-9-1", ...carried, "--runs", "2"];
  recordSweep(recorder, "range", ...range);
  recordSweep(recorder, "gear", "vaporize", ...gear, ...few, "--metric", "damage_dealt");
  recordSweep(recorder, "kinds", "close-call", "--vary", "kind=Ruin Guard,Pyro Slime", ...few, "--driver", "pilot", "--metric", "moves");
  recordSweep(recorder, "scope", "windrise", "--vary", "enemy.hp_factor=1:2:2", "--scope", "fire/a", ...few);
  recordSweep(recorder, "carried", ...arenas);
  recordShards(recorder, "range", ...range);
  recordShards(recorder, "carried", ...arenas);
  const teams = ["imports/gcsim-training.json", "--versus", "vaporize"];
  recordInquiry(recorder, "compare", "comparison", [...teams, "--camps", "fort", ...few]);
}
