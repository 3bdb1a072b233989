// Editions in the page, and the files that it downloads as they are needed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { currentFiles, hashOf, latestEdition, readManifest } from "../../tools/editions.mjs";
import { click, downloaded, dropFile, link, load, locate, notice, openPaused, openTab, quietCamp, seek, smallViewport, state, stats, step, untilDownloaded } from "./actions.mjs";
import { frames, openPage, runProgram, screenshot, untilReady } from "./harness.mjs";
import { typeValue, untilShown } from "./panels_actions.mjs";

const latest = latestEdition();
const todays = Object.fromEntries(Object.entries(currentFiles()).map(([path, text]) => [path, hashOf(text)]));
const sample = (name) => readFileSync(`tests/replays/edition-1/${name}`, "utf8");
const fragmentOf = (text) => text.slice(text.indexOf("#")).trim();
const editionOf = async (page) => JSON.parse(runProgram("link", await link(page), "--file")).edition;
const programHash = async (page) => JSON.parse(runProgram("run", await link(page), "--json")).hash;
const routeOf = (path) => `**/content/${todays[path]}.json`;
const refuse = (route) => route.fulfill({ status: 404 });
const allowedErrors = /Failed to load resource/;

// `fetched(files, folder)` gives the paths in that folder, among `files`, that the page has asked for.
async function openWatched(t, options = {}) {
  const hashes = new Set();
  const prepare = (page) => page.on("request", (request) => hashes.add(request.url().match(/content\/(\w+)\.json/)?.[1]));
  const page = await openPage(t, { viewport: smallViewport, prepare, ...options });
  const fetched = (files, folder) => Object.keys(files).filter((path) => path.startsWith(folder) && hashes.has(files[path]));
  return { page, fetched };
}

const kitsOf = ({ party }, ...options) => {
  const characters = JSON.parse(runProgram("list", "characters", "--json", ...options));
  return party.members.map(({ character }) => `kits/${characters.find(({ name }) => name === character).kit}.json`).sort();
};

test("the first frame needs the kits of its party, and no other kit, scenario or edition", async (t) => {
  const { page, fetched } = await openWatched(t);
  assert.deepEqual(fetched(todays, "kits/"), kitsOf(await state(page)));
  assert.deepEqual(fetched(todays, "scenarios/"), []);
  assert.equal(await page.locator("#edition").isVisible(), false);

  await click(page, "scenario");
  await click(page, "view/gallery");
  await frames(page);
  await untilDownloaded(page);
  assert.equal(fetched(todays, "scenarios/").length, JSON.parse(runProgram("list", "scenarios", "--json")).length - 1);
  assert.deepEqual(fetched(todays, "kits/"), kitsOf(await state(page)), "the gallery's plans need no kit");
  await screenshot(page, "gallery-downloaded");
});

test("an Abyss floor is fetched when it is opened, and no other with it", async (t) => {
  const { page, fetched } = await openWatched(t);
  assert.deepEqual(fetched(todays, "abyss/"), []);
  await load(page, "abyss-1-9-1");
  assert.equal(fetched(todays, "abyss/floors/").length, 1);
});

test("the module holds no kit, gear or scenario but the first", () => {
  const module = readFileSync("build/site/campwatch.wasm");
  const held = Object.entries(currentFiles()).filter(([path, text]) => !path.startsWith("data/") && module.includes(text));
  assert.deepEqual(held.map(([path]) => path), ["scenarios/windrise.json"]);
});

test("a release 1 link plays as recorded, from its own edition's files alone", async (t) => {
  const recorded = sample("vaporize.link");
  const { page, fetched } = await openWatched(t, { url: fragmentOf(recorded) });
  await page.evaluate(() => campwatch.pause());
  await seek(page, (await stats(page)).length);
  await page.locator("#edition", { hasText: "edition 1, as it was recorded" }).waitFor();
  await screenshot(page, "edition-1-link");
  assert.equal(await page.locator(".notice").count(), 0, "a digest that differs is reported");
  assert.equal(await page.locator("#edition-update").isVisible(), false);
  const played = await state(page);
  assert.ok(played.damage_dealt > 0);
  assert.equal(played.hash, JSON.parse(runProgram("run", recorded.trim(), "--json")).hash);
  assert.deepEqual(fetched(readManifest(1).files, "kits/"), kitsOf(played, "--edition", "1"));
  assert.equal(await editionOf(page), 1);
});

test("a version 1 scenario plays in edition 1 until the offer to update it is taken", async (t) => {
  const page = await openPaused(t, { format: "campwatch-scenario", version: 1, ...quietCamp });
  assert.equal(await editionOf(page), 1);
  await screenshot(page, "edition-1-scenario");
  await page.getByRole("button", { name: `Update to edition ${latest}` }).click();
  const offer = await notice(page, /Updated to edition/);
  assert.equal(await editionOf(page), latest);
  await page.locator("#edition").waitFor({ state: "hidden" });
  const file = JSON.parse(await downloaded(page, () => offer.getByRole("button", { name: "Save" }).click()));
  assert.deepEqual(file, { format: "campwatch-scenario", version: 2, ...quietCamp });
});

test("a version 1 world keeps its progress and its edition over a reload, and its progress through an update", async (t) => {
  const party = { position: [0, -2], members: [{ character: "Kaeya", level: 60 }] };
  const camps = [{ id: "fire", members: [{ id: "a", kind: "Hilichurl Fighter", level: 1, spawn: [0, 0] }] }];
  const page = await openPaused(t, { format: "campwatch-scenario", version: 1, persistent: true, party, camps });
  await page.keyboard.press("e");
  await step(page, 240);
  const assertResumes = async (edition) => {
    await page.reload();
    await untilReady(page);
    assert.deepEqual([(await state(page)).defeated.map(({ id }) => id), await editionOf(page)], [["fire/a"], edition]);
  };
  await assertResumes(1);
  await page.locator("#edition-update").click();
  await notice(page, /Updated to edition/);
  await assertResumes(latest);
});

test("the world that release 1 left in the browser is resumed, in the latest edition", async (t) => {
  const save = sample("overworld.save.json");
  const store = (text) => {
    localStorage.setItem("campwatch.save.overworld", text);
    localStorage.setItem("campwatch.preference.last-world", "save.overworld");
  };
  const page = await openPage(t, { viewport: smallViewport, prepare: (opening) => opening.addInitScript(store, save) });
  const { bag } = await state(page);
  assert.ok(bag.Mora >= JSON.parse(save).progress.bag.Mora);
  assert.equal(await editionOf(page), latest);
  assert.equal(await page.locator(".notice").count(), 0);
});

test("a character picked in mid-fight, and a constant of an absent one, play as they do in the program", async (t) => {
  const page = await openPaused(t, { ...quietCamp, driver: "pilot" });
  await step(page, 120);
  await page.evaluate(() => campwatch.set("kit.noelle.skill.cooldown", 3));
  await page.keyboard.press("l");
  await click(page, "slot/1/character");
  await click(page, "slot/1/character/Amber");
  await click(page, "view/close");
  await step(page, 600);
  const played = await state(page);
  assert.equal(played.party.on_field, "Amber");
  assert.equal(played.hash, await programHash(page));
});

test("the editor places a party whose kits have yet to be downloaded", async (t) => {
  const page = await openPage(t, { url: "#leash", viewport: smallViewport });
  await load(page, { camps: quietCamp.camps });
  await click(page, "edit");
  await click(page, "add/party");
  await click(page, "ground:3,-3");
  assert.equal((await state(page)).party.members.length, 4);
});

test("calls that are not awaited keep their order across a download", async (t) => {
  const page = await openPaused(t);
  await page.evaluate(() => Promise.all([campwatch.load("hyperbloom"), campwatch.step(90)]));
  assert.equal((await state(page)).hash, JSON.parse(runProgram("run", "hyperbloom", "--seconds", "1.5", "--json")).hash);
});

test("a download that fails is named, leaves the fight as it was, and is tried again", async (t) => {
  const page = await openPaused(t, quietCamp, { allowedErrors });
  const before = (await state(page)).hash;
  const withNoelle = { ...quietCamp, party: { members: ["Noelle"] } };
  await page.route(routeOf("kits/noelle.json"), refuse);
  await assert.rejects(load(page, withNoelle), /kits\/noelle.json could not be downloaded \(status 404\)/);

  await page.route(routeOf("kits/noelle.json"), (route) => route.fulfill({ body: "<!doctype html>" }));
  await dropFile(page, "team.txt", "noelle char lvl=90/90 cons=0 talent=9,9,9; target lvl=100; active noelle; noelle skill;");
  await page.waitForFunction(() => campwatch.locate("import/error"));
  await screenshot(page, "download-failed");
  assert.equal((await state(page)).hash, before);

  await page.unrouteAll();
  await load(page, withNoelle);
  assert.equal((await state(page)).party.on_field, "Noelle");
  assert.ok(await locate(page, "share"));
});

test("a page that cannot download its first party says so", async (t) => {
  const prepare = (page) => page.route("**/content/*", refuse);
  const page = await openPage(t, { prepare, ready: false, allowedErrors });
  await page.locator("#curtain", { hasText: /could not be downloaded.*Check the connection/ }).waitFor();
});

test("an import whose kit has yet to be downloaded keeps the kit's options", async (t) => {
  const [option] = Object.keys(JSON.parse(currentFiles()["kits/furina.json"]).options);
  const page = await openPaused(t);
  await dropFile(page, "team.txt", `furina char lvl=90/90 cons=0 talent=9,9,9 +params=[${option}=1]; target lvl=100; active furina; furina skill;`);
  await page.waitForFunction(() => campwatch.locate("import/watch"));
  await click(page, "import/watch");
  await page.waitForFunction(() => document.title.includes("Furina"));
  const { party, not_modelled: leftOut = [] } = JSON.parse(runProgram("show", await link(page)));
  assert.equal(party.members[0].options[option], 1);
  assert.deepEqual(leftOut.filter((line) => line.includes(option)), []);
});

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
