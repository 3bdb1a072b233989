// gcsim's answers to rules questions. The cases are kept outside the repository.
import { join } from "node:path";
import { test } from "node:test";
import { nativeProgram, nodeProgram, output, shared, withoutShared } from "../support/program.mjs";

for (const [name, program] of Object.entries({ natively: nativeProgram, "under Node": nodeProgram })) {
  test(`every conformance case passes ${name}`, { skip: withoutShared }, (t) => {
    const report = output([join(shared, "conformance/check"), "--", ...program, "eval"]);
    t.diagnostic(report.trim().split("\n").at(-1));
  });
}
