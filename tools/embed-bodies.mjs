// Writes the source file that holds the page's bodies: all of them, and those that one scenario can show.
// Usage: node tools/embed-bodies.mjs OUTPUT.cpp SCENARIO.json BODIES.txt…
// docs/bodies.md has their format. The choice errs toward too many, but knows nothing of minions.
import { readFileSync, writeFileSync } from "node:fs";

const [output, scenarioFile, ...bodyFiles] = process.argv.slice(2);
const scenario = readFileSync(scenarioFile, "utf8");
const all = bodyFiles.map((file) => readFileSync(file, "utf8").replace(/#.*/g, "")).join("\n");

const blocks = all.split(/^(?=(?:body|figure|kinds|piece|clips|words) )/m).map((text) => {
  const [heading, ...statements] = text.split(/[\n;]/);
  const [sort, ...title] = heading.trim().split(" ");
  const uses = statements.flatMap((statement) => statement.match(/^\s*(?:use|hold|offhand|moves) (\w+)/)?.[1] ?? []);
  return { text, sort, name: sort === "body" ? title[0] : title.join(" "), uses };
});

/** @param {(typeof blocks)[number]} block */
function isShown({ sort, name }) {
  const wearers = sort === "kinds" || sort === "figure" ? name.split("|") : [];
  return sort === "words" || /^(common|stranger|.* summon)$/.test(name) || wearers.some((wearer) => scenario.includes(wearer));
}

// A model that names no clips has the first set.
const needed = new Set([...blocks.filter(({ sort }) => sort === "clips").slice(0, 1), ...blocks.filter(isShown)]);
// A set's loop also visits what is added on the way.
for (const { uses } of needed) {
  blocks.filter(({ name }) => uses.includes(name)).forEach((block) => needed.add(block));
}
const few = blocks.flatMap((block) => (needed.has(block) ? [block.text] : [])).join("");

const definition = (/** @type {string} */ name, /** @type {string} */ text) => `const char* campwatch::web::${name}() { return R"bodies(${text})bodies"; }\n`;
writeFileSync(output, `#include "web/downloads.hpp"\n\n${definition("first_bodies", few)}${definition("all_bodies", all)}`);
