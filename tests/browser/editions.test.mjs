// Editions in the page, and the files that it downloads as they are needed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { currentFiles, hashOf, latestEdition, readManifest } from "../../tools/editions.mjs";
import { allowedErrors, click, downloaded, dropFile, link, load, locate, notice, openPaused, programHash, quietCamp, refuse, seek, smallViewport, state, stats, step, untilDownloaded } from "./actions.mjs";
import { frames, openPage, runProgram, screenshot, untilReady } from "./harness.mjs";

const latest = latestEdition();
const todays = Object.fromEntries(Object.entries(currentFiles()).map(([path, text]) => [path, hashOf(text)]));
const sample = (name) => readFileSync(`tests/replays/edition-1/${name}`, "utf8");
const fragmentOf = (text) => text.slice(text.indexOf("#")).trim();
const editionOf = async (page) => JSON.parse(runProgram("link", await link(page), "--file")).edition;
const routeOf = (path) => `**/content/${todays[path]}.json`;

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
