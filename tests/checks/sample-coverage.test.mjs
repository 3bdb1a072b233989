// Plays each edition's samples, and looks in what happened for everything that the edition holds.
import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readAll, readJson } from "../../tools/samples/inventory.mjs";
import { play, tally } from "../../tools/samples/reach.mjs";
import { nativeProgram, root, started } from "../support/program.mjs";
import { assertReached, editions, isExcused } from "../support/samples.mjs";

for (const { name: edition, folder, samples, reports } of editions) {
  const inventory = readJson(join(folder, "inventory.json"));
  const call = async (...args) => (await started([...nativeProgram, ...args], { cwd: folder })).stdout;
  const topics = await tally(inventory, samples.filter((each) => !isExcused(folder, each.run)), (sample) => play(call, folder, sample));

  test(`${edition} has an end state or a report for every fight, import and sweep`, () => {
    const recorded = [...samples.flatMap(({ run }) => run), ...reports.flatMap(({ command }) => command)];
    assertReached(globSync("{fights,imports,lab}/**/*.{link,json,jsonl}", { cwd: folder }), recorded);
  });

  for (const { name, count, unreached, isEnough } of topics) {
    test(`${edition}'s samples reach its ${name}`, () => {
      assert.deepEqual(unreached.filter((mark) => !inventory.unreached?.[name]?.includes(mark)), []);
      assert.ok(isEnough, `${unreached.length} of ${count} are not reached`);
    });
  }
}

// The words of version 1 of the kit format, which is closed. Keys go by where they stand, and choices by their key.
const shape = "circle fan box ahead right";
const kitKeys = {
  kit: `character notes burst_cost skill_charges pilot numbers stats team_stats icd hits attack charge aim skill burst
    summons statuses routines triggers`,
  character: "name like element weapon body rarity hp atk def ascension_stat promotions",
  pilot: "skill_hold charge_after field",
  icd: "window every blocks_damage",
  action: `if tossed skip stamina reach cancel do step lead after_normal hold held_for free cooldown cooldown_at
    cooldown_factor energy_at`,
  cancel: "attack charge aim skill burst dash jump switch walk else",
  hits: `name like type ${shape} on range scatter flight element gauge icd blunt poise impulse pulls damage of crit_rate
    swirls_summons on_hit on_each`,
  summons: `name like aliases look ${shape} on follows snapshot appears lasts limit hp do on_end on_struck`,
  statuses: "name aliases who hidden lasts stacks stats infuses element weakens by",
  triggers: "on by only do",
  effect: `hit summon dismiss status consume extend heal particles energy shorten aura absorb run boost snap lasts stacks
    shield by who element flight on ${shape} at every times cancellable if else lockout once from pick range do`,
  boost: "damage_bonus crit_rate crit_damage",
  "hits.type": "normal charged skill burst passive",
  "hits.of": "atk def hp mastery",
  "hits.on": "target summon",
  "hits.element": "absorbed physical",
  "summons.look": "hidden creature field orbit pickup taunt wall",
  "summons.on": "player target summon",
  "statuses.who": "self active team others matching enemy",
  "statuses.weakens": "resistance defence attack",
  "triggers.on": "action before_hit hit reaction particle switch_out hurt",
  "triggers.by": "self active anyone",
  "effect.pick": "primary nearest random each player",
  "effect.who": "self active team others matching",
  "effect.shorten": "skill burst",
  "effect.on": "player summon",
  formula: `+ - * / < <= > >= == != % and or not min max a1 s1 b1 r1 atk hp def mastery ascension on_field skill_cooldown
    same_element other_element active_hp_share moving distance random round frame step hold lead combo crit killed
    damage selected during. after. status. actor. target. summon. left. element.`,
};

// Every word that a part of a kit uses, as "PLACE WORD".
function wordsOf(part, place) {
  const inner = { character: "character", pilot: "pilot", cancel: "cancel", boost: "boost", triggers: "triggers" };
  const actions = ["attack", "charge", "aim", "skill", "burst"];
  return [part].flat().filter((each) => typeof each === "object").flatMap(Object.entries).flatMap(([key, value]) => {
    const words = [`${place} ${key}`];
    if (typeof value === "string") {
      const terms = key === "damage" || key === "if" ? value.toLowerCase().match(/[a-z]\w*\.?|[<>=!]=|[-+*/<>%]/g) : [];
      return [...words, `${place}.${key} ${value}`, ...terms.map((term) => `formula ${term}`)];
    }
    if (place === "kit" && /^(icd|hits|summons|statuses|routines)$/.test(key)) {
      return [...words, ...Object.values(value).flatMap((row) => wordsOf(row, key === "routines" ? "effect" : key))];
    }
    const next = /^(do|else|on_\w+)$/.test(key) ? "effect" : actions.includes(key) ? "action" : inner[key];
    return next ? [...words, ...wordsOf(value, next)] : words;
  });
}

test("the kits written for the samples use every word of version 1 of the format", () => {
  const wanted = Object.entries(kitKeys).flatMap(([place, words]) => words.split(/\s+/).map((word) => `${place} ${word}`));
  const kits = readAll(join(root, "tests/replays/sources/kits")).filter(({ version }) => version === 1);
  assertReached(wanted, kits.flatMap((kit) => wordsOf(kit, "kit")));
});
