import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { actionsPlayed, click, drag, holdKey, link, load, locate, openPaused, pointOn, quietCamp, state, stats, step, untilDownloaded } from "./actions.mjs";
import { screenshot } from "./harness.mjs";

const members = ["Kaeya", "Xiangling", "Lisa", "Barbara"].map((character) => ({ character, level: 20 }));
// No blow staggers them, so that every press is played.
const brawl = { ...quietCamp, tuning: { "stagger.vulnerability": 0 }, party: { position: [0, -5], members } };

const simulatePad = (page) =>
  page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [null, window.pad];
  });

async function pressPad(page, button, thenTicks) {
  await page.evaluate(
    async ([index, ticks]) => {
      window.pad.buttons[index].pressed = true;
      await campwatch.step(2);
      window.pad.buttons[index].pressed = false;
      await campwatch.step(ticks);
    },
    [button, thenTicks],
  );
}

async function press(page, key, thenTicks) {
  await page.keyboard.press(key);
  await step(page, thenTicks);
}

test("a fight of four played with keys and a pad replays from its link", async (t) => {
  const page = await openPaused(t, brawl, { prepare: simulatePad });
  await holdKey(page, "w", 20);
  await press(page, "e", 70);
  await press(page, "q", 100);
  await press(page, "Alt+2", 120);

  const [jump, attack, burst, dash, skill, padDown, padLeft] = [0, 1, 3, 5, 7, 13, 14];
  await pressPad(page, padDown, 70);
  await pressPad(page, burst, 200);
  await pressPad(page, padLeft, 70);
  await pressPad(page, attack, 50);
  await pressPad(page, skill, 70);
  await pressPad(page, dash, 50);
  await pressPad(page, jump, 60);
  const before = (await state(page)).party.position;
  await page.evaluate(() => (window.pad.axes[0] = 1));
  await step(page, 40);
  await page.evaluate(() => (window.pad.axes[0] = 0));
  await step(page, 5);

  const played = await state(page);
  assert.ok(played.party.position[0] > before[0] + 1, "the stick moves the character to the right");
  assert.ok(played.damage_dealt > 0);
  assert.deepEqual((await actionsPlayed(page)).filter((action) => !action.endsWith("switch")), [
    "Kaeya skill",
    "Kaeya burst",
    "Xiangling burst",
    "Barbara burst",
    "Lisa attack",
    "Lisa skill",
    "Lisa dash",
    "Lisa jump",
  ]);
  const viewer = await openPaused(t, await link(page));
  assert.equal((await state(viewer)).hash, played.hash);
});

test("a held key means a charged attack, a held skill or a sprint, and a chord fires alone", async (t) => {
  const page = await openPaused(t, { ...brawl, camps: [] });
  await holdKey(page, "j", 120);
  await page.keyboard.down("z");
  await press(page, "3", 150);
  await page.keyboard.up("z");
  await holdKey(page, "e", 200);
  await step(page, 200);
  assert.deepEqual((await actionsPlayed(page)).filter((action) => !action.endsWith("switch")), [
    "Kaeya attack",
    "Kaeya charge",
    "Lisa burst",
    "Lisa skill:1",
  ]);

  await page.keyboard.down("w");
  await page.keyboard.down("ShiftLeft");
  await step(page, 90);
  assert.equal((await state(page)).party.motion, "sprint");
  await page.keyboard.up("ShiftLeft");
  await step(page, 5);
  assert.equal((await state(page)).party.motion, "run");
});

test("a click selects until the person plays, then attacks; a drag only ever turns the camera", async (t) => {
  const page = await openPaused(t, brawl);
  await click(page, "enemy:fire/a");
  const { yaw, focus } = (await stats(page)).camera;
  await drag(page, "view", 0.4, 0.5);
  await drag(page, "view", 0.4, 0.45, "right");
  const looked = await stats(page);
  assert.equal(looked.selected, "fire/a");
  assert.ok(looked.camera.yaw > yaw);
  assert.notDeepEqual(looked.camera.focus, focus);
  assert.equal(looked.commands, 0);

  await holdKey(page, "w", 5);
  await drag(page, "view", 0.5, 0.4);
  await step(page, 5);
  assert.deepEqual(await actionsPlayed(page), []);
  await click(page, "enemy:fire/b");
  await step(page, 90);
  const { x, y } = await pointOn(page, "view");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await step(page, 120);
  await page.mouse.up();
  await page.mouse.click(x, y, { button: "right" });
  await step(page, 30);
  assert.equal((await stats(page)).selected, "fire/b");
  assert.deepEqual(await actionsPlayed(page), ["Kaeya attack", "Kaeya attack", "Kaeya charge", "Kaeya dash"]);
});

test("Party Setup holds the world, and keys move nobody while it is open", async (t) => {
  const page = await openPaused(t, brawl);
  await page.keyboard.press("l");
  assert.ok(await locate(page, "view/close"));
  await page.keyboard.press("w");
  const held = await page.evaluate(async () => {
    campwatch.play();
    for (let frame = 0; frame < 3; frame++) {
      await new Promise(requestAnimationFrame);
    }
    return campwatch.stats();
  });
  assert.deepEqual([held.tick, held.commands], [0, 0]);
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => campwatch.stats().tick > 0);
});

test("a kit's Swirl lights a Pyro monument, which can be clicked", async (t) => {
  const page = await openPaused(t);
  await load(page, {
    party: { position: [0, 0], members: [{ character: "Traveler", level: 20 }] },
    tuning: { "enemy.aggro_range": 0 },
    camps: [{ id: "post", behaviour: "training", members: [{ id: "a", kind: "Training Target", spawn: [0, 2] }] }],
    puzzles: [{ id: "flame", type: "monuments", monuments: [{ position: [4, 4], element: "pyro" }] }],
    script: [{ at: 0.1, strike: { target: "post/a", element: "pyro", gauge: 2, damage: 1 } }],
  });
  await click(page, "puzzle:flame");
  assert.equal((await stats(page)).selected, "flame");
  await step(page, 30);
  assert.equal((await state(page)).puzzles[0].state, "unlit");
  await press(page, "e", 90);
  assert.equal((await state(page)).puzzles[0].state, "solved");
});

test("the aimed shot's key and trigger shoot when tapped, and charge the shot when held", async (t) => {
  const archer = { party: { members: [{ character: "Amber", level: 20 }] }, camps: [] };
  const page = await openPaused(t, archer, { prepare: simulatePad });
  const aim = 6;
  await press(page, "r", 60);
  await holdKey(page, "r", 150);
  await pressPad(page, aim, 60);
  await page.evaluate((index) => (window.pad.buttons[index].pressed = true), aim);
  await step(page, 150);
  assert.deepEqual(await actionsPlayed(page), ["Amber aim", "Amber aim:1", "Amber aim", "Amber aim:1"]);
});

test("a pad alone changes a team and a build in Party Setup, and its presses there do not reach the fight", async (t) => {
  const page = await openPaused(t, quietCamp, { prepare: simulatePad });
  const [choose, back, stepDown, tenUp, start, up, down, left, right] = [0, 1, 4, 7, 9, 12, 13, 14, 15];
  const push = async (...buttons) => {
    for (const button of buttons) {
      await pressPad(page, button, 0);
    }
  };
  const isOn = async (name) => isDeepStrictEqual(await locate(page, "pad/focus"), await locate(page, name));
  const walkTo = async (name, direction) => {
    for (let moves = 0; !(await isOn(name)); moves++) {
      assert.ok(moves < 12, `the ring does not reach ${name}`);
      await push(direction);
    }
  };
  // A real pad announces itself, which sends for the tools.
  await page.evaluate(() => dispatchEvent(new Event("gamepadconnected")));
  await untilDownloaded(page);
  await push(start);
  await page.waitForFunction(() => campwatch.locate("team/1") && campwatch.locate("pad/focus"));
  assert.ok(await isOn("team/1"));
  await walkTo("slot/1", right);
  await push(down, right, choose);
  await walkTo("slot/2/character/element/all", down);
  await push(right, choose, down);
  await walkTo("slot/2/character/Bennett", down);
  await screenshot(page, "pad-menu");
  await push(choose);
  assert.ok(await isOn("slot/2/character"), "the ring comes back to what opened the menu");
  await push(choose, back, up, left);
  await walkTo("build/level", down);
  await push(tenUp, stepDown);
  await screenshot(page, "pad-slider");
  await walkTo("slot/1", up);
  await push(up);
  await walkTo("team/rename", right);
  await push(choose);
  await page.locator("#prompt").waitFor();
  await push(back);
  await page.locator("#prompt").waitFor({ state: "hidden" });
  assert.ok(await locate(page, "view/close"), "going back from a dialog leaves the view open");
  await push(back);
  assert.equal(await locate(page, "view/close"), null);
  await step(page, 30);
  const { party } = await state(page);
  assert.deepEqual(party.members.map(({ character, level }) => [character, level]), [["Kaeya", 20], ["Bennett", 29]]);
  assert.deepEqual(await actionsPlayed(page), []);
});

test("a script does not take the party back from a person", async (t) => {
  const page = await openPaused(t, "puzzles");
  await holdKey(page, "w", 10);
  await step(page, 12 * 60);
  assert.equal((await state(page)).driver, "person");
});
