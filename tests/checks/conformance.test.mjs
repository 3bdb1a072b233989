// gcsim's answers to rules questions. The cases are kept outside the repository.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { nativeProgram, nodeProgram, output, root, run, shared, withoutShared } from "../support/program.mjs";

for (const [name, program] of Object.entries({ natively: nativeProgram, "under Node": nodeProgram })) {
  test(`every conformance case passes ${name}`, { skip: withoutShared }, (t) => {
    const report = output([join(shared, "conformance/check"), "--", ...program, "eval"]);
    t.diagnostic(report.trim().split("\n").at(-1));
  });
}

// Where gcsim and the game disagree, we follow the game, and slips/ has the evidence.
const slips = globSync(join(import.meta.dirname, "slips/*.json")).flatMap((file) => JSON.parse(readFileSync(file, "utf8")));

test("gcsim's slips are listed once each, with what gcsim does, and are as many as docs/gcsim.md says", () => {
  const cases = slips.flatMap((entry) => entry.cases);
  const page = readFileSync(join(root, "docs/gcsim.md"), "utf8");
  const [all, agreeing] = page.match(/^\| ([\d,]+) configs of characters.*? \| ([\d,]+) \|/m).slice(1).map((count) => count.replace(",", ""));
  assert.deepEqual([cases.length, new Set(cases).size], [all - agreeing, all - agreeing]);
  slips.forEach(({ evidence }) => assert.match(evidence, /gcsim/));
});

const roster = join(shared, "conformance/roster");
// The rest, real/, need a clone of other people's configs.
const prefixes = ["character/", "weapon/", "set/", "team/", "language/"];

test("the roster's cases pass natively, but for those listed", { skip: withoutShared }, (t) => {
  const cases = ["--dir", roster, "--show", "100000", "--id", ...prefixes.map((each) => `${each}*`)];
  const { stdout, stderr } = run([join(shared, "conformance/check"), ...cases, "--", ...nativeProgram, "eval"]);
  assert.match(stdout, /^config +\d+\/\d+/m, stderr);
  const failed = [...stdout.matchAll(/^FAIL "([^"]+)"/gm)].map(([, id]) => id);
  // A case that has come to pass must leave its list.
  assert.deepEqual(new Set(failed), new Set(slips.flatMap((entry) => entry.cases)));
  t.diagnostic(stdout.trim().split("\n").at(-1));
});

const linesOf = (text) => text.split("\n").filter((line) => line.trim());

// Only a mean needs a case's 200 runs. Answers that are equal to the last digit show on a few that the programs agree.
test("each of the roster's cases has the native answer under Node", { skip: withoutShared }, (t) => {
  const mostRuns = 20;
  const questions = globSync(join(roster, "*.jsonl"))
    .flatMap((file) => linesOf(readFileSync(file, "utf8")).map((line) => JSON.parse(line)))
    .filter(({ id }) => prefixes.some((each) => id.startsWith(each)))
    .map(({ id, op, config, runs }) => ({ id, op, config, runs: Math.min(runs, mostRuns) }));
  assert.ok(prefixes.every((each) => questions.some(({ id }) => id.startsWith(each))));
  const input = questions.map((question) => `${JSON.stringify(question)}\n`).join("");
  const [native, underNode] = [nativeProgram, nodeProgram].map((program) => {
    const { stdout, stderr } = run([...program, "eval"], { input });
    const answers = linesOf(stdout);
    assert.equal(answers.length, questions.length, `${program.at(-1)} stopped at ${questions[answers.length]?.id}: ${stderr}`);
    return answers;
  });
  const differences = native.flatMap((answer, index) => (answer === underNode[index] ? [] : [`${answer}\n${underNode[index]}`]));
  assert.equal(differences.length, 0, `${differences.length} answers differ, native first:\n${differences.slice(0, 5).join("\n\n")}`);
  t.diagnostic(`${questions.length} answers are the same`);
});
