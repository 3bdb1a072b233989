// Every edition's samples end exactly as they did when it was released.
import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { playInWasm } from "../support/engine.mjs";
import { nativeProgram, quickNodeProgram, root, started } from "../support/program.mjs";
import { differences, editions, isExcused } from "../support/samples.mjs";

async function printedBy(program, folder, command) {
  const { stdout, stderr } = await started([...program, ...command], { cwd: folder });
  return { printed: JSON.parse(stdout), warning: stderr.match(/.*first differs.*/)?.[0] };
}

const endOf = (program, folder, { run }) => printedBy(program, folder, ["run", ...run, "--json"]);

// Starting Node costs more than most fights do, so those that need no second file share one module.
const needsProgram = ({ run }) => run.some((word) => word.startsWith("--") && !["--seconds", "--edition"].includes(word));

function endInModule(folder, { run, state }) {
  const edition = run.includes("--edition") ? Number(run[run.indexOf("--edition") + 1]) : undefined;
  const { state: printed, warning } = playInWasm(readFileSync(join(folder, run[0]), "utf8"), state.tick, { edition });
  return { printed, warning };
}

function assertAsRecorded(recorded, { printed, warning }, excused) {
  const found = [warning ?? [], differences(recorded, printed)].flat();
  if (excused) {
    assert.ok(found.length > 0, "it ends as recorded, so its .differs file excuses nothing");
  } else {
    assert.ok(found.length === 0, found.slice(0, 6).join("\n"));
  }
}

for (const [where, program] of Object.entries({ natively: nativeProgram, "under Node": quickNodeProgram })) {
  for (const { name, folder, samples, reports } of editions) {
    describe(`${name} ends as recorded ${where}`, { concurrency: availableParallelism() }, () => {
      for (const sample of samples) {
        test(sample.run.join(" "), async () => {
          const sharesModule = program !== nativeProgram && !needsProgram(sample);
          const end = sharesModule ? endInModule(folder, sample) : await endOf(program, folder, sample);
          assertAsRecorded(sample.state, end, isExcused(folder, sample.run));
        });
      }
      for (const { command, report } of reports) {
        test(command.join(" "), async () => {
          assertAsRecorded(report, await printedBy(program, folder, command), isExcused(folder, command.slice(1)));
        });
      }
    });
  }
}

test("a state may gain keys, and differs in any other way", () => {
  const state = { hp: 1, list: [{ auras: { pyro: 1 } }], party: null };
  assert.deepEqual(differences(state, { ...state, more: 1, list: [{ auras: { pyro: 1 }, more: 2 }] }), []);
  const changes = [{ hp: 1 + Number.EPSILON }, { hp: "1" }, { party: undefined }, { party: {} }, { list: [] }];
  for (const change of [...changes, { list: [{ auras: { pyro: 1, cryo: 1 } }] }, { list: [...state.list, {}] }]) {
    assert.equal(differences(state, { ...state, ...change }).length, 1, JSON.stringify(change));
  }
});

// Why a .differs file's text does not do, or undefined. It gives the reason, and a line `Test: FILE: NAME`.
function excuseFault(text) {
  const [line, file, name] = text.match(/^Test: (tests\/\S+): (.+)$/m) ?? [];
  if (!line) {
    return "it needs a line `Test: FILE: NAME` for the test that shows the old result was wrong";
  }
  // A long name in C++ may be split into adjacent literals.
  const source = existsSync(join(root, file)) ? readFileSync(join(root, file), "utf8").replace(/"\s+"/g, "") : "";
  if (![...source.matchAll(/^\s*(?:TEST_CASE|test)\(\s*"(.*?)"[,)]/gm)].some((match) => match[1] === name)) {
    return `${file} has no test "${name}"`;
  }
  return text.replace(line, "").trim() === "" ? "it needs to say what was wrong" : undefined;
}

test("an excuse needs a reason and a test that exists", () => {
  const line = "Test: tests/checks/samples.test.mjs: an excuse needs a reason and a test that exists";
  assert.equal(excuseFault(`It was wrong.\n${line}\n`), undefined);
  assert.match(excuseFault("It was wrong.\n"), /needs a line/);
  assert.match(excuseFault(line), /what was wrong/);
  assert.match(excuseFault(`It was wrong.\n${line.slice(0, -7)}`), /has no test/);
  assert.match(excuseFault(`It was wrong.\n${line.replace("samples", "missing")}`), /has no test/);
});

test("every .differs file lies beside a sample, and names the test that shows the old result was wrong", () => {
  for (const path of globSync("tests/replays/**/*.differs", { cwd: root })) {
    assert.ok(existsSync(join(root, path.replace(/\.differs$/, ""))), `${path}: there is no such sample`);
    assert.equal(excuseFault(readFileSync(join(root, path), "utf8")), undefined, path);
  }
});
