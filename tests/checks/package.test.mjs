// Builds programs against the core as someone else's project would, and runs them.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { includesOf } from "../support/includes.mjs";
import { guideBlocks } from "../support/package.mjs";
import { campwatch, output, root, scratchFolder, shared, started, withoutShared } from "../support/program.mjs";

const toolchain = process.env.CAMPWATCH_TOOLCHAIN;

// Builds the project that lies in `folder`, and gives a function that runs one of its programs.
function build(folder, ...options) {
  const built = join(folder, "build");
  const ccache = ["ccache", `base_dir=${folder}`, "hash_dir=false"].join(";");
  const tools = ["-GNinja", "-DCMAKE_CXX_COMPILER=clang++", "-DCMAKE_C_COMPILER=clang"];
  // The toolchain's C++ library is newer than the system's.
  tools.push(`-DCMAKE_BUILD_RPATH=${toolchain}/lib`);
  output(["cmake", "-S", folder, "-B", built, ...tools, `-DCMAKE_CXX_COMPILER_LAUNCHER=${ccache}`, ...options]);
  output(["cmake", "--build", built]);
  return (program) => output([join(built, program)]);
}

// A copy of a project, with the package installed inside it.
function withPackage(t, project) {
  const folder = scratchFolder(t);
  const prefix = join(folder, "installed");
  cpSync(join(root, project), folder, { recursive: true });
  output(["cmake", "--install", "build/dev", "--prefix", prefix]);
  return { folder, include: join(prefix, "include/campwatch"), finding: `-DCMAKE_PREFIX_PATH=${prefix};${toolchain}` };
}

test("the example and the guide's program build against the installed package", (t) => {
  const { folder, finding } = withPackage(t, "examples/fight");
  writeFileSync(join(folder, "guide.cpp"), guideBlocks("cpp")[0]);
  appendFileSync(join(folder, "CMakeLists.txt"), "add_executable(guide guide.cpp)\ntarget_link_libraries(guide PRIVATE campwatch::core)\n");
  const program = build(folder, finding);
  assert.match(program("fight"), /^Defeated 2 of 2 enemies/m);
  assert.equal(program("guide").trim(), JSON.parse(campwatch("run", "windrise", "--seconds", "10", "--json")).hash);
});

const skip = !existsSync(join(root, ".git")) && "this is not a git checkout";
test("the example and release 1's names build against the last commit, through FetchContent", { skip }, (t) => {
  const folder = scratchFolder(t);
  const commit = output(["git", "rev-parse", "HEAD"]).trim();
  cpSync(join(root, "examples/fight"), folder, { recursive: true });
  cpSync(join(root, "tests/compat/old_names.cpp"), join(folder, "old_names.cpp"));
  const target = "add_executable(old_names old_names.cpp)\ntarget_link_libraries(old_names PRIVATE campwatch::core)\n";
  appendFileSync(join(folder, "CMakeLists.txt"), target);
  const program = build(folder, `-DCAMPWATCH_GIT=${pathToFileURL(root)}`, `-DCAMPWATCH_TAG=${commit}`);
  assert.match(program("fight"), /^Defeated 2 of 2 enemies/m);
  assert.equal(program("old_names"), "ok\n");
});

// Each header of each release, with those that it included.
const released = globSync(join(root, "tests/compat/release-*-headers.txt")).flatMap((list) =>
  [...readFileSync(list, "utf8").matchAll(/^(\S+):(.*)$/gm)].map(
    ([, header, included]) => [`core/${header}`, included.split(" ").slice(1).map((each) => `core/${each}`)],
  ),
);

// A source that includes the headers, and does nothing.
const including = (headers) => `${headers.map((header) => `#include "${header}"\n`).join("")}int main() {}\n`;

test("programs written against each release build against the installed package", async (t) => {
  const { folder, finding } = withPackage(t, "tests/compat");
  const headers = released.map(([header]) => header);
  if (!withoutShared) {
    headers.push(...readFileSync(join(shared, "released/headers.txt"), "utf8").trim().split("\n"));
    writeFileSync(join(folder, "program.cpp"), readFileSync(join(shared, "released/program.cpp")));
  }
  writeFileSync(join(folder, "every_header.cpp"), including(headers));
  const program = build(folder, finding, `-DPROGRAMS=${globSync("*.cpp", { cwd: folder }).join(";")}`);
  await t.test("with every header at once", () => assert.equal(program("every_header"), ""));
  await t.test("with every old name", () => assert.equal(program("old_names"), "ok\n"));
  await t.test("a user's own", { skip: withoutShared }, () => assert.equal(program("program"), "ok\n"));
});

const ownIncludes = (include, header) =>
  includesOf(join(include, header)).flatMap((each) => (each.startsWith('"') ? each.slice(1) : []));

// A header, and all of ours that it brings in.
function closureOf(include, header) {
  const reached = new Set([header]);
  reached.forEach((each) => ownIncludes(include, each).forEach((next) => reached.add(next)));
  return reached;
}

test("each header of a release still brings in those that it did", (t) => {
  const { include } = withPackage(t, "tests/compat");
  const isCurrent = (header) => existsSync(join(root, header));
  const lost = released.flatMap(([header, included]) => {
    const reached = closureOf(include, header);
    // One that has moved arrives if all that it forwards to does.
    const arrives = (old) => reached.has(old) || (!isCurrent(old) && ownIncludes(include, old).every(arrives));
    return included.filter((old) => !arrives(old)).map((old) => `${header}: ${old}`);
  });
  assert.deepEqual(lost, []);
});

// Headers share a compile where each includes the one before it anyway, so that none sees more than it would alone.
function chainsOf(include, headers) {
  const closures = new Map(headers.map((header) => [header, closureOf(include, header)]));
  const sizeOf = (header) => closures.get(header).size;
  const chains = [];
  for (const header of headers.toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    const chain = chains.findLast((each) => closures.get(header).has(each.at(-1)));
    chain ? chain.push(header) : chains.push([header]);
  }
  return chains;
}

// The standard headers are precompiled for speed, which hides only that one of those is not included.
test("each installed header compiles alone", async (t) => {
  const { folder, include } = withPackage(t, "tests/compat");
  const compile = (...args) => started(["clang++", "-std=c++23", "-I", include, "-isystem", join(toolchain, "include"), ...args]);
  const precompiled = join(folder, "standard.pch");
  await compile("-fpch-instantiate-templates", "-x", "c++-header", "cmake/precompiled.hpp", "-o", precompiled);
  const chains = chainsOf(include, globSync("core/**/*.hpp", { cwd: include }));
  t.diagnostic(`${chains.flat().length} headers in ${chains.length} compiles`);
  const work = async () => {
    for (let chain = chains.pop(); chain; chain = chains.pop()) {
      const source = join(folder, `chain_${chains.length}.cpp`);
      writeFileSync(source, including(chain));
      await compile("-include-pch", precompiled, "-fsyntax-only", source);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
});
