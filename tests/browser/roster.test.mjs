// Finding a character among the whole roster, and playing those whose kits have holds, stances and meters.
import assert from "node:assert/strict";
import { test } from "node:test";
import { actionsPlayed, click, holdKey, load, locate, openPaused, openTab, quietCamp, state, step } from "./actions.mjs";
import { pick } from "./panels_actions.mjs";

const alone = (character) => ({
  party: { position: [0, -2], members: [{ character, level: 90 }] },
  tuning: { "stagger.vulnerability": 0, "party.free_bursts": 1 },
  camps: [{ move_set: "basic", members: [{ kind: "Ruin Guard", level: 30, spawn: [0, 0] }] }],
});

async function press(page, key, thenTicks) {
  await page.keyboard.press(key);
  await step(page, thenTicks);
}

test("the roster is filtered and searched, and a kit's holds, stances and meters are reached and shown", async (t) => {
  const page = await openPaused(t, quietCamp, { viewport: { width: 1280, height: 900 } });
  const offers = (name) => locate(page, `slot/2/character/${name}`).then(Boolean);
  await click(page, "view/party");
  await click(page, "slot/2/character");
  await click(page, "slot/2/character/element/dendro");
  await click(page, "slot/2/character/weapon/claymore");
  assert.deepEqual([await offers("Kinich"), await offers("Kaveh"), await offers("Nahida"), await offers("Diluc")], [true, true, false, false]);
  await click(page, "slot/2/character/Kinich");
  await pick(page, "slot/3/character", "neuv");
  await pick(page, "slot/4/character", "anemo polearm");
  await click(page, "view/close");
  assert.deepEqual((await state(page)).party.members.map(({ character }) => character), ["Kaeya", "Kinich", "Neuvillette", "Xiao"]);

  await load(page, alone("Mavuika"));
  await openTab(page, "party");
  await holdKey(page, "e", 70);
  for (const name of ["Flamestrider", "Nightsoul Points", "Nightsoul's Blessing"]) {
    assert.ok((await locate(page, `hud/holding/${name}`)) && (await locate(page, `party/holding/${name}`)), name);
  }
  await holdKey(page, "j", 200);
  const spins = async () => (await actionsPlayed(page)).filter((action) => action.endsWith(" charge")).length;
  const whileHeld = await spins();
  assert.ok(whileHeld >= 3, `a held claymore spins on, but made ${whileHeld} turns`);
  await step(page, 120);
  assert.equal(await spins(), whileHeld);
  await press(page, "e", 30);
  assert.equal(await locate(page, "hud/holding/Flamestrider"), null);
  assert.ok(await locate(page, "hud/holding/Ring of Searing Radiance"));

  await load(page, alone("Xiao"));
  await press(page, "q", 90);
  await press(page, "Space", 15);
  await press(page, "j", 70);
  assert.deepEqual(await actionsPlayed(page), ["Xiao burst", "Xiao jump", "Xiao high_plunge"]);

  await load(page, alone("Noelle"));
  await holdKey(page, "j", 70);
  assert.deepEqual(await actionsPlayed(page), ["Noelle attack", "Noelle charge"], "a hold outlasts a slow first blow");
});
