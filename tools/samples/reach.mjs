// What samples must reach, topic by topic, and how a fight shows that it did. Each thing to reach is a line of text,
// called a mark. One about a character or a kind starts with its name and a colon.
import { join } from "node:path";
import { charactersOf, moveName, moveSetOutline, outlinesOf, readJson, slug } from "./inventory.mjs";

/** @import { Inventory, Json, KitOutline, MoveSetOutline } from "./inventory.mjs" */
/**
 * @typedef {{run: string[], state: Json}} Sample The arguments to `campwatch run`, and the state that it ended in.
 * @typedef {object} Fight
 * @property {Json} scenario
 * @property {Json[]} steps Those of its script and recording.
 * @property {Record<string, Json[]>} events By type.
 * @property {Sample} [sample]
 *
 * @typedef {object} Topic
 * @property {string} name
 * @property {number} [least] The share that an edition must reach, if not all.
 * @property {(inventory: Inventory) => string[] | undefined} [wanted]
 * @property {(scenario: Json, inventory: Inventory) => string[]} [brought] What a scenario's own definitions add to that.
 * @property {(fight: Fight, inventory: Inventory) => string[]} found
 */

/** @param {string} lines What `run --events` printed. @returns {Fight["events"]} */
export function eventsFrom(lines) {
  /** @type {Json[]} */
  const events = JSON.parse(`[${lines.trim().replaceAll("\n", ",")}]`);
  return /** @type {Fight["events"]} */ (Object.groupBy(events, ({ type }) => type));
}

/**
 * @param {(...args: string[]) => string | Promise<string>} call Runs the program in `folder`.
 * @param {string} folder @param {Sample} sample @returns {Promise<Fight>}
 */
export async function play(call, folder, sample) {
  const [input, option, file] = sample.run;
  const additions = option === "--catalog" ? [option, file] : [];
  const [shown, lines] = await Promise.all([call("show", input, ...additions), call("run", ...sample.run, "--events")]);
  const scenario = JSON.parse(shown);
  const commands = input.endsWith(".replay.json") ? readJson(join(folder, input)).commands : [];
  const script = (scenario.script ?? []).filter((/** @type {Json} */ { at }) => at * 60 <= sample.state.tick);
  return { scenario, steps: [...script, ...commands], events: eventsFrom(lines), sample };
}

/** @param {Fight} fight @param {string[]} types */
const eventsOf = ({ events }, ...types) => types.flatMap((type) => events[type] ?? []);

/** @param {string} mark */
export const subjectOf = (mark) => mark.slice(0, mark.lastIndexOf(": "));

/** @param {string} subject @param {(string | number)[]} things */
const marksOf = (subject, things) => things.map((thing) => `${subject}: ${String(thing).replaceAll(": ", " ")}`);

// Kits

/** `show` leaves out a behaviour that is the first member's own. @param {Json} camp @returns {string} */
const behaviourOf = ({ behaviour, members }) =>
  behaviour ?? { "Training Target": "training", Goblin: "proto" }[String(members?.[0]?.kind)] ?? "camp";

/** @param {KitOutline} kit */
function wantedMoves({ name, steps, moves }) {
  const all = [...moves, ...Array.from({ length: steps }, (_, index) => `step ${index + 1}`)];
  return marksOf(name, all.flatMap((move) => [`${move} in training`, `${move} in a camp`]));
}

/** @param {Fight} fight */
function foundMoves(fight) {
  const ground = fight.scenario.camps.map(behaviourOf).includes("training") ? "in training" : "in a camp";
  return eventsOf(fight, "action").flatMap(({ member, action, hold, step }) =>
    marksOf(member, [`${moveName(action, hold)} ${ground}`, `step ${step} ${ground}`]),
  );
}

/** @param {KitOutline} kit */
const wantedHits = ({ name, hits, twin }) => marksOf(name, twin ? [] : ["a reaction", ...hits]);

/** @param {Fight} fight */
const foundHits = (fight) =>
  eventsOf(fight, "reaction", "damage").flatMap(({ owner, source = "a reaction" }) => marksOf(owner, [source]));

/** @param {Fight} fight */
const foundEffects = (fight) => eventsOf(fight, "status", "summon").flatMap(({ owner, name }) => marksOf(owner, [name]));

/** @param {Json} scenario @returns {string[]} */
const carriedCharacters = ({ kits = [] }) => kits.flatMap(charactersOf);

/**
 * A kit that the scenario carries does not count for the built-in one.
 * @param {(fight: Fight) => string[]} find @returns {Topic["found"]}
 */
const ofBuiltInKits = (find) => (fight, { kits }) => {
  const carried = carriedCharacters(fight.scenario);
  return [...new Set(find(fight))].flatMap((mark) => {
    const name = subjectOf(mark);
    const twin = find === foundMoves ? undefined : kits.find((kit) => kit.name === name)?.twin;
    return carried.includes(name) ? [] : mark.replace(name, twin ?? name);
  });
};

/** The builds of those who did something. @param {Fight} fight @returns {Json[]} */
function actingBuilds(fight) {
  const actors = new Set(eventsOf(fight, "action").map(({ member }) => member));
  const builds = [...(fight.scenario.party?.members ?? []), ...fight.steps.flatMap((step) => step.set_build ?? [])];
  return builds.filter(({ character }) => actors.has(character));
}

/** @type {Topic[]} */
export const kitTopics = [
  {
    name: "kits' moves, in training and in camps",
    least: 0.97,
    wanted: ({ kits }) => kits.flatMap(wantedMoves),
    found: ofBuiltInKits(foundMoves),
  },
  { name: "kits' hits", least: 0.95, wanted: ({ kits }) => kits.flatMap(wantedHits), found: ofBuiltInKits(foundHits) },
  {
    name: "kits' summons and statuses",
    least: 0.95,
    wanted: ({ kits }) => kits.flatMap(({ name, effects = [] }) => marksOf(name, effects)),
    found: ofBuiltInKits(foundEffects),
  },
  {
    name: "characters, without and with their constellations",
    wanted: ({ kits, constellations = [] }) => kits.flatMap(({ name }) => marksOf(name, constellations.map((count) => `C${count}`))),
    found: (fight) => actingBuilds(fight).flatMap(({ character, constellation = 0 }) => marksOf(character, [`C${constellation}`])),
  },
];

/** @type {Topic} */
export const carriedKitTopic = {
  name: "carried kits' moves and hits",
  least: 0.97,
  brought: ({ kits = [] }, inventory) =>
    kits.flatMap((/** @type {Json} */ kit) => outlinesOf(kit, inventory.kits).flatMap((each) => [...wantedMoves(each), ...wantedHits(each)])),
  found(fight) {
    const carried = carriedCharacters(fight.scenario);
    return carried.length > 0 ? [...foundMoves(fight), ...foundHits(fight)].filter((mark) => carried.includes(subjectOf(mark))) : [];
  },
};

// Move sets

/** What the enemies that were placed one by one did, under their kinds' names. @param {Fight} fight @param {[unknown, string][]} deeds */
function byKind({ scenario }, deeds) {
  /** @type {[string, string][]} */
  const placed = scenario.camps.flatMap((/** @type {Json} */ { id, members = [] }) =>
    members.map((/** @type {Json} */ member, /** @type {number} */ place) => [`${id}/${member.id ?? place + 1}`, member.kind]),
  );
  /** @type {Map<unknown, string>} */
  const kinds = new Map(placed);
  return deeds.flatMap(([enemy, deed]) => marksOf(kinds.get(enemy) ?? "", [deed]));
}

/** @param {Fight} fight @param {string} type @param {(event: Json) => [unknown, string]} deed */
const deedsOf = (fight, type, deed) => byKind(fight, eventsOf(fight, type).map(deed));

/** @param {Fight} fight */
const foundEnemyMoves = (fight) => deedsOf(fight, "move", ({ enemy, move }) => [enemy, `move ${move}`]);

/** @param {Fight} fight */
const foundEnemyHits = (fight) => deedsOf(fight, "damage", ({ owner, source }) => [owner, `hit ${source}`]);

/** @param {Fight} fight */
const foundEnemyParts = (fight) => [
  ...deedsOf(fight, "stance", ({ enemy, stance }) => [enemy, `stance ${stance}`]),
  ...deedsOf(fight, "enemy_shield", ({ enemy, shield }) => [enemy, `shield ${shield}`]),
  ...deedsOf(fight, "spawn", ({ enemy, summoner }) => [summoner, `minion ${enemy.split("/")[1]}`]),
  ...deedsOf(fight, "ailment", ({ by, name }) => [by, `ailment ${name}`]),
];

/** @param {MoveSetOutline} set */
const wantedEnemyMoves = ({ name, moves }) => marksOf(name, moves.map((key) => `move ${key}`));
/** @param {MoveSetOutline} set */
const wantedEnemyHits = ({ name, hits }) => marksOf(name, hits.map((label) => `hit ${label}`));
/** @param {MoveSetOutline} set */
const wantedEnemyParts = ({ name, parts }) => marksOf(name, parts);

/** @type {Topic[]} */
export const moveSetTopics = [
  {
    name: "move sets",
    wanted: ({ moveSets }) => moveSets?.flatMap(({ name }) => marksOf(name, ["a move"])),
    found: (fight) => deedsOf(fight, "move", ({ enemy }) => [enemy, "a move"]),
  },
  { name: "enemies' moves", least: 0.95, wanted: ({ moveSets }) => moveSets?.flatMap(wantedEnemyMoves), found: foundEnemyMoves },
  { name: "enemies' hits", least: 0.9, wanted: ({ moveSets }) => moveSets?.flatMap(wantedEnemyHits), found: foundEnemyHits },
  {
    name: "stances, shields, minions and ailments",
    least: 0.9,
    wanted: ({ moveSets }) => moveSets?.flatMap(wantedEnemyParts),
    found: foundEnemyParts,
  },
];

/** @type {Topic} */
export const carriedMoveSetTopic = {
  name: "all that carried move sets have",
  least: 0.95,
  brought({ kinds = [] }) {
    const sets = Object.fromEntries(kinds.flatMap((/** @type {Json} */ kind) => (kind.move_set ? [[kind.name, kind.move_set]] : [])));
    const outlines = Object.keys(sets).map((name) => moveSetOutline(name, sets));
    return [wantedEnemyMoves, wantedEnemyHits, wantedEnemyParts].flatMap((wanted) => outlines.flatMap(wanted));
  },
  found: (fight) => (fight.scenario.kinds ? [foundEnemyMoves, foundEnemyHits, foundEnemyParts].flatMap((find) => find(fight)) : []),
};

// The rest

/** @type {Topic[]} */
const otherTopics = [
  {
    name: "sets and weapon passives, on somebody who acts",
    wanted: ({ gear }) => gear.flatMap(({ weapons, sets = [], pieces }) => weapons ?? sets.map((set) => `${set} ${pieces}`)).map(slug),
    found: (fight) =>
      actingBuilds(fight)
        .flatMap(({ weapon, sets }) => [weapon?.name ?? weapon ?? "", ...Object.entries(sets ?? {}).map((set) => set.join(" "))])
        .map(slug),
  },
  {
    name: "traits' hits, summons and statuses",
    wanted: ({ traits }) => traits,
    found: (fight) => eventsOf(fight, "damage", "status", "summon").map(({ source, name }) => source ?? name),
  },
  {
    name: "plain attacks, landed",
    wanted: ({ styles }) => Object.values(styles).flat(),
    found: (fight) => eventsOf(fight, "strike").flatMap(({ landed, attack }) => (landed ? attack : [])),
  },
  {
    name: "behaviours, of enemies that are hit",
    wanted: ({ behaviours }) => behaviours,
    found(fight) {
      const struck = new Set(eventsOf(fight, "damage").map(({ target }) => target?.split("/")[0]));
      return fight.scenario.camps.filter((/** @type {Json} */ { id }) => struck.has(id)).map(behaviourOf);
    },
  },
  {
    name: "types of puzzle, solved",
    wanted: ({ puzzles }) => puzzles,
    found: ({ sample }) => sample?.state.puzzles.flatMap((/** @type {Json} */ { solved, type }) => (solved ? type : [])),
  },
  {
    name: "arenas' goals, won and lost",
    wanted: ({ goals }) => goals?.flatMap((goal) => [`${goal} won`, `${goal} lost`]),
    found: ({ sample }) => (sample?.state.arena ? [`${sample.state.arena.goal} ${sample.state.arena.result}`] : []),
  },
  { name: "built-in scenarios", wanted: ({ scenarios }) => scenarios, found: ({ sample }) => sample?.run[0].match(/^[\w-]+(?=\.link)/) ?? [] },
  { name: "reactions", wanted: ({ reactions }) => reactions, found: (fight) => eventsOf(fight, "reaction").map(({ reaction }) => reaction) },
  { name: "types of event", wanted: ({ events }) => events, found: ({ events }) => Object.keys(events) },
  { name: "commands", wanted: ({ commands }) => commands, found: ({ steps }) => steps.flatMap(Object.keys) },
  {
    name: "importers, whose output is played",
    wanted: ({ importers }) => importers,
    found({ sample }) {
      const isLively = sample?.state.damage_dealt > 0 || sample?.state.puzzles.some((/** @type {Json} */ { solved }) => solved);
      return (isLively && sample?.run[0].match(/(?<=^imports\/)[a-z]+/)) || [];
    },
  },
];

/**
 * Plays the samples, and gives each topic that the edition has with its count of marks and those that were not reached.
 * @param {Inventory} inventory @param {Sample[]} samples @param {(sample: Sample) => Promise<Fight>} fightOf
 */
export async function tally(inventory, samples, fightOf) {
  const topics = [...kitTopics, carriedKitTopic, ...moveSetTopics, carriedMoveSetTopic, ...otherTopics];
  const rows = topics.map((topic) => ({ topic, wanted: new Set(topic.wanted?.(inventory)), found: new Set() }));
  for (const sample of samples) {
    const fight = await fightOf(sample);
    for (const { topic, wanted, found } of rows) {
      topic.brought?.(fight.scenario, inventory).forEach((mark) => wanted.add(mark));
      topic.found(fight, inventory).forEach((mark) => found.add(mark));
    }
  }
  return rows
    .filter(({ wanted }) => wanted.size > 0)
    .map(({ topic: { name, least = 1 }, wanted, found }) => {
      const unreached = [...wanted.difference(found)];
      return { name, count: wanted.size, unreached, isEnough: wanted.size - unreached.length >= least * wanted.size };
    });
}
