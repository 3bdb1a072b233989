// The kits outside gcsim's still world.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { arena, campwatch, play, sturdy } from "../move_sets/harness.mjs";
import { root } from "../support/program.mjs";

const camp = ["Wooden Shieldwall Mitachurl", "Ruin Guard", "Hilichurl Fighter"];
const piloted = (party) => play(arena(camp, { party, driver: "pilot", distance: 8 }), 60);
const skillsOf = (fight, member) => fight.all("action", { member, action: "skill" });

test("the pilot plays every character for a minute against a camp, and reaches no limit", () => {
  const characters = JSON.parse(campwatch(["list", "characters", "--json"]));
  const kits = globSync(join(root, "assets/kits/*.json")).map((file) => JSON.parse(readFileSync(file, "utf8")));
  assert.deepEqual(characters.map(({ name }) => name).sort(), kits.flatMap((kit) => kit.character).sort());
  for (const [index, { name }] of characters.entries()) {
    const partner = name === "Xingqiu" ? "Fischl" : "Xingqiu";
    const fight = piloted([sturdy(name, { constellation: index % 2 === 0 ? 6 : 0 }), sturdy(partner)]);
    assert.deepEqual(fight.all("limit"), [], name);
    assert.ok(skillsOf(fight, name).length > 0, `${name} uses the skill`);
    assert.ok(fight.dealt(name).some(({ amount }) => amount > 0), `${name} deals damage`);
  }
});

test("the pilot uses a skill again while the kit's hint asks for it", () => {
  const [first, , third] = skillsOf(piloted([sturdy("Diluc")]), "Diluc");
  // Searing Onslaught has three slashes, and then 10 s of cooldown.
  assert.ok(third.at - first.at < 10);
});

test("a member without health fights on only where members do not fall", () => {
  const frail = [{ character: "Kaeya", level: 1 }];
  for (const falls of [0, 1]) {
    const fight = play(arena({ kind: "Ruin Guard", level: 90 }, { party: frail, tuning: { "party.falls": falls } }), 15);
    assert.equal(fight.all("fall").length > 0, falls === 1);
  }
});
