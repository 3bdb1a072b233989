// Records each goal of an arena won and lost, some Abyss floors to their results, and what every chamber holds.
import { join } from "node:path";
import { readJson } from "./inventory.mjs";

/** @import { Inventory } from "./inventory.mjs" */
/** @import { Recorder } from "./recorder.mjs" */

const floors = [9, 10, 11, 12];
const playedPeriods = 5;

/** @param {Recorder} recorder */
function recordAbyss(recorder) {
  const last = readJson(join(recorder.checkout, "assets/abyss/periods.json")).periods.length;
  const periods = Array.from({ length: playedPeriods }, (_, index) => 1 + Math.round((index * (last - 1)) / (playedPeriods - 1)));
  const names = periods.flatMap((period) => floors.map((floor) => `abyss-${period}-${floor}`));
  for (const name of [...names, `${names.at(-1)}-1`, `${names.at(-1)}-2-2`]) {
    recorder.keepLink(`fights/${name}.link`, name);
    recorder.pin(`fights/${name}.link`);
  }
  recorder.pinReport("list", "chambers", "--json", ...recorder.inEdition);
}

/** The pilot meets weak enemies, and then strong ones. @param {Recorder} recorder @param {string} goal */
function recordGoal(recorder, goal) {
  for (const [result, level] of Object.entries({ won: 5, lost: 100 })) {
    const scenario = {
      driver: "pilot",
      party: { position: [0, -4], members: [{ character: "Kaeya", level: 70 }] },
      arena: { radius: 15, goal, time_limit: 25, stars: [5, 10, 20], monolith: goal === "defeat" ? undefined : { hp: 3000 } },
      camps: [{ on_field: 2, fill: { kind: ["Hilichurl Fighter", "Hilichurl Shooter"], level, count: 3, centre: [0, 6] } }],
    };
    recorder.fight(`goal-${goal}-${result}`, { scenario, seconds: 30 });
  }
}

/** @param {Recorder} recorder @param {Inventory} inventory */
export function recordArenas(recorder, { goals = [] }) {
  goals.forEach((goal) => recordGoal(recorder, goal));
  recordAbyss(recorder);
}
