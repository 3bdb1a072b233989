import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { constantsPage, constantsPath, listConstants } from "../../tools/constants-page.mjs";
import * as editions from "../../tools/editions.mjs";
import { noteProblem, rosterPage, rosterPath } from "../../tools/roster-page.mjs";
import { campwatch, nativeProgram, output, run, scratchFolder } from "../support/program.mjs";

const frozen = editions.frozenEditions();
const today = editions.contentsOf(listConstants(), editions.currentFiles());

test("docs/constants.md lists today's constants", () => {
  assert.ok(readFileSync(constantsPath, "utf8") === constantsPage(), "run: node tools/constants-page.mjs");
});

test("docs/roster.md lists what today's kits and gear leave out or guess", () => {
  assert.ok(readFileSync(rosterPath, "utf8") === rosterPage(), "run: node tools/roster-page.mjs");
});

test("a note that the roster would cut short or put in the wrong column is refused", () => {
  assert.match(noteProblem("Provisional: the range of her charged attack, and the"), /does not end/);
  assert.match(noteProblem("Provisional: her range. Gliding is not modelled."), /Not modelled and Provisional/);
  assert.equal(noteProblem("Not modelled: gliding."), undefined);
});

test("a constant that was removed or narrowed is a problem, and one that was added or widened is none", () => {
  const old = { constants: { gone: [1, 0, 2], narrow: [1, 0, 2], wide: [1, 0, 2] } };
  const now = { constants: { narrow: [1, 0, 1], wide: [5, -1, 9], fresh: [1, 0, 1] } };
  assert.deepEqual(editions.constantProblems(old, now), ["gone was removed", "the range of narrow narrowed"]);
});

test("a file is lost when no file has its hash, under whatever path", () => {
  const [kept] = Object.values(today.files);
  assert.deepEqual(editions.lostFiles({ files: { "kits/moved.json": kept, "kits/lost.json": "0" } }), ["kits/lost.json"]);
});

test("the latest edition, once frozen, is still today's data", { skip: frozen.at(-1) !== editions.latestEdition() }, () => {
  const { constants, files } = editions.readManifest(frozen.at(-1));
  assert.deepEqual(today, { constants, files }, `open the next edition: echo {} > assets/editions/${frozen.length + 1}.json`);
});

test("the kits under CAMPWATCH_ASSETS replace the latest edition's, frozen or not", (t) => {
  const folder = scratchFolder(t);
  const kit = JSON.parse(editions.currentFiles()["kits/kaeya.json"]);
  kit.burst_cost += 1;
  mkdirSync(join(folder, "kits"));
  writeFileSync(join(folder, "kits/kaeya.json"), JSON.stringify(kit));
  const listed = output([...nativeProgram, "list", "constants", "--kit", "kaeya", "--json"], { env: { CAMPWATCH_ASSETS: folder } });
  assert.equal(JSON.parse(listed).find(({ key }) => key === "kit.kaeya.burst.cost").default, kit.burst_cost);
});

for (const edition of frozen) {
  const manifest = editions.readManifest(edition);

  test(`edition ${edition}'s files are all kept`, () => {
    const lost = editions.lostFiles(manifest);
    assert.ok(lost.length === 0, `changed since: ${lost.join(", ")}. Run: node tools/archive-editions.mjs`);
  });

  test(`edition ${edition}'s constants keep their ranges, and have their own defaults there`, () => {
    assert.deepEqual(editions.constantProblems(manifest, today), []);
    for (const row of listConstants("--edition", `${edition}`)) {
      const expected = manifest.defaults?.[row.key] ?? (manifest.constants[row.key] ?? today.constants[row.key])[0];
      assert.equal(row.default, expected, row.key);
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
