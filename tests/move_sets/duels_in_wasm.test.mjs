// A file of its own, so that it runs beside the native duels.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readFamilies } from "../../tools/index-move-sets.mjs";
import { playInWasm } from "../support/engine.mjs";
import { stateAt } from "./harness.mjs";
import { duelScenario, duelSeconds } from "./trials.mjs";

for (const { name, kinds, stand_ins: standIns } of Object.values(readFamilies())) {
  const kind = kinds.at(-1) ?? standIns[0];
  test(`${name}: a duel with ${kind} ends the same natively and in WebAssembly`, () => {
    const native = stateAt(duelScenario(kind), duelSeconds);
    assert.match(native.hash, /^[0-9a-f]{16}$/);
    assert.deepEqual(playInWasm(JSON.stringify(duelScenario(kind)), duelSeconds * 60).state, native);
  });
}
