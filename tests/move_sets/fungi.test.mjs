import assert from "node:assert/strict";
import { test } from "node:test";
import { arena, distanceBetween, gameKinds, play, repeat, strike } from "./harness.mjs";
import { arrowDamage, moveKeys, stanceKeys } from "./probes.mjs";

const touch = (element) => (element ? [strike(0.02, { element, damage: 1 })] : []);
const modeOf = (move) => /^(activated|scorched)_/.exec(move)?.[1] ?? "normal";

for (const kind of gameKinds.filter((name) => /Fungus$|^(Winged|Grounded) \w+shroom$/.test(name))) {
  test(`a ${kind} has its own moves when normal, activated by Electro and scorched by Pyro`, () => {
    for (const [element, mode] of [[undefined, "normal"], ["electro", "activated"], ["pyro", "scorched"]]) {
      const fight = play(arena(kind, { distance: 6, script: touch(element) }), 19);
      const attacks = moveKeys(fight, 0.1).filter((move) => move !== "taunt" && move !== "climb");
      assert.deepEqual(new Set(attacks.map(modeOf)), new Set([mode]));
      assert.ok(fight.dealt().length > 0, mode);
    }
  });
}

test("Electro speeds a fungus up by its move set's 40%, and Pyro slows it by 30%", () => {
  const [normal, activated, scorched] = [undefined, "electro", "pyro"].map((element) => {
    const fight = play(arena("Whirling Cryo Fungus", { distance: 30, script: touch(element) }), 3);
    return distanceBetween(fight.enemyAt(2).position, fight.enemyAt(3).position);
  });
  assert.deepEqual([activated, scorched].map((metres) => (metres / normal).toFixed(2)), ["1.40", "0.70"]);
});

const terrorshroom = "Jadeplume Terrorshroom";
const flurry = (element) => repeat(1, 0.2, 10, (at) => strike(at, { element, damage: 1 }));

test("an activated Terrorshroom rampages and then faints, with 25% less resistance", () => {
  const fight = play(arena(terrorshroom, { script: flurry("electro") }), 60);
  assert.deepEqual(stanceKeys(fight), ["activated", "frenzied", "fainted", "normal"]);
  assert.ok(moveKeys(fight).includes("rampage"));
  const fainted = arrowDamage(terrorshroom, fight.stances()[2].at + 5, flurry("electro"));
  assert.ok(Math.abs(fainted / arrowDamage(terrorshroom, 0.1) - 1 / 0.75) < 0.01);
});

test("a scorched Terrorshroom sheds fungi", () => {
  assert.equal(play(arena(terrorshroom, { script: flurry("pyro") }), 15).all("spawn").length, 2);
});
