// Builds examples/fight as someone else's project would, and runs it.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { output, root, scratchFolder } from "../support/program.mjs";

function buildAndRunExample(folder, ...options) {
  const build = join(folder, "build");
  const ccache = ["ccache", `base_dir=${folder}`, "hash_dir=false"].join(";");
  const tools = ["-GNinja", "-DCMAKE_CXX_COMPILER=clang++", "-DCMAKE_C_COMPILER=clang"];
  // The toolchain's C++ library is newer than the system's.
  tools.push(`-DCMAKE_BUILD_RPATH=${process.env.CAMPWATCH_TOOLCHAIN}/lib`);
  cpSync(join(root, "examples/fight"), folder, { recursive: true });
  output(["cmake", "-S", folder, "-B", build, ...tools, `-DCMAKE_CXX_COMPILER_LAUNCHER=${ccache}`, ...options]);
  output(["cmake", "--build", build]);
  assert.match(output([join(build, "fight")]), /^Defeated 2 of 2 enemies/m);
}

test("the example builds against the installed package", (t) => {
  const folder = scratchFolder(t);
  const prefix = join(folder, "installed");
  output(["cmake", "--install", "build/dev", "--prefix", prefix]);
  buildAndRunExample(folder, `-DCMAKE_PREFIX_PATH=${prefix};${process.env.CAMPWATCH_TOOLCHAIN}`);
});

const skip = !existsSync(join(root, ".git")) && "this is not a git checkout";
test("the example builds against the last commit, through FetchContent", { skip }, (t) => {
  const commit = output(["git", "rev-parse", "HEAD"]).trim();
  buildAndRunExample(scratchFolder(t), `-DCAMPWATCH_GIT=${pathToFileURL(root)}`, `-DCAMPWATCH_TAG=${commit}`);
});
