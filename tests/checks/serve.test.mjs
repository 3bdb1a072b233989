import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../../tools/serve.mjs";
import { root, run, scratchFolder } from "../support/program.mjs";

async function smallSite(t) {
  const folder = scratchFolder(t);
  mkdirSync(join(folder, "site"));
  writeFileSync(join(folder, "site/index.html"), "inside");
  writeFileSync(join(folder, "site/a b.wasm"), "");
  writeFileSync(join(folder, "beside.txt"), "outside");
  const site = await serve(join(folder, "site"));
  t.after(site.close);
  return site.url;
}

test("the server gives the index, and WebAssembly with its own type", async (t) => {
  const url = await smallSite(t);
  assert.equal(await (await fetch(`${url}?embed`)).text(), "inside");
  assert.equal((await fetch(`${url}a%20b.wasm`)).headers.get("content-type"), "application/wasm");
});

test("the server gives nothing from outside its folder, and survives a malformed path", async (t) => {
  const url = await smallSite(t);
  for (const path of ["..%2fbeside.txt", "%", "missing"]) {
    assert.equal((await fetch(url + path)).status, 404, path);
  }
});

test("a port that is taken is reported", async (t) => {
  const { port } = new URL(await smallSite(t));
  const { status, stderr } = run([process.execPath, "tools/serve.mjs", ".", port]);
  assert.equal(status, 1);
  assert.match(stderr, new RegExp(`^Cannot serve on port ${port}`));
});

test("./run refuses bad usage before it installs anything", () => {
  for (const args of [["tset"], ["--port"], ["--port", "65536"], ["test", "unti"], ["build", "x"]]) {
    const { status, stderr } = run([join(root, "run"), ...args]);
    assert.equal(status, 2, args.join(" "));
    assert.match(stderr, /^run: .*\nUsage:/);
  }
});
