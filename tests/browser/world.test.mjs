// The World tab's controls, and what enemies leave in the view.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, openPaused, openTab, quietCamp, state, step } from "./actions.mjs";
import { screenshot } from "./harness.mjs";

test("the World tab raises levels and makes the character a ghost", async (t) => {
  const page = await openPaused(t, { ...quietCamp, party: { ...quietCamp.party, position: [0, -5] } });
  await openTab(page, "world");
  await click(page, "ghost");
  await click(page, "world_level");
  await click(page, "world_level/World Level 1");
  await step(page, 30);
  const { enemies } = await state(page);
  assert.deepEqual(enemies.map((enemy) => [enemy.level, enemy.state]), [[28, "idle"], [28, "idle"]]);
  await click(page, "ghost");
  await step(page, 1);
  assert.equal((await state(page)).enemies[0].state, "alert");
});

test("a boss's blossom is claimed with F, while an archer shoots", async (t) => {
  const page = await openPaused(t, {
    party: { position: [0, 0], members: [{ character: "Kaeya", level: 60 }] },
    camps: [
      { id: "boss", members: [{ id: "a", kind: "Pyro Regisvine", spawn: [2.5, 0] }] },
      { id: "bow", move_set: "basic", members: [{ id: "a", kind: "Hilichurl Shooter", spawn: [-6, 6] }] },
    ],
    script: [{ at: 0, strike: { target: "boss/a", damage: 1e6 } }],
    tuning: { "world.blossom_mora": 777 },
  });
  await step(page, 152);
  await screenshot(page, "blossom-and-arrow");
  assert.equal((await state(page)).defeated[0].due_in, null);
  await page.keyboard.press("f");
  await step(page, 30);
  const { bag, damage_taken: taken } = await state(page);
  assert.deepEqual(bag, { Mora: 777 });
  assert.ok(taken > 0);
});
