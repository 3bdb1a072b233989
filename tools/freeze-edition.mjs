// Freezes today's defaults, tables, kits and scenarios as the open edition. Run it through tools/freeze-edition.sh.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { constantsPage, constantsPath, listConstants } from "./constants-page.mjs";
import * as editions from "./editions.mjs";
import { releaseHeadersPath, writeReleaseHeaders } from "./release-headers.mjs";
import { writeSamples } from "./samples.mjs";

/** @param {string} program @param {string[]} args */
const output = (program, ...args) =>
  execFileSync(program, args, { cwd: editions.root, encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "inherit"] });

// The search for samples plays over a thousand fights, so it needs the optimised program.
function build() {
  output("cmake", "--preset", "release");
  execFileSync("cmake", ["--build", "build/release", "--target", "campwatch"], { cwd: editions.root, stdio: "inherit" });
}

/** @param {string} path @param {string} text */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

const latest = editions.latestEdition();
const manifest = editions.readManifest(latest);
if (manifest.files) {
  console.error(`Edition ${latest} is frozen already. To open the next: echo {} > assets/editions/${latest + 1}.json`);
  process.exit(1);
}
// An earlier list is a promise, so it is never written over.
if (existsSync(releaseHeadersPath)) {
  console.error(`${releaseHeadersPath} is an earlier release's. Raise the major version in CMakeLists.txt first.`);
  process.exit(1);
}
build();
const files = editions.currentFiles();
const today = editions.contentsOf(listConstants(), files);
for (const edition of editions.frozenEditions()) {
  const old = editions.readManifest(edition);
  const problems = editions.constantProblems(old, today);
  if (problems.length > 0) {
    console.error(`Links of edition ${edition} would not play as recorded:\n  ${problems.join("\n  ")}`);
    process.exit(1);
  }
}
writeReleaseHeaders();
write(constantsPath, constantsPage());
write(editions.manifestPath(latest), editions.manifestText({ compat: [], defaults: {}, ...manifest, ...today }));
build();
if (!(await writeSamples(latest))) {
  console.error(`The samples reach too little. Add a scenario to tests/replays/sources/, and run: node tools/samples.mjs ${latest}`);
  process.exit(1);
}
console.error(`Froze edition ${latest}. Commit assets/, docs/constants.md and tests/ together.`);
