import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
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
  const fight = ["run", "windrise", "--seconds", "10", "--json"];
  assert.equal(output([join(cwd, "campwatch"), ...fight], { cwd, env: {} }), campwatch(...fight));
  if (process.platform === "linux") {
    const libraries = output(["ldd", join(cwd, "campwatch")]);
    assert.doesNotMatch(libraries, /toolchain|libstdc\+\+|libz\./);
  }
});

test("what the page needs for its first frame is under 1 MB gzipped", (t) => {
  const cwd = unpacked(t, "index.html");
  // A browser fetches these fonts only when it meets their letters.
  const files = globSync("**/*.*", { cwd }).filter((file) => !/Cyrillic|Latin2/.test(file));
  assert.ok(files.includes("campwatch.wasm"));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(cwd, file)), { level: 9 }).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 1_000_000, `it is ${bytes} bytes`);
});
