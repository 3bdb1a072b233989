// The WebAssembly of the program for Node, inside the test's own process. Starting Node and compiling the module cost
// more than most fights do, so a file's fights share one.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { root, scratchFolder } from "./program.mjs";

// The engine loads the module that lies beside it.
const folder = scratchFolder({ after });
cpSync(join(root, "js"), folder, { recursive: true });
cpSync(join(root, "build/node/campwatch.wasm"), join(folder, "campwatch.wasm"));
const { Engine } = await import(pathToFileURL(join(folder, "engine.js")));
const engine = await new Engine().start();

// The `state` of an input at a tick, and a `warning` if it has differed from its digests. The options are `open`'s.
export function playInWasm(text, tick, options = {}) {
  const fight = engine.ask("open", text, JSON.stringify(options));
  const { warning } = engine.ask("seek", fight, tick);
  const state = engine.ask("state", fight);
  engine.ask("close", fight);
  return { state, warning };
}
