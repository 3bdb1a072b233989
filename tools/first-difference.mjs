// Plays a roster case, and prints the first rows in which our actions and hits differ from gcsim's.
// Usage: node tools/first-difference.mjs CASE_ID [--rows N] [--all] [--program FILE] [--roster FOLDER]
// The kits, gear and traits are read from assets/ as they are now, so an edit needs no build.
import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";

/** @typedef {{frame: number, member: string, name: string, damage?: number, element?: string, note?: string}} Row */

const root = join(import.meta.dirname, "..");
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rows: { type: "string", default: "6" },
    all: { type: "boolean", default: false },
    program: { type: "string", default: join(root, "build/bin/campwatch") },
    roster: { type: "string", default: join(root, "../shared/conformance/roster") },
  },
});

/** @param {string} message @returns {never} */
function stop(message) {
  console.error(message);
  process.exit(2);
}

/** @param {string} id */
function findCase(id) {
  const lines = globSync(join(options.roster, "*.jsonl")).flatMap((file) => readFileSync(file, "utf8").split("\n"));
  const line = lines.find((each) => each.startsWith(`{"id":${JSON.stringify(id)},`));
  return line ? JSON.parse(line) : stop(`There is no case "${id}" in ${options.roster}.`);
}

/** @param {string} id @returns {Row[]} */
function theirRows(id) {
  const logs = globSync(join(options.roster, "hits", `${id.split("/")[0]}*.tsv.gz`));
  const lines = logs.flatMap((file) => gunzipSync(readFileSync(file)).toString().split("\n"));
  return lines.filter((line) => line.startsWith(`${id}\t`)).flatMap((line) => {
    const [, frame, member, name, , element, reaction, damage, crit] = line.split("\t");
    const row = { frame: Number(frame), member, name };
    if (name.startsWith(">")) {
      return /swap|wait|walk|delay/.test(name) ? [] : [row];
    }
    return Number(damage) > 0 ? [{ ...row, damage: Number(damage), element, note: `${reaction} ${crit ?? ""}` }] : [];
  });
}

/** @param {string} config */
function play(config) {
  const input = `${JSON.stringify({ id: "case", op: "config", config, runs: 1, events: true })}\n`;
  const env = { CAMPWATCH_ASSETS: join(root, "assets"), ...process.env };
  const run = spawnSync(options.program, ["eval"], { input, env, encoding: "utf8", maxBuffer: 1 << 30 });
  if (!run.stdout) {
    stop(run.error?.message ?? run.stderr);
  }
  const reply = JSON.parse(run.stdout);
  return reply.error ? stop(`${config}\n\n${reply.error}`) : reply.result;
}

/** @param {Record<string, any>[]} events @returns {Row[]} */
function ourRows(events) {
  return events.flatMap((event) => {
    if ("action" in event && "frames" in event) {
      return [{ frame: event.tick, member: event.member, name: `> ${event.action}` }];
    }
    const isHit = "hit_type" in event && event.amount > 0 && String(event.target).includes("/");
    const note = `${event.reaction ?? ""} ${event.crit ? "crit" : ""}`;
    const { tick: frame, owner: member, source: name, amount: damage, element } = event;
    return isHit ? [{ frame, member, name, damage, element, note, sum: event.sum }] : [];
  });
}

/** @param {Row} a @param {Row} b */
function agree(a, b) {
  if (a.damage === undefined || b.damage === undefined) {
    return a.frame === b.frame && a.name === b.name;
  }
  return a.frame === b.frame && a.element === b.element && Math.abs(a.damage - b.damage) <= 0.1 + 0.002 * a.damage;
}

/** @param {Row & {sum?: string}} row @param {string} side */
function lineOf(row, side) {
  const hit = row.damage === undefined ? "" : ` ${row.element} ${row.damage.toFixed(1)} ${row.note?.trim()}`;
  return `${side.padEnd(6)}${String(row.frame).padStart(5)} ${row.member} ${row.name}${hit}${row.sum ? `  [${row.sum}]` : ""}`;
}

const [id] = positionals;
const found = id ? findCase(id) : stop("Usage: node tools/first-difference.mjs CASE_ID [--rows N] [--all]");
if (!found.config) {
  stop(`${id} has no config of its own, and no hit log.`);
}
const { events = [], ...answer } = play(found.config);
// Within a frame, order is ignored.
const unmatched = ourRows(events);
const rows = theirRows(id).map((row) => {
  const place = unmatched.findIndex((ours) => agree(row, ours));
  unmatched.splice(place, place < 0 ? 0 : 1);
  return { row, side: place < 0 ? "gcsim" : "" };
});
const merged = [...rows, ...unmatched.map((row) => ({ row, side: "ours" }))].sort((a, b) => a.row.frame - b.row.frame);
const first = merged.findIndex(({ side }) => side);
const differing = merged.filter(({ side }) => side);
const lead = merged.slice(Math.max(0, first - 3), Math.max(0, first));
const shown = options.all ? merged : [...lead, ...differing.slice(0, Number(options.rows))];
console.log(options.all ? `${found.config}\n` : `${id}: ${differing.length} of ${merged.length} rows differ`);
for (const { row, side } of shown) {
  console.log(lineOf(row, side));
}
for (const [key, expected] of Object.entries(found.expect)) {
  const rounded = JSON.stringify(answer[key], (_, value) => (typeof value === "number" ? Number(value.toFixed(1)) : value));
  console.log(`${key}: gcsim ${JSON.stringify(expected)}, ours ${rounded}`);
}
if (found.runs > 1) {
  console.log("This case has chance in it, so the rows that chance decides will differ.");
}
process.exitCode = differing.length > 0 ? 1 : 0;
