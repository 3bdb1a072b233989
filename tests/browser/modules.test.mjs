// The page's three modules, on a line that is slow or fails.
import assert from "node:assert/strict";
import { test } from "node:test";
import { allowedErrors, click, downloaded, dropFile, link, load, locate, notice, openPaused, openTab, programHash, quietCamp, refuse, reload, seek, state, step, untilDownloaded } from "./actions.mjs";
import { frames, openPage, runProgram } from "./harness.mjs";
import { typeValue, untilShown } from "./panels_actions.mjs";

const [extrasRoute, toolsRoute] = ["extras", "tools"].map((module) => `**/content/*.${module}.wasm`);
const notDownloaded = /A part of the page could not be downloaded.*status 404/;

test("with only its first module the page plays, inspects, tunes, rewinds and shares the first scenario", async (t) => {
  let requests = 0;
  const prepare = (opening) => opening.route("**/content/*.wasm", (route) => (++requests, refuse(route)));
  const page = await openPage(t, { prepare, allowedErrors });
  await frames(page);
  assert.equal(requests, 0, "nobody has touched the page yet");
  const atOnce = await page.evaluate(() => {
    campwatch.pause();
    campwatch.set("enemy.leash_distance", 50);
    campwatch.step(7200);
    campwatch.select("fire/c");
    return { tick: campwatch.state().tick, link: campwatch.link(), selected: campwatch.stats().selected };
  });
  assert.ok(atOnce.tick > 7200 && atOnce.link.includes("#cw"));
  assert.equal(atOnce.selected, "fire/c");
  await seek(page, 300);
  await typeValue(page, "tuning/enemy.aggro_range", "30");
  await click(page, "restart");
  await page.keyboard.press("p");
  await page.keyboard.down("w");
  await step(page, 300);
  assert.equal(await programHash(page), (await state(page)).hash);
  await click(page, "share");
  await downloaded(page, () => page.locator("#share-file").click());
  assert.equal(await page.locator(".notice.error").count(), 0, "a download that nobody waits for fails in silence");
  assert.ok(await page.locator("#curtain").isHidden());
});

test("a tab among the extras says when they cannot be downloaded, and opens when they can", async (t) => {
  const page = await openPage(t, { prepare: (opening) => opening.route(extrasRoute, refuse), allowedErrors });
  await openTab(page, "breakpoints");
  await notice(page, notDownloaded);
  await untilShown(page, "tracks/ruler");
  await assert.rejects(load(page, "leash"), notDownloaded);
  await page.unrouteAll();
  await openTab(page, "breakpoints");
  await untilShown(page, "breakpoint/add");
});

test("a link's extras are sent for once, beside the first module, and its tools not at all", async (t) => {
  const asked = [];
  const prepare = async (opening) => {
    opening.on("request", (request) => asked.push(...(request.url().match(/\w+\.wasm$/) ?? [])));
    const extras = opening.waitForRequest(extrasRoute);
    await opening.route("**/campwatch.wasm", (route) => extras.then(() => route.continue()));
  };
  const page = await openPage(t, { url: "#leash", prepare });
  await frames(page);
  assert.deepEqual(asked.sort(), ["campwatch.wasm", "extras.wasm"]);
  assert.equal(await page.locator(".notice").count(), 0);
});

test("without the tools any fight is still watched, inspected, tuned, rewound and shared", async (t) => {
  let requests = 0;
  const prepare = (opening) => opening.route(toolsRoute, (route) => (++requests, refuse(route)));
  const page = await openPage(t, { prepare, allowedErrors });
  await load(page, "windrise");
  await step(page, 600);
  await page.evaluate(() => campwatch.select("fire/c"));
  for (const tab of "tracks log breakpoints strike party world camps hit summary compare inspector".split(" ")) {
    await openTab(page, tab);
  }
  await seek(page, 300);
  await typeValue(page, "tuning/enemy.aggro_range", "30");
  await step(page, 300);
  const [{ hash }, address] = [await state(page), await link(page)];
  await load(page, address);
  assert.equal((await state(page)).hash, hash);
  assert.equal(await page.locator(".notice.error").count(), 0, "a download that nobody waits for fails in silence");
  assert.ok(requests > 0);
});

for (const [way, open, shown] of [
  ["the lab", (page) => click(page, "view/lab"), "lab/run"],
  ["the editor", (page) => click(page, "edit"), "editor/play"],
  ["an import", (page) => dropFile(page, "team.txt", "kaeya char lvl=9/20 cons=0 talent=1,1,1; active kaeya; kaeya skill;"), "import/watch"],
]) {
  test(`${way} says when the tools cannot be downloaded, and opens when they can`, async (t) => {
    const page = await openPaused(t, quietCamp, { prepare: (opening) => opening.route(toolsRoute, refuse), allowedErrors });
    await open(page);
    await notice(page, notDownloaded);
    assert.equal(await locate(page, shown), null);
    await page.unrouteAll();
    await open(page);
    await untilShown(page, shown);
  });
}

test("a link that could not be downloaded stays in the address, and opens on a reload", async (t) => {
  const page = await openPage(t, { url: "#leash", prepare: (opening) => opening.route(extrasRoute, refuse), allowedErrors });
  await notice(page, notDownloaded);
  await page.unrouteAll();
  await reload(page);
  await page.evaluate(() => campwatch.pause());
  await seek(page, 60);
  assert.equal((await state(page)).hash, JSON.parse(runProgram("run", "leash", "--seconds", "1", "--json")).hash);
});

test("a download that goes silent is given up after 30 s, and what waited behind it goes on", async (t) => {
  const prepare = (opening) => Promise.all([opening.clock.install(), opening.route(extrasRoute, () => {})]);
  const page = await openPage(t, { prepare, allowedErrors });
  const asked = page.waitForRequest(extrasRoute);
  const outcomes = page.evaluate(async () => {
    const settled = await Promise.allSettled([campwatch.load("leash"), campwatch.select("fire/c")]);
    return settled.map(({ status, reason }) => reason?.message ?? status);
  });
  await asked;
  await page.clock.fastForward(30_000);
  const [loading, selecting] = await outcomes;
  assert.match(loading, /could not be downloaded \(no answer came\)/);
  assert.equal(selecting, "fulfilled");
});

test("a prompt that is cancelled while it waits keeps its text, and leaves the next one alone", async (t) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const prepare = (opening) => opening.route(extrasRoute, (route) => released.then(() => route.continue()));
  const page = await openPage(t, { prepare });
  const [field, confirm] = [page.locator("#prompt-form :is(input, textarea):visible"), page.locator("#prompt-confirm")];
  // `click` would wait for the download that is being held back.
  const ask = async () => {
    for (const name of ["scenario", "scenario/Paste a link or text…"]) {
      const { x, y, width, height } = await page.evaluate((given) => campwatch.locate(given), name);
      await page.mouse.click(x + width / 2, y + height / 2);
    }
  };
  await ask();
  await field.fill("leash");
  await confirm.click();
  await page.waitForFunction(() => document.activeElement === document.body);
  await page.keyboard.press("Escape");
  assert.ok(await confirm.isHidden(), "Escape cancels although the waiting button has lost the focus");
  await ask();
  await field.waitFor();
  assert.ok(await confirm.isEnabled());
  release();
  await untilDownloaded(page);
  await page.keyboard.press("Escape");
  await ask();
  assert.equal(await field.inputValue(), "leash");
  assert.match(await page.title(), /Windrise/);
});

test("a kept fight's extras are sent for beside the first module", async (t) => {
  const page = await openPage(t);
  await typeValue(page, "tuning/enemy.aggro_range", "30");
  await untilDownloaded(page);
  const extras = page.waitForRequest(extrasRoute);
  await page.route("**/campwatch.wasm", (route) => extras.then(() => route.continue()));
  await reload(page);
  assert.equal((await state(page)).tuning["enemy.aggro_range"], 30);
});
