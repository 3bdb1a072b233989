// Finishes the page's link, and splits it into the modules of core/model/modules.hpp.
// Usage: node tools/split-module.mjs LINKED.wasm FOLDER [EM++ LINK-OPTION…]
// FOLDER gets campwatch.js, campwatch.wasm, and the later modules in content/ under their hashes. The first module names
// them in custom sections. Without a linker, LINKED is finished already, and the later modules are empty.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { similarTogether } from "./function-order.mjs";
import { divide } from "./linked-module.mjs";
import { dataSection, functionNamesOf, moduleOf, nameSection, readerOf, sectionIds, sectionsOf, tableOf } from "./wasm-binary.mjs";

/** @import { Section } from "./wasm-binary.mjs" */

const [linkedFile, folder, linker, ...linkOptions] = process.argv.slice(2);
const laterModules = ["extras", "tools"];
const features = "bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext simd"
  .split(" ")
  .map((feature) => `--enable-${feature}`);

/** @param {string} program @param {string} module @param {string[]} args */
const binaryen = (program, module, ...args) => execFileSync(program, [module, ...features, ...args], { encoding: "utf8", maxBuffer: 1 << 30 });

/** The names of each module's functions. @param {string} whole optimised @param {number[]} slotHomes */
function functionsByModule(whole, slotHomes) {
  const graph = binaryen("wasm-opt", whole, "--print-call-graph", "--quiet");
  /** The functions that the graph draws in a colour. @param {string} colour */
  const drawn = (colour) => [...graph.matchAll(new RegExp(`^  "([^"]+)" \\[style="filled", fillcolor="${colour}"\\]`, "gm"))].map(([, name]) => name);
  const [defined, exported] = [drawn("white"), drawn("gray")];
  /** @type {Map<string, string[]>} */
  const calls = new Map([...defined, ...exported].map((name) => [name, []]));
  for (const [, caller, callee] of graph.matchAll(/^ {2}"([^"]+)" -> "([^"]+)"/gm)) {
    calls.get(caller)?.push(callee);
  }

  // wasm-opt merges and inlines functions, but leaves each slot where it was.
  const sections = sectionsOf(readFileSync(whole));
  const names = functionNamesOf(sections);
  const slots = tableOf(sections).map((index) => `${names.get(index)}`);
  if (slots.length !== slotHomes.length) {
    throw new Error("wasm-opt has changed the table");
  }

  const reached = new Set(exported);
  return ["first", ...laterModules].map((_, module) => {
    const earlier = new Set(module === 0 ? [] : reached);
    slots.forEach((name, slot) => slotHomes[slot] === module && reached.add(name));
    // A set's loop also visits what is added on the way.
    for (const name of reached) {
      calls.get(name)?.forEach((callee) => reached.add(callee));
    }
    return defined.filter((name) => reached.has(name) && !earlier.has(name));
  });
}

/**
 * Orders each module's functions for gzip. That is done by renaming them, which also keeps short the names under which
 * the modules share them.
 * @param {string} whole @param {string[][]} functions by module @returns {string[][]} their new names
 */
function putInOrder(whole, functions) {
  const sections = sectionsOf(readFileSync(whole));
  const names = [...functionNamesOf(sections).values()];
  const code = readerOf(sections, sectionIds.code);
  const bodies = code.list(() => code.sized());
  const bodyOf = new Map(names.slice(-bodies.length).map((name, index) => [name, bodies[index]]));
  const ordered = functions.flatMap((own) => similarTogether(own.map((name) => /** @type {Buffer} */ (bodyOf.get(name)))).map((place) => own[place]));
  const ranks = new Map([...new Set([...ordered, ...names])].map((name, rank) => [name, rank]));
  const renamed = (/** @type {string} */ name) => Number(ranks.get(name)).toString(36).padStart(3, "0");
  writeFileSync(whole, moduleOf([...sections.filter(({ name }) => name !== "name"), nameSection(names.map(renamed))]));
  binaryen("wasm-opt", whole, "--reorder-functions-by-name", "--debuginfo", "-o", whole);
  return functions.map((own) => own.map(renamed));
}

/** @param {string} scratch a folder, which gets campwatch.js @returns {Section[][]} */
function split(scratch) {
  const linked = sectionsOf(readFileSync(linkedFile));
  const { slotHomes, data } = divide(linked, 1 + laterModules.length);
  const [bare, list, whole] = ["bare.wasm", "list", "campwatch.wasm"].map((name) => join(scratch, name));
  writeFileSync(bare, moduleOf(linked.filter(({ name }) => !/^(linking|reloc\.|\.debug)/.test(name))));
  execFileSync(linker, ["--post-link", bare, ...linkOptions, "-o", join(scratch, "campwatch.js")], { stdio: "inherit" });

  const functions = putInOrder(whole, functionsByModule(whole, slotHomes));
  const files = [whole, ...laterModules.map((name) => join(scratch, `${name}.wasm`))];
  for (let module = 1; module < files.length; module++) {
    writeFileSync(list, functions.slice(module).flat().join("\n"));
    const [kept, moved] = files.slice(module - 1);
    binaryen("wasm-split", kept, `--split-funcs=@${list}`, "--debuginfo", "--quiet", "-o1", kept, "-o2", moved);
  }
  const dropped = [sectionIds.custom, sectionIds.data, sectionIds.dataCount];
  return files.map((file, module) => [...sectionsOf(readFileSync(file)).filter(({ id }) => !dropped.includes(id)), dataSection(data[module])]);
}

/** @param {string} script @param {Section[][]} modules */
function writeModules(script, [first, ...later]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, "content"), { recursive: true });
  copyFileSync(script, join(folder, "campwatch.js"));
  for (const [index, name] of laterModules.entries()) {
    const bytes = moduleOf(later[index] ?? []);
    const file = `content/${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.${name}.wasm`;
    writeFileSync(join(folder, file), bytes);
    first.push({ id: sectionIds.custom, name: "later", body: Buffer.from(file) });
  }
  writeFileSync(join(folder, "campwatch.wasm"), moduleOf(first));
}

if (linker) {
  const scratch = mkdtempSync(join(tmpdir(), "campwatch-"));
  try {
    writeModules(join(scratch, "campwatch.js"), split(scratch));
  } finally {
    rmSync(scratch, { recursive: true });
  }
} else {
  writeModules(linkedFile.replace(/wasm$/, "js"), [sectionsOf(readFileSync(linkedFile))]);
}
