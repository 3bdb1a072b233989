// Takes out of the built site what only a reader of the sources needs. Usage: node tools/minify-site.mjs SITE EMSCRIPTEN
// The minifiers are those that come with Emscripten, so that building needs no npm install.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join } from "node:path";

const [site, emscripten] = process.argv.slice(2);
const fromEmscripten = createRequire(join(emscripten, "package.json"));
const [terser, CleanCss] = ["terser", "clean-css"].map(fromEmscripten);

const string = String.raw`"(?:[^"\\]|\\.)*"`;
const notes = new RegExp(String.raw`^  "notes": \[(?:\s*${string},?)*\s*\],\n`, "m");

/** A definition loses its notes and its blanks. Parsing it would reorder some keys. @param {string} text */
const briefJson = (text) => (notes.test(text) ? text.replace(notes, "").replace(new RegExp(`(${string})|\\s+`, "g"), "$1") : text);

/** @type {Record<string, (text: string) => string | Promise<string>>} */
const minifiers = {
  ".css": (text) => new CleanCss().minify(text).styles,
  ".js": async (text) => (await terser.minify(text, { module: true })).code,
  ".json": briefJson,
};

for (const name of readdirSync(site, { recursive: true, encoding: "utf8" })) {
  const minify = minifiers[extname(name)];
  if (minify) {
    writeFileSync(join(site, name), await minify(readFileSync(join(site, name), "utf8")));
  }
}
