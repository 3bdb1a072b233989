// Records an edition's samples under tests/replays/edition-N/. One that is there already is never made again.
// Usage: node tools/samples.mjs EDITION [CHECKOUT], where CHECKOUT is a built copy whose latest edition is that one.
import { join, resolve } from "node:path";
import { root } from "./editions.mjs";
import { recordArenas } from "./samples/arenas.mjs";
import { recordEnemies } from "./samples/enemies.mjs";
import { recordFormats } from "./samples/formats.mjs";
import { recordImports } from "./samples/imports.mjs";
import { inventoryOf } from "./samples/inventory.mjs";
import { recordLab } from "./samples/lab.mjs";
import { play, tally } from "./samples/reach.mjs";
import { readLines, Recorder } from "./samples/recorder.mjs";
import { recordRoster } from "./samples/roster.mjs";

/** Prints what the samples reach, and gives whether that is enough. @param {number} edition @param {string} [checkout] */
export async function writeSamples(edition, checkout = root) {
  const recorder = new Recorder(edition, checkout);
  const inventory = inventoryOf(checkout, recorder.call(["--help"]));
  recordFormats(recorder, inventory);
  recordImports(recorder);
  recordLab(recorder);
  recordArenas(recorder, inventory);
  recordEnemies(recorder, inventory);
  const idleGear = recordRoster(recorder, inventory);

  const samples = readLines(join(recorder.folder, "end-states.jsonl"));
  const topics = await tally(inventory, samples, (sample) => play((...args) => recorder.call(args), recorder.folder, sample));
  for (const { name, count, unreached, isEnough } of topics) {
    console.error(`${`${count - unreached.length} of ${count}`.padStart(14)}  ${name}${isEnough ? "" : `: too few. Lacking: ${unreached.join("; ")}`}`);
  }
  const unreached = Object.fromEntries(topics.flatMap((topic) => (topic.unreached.length > 0 ? [[topic.name, topic.unreached]] : [])));
  const isEnough = topics.every((topic) => topic.isEnough);
  if (isEnough) {
    recorder.keep("inventory.json", () => `${JSON.stringify({ ...inventory, idleGear, unreached }).replace(/{"name"|"unreached"/g, "\n$&")}\n`);
  }
  return isEnough;
}

if (import.meta.main) {
  const [edition, checkout = root] = process.argv.slice(2);
  // Edition 1's program lacks what these fights use.
  if (!/^\d+$/.test(edition ?? "") || Number(edition) < 2) {
    console.error("Usage: node tools/samples.mjs EDITION [CHECKOUT], for edition 2 or later");
    process.exit(2);
  }
  process.exitCode = (await writeSamples(Number(edition), resolve(checkout))) ? 0 : 1;
}
