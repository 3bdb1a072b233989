import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { constantsPage, constantsPath, listConstants } from "../../tools/constants-page.mjs";
import * as editions from "../../tools/editions.mjs";
import { campwatch, nativeProgram, run } from "../support/program.mjs";

const frozen = editions.frozenEditions();
const files = editions.currentFiles();
const today = editions.manifestOf(listConstants(), files);
const skip = frozen.length === 0 && "no edition is frozen yet";

test("docs/constants.md lists today's constants", () => {
  assert.ok(readFileSync(constantsPath, "utf8") === constantsPage(), "run: node tools/constants-page.mjs");
});

test("differences rebuild an old file from the current one", () => {
  const current = "{\na\nb\n}\nc\nd\n}\n";
  for (const old of [current, "", "{\na\nB\n}\nc\nd\n}", "c\nd\n}\n{\na\nnew\nb\n"]) {
    const rebuilt = editions.rebuiltFiles({ file: current }, { files: { file: editions.piecesOf(current, old) } });
    assert.equal(rebuilt.file, old);
  }
  assert.deepEqual(editions.piecesOf(current, "{\na\nB\n}\nc\nd\n}\n"), [[0, 2], "B\n", [3, 4]]);
});

test("a constant that was removed, narrowed or added without an old value stops a freeze", () => {
  const old = { constants: { gone: [1, 0, 2], narrow: [1, 0, 2], wide: [1, 0, 2] } };
  const now = { constants: { narrow: [1, 0, 1], wide: [5, -1, 9], fresh: [1, 0, 1], given: [1, 0, 1] } };
  const problems = editions.constantProblems(old, now, { given: 0 });
  assert.deepEqual(problems.map((text) => text.match(/gone|narrow|wide|fresh/)[0]), ["gone", "narrow", "fresh"]);
});

test("defaults, tables, kits and scenarios have not drifted from the latest edition", { skip }, (t) => {
  t.diagnostic("After a deliberate change, run tools/freeze-edition.sh");
  assert.deepEqual(today, editions.frozenManifest(frozen.length));
});

for (const edition of frozen) {
  test(`edition ${edition} is rebuilt exactly from its differences`, () => {
    const manifest = editions.frozenManifest(edition);
    const differences = editions.readJson(editions.differencesPath(edition));
    const defaults = differences.defaults ?? {};
    assert.deepEqual(editions.blobIds(editions.rebuiltFiles(files, differences)), manifest.files);
    assert.deepEqual(editions.constantProblems(manifest, today, defaults), []);
    for (const [key, [usual]] of Object.entries(manifest.constants)) {
      assert.equal(defaults[key] ?? today.constants[key][0], usual, key);
    }
  });

  const folder = editions.samplesFolder(edition);
  for (const name of readdirSync(folder).filter((each) => /\.(link|\w+\.json)$/.test(each))) {
    test(`edition ${edition}'s sample ${name} still opens and plays as recorded`, () => {
      const path = join(folder, name);
      const option = name.match(/\.(kit|tuning)\.json$/)?.[1];
      if (existsSync(`${path}.differs`)) {
        assert.match(run([...nativeProgram, "check", path]).stderr, /first differs/);
      } else {
        assert.match(campwatch("check", ...(option ? ["windrise", `--${option}`] : []), path), /^ok/);
      }
    });
  }
}
