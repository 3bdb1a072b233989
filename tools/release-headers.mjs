// Lists the headers that this release installs, each with those that it includes, for later releases to be held to.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./editions.mjs";

export function writeReleaseHeaders() {
  const release = readFileSync(join(root, "CMakeLists.txt"), "utf8").match(/^project\(campwatch VERSION (\d+)/m)?.[1];
  const core = join(root, "core");
  const lines = globSync("**/*.hpp", { cwd: core }).sort().map((header) => {
    const included = readFileSync(join(core, header), "utf8").match(/(?<=^#include "core\/)[^"]+\.hpp/gm) ?? [];
    return `${[`${header}:`, ...included].join(" ")}\n`;
  });
  const heading = `# Each header that release ${release} installed under core/, and those that it included.\n`;
  // An earlier list is a promise, so it is never written over.
  writeFileSync(join(root, `tests/compat/release-${release}-headers.txt`), heading + lines.join(""), { flag: "wx" });
}
