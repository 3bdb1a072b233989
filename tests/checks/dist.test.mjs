import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { currentFiles, hashOf } from "../../tools/editions.mjs";
import { campwatch, output, root, scratchFolder } from "../support/program.mjs";

// Packs the archives, and unpacks the one that holds `file`. Gives that file's folder.
function unpacked(t, file) {
  const folder = scratchFolder(t);
  for (const archive of output([join(root, "tools/dist.sh"), folder]).trim().split("\n")) {
    output(["tar", "-xzf", archive, "-C", folder]);
  }
  return join(globSync(join(folder, "*", file))[0], "..");
}

test("the program's archive runs outside the checkout, with nothing of the toolchain", (t) => {
  const cwd = unpacked(t, "campwatch");
  for (const file of ["README.md", "docs/lab.md"]) {
    assert.ok(existsSync(join(cwd, file)), file);
  }
  const fight = ["run", "windrise", "--seconds", "10", "--json"];
  assert.equal(output([join(cwd, "campwatch"), ...fight], { cwd, env: {} }), campwatch(...fight));
  if (process.platform === "linux") {
    const libraries = output(["ldd", join(cwd, "campwatch")]);
    assert.doesNotMatch(libraries, /toolchain|libstdc\+\+|libz\./);
  }
});

// The kits and talents of Windrise's party, each gear file that names something that it holds, and its enemies' moves.
function firstPartysFiles() {
  const files = currentFiles();
  const { party, camps } = JSON.parse(campwatch("show", "windrise"));
  const { members } = party;
  const { talents } = JSON.parse(files["data/talents.json"]);
  const names = members.flatMap(({ character, weapon, sets }) => [character, weapon?.name ?? weapon, ...Object.keys(sets ?? {})]);
  const isNamed = (text) => {
    const { character, gear = [] } = JSON.parse(text);
    const owners = [character, ...gear.flatMap(({ weapons = [], sets = [] }) => [...weapons, ...sets])];
    return owners.some((name) => name && names.includes(name));
  };
  const definitions = Object.entries(files).flatMap(([path, text]) => (/^(kits|gear)\//.test(path) && isNamed(text) ? [text] : []));
  assert.ok(definitions.length >= members.length);
  const kinds = camps.flatMap((camp) => camp.members.map(({ kind }) => `"${kind}": {`));
  const families = Object.entries(files).flatMap(([path, text]) => (path.startsWith("move_sets/") && kinds.some((kind) => text.includes(kind)) ? [text] : []));
  assert.ok(families.length > 0);
  const ownTalents = members.map(({ character }) => JSON.stringify({ talents: { [character]: talents[character] } }));
  return [...definitions, ...families, ...ownTalents].map((text) => `content/${hashOf(text)}.json`);
}

test("what the page needs for its first frame is under 900 kB gzipped", (t) => {
  const cwd = unpacked(t, "index.html");
  // A browser fetches these fonts only when it meets their letters, and content/ only when it is named.
  // These scripts are imported when they are first needed, and the licences never.
  const files = globSync("**/*.*", { cwd }).filter((file) => !/Cyrillic|Greek|Latin2|^content|LICENSE|NOTICES|^shell.(remote|inquiries|capture|video|webm|worker)\.js/.test(file));
  assert.ok(files.includes("campwatch.wasm"));
  const contents = [...files, ...firstPartysFiles()].map((file) => readFileSync(join(cwd, file)));
  const bytes = contents.reduce((sum, each) => sum + gzipSync(each).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 900_000, `it is ${bytes} bytes`);
});
