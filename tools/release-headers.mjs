// Lists the headers that this release installs, each with those that it includes, for later releases to be held to.
import { execFileSync } from "node:child_process";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./editions.mjs";

const [release] = execFileSync(join(root, "tools/version.sh"), { encoding: "utf8" }).split(".");
export const releaseHeadersPath = join(root, `tests/compat/release-${release}-headers.txt`);

export function writeReleaseHeaders() {
  const core = join(root, "core");
  const lines = globSync("**/*.hpp", { cwd: core }).sort().map((header) => {
    const included = readFileSync(join(core, header), "utf8").match(/(?<=^#include "core\/)[^"]+\.hpp/gm) ?? [];
    return `${[`${header}:`, ...included].join(" ")}\n`;
  });
  const heading = `# Each header that release ${release} installed under core/, and those that it included.\n`;
  writeFileSync(releaseHeadersPath, heading + lines.join(""));
}
