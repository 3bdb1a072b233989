// Lists what an edition holds, which is what its samples must reach.
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { namesIn } from "./name-tables.mjs";

/**
 * @typedef {Record<string, any>} Json
 * @typedef {object} KitOutline
 * @property {string} name
 * @property {string} weapon
 * @property {number} steps Of the normal string.
 * @property {string[]} moves
 * @property {string[]} hits
 * @property {string[]} [effects] The summons and statuses that are shown.
 * @property {string} [twin] The character whose kit this one shares, and under whom its hits and effects are listed.
 *
 * @typedef {{name: string, moves: string[], hits: string[], parts: string[]}} MoveSetOutline
 * @typedef {{name: string, weapons?: string[], sets?: string[], pieces?: number}} Gear
 * @typedef {object} Inventory Edition 1's has none of the optional keys.
 * @property {KitOutline[]} kits
 * @property {Gear[]} gear
 * @property {Record<string, string | undefined>} weaponTypes Of the weapons with a passive.
 * @property {Record<string, string[]>} styles The names of each style's attacks.
 * @property {string[]} behaviours
 * @property {string[]} puzzles
 * @property {string[]} commands
 * @property {string[]} importers
 * @property {number[]} [constellations] Those that each character is played at.
 * @property {string[]} [traits] The names of their hits and effects.
 * @property {MoveSetOutline[]} [moveSets]
 * @property {string[]} [scenarios]
 * @property {string[]} [goals]
 * @property {string[]} [reactions]
 * @property {string[]} [events]
 * @property {Record<string, string[]>} [unreached] By topic, what no sample that was tried got to.
 * @property {string[]} [idleGear] Gear that is worn, but whose strength changed no fight that was tried.
 */

/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @param {string} folder @returns {Json[]} */
export const readAll = (folder) => globSync(join(folder, "**/*.json")).sort().map(readJson);

/** @param {string} name */
export const slug = (name) => name.toLowerCase().replace(/['"]/g, "").replace(/[^a-z0-9]+/g, "-");

/** An action as a rotation spells it. @param {string} action @param {number} hold */
export const moveName = (action, hold) => (action === "aim" || hold > 0 ? `${action}[hold=${hold}]` : action);

export const kitActions = ["attack", "charge", "aim", "skill", "burst", "high_plunge", "low_plunge"];

/** @param {Json} kit @param {string} action @returns {Json[]} */
export const variantsOf = (kit, action) => [kit[action] ?? []].flat();

/** @param {Json} kit @returns {string[]} */
export const charactersOf = (kit) => [kit.character.name ?? kit.character].flat();

/** What events call a table's row. @param {[string, Json]} row */
const labelOf = ([key, { name }]) => name ?? key.replaceAll("_", " ").replace(/\b\w/g, (letter) => letter.toUpperCase());

/** Those that an effect makes: the rest are only patterns. @param {Json} definition @returns {[string, Json][]} */
function madeHits(definition) {
  const text = JSON.stringify(definition);
  return Object.entries(definition.hits ?? {}).filter(([key]) => text.includes(`"hit":"${key}"`));
}

/** The names of the summons and statuses that events tell of. @param {Json} definition */
function shownEffects({ summons = {}, statuses = {} }) {
  /** @param {Json} summon @returns {string} */
  const lookOf = ({ look, like }) => look ?? (like ? lookOf(summons[like]) : "hidden");
  const seen = Object.entries(summons).filter(([, summon]) => lookOf(summon) !== "hidden");
  return [...seen, ...Object.entries(statuses).filter(([, { hidden }]) => !hidden)].map(labelOf);
}

/** @param {Json} kit A kit file. @param {{name: string, weapon: string}[]} characters @returns {KitOutline[]} */
export function outlinesOf(kit, characters) {
  const [name, twin] = charactersOf(kit);
  const { like = name, weapon } = kit.character;
  const moves = kitActions.flatMap((action) => variantsOf(kit, action).map(({ hold = 0 }) => moveName(action, hold)));
  const outline = {
    name,
    weapon: weapon ?? characters.find((each) => each.name === like)?.weapon,
    steps: variantsOf(kit, "attack").reduce((last, { step = last + 1 }) => Math.max(last, step), 0),
    moves: [...new Set(moves)],
    // Events name a reaction's own damage after the reaction.
    hits: madeHits(kit).filter(([, { type }]) => type !== "reaction").map(labelOf),
    effects: shownEffects(kit),
  };
  return twin ? [outline, { ...outline, name: twin, twin: name, hits: [], effects: [] }] : [outline];
}

/** A move set laid over the one that it is like. @param {any} base @param {any} changes @returns {any} */
function patched(base, changes) {
  if (![base, changes].every((value) => value?.constructor === Object)) {
    return changes;
  }
  const entries = Object.keys({ ...base, ...changes }).map((key) => [key, key in changes ? patched(base[key], changes[key]) : base[key]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

/**
 * What a kind's set writes itself, since what it inherits is listed under its parent. A stand-in mostly renames, so only
 * its new rows count.
 * @param {string} name @param {Json} sets All that it may be like, by kind. @returns {MoveSetOutline}
 */
export function moveSetOutline(name, sets) {
  /** @param {string | undefined} kind @returns {Json} */
  const whole = (kind) => (kind && sets[kind] ? patched(whole(sets[kind].like), sets[kind]) : {});
  const [own, parent, set] = [sets[name], whole(sets[name].like), whole(name)];
  /** @param {string} table @param {[string, Json][]} rows */
  const written = (table, rows = Object.entries(set[table] ?? {})) =>
    rows.filter(([key]) => own[table]?.[key] && !(own.stand_in && parent[table]?.[key]));
  /** @param {string} table */
  const keys = (table) => written(table).map(([key]) => key);
  const first = set.first_stance ?? Object.keys(set.stances ?? {})[0];
  return {
    name,
    moves: keys("moves"),
    hits: written("hits", madeHits(set)).map(labelOf),
    parts: [
      ...keys("stances").flatMap((key) => (key === first ? [] : `stance ${key}`)),
      ...keys("shields").map((key) => `shield ${key}`),
      ...keys("minions").map((key) => `minion ${key}`),
      ...written("ailments").map((row) => `ailment ${labelOf(row)}`),
    ],
  };
}

/** The first column of the table of events. @param {string} checkout */
function eventTypes(checkout) {
  const [, table] = readFileSync(join(checkout, "docs/cli.md"), "utf8").split("| `type` |");
  return [...table.split("\n\n")[0].matchAll(/^\| (`[^|]+)/gm)].flatMap(([, cell]) => cell.match(/\w+/g) ?? []);
}

/** @param {string} checkout @param {string} help What its program prints for --help. @returns {Inventory} */
export function inventoryOf(checkout, help) {
  /** @param {string} name */
  const table = (name) => readJson(join(checkout, `assets/data/${name}.json`));
  /** @param {string} folder */
  const assets = (folder) => readAll(join(checkout, "assets", folder));
  const { characters } = table("characters");
  const schema = readJson(join(checkout, "docs/scenario.schema.json")).definitions;
  /** @type {Gear[]} */
  const gear = assets("gear").flatMap((file) => file.gear);
  /** @type {{name: string, type: string}[]} */
  const weapons = table("weapons").weapons;
  /** @param {string} name */
  const typeOf = (name) => weapons.find((weapon) => slug(weapon.name) === slug(name))?.type;
  /** @type {[string, {name: string}[]][]} */
  const styles = Object.entries(table("attacks").styles);
  const moveSets = Object.assign({}, ...assets("move_sets").map((family) => family.kinds));
  return {
    kits: assets("kits").flatMap((kit) => outlinesOf(kit, characters)),
    constellations: [0, 6],
    traits: assets("traits").flatMap((trait) => [...madeHits(trait).map(labelOf), ...shownEffects(trait)]),
    gear: gear.map(({ name, weapons, sets, pieces }) => ({ name, weapons, sets, pieces })),
    weaponTypes: Object.fromEntries(gear.flatMap((entry) => entry.weapons ?? []).map((name) => [name, typeOf(name)])),
    moveSets: Object.keys(moveSets).map((name) => moveSetOutline(name, moveSets)),
    styles: Object.fromEntries(styles.map(([style, attacks]) => [style, attacks.map(({ name }) => name)])),
    behaviours: schema.camp.properties.behaviour.examples,
    puzzles: schema.puzzle.anyOf.map((/** @type {Json} */ { properties }) => properties.type.const),
    goals: schema.goal.examples,
    scenarios: globSync(join(checkout, "assets/scenarios/*.json")).sort().map((path) => basename(path, ".json")),
    reactions: namesIn(checkout, "reaction_names").filter((name) => name !== "none"),
    events: eventTypes(checkout),
    commands: Object.keys(schema.step.properties).filter((key) => key !== "at"),
    importers: [...help.matchAll(/^ +import (\w+)/gm)].map((match) => match[1]),
  };
}
