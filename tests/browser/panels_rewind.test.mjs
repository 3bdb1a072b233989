// Rewinding and asking "what if", with the real mouse. The ticks expected follow from the default constants: an enemy
// with a target in its 12 m aggro range is alert on tick 1, and gives chase a second later.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, drag, link, load, locate, notice, openPaused, pointOn, quietCamp, seek, state, step } from "./actions.mjs";
import { typeValue, untilShown } from "./panels_actions.mjs";

const nearCamp = { ...quietCamp, party: { ...quietCamp.party, position: [0, -10] } };

test("dragging the timeline reaches the world that was played, and the inspector follows", async (t) => {
  const page = await openPaused(t, nearCamp);
  await click(page, "camps/fire/a");
  const hashes = await page.evaluate(async () => {
    const played = [];
    while (played.push(campwatch.state().hash) <= 300) {
      await campwatch.step(1);
    }
    return played;
  });

  await drag(page, "timeline", 0.9, 0.1);
  const { tick, hash } = await state(page);
  assert.ok(Math.abs(tick - 30) <= 2, `a tenth of the way is tick ${tick}`);
  assert.equal(hash, hashes[tick]);
  assert.ok(await locate(page, "graph/lit/alert"));

  const { x, y } = await pointOn(page, "timeline");
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction((next) => campwatch.state().tick === next, tick + 1);

  // The tracks of a short fight span 20 s, or 1,200 ticks.
  const moment = await pointOn(page, "tracks/lanes", 0.1);
  await page.mouse.click(moment.x, moment.y);
  assert.ok(Math.abs((await state(page)).tick - 120) <= 5);
  assert.ok(await locate(page, "graph/lit/chase"));
});

test("the tracks mark a stretch that they have yet to work out", async (t) => {
  const page = await openPaused(t, nearCamp);
  await step(page, 600);
  assert.ok(!(await locate(page, "tracks/pending")));
  await load(page, "horde");
  await seek(page, 400);
  await untilShown(page, "tracks/pending");
});

test("a breakpoint pauses on the tick that a state is entered, and its arrows jump there", async (t) => {
  const page = await openPaused(t, nearCamp);
  await click(page, "tab/breakpoints");
  await click(page, "breakpoint/1/which");
  await click(page, "breakpoint/1/which/Chase");
  await click(page, "breakpoint/1");
  await click(page, "play");
  await notice(page, /Breakpoint: .*fire\/a/);
  assert.equal((await state(page)).tick, 61);
  assert.ok(await locate(page, "graph/lit/chase"), "the enemy is selected");

  await step(page, 20);
  await click(page, "breakpoint/1/previous");
  await page.waitForFunction(() => campwatch.state().tick === 61);
  await seek(page, 5);
  await click(page, "breakpoint/1/next");
  await page.waitForFunction(() => campwatch.state().tick === 61);
});

test("acting in the past branches, and undo brings the old future back", async (t) => {
  const page = await openPaused(t, nearCamp);
  await step(page, 200);
  const future = await state(page);
  await seek(page, 100);
  await click(page, "camps/fire/a");
  await click(page, "tool/strike");
  await click(page, "enemy:fire/a");
  await step(page, 100);
  assert.ok((await state(page)).damage_dealt > future.damage_dealt);

  await click(page, "undo");
  assert.deepEqual(await state(page), future);
});

test("a pinned run parts from one tuned from the start, and the link carries both", async (t) => {
  const page = await openPaused(t, nearCamp);
  await step(page, 120);
  await click(page, "tab/compare");
  await click(page, "compare/pin");
  await untilShown(page, "compare/outcomes");
  assert.equal(await locate(page, "compare/parting"), null, "nothing differs yet");

  await click(page, "tuning/from_the_start");
  await typeValue(page, "tuning/enemy.alert_time", "0.5");
  await untilShown(page, "compare/parting");
  const tuned = await state(page);
  assert.equal(tuned.tick, 120);

  await load(page, await link(page));
  await untilShown(page, "compare/parting");
  await click(page, "compare/parting");
  const parting = await state(page);
  assert.equal(parting.tick, 31);
  assert.equal(parting.enemies[0].state, "chase");

  await load(page, { ...nearCamp, tuning: { "enemy.alert_time": 0.5 } });
  await step(page, 120);
  assert.equal((await state(page)).hash, tuned.hash);
});

test("the log finds a hit by search, goes to its tick and shows its sum", async (t) => {
  const strike = { target: "fire/b", element: "pyro", gauge: 1, damage: 20 };
  const page = await openPaused(t, { ...quietCamp, script: [{ at: 1, strike }] });
  await seek(page, 200);
  await click(page, "tab/log");
  await click(page, "log/search");
  await page.keyboard.type("PYRO fire/b");
  await untilShown(page, "log/0");
  assert.equal(await locate(page, "log/1"), null);

  await click(page, "log/0");
  assert.ok(await locate(page, "hit/total"));
  const { tick, damage_dealt } = await state(page);
  assert.equal(damage_dealt, 20);
  await seek(page, tick - 1);
  assert.equal((await state(page)).damage_dealt, 0);
});

test("a marker's note travels in the link", async (t) => {
  const page = await openPaused(t);
  await step(page, 90);
  await click(page, "marker");
  await page.locator("#prompt-line").fill("%s 丘丘人 ##late");
  await page.keyboard.press("Enter");
  await load(page, await link(page));
  await click(page, "marker");
  assert.equal(await page.locator("#prompt-line").inputValue(), "%s 丘丘人 ##late");
});
