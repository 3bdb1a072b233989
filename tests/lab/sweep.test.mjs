import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { campwatch, nativeProgram, nodeProgram, output, run, scratchFolder } from "../support/program.mjs";

const sweep = ["sweep", "windrise", "--vary", "enemy.windup_time=0.3:1.2:3", "--runs", "3", "--seconds", "15"];
const withoutParallel = !spawnSync("parallel", ["--version"]).stdout?.includes("GNU") && "there is no GNU parallel";

test("a sweep prints the same bytes for any --jobs, from shards and from its link", (t) => {
  const folder = scratchFolder(t);
  for (const form of [[], ["--json"]]) {
    const whole = campwatch(...sweep, ...form, "--jobs", "1");
    assert.equal(campwatch(...sweep, ...form, "--jobs", "5"), whole);
    const files = [2, 1].map((shard) => {
      const file = join(folder, `part-${shard}`);
      writeFileSync(file, campwatch(...sweep, ...form, "--shard", `${shard}/2`).replaceAll("\n", "\r\n"));
      return file;
    });
    assert.equal(campwatch("merge", ...files), whole);
    assert.equal(campwatch("sweep", campwatch(...sweep, "--link", "https://example.com/").trim(), ...form), whole);

    const missing = run([...nativeProgram, "merge", files[0]]);
    assert.deepEqual([missing.status, missing.stdout], [1, ""]);
    assert.match(missing.stderr, /missing shard 1\/2/);
  }
});

test("a sweep draws no progress bar into a pipe, natively or under Node", () => {
  // Each plays for well over the tenth of a second after which a bar is first drawn.
  for (const [program, runs] of [[nativeProgram, "100"], [nodeProgram, "10"]]) {
    const { status, stderr } = run([...program, "sweep", "windrise", "--runs", runs, "--jobs", "1"]);
    assert.deepEqual([status, stderr], [0, ""]);
  }
});

test("GNU parallel spreads a sweep as the manual says", { skip: withoutParallel }, () => {
  const input = output(["parallel", ...nativeProgram, ...sweep, "--jobs", "1", "--shard", "{}/3", ":::", "1", "2", "3"]);
  assert.equal(output([...nativeProgram, "merge", "-"], { input }), campwatch(...sweep));
});

test("the seed of a reported run plays to the reported value", () => {
  const [row] = JSON.parse(campwatch("sweep", "windrise", "--runs", "3", "--seconds", "5", "--json")).rows;
  const { seed, value } = row.damage_dealt.worst;
  const state = JSON.parse(campwatch("run", "windrise", "--seconds", "5", "--seed", String(seed), "--json"));
  assert.ok(value > 0 && Math.abs(state.damage_dealt - value) < 1e-3);
});

test("a seed past 2^53 is reported exactly", () => {
  const seed = "9007199254740993";
  const report = JSON.parse(campwatch("sweep", "windrise", "--runs", "1", "--seconds", "1", "--seed", seed, "--json"));
  assert.deepEqual([report.seed, report.rows[0].falls.best.seed], [seed, seed]);
});

test("metrics may be listed with commas", () => {
  const table = campwatch("sweep", "windrise", "--runs", "1", "--seconds", "1", "--metric", "falls, win_rate");
  assert.match(table, /^runs,cleared,wiped,timed_out,falls,falls_low,falls_high,win_rate,/);
});

test("a target that the range does not hold exits with 1 and says so", () => {
  const { status, stderr } = run([...nativeProgram, ...sweep, "--solve", "falls=50"]);
  assert.equal(status, 1);
  assert.match(stderr, /No enemy.windup_time from 0.3 to 1.2 gives/);
});

test("a malformed option is bad usage, and an unknown name is bad input", () => {
  const status = (...options) => run([...nativeProgram, "sweep", "windrise", ...options]).status;
  assert.equal(status("--vary", "enemy.windup_time=1:2"), 2);
  assert.equal(status("--shard", "0/2"), 2);
  assert.equal(status("--vary", "enemy.windup=1:2:2"), 1);
  assert.equal(status("--metric", "winrat"), 1);
});

test("a sweep over teams takes them from files, and its link needs no file", (t) => {
  const cwd = scratchFolder(t);
  writeFileSync(join(cwd, "mine.json"), campwatch("show", "poise"));
  const brief = ["--runs", "2", "--seconds", "5", "--metric", "damage_dealt,move.*.*.uses"];
  const asked = ["sweep", "close-call", "--vary", "team=mine.json,vaporize", ...brief];
  const table = output([...nativeProgram, ...asked], { cwd });
  const alone = (team) => campwatch("sweep", "close-call", "--party", team, ...brief).split("\n")[1];
  assert.deepEqual(table.split("\n").slice(1, 3), [`mine.json,${alone("poise")}`, `vaporize,${alone("vaporize")}`]);
  assert.equal(campwatch("sweep", output([...nativeProgram, ...asked, "--link", "https://example.com/"], { cwd }).trim()), table);
  assert.match(run([...nativeProgram, ...asked]).stderr, /mine\.json/);
});

test("two targets take two constants", () => {
  const both = [...sweep, "--solve", "falls=50", "--solve", "damage_dealt=100"];
  assert.equal(run([...nativeProgram, ...both]).status, 2);
  const { status, stdout, stderr } = run([...nativeProgram, ...both, "--vary", "enemy.hp_factor=1:2:2"]);
  assert.equal(status, 1);
  assert.match(stdout, /^enemy.windup_time,enemy.hp_factor,falls,falls_low,falls_high,damage_dealt,/);
  assert.match(stderr, /None of \d+ pairs of enemy.windup_time from 0.3 to 1.2 and enemy.hp_factor from 1 to 2/);
});
