// Links and files that release 1 recorded, with the states that they ended in. They are kept outside the repository.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { playInWasm } from "../support/engine.mjs";
import { nativeProgram, output, quickNodeProgram, scratchFolder, shared, withoutShared } from "../support/program.mjs";
import { differences } from "../support/samples.mjs";

const released = join(shared, "released");
const check = (folder, program) => output([join(released, "check"), "--dir", folder, "--", ...program]).trim();

test("what release 1 recorded plays as it did natively", { skip: withoutShared }, (t) => {
  t.diagnostic(check(released, nativeProgram));
});

test("release 1's files play as they did under Node", { skip: withoutShared }, (t) => {
  const folder = scratchFolder(t);
  for (const name of ["files.jsonl", "files"]) {
    cpSync(join(released, name), join(folder, name), { recursive: true });
  }
  t.diagnostic(check(folder, quickNodeProgram));
});

test("release 1's links play as they did in WebAssembly", { skip: withoutShared }, () => {
  for (const line of readFileSync(join(released, "edition-1.jsonl"), "utf8").trim().split("\n")) {
    const { id, input, expect } = JSON.parse(line);
    const { state, warning } = playInWasm(input, expect.tick);
    assert.deepEqual([warning, differences(expect, state)], [undefined, []], id);
  }
});
