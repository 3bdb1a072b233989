// Builds a fight in which four characters take turns at whatever their kits can do.
import { kitActions, moveName, variantsOf } from "./inventory.mjs";

/** @import { Dice } from "../../tests/move_sets/trials.mjs" */
/** @import { Json, KitOutline } from "./inventory.mjs" */
/** @import { Plan } from "./recorder.mjs" */
/** @typedef {KitOutline & {file: Json}} Player */

const turnSeconds = 7;
const turnsEach = 8;

const camps = [
  ["Blazing Axe Mitachurl", "Cryo Hilichurl Shooter"],
  ["Stonehide Lawachurl", "Hydro Samachurl"],
  ["Ruin Guard", "Pyro Abyss Mage"],
  ["Wooden Shieldwall Mitachurl", "Large Cryo Slime"],
  ["Frostarm Lawachurl", "Large Hydro Slime"],
  ["Crackling Axe Mitachurl", "Large Electro Slime"],
];
const elements = ["pyro", "hydro", "electro", "cryo", "dendro"];

/** @param {string} character @param {number} level @param {Json} [more] Stats. */
export const buildOf = (character, level, more) => ({
  character,
  level,
  talents: [level / 10, level / 10 + 1, level / 10 - 1].map((rank) => Math.min(rank, 10)),
  stats: { hp: 30000, atk: 300, crit_rate: 0.4, mastery: 60, energy_recharge: 1, ...more },
});

export const trainingCamp = {
  id: "camp",
  behaviour: "training",
  members: [[0, 1.45], [1.8, 3]].map((spawn) => ({ kind: "Training Target", level: 90, spawn })),
};

/** One enemy that outlasts the fight, one that may fall, and a stream of weak ones. @param {Dice} roll */
function realCamps({ oneOf }) {
  const [strong, other] = oneOf(camps);
  return [
    { id: "camp", members: [{ kind: strong, level: 70, spawn: [0, 2], hp: 1e8 }, { kind: other, level: 70, spawn: [2, 4] }] },
    { id: "rabble", at: 20, on_field: 1, fill: { kind: "Hilichurl Fighter", level: 60, count: 6, centre: [-2, 3] } },
  ];
}

/** The turns that use every move once. @param {Player} player @returns {string[][]} */
function plainTurns({ steps, moves }) {
  /** @param {string} action */
  const all = (action) => moves.filter((move) => move.startsWith(action));
  const charge = all("charge").flatMap((move) => ["attack", move]);
  const plunges = moves.filter((move) => move.endsWith("plunge"));
  return [
    [`attack:${steps}`, "walk", ...charge],
    ...all("skill").map((move, index) => [move, ...(index === 0 ? all("burst") : []), `attack:${steps}`, ...charge]),
    ...(all("aim").length > 0 ? [all("aim")] : []),
    plunges.flatMap((move) => ["jump", `${move}[collision=1]`]),
  ].filter((turn) => turn.length > 0);
}

/** A move, now and then with a parameter that is not the usual one. @param {Player} player @param {string} action @param {Dice} roll */
function anyMove({ file }, action, { oneOf }) {
  const { hold = 0, params = {} } = oneOf(variantsOf(file, action));
  const [name, usual] = oneOf([...Object.entries(params), []]);
  return name ? `${action}[${name}=${oneOf([1, 2, 2 * usual + 3, name === "hold" ? 150 : 1])}]` : moveName(action, hold);
}

/**
 * Talents open most of a kit, and a plunge that is not possible waits for ever, so they stand at the ends.
 * @param {Player} player @param {Dice} roll
 */
function randomTurn(player, roll) {
  const { oneOf } = roll;
  const known = [...kitActions.filter((action) => player.file[action]), "dash", "jump"];
  const phrases = [[`attack:${player.steps}`], ["attack:8"], ["attack", "charge"], ["charge", "charge"], ["aim"], ["skill"], ["burst"], ["dash", "attack"]];
  const opening = oneOf([["skill"], ["skill"], ["burst"], ["skill", "burst"], ["burst", "skill"], []]);
  const repeated = oneOf(phrases);
  const middle = oneOf([[], repeated, [...repeated, ...repeated, ...repeated], [...repeated, ...oneOf(phrases), ...oneOf(phrases)]]);
  const ending = oneOf([[], [], ["high_plunge"], ["low_plunge"], ["jump", "high_plunge"], ["jump", "low_plunge"]]);
  const actions = ["swap", ...opening, ...middle, ...ending].filter((action) => !kitActions.includes(action) || known.includes(action));
  return actions.map((action) => (kitActions.includes(action) ? anyMove(player, action, roll) : action));
}

/** A person who presses keys without looking. @param {number} tick @param {Dice} roll */
function presses(tick, { between, oneOf }) {
  const choices = [
    ...["attack", "attack", "attack", "charge", "skill", "skill", "burst", "dash", "jump"].map((act) => () => ({ act })),
    () => ({ act: { action: "skill", hold: oneOf([1, 2]) } }),
    () => ({ move: { gait: oneOf(["still", "still", "walk"]), heading: Math.floor(between(0, 64)) } }),
  ];
  return Array.from({ length: turnSeconds * 3 }, (_, index) => ({ tick: tick + index * 20, ...oneOf(choices)() }));
}

/**
 * Each turn is a rotation of its own, so one that stalls costs no other.
 * @param {Player} player @param {string[]} turn @param {number} tick
 */
const rotationTurn = ({ name }, turn, tick) => [
  { tick, rotation: `${name.toLowerCase().replace(/\W/g, "")} ${turn.join(", ")};` },
  { tick, driver: "rotation" },
];

/** @param {Player} player @param {Dice} roll @returns {Json} */
const anyOptions = ({ file }, { oneOf }) =>
  Object.fromEntries(Object.entries(file.options ?? {}).map(([key, { start = 0, least = start, most = start }]) => [key, oneOf([start, least, most])]));

/**
 * @param {Player[]} team
 * @param {{training: boolean, constellation: number, plain: boolean}} style With `plain`, the first turns use every move once.
 * @param {Dice} roll @returns {Plan}
 */
export function kitFight(team, { training, constellation, plain }, roll) {
  const { between, oneOf } = roll;
  /** @type {Json[]} */
  const commands = [];
  // Some stances outlast a turn, so half of the fights give two in a row.
  const inRow = plain ? 1 : oneOf([1, 2]);
  for (let index = 0; index < team.length * turnsEach; ++index) {
    const [slot, tick] = [Math.floor(index / inRow) % team.length, index * turnSeconds * 60];
    const planned = plain ? plainTurns(team[slot])[Math.floor(index / team.length)] : undefined;
    if (planned || between(0, 1) < 0.8) {
      commands.push(...rotationTurn(team[slot], planned ?? randomTurn(team[slot], roll), tick));
    } else {
      commands.push(...rotationTurn(team[slot], ["swap"], tick), ...(oneOf([true, false]) ? presses(tick + 30, roll) : [{ tick: tick + 30, driver: "pilot" }]));
    }
    // An aura from outside gives any team something to react with.
    if (between(0, 1) < 0.4) {
      commands.push({ tick, strike: { target: "camp/1", element: oneOf(elements), gauge: 4 } });
    }
  }
  const members = team.map((player) => ({
    ...buildOf(player.name, oneOf([80, 90, 90, 100]), { high_jump: plain ? 1 : oneOf([0, 1]) }),
    constellation,
    hp_share: oneOf([1, 1, 0.4]),
    options: plain ? undefined : anyOptions(player, roll),
  }));
  const tuning = { "pilot.rotation_patience": 0.3, "party.free_bursts": oneOf([1, 1, 0]), "party.falls": oneOf([0, 0, 1]) };
  return {
    scenario: { seed: Math.floor(between(0, 1000)), tuning, party: { members }, camps: training ? [trainingCamp] : realCamps(roll) },
    commands: commands.sort((a, b) => a.tick - b.tick),
    seconds: team.length * turnsEach * turnSeconds + 5,
  };
}
