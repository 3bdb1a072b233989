// Runs the benchmarks and prints their table. docs/performance.md explains each row.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { measurePage } from "./browser.mjs";
import { medianRound, roundCount } from "./rounds.mjs";

const root = join(import.meta.dirname, "..");
const fightFile = join(root, "../shared/conformance/bench/national-90s.json");
const native = [join(root, "build/bin/campwatch_bench")];
const wasm = [process.execPath, join(root, "build/node/campwatch_bench.js")];

// gcsim at commit 3647a07a with logging off, on a machine where the yardstick took this long.
const reference = { nativeMs: 10.0, wasmMs: 57, yardstickMs: 1292, wasmBytes: 8.5e6 };
// The same for a run of a real config, which was measured on another day.
const configReference = { ms: 7.1, yardstickMs: 680 };
const yardstick = "import zlib;d=bytes(range(256))*4096;[zlib.crc32(zlib.compress(d,6)) for _ in range(200)]";
const timedYardstick = `${yardstick};import time;print(1000*time.process_time())`;

/** @param {string[]} command */
const outputOf = ([program, ...args]) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });

/** @param {string[]} program @param {string[]} work @returns {Record<string, number>} */
const measure = (program, ...work) => JSON.parse(outputOf([...program, ...work]));

/** @param {string[]} command */
function wallMs(command) {
  const start = performance.now();
  outputOf(command);
  return performance.now() - start;
}

/** @param {number} value */
const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en");

const hasValgrind = spawnSync("valgrind", ["--version"]).status === 0;

/**
 * What follows a time in the table: the instructions that callgrind counts in the work, natively. Unlike a time, they
 * are the same on a busy machine.
 * @param {string[]} work @param {number} fights how many the work plays
 */
function instructionsOf(work, fights = 1) {
  if (!hasValgrind) {
    return "";
  }
  const counts = join(root, "build/callgrind.out");
  const [once, twice] = ["once", "twice"].map((times) => {
    outputOf(["valgrind", "--tool=callgrind", `--callgrind-out-file=${counts}`, ...native, times, ...work]);
    return Number(/^summary: (\d+)/m.exec(readFileSync(counts, "utf8"))?.[1]);
  });
  return `, ${figure((twice - once) / fights / 1e6)} million instructions`;
}

/** @param {Row} row @param {string} ours @returns {Row} */
const counted = (row, ours, baseline = "") => ({ ...row, ours: row.ours + ours, baseline: row.baseline + baseline });

/**
 * @typedef {{work: string, ours: string, baseline: string, result: string, goal: string, met: boolean}} Row
 * @param {string} work @param {number} ours @param {number} baseline @param {number} most @returns {Row}
 */
function atMost(work, ours, baseline, most, unit = "ms") {
  const times = (/** @type {number} */ ratio) => (most < 1 ? `1/${figure(1 / ratio)}` : `${figure(ratio)}×`);
  const [shownOurs, shownBaseline] = [ours, baseline].map((value) => `${figure(value)} ${unit}`);
  const result = times(ours / baseline);
  return { work, ours: shownOurs, baseline: shownBaseline, result, goal: `≤ ${times(most)}`, met: ours <= most * baseline };
}

/** @param {string} work @param {number} ours @param {number} baseline @param {number} least @returns {Row} */
function faster(work, ours, baseline, least) {
  return { ...atMost(work, ours, baseline, 1 / least), result: `${figure(baseline / ours)}× faster`, goal: `≥ ${least}×` };
}

/** @template Round @param {string} work @param {() => Round} round */
function roundsOf(work, round) {
  console.error(`Measuring ${work}…`);
  return Array.from({ length: roundCount }, round);
}

/** The toolchain's own Python has another zlib, so this is timed with the one that the machine came with. */
function yardstickMs() {
  const path = (process.env.PATH ?? "").split(":").filter((folder) => !folder.startsWith(`${process.env.CAMPWATCH_TOOLCHAIN}`));
  return Number(outputOf(["env", `PATH=${path.join(":")}`, "python3", "-c", timedYardstick]));
}

function configRows() {
  const [clone, cases] = [process.env.CAMPWATCH_CONFIGS, join(root, "../shared/conformance/roster/real.jsonl")];
  if (!clone || !existsSync(cases)) {
    console.error("Skipped the real configs, which need ../shared, and a clone named by CAMPWATCH_CONFIGS.");
    return [];
  }
  console.error("Measuring the real configs…");
  const sources = readFileSync(cases, "utf8").trim().split("\n").map((line) => JSON.parse(line).source);
  const configs = sources.map((source) => outputOf(["git", "-C", clone, "show", source]));
  // Callgrind is slow, so it is given every tenth.
  const few = configs.filter((_, index) => index % 10 === 0);
  const [file, fewFile] = [configs, few].map((list) => {
    const path = join(root, `build/${list.length}-configs.json`);
    writeFileSync(path, JSON.stringify(list));
    return path;
  });
  const rounds = [1, 2, 3].map(() => ({ ours: measure(native, "configs", file).ms, scale: yardstickMs() / configReference.yardstickMs }));
  const { ours, scale } = medianRound(rounds, "ours", "scale");
  const row = faster("A run of a real config, native, against gcsim", ours, configReference.ms * scale, 15);
  return [counted(row, instructionsOf(["configs", fewFile], few.length))];
}

/** The rows that compare with gcsim. */
function fightRows() {
  if (!existsSync(fightFile)) {
    console.error("Skipped the comparisons with gcsim, as there is no ../shared.");
    return [];
  }
  const rounds = roundsOf("the fight", () => ({
    native: measure(native, "fight", fightFile).ms,
    answer: measure(native, "answer", fightFile).ms,
    scale: yardstickMs() / reference.yardstickMs,
    wasm: measure(wasm, "fight", fightFile).ms,
  }));
  const [least, most] = [Math.min, Math.max].map((pick) => figure(reference.yardstickMs * pick(...rounds.map(({ scale }) => scale))));
  console.log(`The yardstick took ${least} to ${most} ms; gcsim's times are scaled from ${reference.yardstickMs} ms.`);
  console.log("The scaling flatters us on some machines: see docs/performance.md.");
  const [natively, inWasm] = [medianRound(rounds, "native", "scale"), medianRound(rounds, "wasm", "scale")];
  const answering = medianRound(rounds, "answer", "scale");
  const fight = faster("90 s fight, native, against gcsim", natively.native, reference.nativeMs * natively.scale, 15);
  const answer = faster("90 s fight answered as JSON, native, against gcsim", answering.answer, reference.nativeMs * answering.scale, 5);
  return [
    counted(fight, instructionsOf(["fight", fightFile])),
    faster("90 s fight, wasm, against gcsim in wasm", inWasm.wasm, reference.wasmMs * inWasm.scale, 50),
    counted(answer, instructionsOf(["answer", fightFile])),
  ];
}

function worldRows() {
  console.error("Measuring crowds and seeking…");
  const works = ["chamber", "engaged", "idle", "scaling", "obstacles", "reach", "seek"];
  const [chamber, engaged, idle, scaling, obstacles, reach, seek] = works.map((work) => measure(wasm, work));
  if (engaged.engaged !== 10000 || engaged.with_auras !== 10000 || idle.engaged !== 0) {
    throw new Error(`a crowd is not what its row says: ${JSON.stringify({ engaged, idle })}`);
  }
  const minute = atMost("A minute on floor 12, against one on a training target", chamber.ms, chamber.baseline_ms, 2);
  return [
    counted(minute, instructionsOf(["chamber"]), instructionsOf(["training"])),
    atMost("Tick of 10,000 engaged among 200 obstacles, against the copy", engaged.ms, engaged.baseline_ms, 12),
    atMost("Tick of 10,000 idle, against the copy", idle.ms, idle.baseline_ms, 2),
    atMost("100,000 engaged against 10,000: time", scaling.ms, scaling.baseline_ms, 12),
    atMost("100,000 engaged against 10,000: memory", scaling.bytes / 1e6, scaling.baseline_bytes / 1e6, 11, "MB"),
    atMost("2,000 obstacles against 200", obstacles.ms, obstacles.baseline_ms, 3),
    atMost("1,000 with 100,000 out of reach, against alone", reach.ms, reach.baseline_ms, 1.1),
    atMost("Slowest seek, against playing ten minutes", seek.ms, seek.baseline_ms, 1 / 50),
  ];
}

function sweepRow() {
  const sweep = [join(root, "build/bin/campwatch"), "sweep", "windrise", "--vary", "enemy.windup_time=0.4:1.2:5", "--runs", "100"];
  const rounds = roundsOf("a sweep", () => ({ two: wallMs([...sweep, "--jobs", "2"]), one: wallMs([...sweep, "--jobs", "1"]) }));
  const { two, one } = medianRound(rounds, "two", "one");
  return faster("Sweep on 2 cores, against 1 (wall time)", two, one, 1.8);
}

async function pageRows() {
  console.error("Measuring the page…");
  const page = await measurePage(join(root, "build/site"));
  const download = atMost("Download, gzipped, against gcsim's wasm", page.downloadBytes / 1e6, reference.wasmBytes / 1e6, 9e5 / reference.wasmBytes, "MB");
  const [ticking, drawing] = [medianRound(page.rounds, "tick", "copy"), medianRound(page.rounds, "frame", "tick")];
  return [
    atMost("Tick of 10,000 engaged in Chromium, against the copy", ticking.tick, ticking.copy, 15),
    atMost("Frame of 10,000, against one tick", drawing.frame, drawing.tick, 1.5),
    { ...download, goal: "≤ 0.9 MB" },
  ];
}

/** @type {Record<string, () => Row[] | Promise<Row[]>>} */
const groups = { fight: fightRows, configs: configRows, world: worldRows, sweep: () => [sweepRow()], page: pageRows };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups);
if (!wanted.every((name) => Object.hasOwn(groups, name))) {
  console.error(`Usage: ./run bench [${Object.keys(groups).join("|")}]…`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
if (!hasValgrind) {
  console.error("Without valgrind, no instructions are counted.");
}
const lines = ["| Work | Ours | Compared with | Result | Goal | Met |", "|---|---|---|---|---|---|"];
for (const name of wanted) {
  for (const { work, ours, baseline, result, goal, met } of await groups[name]()) {
    lines.push(`| ${[work, ours, baseline, result, goal, met ? "yes" : "no"].join(" | ")} |`);
  }
}
console.log(`\n${lines.join("\n")}`);
