// Records the fights that reach the move sets and the plain attacks.
import { join } from "node:path";
import { maxHp, repeat, shieldBearer } from "../../tests/move_sets/harness.mjs";
import { boutSeconds, dice, footwork, offences } from "../../tests/move_sets/trials.mjs";
import { readJson } from "./inventory.mjs";
import { buildOf } from "./kit-fights.mjs";
import { carriedMoveSetTopic, moveSetTopics, subjectOf } from "./reach.mjs";
import { sources } from "./recorder.mjs";
import { cover, dealt, foundMarks, recordNumbered, wantedMarks } from "./search.mjs";

/** @import { Dice } from "../../tests/move_sets/trials.mjs" */
/** @import { Inventory, Json } from "./inventory.mjs" */
/** @import { Topic } from "./reach.mjs" */
/** @import { Plan, Recorder } from "./recorder.mjs" */

const spawns = [[0, 0], [6, 0], [-6, 0], [3, 5], [-3, -5], [3, -5], [-3, 5], [0, 10]];

/** @param {number} from @param {number} every @param {number} count @param {number} share */
const wounds = (from, every, count, share) => repeat(from, every, count, (at) => ({ at, strike: { damage: share * maxHp } }));

/** Sparring's, and two for what answers heavy blows or death: some that leave it alive, and some past any guard. @type {typeof offences} */
const treatments = [
  ...offences.slice(2),
  ({ between }) => [...wounds(between(5, 15), 2, 4, 0.16), ...wounds(between(90, 130), 2, 4, 0.16)],
  ({ between }) => [...wounds(between(15, 40), 1.5, 8, 30), ...wounds(between(90, 110), 3, 4, 30)],
  ...offences.slice(0, 2),
];

/**
 * A sparring bout for a whole camp: each strike reaches all of it.
 * @param {string[]} kinds @param {number} round @param {Dice} roll @returns {Plan}
 */
function brawl(kinds, round, roll) {
  const offence = treatments[round % treatments.length](roll, Math.floor(roll.between(0, 7)));
  const shields = round % 3 === 2 ? repeat(1, 12, boutSeconds / 12, (at) => ({ at, act: "skill" })) : [];
  /** @type {Json[]} */
  const steps = [{ at: 0.5, strike: { damage: 1 } }, ...footwork(roll, [0, 0]), ...offence, ...shields];
  const commands = steps.map(({ at, strike, ...step }) => ({
    tick: Math.round(at * 60),
    ...step,
    strike: strike && { ...strike, target: undefined, shape: { radius: 60 } },
  }));
  return {
    scenario: {
      seed: Math.floor(roll.between(0, 1000)),
      tuning: { "enemy.aggro_range": 60, "enemy.leash_distance": 200, "enemy.attack_slots": 100, "party.falls": 0 },
      party: { position: [0, 3], members: [shieldBearer] },
      camps: [{ id: "camp", members: kinds.map((kind, place) => ({ kind, level: 20, hp: maxHp, spawn: spawns[place] })) }],
    },
    commands: commands.filter(({ tick }) => tick < boutSeconds * 60).sort((a, b) => a.tick - b.tick),
    seconds: boutSeconds,
  };
}

/** @param {Recorder} recorder @param {Inventory} inventory @param {string} name @param {Topic[]} topics @param {Json} [carried] */
function recordBrawls(recorder, inventory, name, topics, carried) {
  const roll = dice(3);
  const { plans } = cover({
    wanted: wantedMarks(topics, inventory, carried),
    rounds: 2 * treatments.length,
    plans: (lacking, round) =>
      dealt([...new Set([...lacking].map(subjectOf))], spawns.length, roll.between).map((kinds) => {
        const plan = brawl(kinds, round, roll);
        return { ...plan, scenario: { ...plan.scenario, ...carried } };
      }),
    reach: (plan) => foundMarks(topics, inventory, recorder, plan),
  });
  recordNumbered(recorder, name, plans);
}

/**
 * A team that stands and is hit, then moves about, fights, flees and comes back.
 * @param {Json[]} kinds Those of one style. @param {number} seed @returns {Plan}
 */
function styleFight(kinds, seed) {
  const members = [0, 1, 2].map((third) => ({ kind: kinds[Math.floor((third * kinds.length) / 3)].id, level: 70, spawn: spawns[third], hp: maxHp }));
  const script = [
    { at: 8, walk_to: [9, -3] },
    { at: 11, walk_to: [-6, 0] },
    { at: 16, driver: "pilot" },
    { at: 28, driver: "script" },
    { at: 28, walk_to: [0, -70] },
    { at: 44, teleport: [0, -4] },
    { at: 44, driver: "pilot" },
  ];
  const party = { position: [0, -6], members: ["Kaeya", "Amber"].map((name) => buildOf(name, 60)) };
  return { seconds: 60, scenario: { seed, party, camps: [{ id: "camp", move_set: "basic", members }], script } };
}

/** @param {Recorder} recorder @param {Inventory} inventory */
export function recordEnemies(recorder, inventory) {
  recordBrawls(recorder, inventory, "own-move-sets", [carriedMoveSetTopic], { kinds: readJson(join(sources, "kinds.json")) });
  recordBrawls(recorder, inventory, "move-sets", moveSetTopics);
  /** @type {Json[]} */
  const kinds = JSON.parse(recorder.call(["list", "kinds", "--json", ...recorder.inEdition]));
  Object.keys(inventory.styles).forEach((style, index) => {
    const users = kinds.filter((kind) => kind.attack_style === style && kind.family !== "training");
    recorder.fight(`style-${style}`, styleFight(users, index));
  });
}
