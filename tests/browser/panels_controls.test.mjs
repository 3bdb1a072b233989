// The tuning, party and world panels, with the real mouse and keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import { actionsPlayed, click, confirmPrompt, downloaded, drag, load, locate, notice, openPaused, pointOn, quietCamp, state, step, tap } from "./actions.mjs";
import { frames, runProgram } from "./harness.mjs";
import { typeValue, untilShown } from "./panels_actions.mjs";

const aggro = "tuning/enemy.aggro_range";

async function exportedTuning(page) {
  await click(page, "tuning/menu");
  return downloaded(page, () => click(page, "tuning/menu/Export as a file…"));
}

const firstState = async (page) => (await state(page)).enemies[0].state;

test("a typed value acts at once, and one that cannot be read changes nothing", async (t) => {
  const page = await openPaused(t);
  for (const refused of ["far", "61", "1,000"]) {
    await typeValue(page, aggro, refused);
    await page.keyboard.press("Escape");
    assert.equal(await locate(page, `${aggro}/reset`), null, refused);
  }
  // The party stands 14 m away.
  await typeValue(page, aggro, "13,9 m");
  await step(page, 1);
  assert.equal(await firstState(page), "idle");
  await typeValue(page, aggro, "14");
  await step(page, 1);
  assert.equal(await firstState(page), "alert");
});

test("tuning goes out as a file and comes back", async (t) => {
  const page = await openPaused(t);
  await drag(page, aggro, 0.3, 1.05);
  const text = await exportedTuning(page);
  assert.deepEqual(JSON.parse(text).tuning, { "enemy.aggro_range": 60 });

  await click(page, `${aggro}/reset`);
  assert.deepEqual(JSON.parse(await exportedTuning(page)).tuning, {});

  await click(page, "tuning/menu");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "tuning/menu/Import a file…")]);
  await chooser.setFiles({ name: "tuning.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await untilShown(page, `${aggro}/reset`);
  assert.equal(await exportedTuning(page), text);
});

test("a search finds one kind's own constant, which leaves other kinds alone", async (t) => {
  const [fighter, other] = quietCamp.camps[0].members;
  const members = [fighter, { ...other, kind: 21010101 }];
  const page = await openPaused(t, { ...quietCamp, camps: [{ id: "fire", members }] });
  const before = (await state(page)).enemies;
  await click(page, "tuning/search");
  await page.keyboard.type("fighter max hp");
  await typeValue(page, "tuning/kind.21010201.hp", "2");
  const after = (await state(page)).enemies;
  assert.equal(after[0].max_hp, before[0].max_hp * 2);
  assert.equal(after[1].max_hp, before[1].max_hp);
});

test("Party Setup holds the world, edits the team, and words a refusal", async (t) => {
  const page = await openPaused(t);
  await page.keyboard.press("l");
  await page.evaluate(() => campwatch.play());
  await frames(page);
  await frames(page);
  assert.equal((await state(page)).tick, 0);
  await page.evaluate(() => campwatch.pause());

  await click(page, "slot/1/character");
  await click(page, "slot/1/character/Nobody");
  await notice(page, /needs a member/);
  await click(page, "slot/2/character");
  await click(page, "slot/2/character/Amber");
  await typeValue(page, "build/level", "50");
  await click(page, "view/close");
  const { members } = (await state(page)).party;
  assert.deepEqual(members.map(({ character, level }) => [character, level]), [["Kaeya", 20], ["Amber", 50]]);

  await click(page, "hud/2");
  await step(page, 5);
  await click(page, "hud/1");
  await step(page, 31);
  assert.ok(await locate(page, "hud/refusal"), "a switch is still on cooldown");

  const team = async () => (await state(page)).party.members.map(({ character, level }) => [character, level]);
  await click(page, "restart");
  assert.equal((await state(page)).tick, 0);
  assert.deepEqual(await team(), [["Kaeya", 20], ["Amber", 50]], "restarting keeps the team");
  await click(page, "edit");
  await notice(page, /now part of the scenario/);
  assert.deepEqual(await team(), [["Kaeya", 20], ["Amber", 50]], "and so does editing");

  await load(page, quietCamp);
  await step(page, 10);
  await frames(page);
  assert.equal((await state(page)).tick, 10, "a script's load leaves the editor");
});

test("the wheel moves the timeline as far in small steps as in one", async (t) => {
  const page = await openPaused(t);
  await step(page, 100);
  const { x, y } = await pointOn(page, "timeline");
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -300);
  await frames(page);
  assert.equal((await state(page)).tick, 97);
  for (let part = 0; part < 12; part++) {
    await page.mouse.wheel(0, -25);
  }
  await frames(page);
  assert.equal((await state(page)).tick, 94);
});

test("text dragged within a dialog does not close it", async (t) => {
  const page = await openPaused(t);
  await click(page, "tab/party");
  await click(page, "party/rotation");
  const field = page.locator("#prompt-area");
  await field.fill("kaeya attack;");
  await field.evaluate((area) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", "attack");
    area.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  assert.ok(await field.isVisible());
});

test("a replay that no longer matches its digests plays on, and says where it first differs", async (t) => {
  const replay = JSON.parse(runProgram("link", "leash", "--seconds", "8", "--file"));
  replay.digests[2][1] ^= 1;
  const page = await openPaused(t, replay);
  await step(page, 480);
  await notice(page, /Between 0:04.* and 0:06.* starts to differ/);
  assert.equal((await state(page)).tick, 480);
});

test("a rotation's mistake is shown with its line and column, and the text is kept", async (t) => {
  const page = await openPaused(t);
  await click(page, "tab/party");
  await click(page, "party/rotation");
  const field = page.locator("#prompt-area");
  await field.fill("kaeya attack;\nkaeya skil;");
  await confirmPrompt(page);
  assert.match(await page.locator("#prompt-error").textContent(), /line 2, column 7/);
  assert.equal(await field.inputValue(), "kaeya attack;\nkaeya skil;");

  await field.fill("kaeya attack;\nkaeya skill;");
  await confirmPrompt(page);
  await step(page, 300);
  assert.deepEqual(await actionsPlayed(page), ["Kaeya attack", "Kaeya skill"]);
});

test("the proto inspector's buttons show a miss, a hit, a crit and a death", async (t) => {
  const members = [{ id: "a", kind: "goblin", level: 1, spawn: [0, 0] }];
  const page = await openPaused(t, { camps: [{ id: "hex", behaviour: "proto", members }] });
  await click(page, "camps/hex/a");
  const damageOf = async (button) => {
    const before = (await state(page)).damage_dealt;
    await click(page, `proto/${button}`);
    await step(page, 1);
    return (await state(page)).damage_dealt - before;
  };
  assert.equal(await damageOf("miss"), 0);
  const plain = await damageOf("hit");
  assert.ok(plain > 0);
  assert.ok(Math.abs((await damageOf("crit")) - plain * 1.75) < 1e-6);
  await damageOf("death");
  assert.ok(await locate(page, "graph/lit/dead"));
});

test("a click on the map teleports, and docks resize and fold without covering the view", async (t) => {
  const page = await openPaused(t);
  await page.keyboard.press("m");
  await click(page, "map");
  // The middle of the map is that of everything on it: from -4 to 0 across, and from -14 to 1 up.
  const [x, y] = (await state(page)).party.position;
  assert.ok(Math.hypot(x + 2, y + 6.5) < 0.5, `teleported to ${x}, ${y}`);

  const grip = await pointOn(page, "grip/0");
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  await page.mouse.move(330, grip.y, { steps: 2 });
  await page.mouse.up();
  assert.equal((await locate(page, "view")).x, 330);
  await click(page, "fold/0");
  assert.ok((await locate(page, "view")).x < 40);
  assert.equal(await locate(page, "camps/fire/a"), null);
});

test("every tab and large view opens on a phone, for fights of each sort", async (t) => {
  const page = await openPaused(t, quietCamp, { viewport: { width: 390, height: 700 }, hasTouch: true });
  const tabs = "inspector tuning camps tracks log strike world hit summary compare breakpoints".split(" ");
  for (const scenario of ["varied", "puzzles", { camps: [] }]) {
    await load(page, scenario);
    await step(page, 240);
    const { enemies, puzzles } = await state(page);
    await page.evaluate((id) => campwatch.select(id), (enemies[0] ?? puzzles?.[0])?.id);
    for (const name of [...tabs.map((tab) => `tab/${tab}`), "view/party", "view/map", "view/help"]) {
      if (!(await locate(page, name))) {
        await tap(page, name.startsWith("tab") ? "tab/more" : "menu");
      }
      await tap(page, name);
    }
    await tap(page, "view/close");
    const view = await locate(page, "view");
    assert.ok(view.width === 390 && view.height > 200, "the sheet leaves room for the fight");
  }
});
