// What the program writes opens again, replaces no input, steers no terminal, and fails the command if it is lost.
import assert from "node:assert/strict";
import { closeSync, existsSync, linkSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { campwatch, nativeProgram, output, root, run, scratchFolder } from "../support/program.mjs";

const attempt = (args, options) => run([...nativeProgram, ...args], options);
const given = (document) => ({ input: JSON.stringify(document) });

function fileWith(t, text) {
  const path = join(scratchFolder(t), "file.json");
  writeFileSync(path, text);
  return path;
}

function saveOf(t, scenario, seconds) {
  const save = fileWith(t, "");
  output([...nativeProgram, "run", "-", "--seconds", seconds, "--save", save], given(scenario));
  return save;
}

test("a save brings the party, bodies and drops that left the map back to its edge", (t) => {
  const save = saveOf(t, {
    party: { position: [70_709, 70_709], members: [{ character: "Amber" }] },
    camps: [{ id: "rim", members: [{ id: "x", kind: "Hilichurl", level: 60, spawn: [70_710.6, 70_710.6] }] }],
    script: [
      { at: 0.1, strike: { target: "rim/x", damage: 1, poise_damage: 900, impulse: 8 } },
      { at: 0.6, strike: { target: "rim/x", damage: 1e8 } },
      { at: 0.7, move: { heading: 8 } },
    ],
  }, "6");
  assert.match(campwatch("check", save), /valid save/);
  const { party, defeats } = JSON.parse(readFileSync(save, "utf8")).progress;
  for (const { position } of [party, defeats["rim/x"]]) {
    assert.ok(Math.abs(Math.hypot(...position) - 100_000) < 0.02, String(position));
  }
});

test("a save of a field full of drops piles them, and loses none", (t) => {
  const scenario = {
    camps: [{ fill: { kind: "Hilichurl", level: 90, count: 25_000, spacing: 0.5 } }],
    script: [{ at: 0, strike: { shape: { radius: 90 }, damage: 1e9 } }],
  };
  const totals = ({ drops }) => drops.reduce((sums, { item, count }) => ({ ...sums, [item]: (sums[item] ?? 0) + count }), {});
  const save = fileWith(t, "");
  const before = JSON.parse(output([...nativeProgram, "run", "-", "--seconds", "2.5", "--json", "--save", save], given(scenario)));
  const after = JSON.parse(campwatch("run", save, "--seconds", "0", "--json"));
  assert.ok(before.drops.length > 20_000 && after.drops.length <= 20_000);
  assert.deepEqual([totals(after), after.defeated.length], [totals(before), 25_000]);
});

test("the copies of a camp with the longest id are shown as a file that opens", () => {
  const camp = { id: "é".repeat(60), members: [{ kind: "Hilichurl", spawn: [0, 0] }], repeat: { columns: 12, spacing: 5 } };
  const shown = output([...nativeProgram, "show", "-"], given({ camps: [camp] }));
  assert.match(output([...nativeProgram, "check", "-"], { input: shown }), /12 enemies in 12 camps/);
  assert.match(attempt(["check", "-"], given({ camps: [{ ...camp, id: `${camp.id}x` }] })).stderr, /from 1 to 120 bytes/);
});

test("a file near the limit is written without indents, and one past it is refused", () => {
  const patrol = Array(1000).fill([12_345.678901234, 12_345.678901234]);
  const show = (columns) =>
    attempt(["show", "-"], given({ camps: [{ members: [{ kind: "Hilichurl", spawn: [0, 0], patrol }], repeat: { columns, spacing: 0 } }] }));
  // A point takes 34 bytes, or 48 on a line of its own.
  const near = show(720);
  assert.deepEqual([near.status, JSON.parse(near.stdout).camps.length], [0, 720]);
  assert.ok(near.stdout.length < 2 ** 25);
  const past = show(1000);
  assert.deepEqual([past.status, past.stdout], [1, ""]);
  assert.match(past.stderr, /nothing was written.*32 MiB/);
});

test("no file that a command reads is replaced, under any of its names", (t) => {
  for (const [option, text] of [
    ["--tuning", '{"enemy.run_speed": 5}'],
    ["--kit", readFileSync(join(root, "assets/kits/amber.json"), "utf8")],
    ["--slice", '[{"id": "p", "kind": "Seelie", "position": {"x": 0, "z": 0}}]'],
  ]) {
    const [file, alias] = [fileWith(t, text), join(scratchFolder(t), "alias")];
    linkSync(file, alias);
    for (const save of [file, alias]) {
      const { status, stderr } = attempt(["run", "leash", option, file, "--save", save]);
      assert.deepEqual([status, readFileSync(save, "utf8")], [1, text]);
      assert.match(stderr, /also an input/);
    }
  }
  const scenario = fileWith(t, '{"camps": []}');
  const stdin = openSync(scenario);
  t.after(() => closeSync(stdin));
  assert.match(attempt(["run", "-", "--save", scenario], { stdio: [stdin, "pipe", "pipe"] }).stderr, /also an input/);
  const tuning = fileWith(t, "{}");
  assert.match(attempt(["run", saveOf(t, { camps: [] }, "0"), "--tuning", tuning, "--save", tuning]).stderr, /also an input/);
});

test("a write that fails fails the command, with its cause", { skip: !existsSync("/dev/full") }, (t) => {
  const full = openSync("/dev/full", "w");
  t.after(() => closeSync(full));
  const brief = ["leash", "--seconds", "0.1"];
  for (const args of [["eval"], ["--help"], ["list", "constants"], ["show", "leash"], ["check", "leash"], ["run", ...brief], ["link", ...brief], ["sweep", ...brief]]) {
    const { status, stderr } = attempt(args, { input: args[0] === "eval" ? "{}\n" : "", stdio: ["pipe", full, "pipe"] });
    assert.equal(status, 1, args[0]);
    assert.match(stderr, /standard output: cannot write it: No space left/);
  }
});

test("control characters reach the terminal escaped, and JSON still holds them", () => {
  const id = "丘\u001b]0;x\u0007\u007f\u0085\u009b1m";
  const scenario = {
    name: id,
    party: { position: [0, 2], members: [{ character: "Amber" }] },
    camps: [{ id, members: [{ id: "a", kind: "Hilichurl", spawn: [0, 0] }] }],
  };
  const brief = ["-", "--seconds", "0.1"];
  for (const args of [["run", ...brief], ["run", ...brief, "--events"], ["run", ...brief, "--json"], ["link", ...brief, "--file"], ["sweep", ...brief, "--scope", `${id}/a`], ["sweep", ...brief, "--scope", `${id}/b`], ["show", "-"], ["check", "-"]]) {
    const { stdout, stderr } = attempt(args, given(scenario));
    assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /\p{Cc}/u, args.join(" "));
    assert.match(stdout + stderr, /丘\\u001b\]0;x\\u0007\\u007f\\u0085\\u009b1m/, args.join(" "));
  }
  assert.equal(JSON.parse(attempt(["show", "-"], given(scenario)).stdout).name, id);
  const config = Buffer.from('amber char lvl=1/20; amber "\x9b1m";', "latin1");
  assert.match(attempt(["import", "gcsim", "-"], { input: config }).stderr, /found "\uFFFD1m"/);
  // Node cannot pass an argument that is not UTF-8.
  const stray = run(["sh", "-c", `exec "$0" run "$(printf '\\2331m')"`, ...nativeProgram]);
  assert.match(stray.stderr, /\\u009b1m/);
});

test("only a switch takes on or off, and an empty file is called empty", (t) => {
  for (const word of ["on", "off", "true", "False"]) {
    assert.match(attempt(["run", "leash", "--set", `enemy.run_speed=${word}`]).stderr, /only a switch takes/);
    assert.equal(attempt(["check", "leash", "--set", `crowd.camps=${word}`]).status, 0);
  }
  for (const option of ["--tuning", "--kit", "--catalog", "--slice"]) {
    for (const text of ["", "\uFEFF\r\n"]) {
      assert.match(attempt(["run", "leash", option, fileWith(t, text)]).stderr, /file\.json: .*is empty/, option);
    }
  }
});

test("a note on standard error follows what was printed before it, where both go to one pipe", () => {
  const command = [...nativeProgram, "import", "gcsim", "examples/teams/vaporize.txt"];
  const { stdout, stderr } = run(command);
  assert.equal(run(["sh", "-c", 'exec "$0" "$@" 2>&1', ...command]).stdout, stdout + stderr);
});
