// Plays built-in chambers to their end with the default teams, and prints how each went. A chamber has stalled if no
// enemy lost health for two minutes; any stall, or any limit reached, fails the run.
// Usage: node tools/play-abyss.mjs [PATTERN]
import { execFileSync } from "node:child_process";
import { join } from "node:path";

const program = join(import.meta.dirname, "../build/bin/campwatch");
const stallSeconds = 120;

/** @param {string[]} args */
const json = (...args) => JSON.parse(execFileSync(program, [...args, "--json"], { encoding: "utf8", maxBuffer: 1 << 26 }));

/** @param {string} name */
export function playChamber(name) {
  const { tick, arena, damage_dealt, enemies, limits_reached } = json("run", name);
  const stalled = arena.reason === "time ran out" &&
    json("run", name, "--seconds", String(tick / 60 - stallSeconds)).damage_dealt === damage_dealt;
  const fault = arena.result === "playing" || stalled ? "stalled" : limits_reached ? "reached a limit" : "";
  const left = arena.result === "won" ? [] : [...new Set(enemies.map((/** @type {{kind: string}} */ { kind }) => kind))];
  return { ...arena, fault, left };
}

if (import.meta.main) {
  const pattern = new RegExp(process.argv[2] ?? "");
  /** @type {Record<string, number>} */
  const counts = {};
  for (const { name } of json("list", "chambers").filter((/** @type {{name: string}} */ row) => pattern.test(row.name))) {
    const { reason, time, stars, fault, left } = playChamber(name);
    const outcome = fault || reason || `${stars} ${stars === 1 ? "star" : "stars"}`;
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    console.log(name.padEnd(16), `${time.toFixed(1)} s`.padStart(8), outcome, left.join(", "));
    if (fault) {
      process.exitCode = 1;
    }
  }
  console.log(counts);
}
