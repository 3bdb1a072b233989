import assert from "node:assert/strict";
import { test } from "node:test";
import {
  click,
  confirmPrompt,
  downloaded,
  dropFile,
  load,
  locate,
  notice,
  openPaused,
  quietCamp,
  state,
  stats,
  tap,
} from "./actions.mjs";
import { assertNear, carry, fill, openEditor, place, saved, stateAt, viewport } from "./editor_actions.mjs";
import { openPage, screenshot, untilReady } from "./harness.mjs";

const name = "é Лагерь 丘丘人";

async function apply(page, text) {
  await page.locator("#prompt-area").fill(text);
  await confirmPrompt(page);
}

test("an encounter is built from nothing, survives a reload, plays, and opens from its link", async (t) => {
  const page = await openPaused(t, quietCamp, { viewport });
  await click(page, "scenario");
  await click(page, "scenario/New scenario");
  await fill(page, "add/search", "hilichurl fighter");
  await click(page, "ground:-3,2");
  await fill(page, "add/search", "pyro slime");
  await click(page, "ground:3,2");
  await screenshot(page, "editor-placing");
  await page.keyboard.press("Escape");

  await carry(page, "enemy:camp1/e1", "-3,2", "-6,2");
  await page.keyboard.press("ControlOrMeta+D");
  const built = await saved(page);
  const [{ members }] = built.camps;
  assert.deepEqual(members.map(({ kind }) => kind), ["Hilichurl Fighter", "Pyro Slime", "Hilichurl Fighter"]);
  assertNear(members[0].spawn, [-6, 2]);
  assertNear(members[1].spawn, [3, 2]);

  await page.keyboard.press("ControlOrMeta+Z");
  await page.keyboard.press("ControlOrMeta+Z");
  const [undone] = (await saved(page)).camps;
  assert.equal(undone.members.length, 2);
  assertNear(undone.members[0].spawn, [-3, 2]);
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await click(page, "editor/redo");
  assert.deepEqual(await saved(page), built);

  await click(page, "editor/scenario");
  await fill(page, "edit/name", name);
  await page.reload();
  await untilReady(page);
  assert.deepEqual(await saved(page), { ...built, name });
  await screenshot(page, "editor-named");

  await click(page, "editor/play");
  assert.equal((await stats(page)).playing, true);
  const played = await stateAt(page, 600);
  assert.ok(played.damage_dealt > 0);
  await click(page, "share");
  const address = await page.locator("#share-link").inputValue();
  const other = await openPaused(t, address);
  assert.deepEqual(await stateAt(other, 600), played);
  assert.equal(await other.title(), `${name} · Campwatch`);
});

test("camps, patrols, water, regions, statues, puzzles and the party are placed, dragged and deleted", async (t) => {
  const page = await openPaused(t, quietCamp, { viewport });
  await click(page, "scenario");
  await click(page, "scenario/New scenario");
  await place(page, "camp", "-8,6");
  await click(page, "enemy:camp1/e1");
  await place(page, "patrol", "-2,12", "2,8");
  await page.keyboard.press("Escape");
  await carry(page, "point/3", "2,8", "4,10");
  await screenshot(page, "editor-enemy");
  await place(page, "party", "3,-9");
  await place(page, "statue", "-10,-6");
  await place(page, "water", "10,-3");
  await click(page, "between/0");
  await screenshot(page, "editor-water");
  await place(page, "region", "0,1");
  for (const [type, spot] of Object.entries({ shrine: "-5,-4", seelie: "0,3", trial: "11,9", monuments: "0,-3" })) {
    await place(page, type, spot);
  }
  await click(page, "edit/piece");
  await screenshot(page, "editor-everything");
  await carry(page, "pin/statues/0", "-10,-6", "-8,-6");

  const draft = await saved(page);
  assert.equal(draft.camps[0].members.length, 3);
  assert.equal(draft.camps[0].members[0].patrol.length, 3);
  assertNear(draft.camps[0].members[0].patrol[2], [4, 10]);
  assertNear(draft.party.position, [3, -9]);
  assertNear(draft.statues[0].position, [-8, -6]);
  assert.equal(draft.water[0].outline.length, 8);
  assert.equal(draft.regions.length, 1);
  assert.deepEqual(draft.puzzles.map(({ type }) => type), ["shrine", "seelie", "trial", "monuments"]);
  assert.equal(draft.puzzles[3].monuments.length, 3);

  while (await locate(page, "list/0")) {
    await click(page, "list/0");
    await page.keyboard.press("Delete");
  }
  const emptied = await saved(page);
  assert.deepEqual(["party", "camps", "water", "regions", "statues", "puzzles"].flatMap((key) => emptied[key] ?? []), []);
});

test("opening something else keeps the draft in the gallery, and says so", async (t) => {
  const page = await openEditor(t);
  await fill(page, "edit/name", name);
  await dropFile(page, "other.json", JSON.stringify({ ...quietCamp, name: "Other" }));
  await notice(page, /丘丘人” is kept in the Gallery/);
  await fill(page, "edit/name", "Second");
  await click(page, "view/gallery");
  await screenshot(page, "editor-gallery");
  await click(page, "gallery/windrise");
  await notice(page, /Second” is kept in the Gallery/);
  await page.evaluate(() => campwatch.pause());
  await screenshot(page, "editor-left");

  await click(page, "scenario");
  await click(page, "view/gallery");
  await click(page, "gallery/2/delete");
  await confirmPrompt(page);
  assert.equal(await locate(page, "gallery/2"), null);
  await click(page, "gallery/1");
  assert.equal((await saved(page)).name, name);
});

test("the JSON names the place and cause of a mistake, keeps the text, and applies as one step", async (t) => {
  const page = await openEditor(t);
  await click(page, "editor/json");
  const text = await page.locator("#prompt-area").inputValue();
  await apply(page, '{"camps": [\n,]}');
  assert.match(await page.locator("#prompt-error").textContent(), /line 2, column 1/);
  const misspelt = text.replace("Hilichurl Fighter", "Hilichurl Fihgter");
  await apply(page, misspelt);
  assert.match(await page.locator("#prompt-error").textContent(), /camps\[0\]\.members\[0\]\.kind.*Hilichurl Fighter/);
  assert.equal(await page.locator("#prompt-area").inputValue(), misspelt);
  await screenshot(page, "editor-json");

  const crowd = { id: "crowd", fill: { kind: "Hilichurl", count: 5, centre: [5, -4] } };
  await apply(page, JSON.stringify({ ...JSON.parse(text), camps: [crowd] }));
  assert.equal((await stats(page)).enemies, 5);
  await click(page, "enemy:crowd/1");
  await fill(page, "edit/position", "7, -4.5");
  assert.deepEqual((await saved(page)).camps[0].fill.centre, [7, -4.5]);
  await click(page, "editor/undo");
  await click(page, "editor/undo");
  assert.deepEqual(await saved(page), JSON.parse(text));
});

test("the script follows a renamed enemy and loses a deleted one; a taken name is refused", async (t) => {
  const script = ["fire/a", "fire/b"].map((target) => ({ at: 1, strike: { target, damage: 1 } }));
  const page = await openEditor(t, { ...quietCamp, script });
  await click(page, "enemy:fire/a");
  await fill(page, "edit/id", "b");
  await notice(page, /another member of this camp has the id "b"/);
  await fill(page, "edit/id", "вождь");
  await click(page, "edit/kind");
  await page.keyboard.insertText("ruin guard");
  await click(page, "edit/kind/Ruin Guard");
  await click(page, "edit/camp");
  await click(page, "edit/camp/A camp of its own");
  await click(page, "list/2");
  await click(page, "edit/delete");
  await notice(page, /script's steps/);
  const draft = await saved(page);
  assert.deepEqual(draft.camps.map(({ id }) => id), ["camp1"]);
  assert.equal(draft.camps[0].members[0].kind, "Ruin Guard");
  assert.deepEqual(draft.script.map(({ strike }) => strike.target), ["camp1/вождь"]);
});

test("Tuning and Party Setup edit the draft, and Play from here leaves its start alone", async (t) => {
  const page = await openEditor(t);
  await click(page, "edit/party");
  await fill(page, "build/level/value", "35");
  await click(page, "view/close");
  await click(page, "editor/tuning");
  await fill(page, "tuning/enemy.aggro_range/value", "7");
  await screenshot(page, "editor-tuning");
  await click(page, "editor/play_here");
  await click(page, "ground:3,-6");
  assertNear((await stateAt(page, 0)).party.position, [3, -6]);

  await click(page, "edit");
  const draft = await saved(page);
  assert.deepEqual(draft.party.position, quietCamp.party.position);
  assert.equal(draft.party.members[0].level, 35);
  assert.deepEqual(draft.tuning, { "enemy.aggro_range": 7 });
});

test("a draft that the browser will not store is offered as a file", async (t) => {
  const refuse = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  };
  const page = await openEditor(t, quietCamp, { prepare: (fresh) => fresh.addInitScript(refuse) });
  await fill(page, "edit/name", name);
  await notice(page, /a reload would lose/);
  await load(page, "leash");
  const offer = await notice(page, /last chance/);
  const text = await downloaded(page, () => offer.getByText("Save as a file").click());
  assert.equal(JSON.parse(text).name, name);
});

test("on a phone, a tap places an enemy", async (t) => {
  const page = await openPage(t, { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
  await load(page, quietCamp);
  await tap(page, "edit");
  await tap(page, "editor/add");
  await tap(page, "add/enemy");
  await tap(page, "ground:2,-5");
  await screenshot(page, "editor-phone");
  assert.equal((await stats(page)).enemies, 3);
});

test("two tabs that change one draft each keep their own", async (t) => {
  const page = await openEditor(t);
  await fill(page, "edit/name", "Both");
  const second = await page.context().newPage();
  await second.goto(page.url());
  await untilReady(second);
  await fill(second, "edit/name", "Second tab");
  await page.bringToFront();
  await fill(page, "edit/name", "First tab");
  assert.equal((await saved(page)).name, "First tab");
  await click(page, "view/gallery");
  await click(page, "gallery/1");
  assert.equal((await saved(page)).name, "Second tab");
});

test("a built-in scenario that has been changed and changed back plays as it did", async (t) => {
  const page = await openPaused(t, quietCamp, { viewport });
  for (const [scenario, ticks] of Object.entries({ windrise: 300, puzzles: 300, elements: 300, horde: 2 })) {
    await load(page, scenario);
    const before = await stateAt(page, ticks);
    await click(page, "edit");
    await click(page, "list/1");
    await page.keyboard.press("ArrowLeft");
    await screenshot(page, `editor-${scenario}`);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("p");
    assert.equal((await stats(page)).playing, true);
    assert.deepEqual(await stateAt(page, ticks), before, scenario);
  }
});

test("things at one place each have a name to take hold of, and the scenario menu shows its last row", async (t) => {
  const page = await openPaused(t, { ...quietCamp, statues: [{ position: quietCamp.party.position }] }, { viewport });
  await click(page, "scenario");
  await screenshot(page, "editor-menu");
  assert.ok(await locate(page, "scenario/Paste a link or text…"));
  await page.keyboard.press("Escape");
  await click(page, "edit");
  const party = await locate(page, "pin/party/0");
  const statue = await locate(page, "pin/statues/0");
  assert.ok(statue.y >= party.y + party.height);
});

test("an edit to a camp's first member leaves the camp's behaviour alone", async (t) => {
  const page = await openEditor(t);
  await click(page, "enemy:fire/a");
  await click(page, "edit/kind");
  await page.keyboard.type("goblin\n");
  const [camp] = (await saved(page)).camps;
  assert.match(camp.members[0].kind, /goblin/i);
  assert.equal(camp.behaviour, "camp");
});

test("a duplicate lands on free ground, however large it is and however often it is made", async (t) => {
  const crowd = { id: "crowd", fill: { kind: "Hilichurl", count: 20, centre: [0, 20], spacing: 2 } };
  const page = await openEditor(t, { ...quietCamp, camps: [...quietCamp.camps, crowd] });
  for (const row of ["list/4", "list/4", "list/2", "list/2", "list/3", "list/3"]) {
    await click(page, row);
    await page.keyboard.press("ControlOrMeta+D");
  }
  const places = (await state(page)).enemies.map(({ position }) => position);
  assert.equal(places.length, 66);
  for (const [index, [x, y]] of places.entries()) {
    assert.ok(places.slice(0, index).every((other) => Math.hypot(other[0] - x, other[1] - y) > 1.2), `two stand at ${x}, ${y}`);
  }
});
