// Writes docs/constants.md from the built program's table. Usage: node tools/constants-page.mjs
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const constantsPath = join(import.meta.dirname, "../docs/constants.md");
const program = join(import.meta.dirname, "../build/bin/campwatch");

/** @typedef {import("./editions.mjs").Constant & Record<"unit" | "source" | "applies" | "meaning", string>} Row */

/** @param {string[]} options @returns {Row[]} */
export const listConstants = (...options) =>
  JSON.parse(execFileSync(program, ["list", "constants", "--json", ...options], { encoding: "utf8" }));

/** @param {Row} row */
function tableRow(row) {
  const unit = ["", "fraction", "switch"].includes(row.unit) ? "" : ` ${row.unit}`;
  const usual = `${Number(row.default.toPrecision(6))}${unit}`;
  const range = row.unit === "switch" ? "0 or 1" : `${row.min} to ${row.max}`;
  const moment = row.applies === "at once" ? "" : ` Takes effect ${row.applies}.`;
  return `| \`${row.key}\` | ${usual} | ${range} | ${row.source} | ${row.meaning}${moment} |`;
}

/** @param {string} title @param {Row[]} rows */
const section = (title, rows) =>
  `## ${title}\n\n| Key | Default | Range | Source | Meaning |\n|---|---|---|---|---|\n${rows.map(tableRow).join("\n")}\n`;

export function constantsPage() {
  const groups = Map.groupBy(listConstants(), (row) => row.key.split(".")[0]);
  return [
    `# Constants

Each key is a slider in the page, and works in \`--set\`, \`--vary\`, tuning files and a scenario's \`tuning\`. A change
takes effect at once unless its row says otherwise. Shares are fractions, so 0.1 is 10%. A provisional default is our
own estimate.

A kind's constants are under \`kind.<id>.\` and override the general ones; the last table shows one kind's. A kit's are
under \`kit.<name>.\`. List them with \`campwatch list constants --kind "Hilichurl Shooter"\` or \`--kit kaeya\`.

\`node tools/constants-page.mjs\` writes this page from the table in \`core/model/constants/\`.
`,
    ...[...groups].map(([group, rows]) => section(group, rows)),
    section("kind: the Hilichurl Fighter", listConstants("--kind", "Hilichurl Fighter")),
  ].join("\n");
}

if (import.meta.main) {
  writeFileSync(constantsPath, constantsPage());
}
