// Stages a fight, plays it with the built program, and gives back what happened. Times are seconds.
//
//   const fight = play(arena("Ruin Guard", { distance: 20, script: [strike(5, { element: "pyro" })] }), 30);
//   fight.moves();            // the `move` events of camp/a
//   fight.enemyAt(6).auras;   // its state 6 s in
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../..");
const program = join(root, "build/bin/campwatch");

/** @typedef {Record<string, any>} Json */
/** @typedef {Json & {tick: number, at: number, type: string}} FightEvent As `run --events` prints it, with `at` in seconds. */

/** The first enemy of an arena. The next are camp/b, camp/c and so on. */
export const foe = "camp/a";
/** Every enemy's Max HP in an arena, so that a strike of `0.3 * maxHp` takes 30%. */
export const maxHp = 1_000_000;

/** @type {string[]} */
export const gameKinds = JSON.parse(readFileSync(join(root, "assets/data/enemies.json"), "utf8")).kinds.map(
  (/** @type {Json} */ kind) => kind.name,
);

/** The program's output. @param {string[]} args @param {Json} [input] */
export function campwatch(args, input) {
  const text = input && JSON.stringify(input);
  return execFileSync(program, args, { input: text, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** A party member whom blows do not fell. @param {string} character @param {Json} [more] */
export const sturdy = (character, more) => ({ character, level: 90, ...more, stats: { hp: 1_000_000, ...more?.stats } });

/** With `{at, act: "skill"}`, she has a shield for 12 s that blows do not break. It is ready every 24 s. */
export const shieldBearer = sturdy("Noelle", { stats: { base_def: 10_000, shield_strength: 10 } });

/** Tuning under which hits stagger the character but leave them where they stand. */
export const unmoved = { "stagger.throw_distance": 0 };

/**
 * A scenario of one camp. Its members stand 3 m apart along +x from the origin, and see far. The party stands
 * `distance` to the north of the first, and does only what `script` says. Other options are the scenario's own keys.
 * @param {string | Json | (string | Json)[]} members Kinds' names, or members as a scenario has them
 * @param {Json & {distance?: number, party?: Json[]}} [options]
 * @returns {Json}
 */
export function arena(members, { distance = 3, party = [sturdy("Kaeya")], tuning, ...rest } = {}) {
  const placed = [members].flat().map((member, place) => ({
    id: String.fromCharCode(97 + place),
    level: 20,
    hp: maxHp,
    spawn: [3 * place, 0],
    ...(typeof member === "string" ? { kind: member } : member),
  }));
  return {
    seed: 1,
    tuning: { "enemy.aggro_range": 60, "enemy.leash_distance": 200, ...tuning },
    party: { position: [0, distance], members: party },
    camps: [{ id: "camp", members: placed }],
    ...rest,
  };
}

/** A script step that strikes camp/a, unless `blow` has another `target`. @param {number} at @param {Json} [blow] */
export const strike = (at, blow) => ({ at, strike: { target: foe, ...blow } });

/** A step that takes a share of `maxHp`. @param {number} at @param {number} share */
export const wound = (at, share, target = foe) => strike(at, { target, damage: share * maxHp });

/**
 * `count` steps, `every` seconds apart.
 * @param {number} from @param {number} every @param {number} count @param {(at: number, round: number) => Json} step
 */
export const repeat = (from, every, count, step) => Array.from({ length: count }, (_, round) => step(from + round * every, round));

/** The whole state, as `run --json` prints it. @param {Json} scenario @param {number} seconds @returns {Json} */
export const stateAt = (scenario, seconds) =>
  JSON.parse(campwatch(["run", "-", "--seconds", String(seconds), "--json"], scenario));

/** @param {Json} scenario @param {number} seconds */
export function play(scenario, seconds) {
  const lines = campwatch(["run", "-", "--seconds", String(seconds), "--events"], scenario).split("\n");
  /** @type {FightEvent[]} */
  const events = lines.filter(Boolean).map((line) => {
    const event = JSON.parse(line);
    event.at = event.tick / 60;
    return event;
  });
  /** The events of a type that have these values. @param {string} type @param {Json} [fields] */
  const all = (type, fields = {}) =>
    events.filter((event) => event.type === type && Object.entries(fields).every(([key, value]) => event[key] === value));
  return {
    events,
    all,
    moves: (enemy = foe) => all("move", { enemy }),
    stances: (enemy = foe) => all("stance", { enemy }),
    shields: (enemy = foe) => all("enemy_shield", { enemy }),
    /** The `damage` events of an enemy's own hits. */
    dealt: (owner = foe) => all("damage", { owner }),
    taken: (target = foe) => all("damage", { target }),
    /** Each of these plays the fight again, up to that time. @param {number} at */
    stateAt: (at) => stateAt(scenario, at),
    /** @param {number} at @returns {Json} */
    enemyAt: (at, id = foe) => stateAt(scenario, at).enemies.find((/** @type {Json} */ enemy) => enemy.id === id),
  };
}

/** The rows of `list moves`. @param {string} kind @returns {Json[]} */
export const movesOf = (kind) => JSON.parse(campwatch(["list", "moves", "--kind", kind, "--json"]));

/** @param {number[]} from @param {number[]} to */
export const distanceBetween = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
