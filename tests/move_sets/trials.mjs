// The two trials that every kind must pass: a duel with the pilot, and sparring until it has shown all its moves.
// Neither knows anything about any one kind.
import { arena, foe, maxHp, movesOf, play, repeat, shieldBearer, strike, sturdy, wound } from "./harness.mjs";

/** @import {FightEvent, Json} from "./harness.mjs" */

export const duelSeconds = 90;
/** Chasing for longer than this, with no move started, is a stall. */
const stallSeconds = 15;
const leastDuelMoves = 3;

export const boutSeconds = 150;
const boutsInRound = 4;
const mostRounds = 48;
/** Far enough that one bout's enemies never see the next. */
const ringsApart = 1000;
const elements = ["pyro", "hydro", "electro", "cryo", "dendro", "anemo", "geo"];

/** The pilot cannot wear down so much health, so the script takes the kind through its phases. @param {string} kind */
export const duelScenario = (kind) =>
  arena(kind, {
    name: `A duel with ${kind}`,
    distance: 10,
    driver: "pilot",
    party: ["Bennett", "Amber", "Barbara", "Lisa"].map((character) => sturdy(character)),
    script: repeat(30, 12, 4, (at) => wound(at, 0.15)),
  });

/** The most time spent chasing between two moves. A daze is a stagger, so it does not count. @param {FightEvent[]} events */
export function longestLull(events, end = duelSeconds) {
  let [longest, lull, since, chasing] = [0, 0, 0, false];
  for (const event of events.filter((each) => each.enemy === foe)) {
    lull += chasing ? event.at - since : 0;
    longest = Math.max(longest, lull);
    since = event.at;
    chasing = event.type === "state" ? event.to === "chase" : chasing;
    lull = event.type === "move" ? 0 : lull;
  }
  return Math.max(longest, lull + (chasing ? end - since : 0));
}

/** @param {FightEvent[]} events */
const limitFaults = (events) => [...new Set(events.filter(({ type }) => type === "limit").map(({ reason }) => `a limit: ${reason}`))];

/** @param {string} kind */
export function duel(kind) {
  const fight = play(duelScenario(kind), duelSeconds);
  const [lull, moves] = [longestLull(fight.events), fight.moves().length];
  const faults = limitFaults(fight.events);
  if (lull > stallSeconds) {
    faults.push(`a stall: it chased for ${lull.toFixed(1)} s of the duel with no move`);
  }
  if (moves < leastDuelMoves) {
    faults.push(`it started only ${moves} moves in the duel`);
  }
  return { fight, lull, faults };
}

/** Park and Miller's generator. @param {number} seed */
export function dice(seed) {
  let state = (seed * 1_103_515 + 12_345) % 2_147_483_647;
  /** @param {number} least @param {number} most */
  const between = (least, most) => least + ((most - least) * (state = (state * 48_271) % 2_147_483_647)) / 2_147_483_647;
  return {
    between,
    /** @template T @param {T[]} list */
    oneOf: (list) => list[Math.floor(between(0, list.length))],
  };
}
/** @typedef {ReturnType<typeof dice>} Dice */

/** Spells of standing, keeping away and darting round, at all distances. @param {Dice} roll @param {number[]} home */
export function footwork({ between, oneOf }, home) {
  const steps = [];
  for (let at = 0; at < boutSeconds; ) {
    const end = Math.min(boutSeconds, at + between(6, 16));
    const radius = oneOf([1.2, 2, 3, 4.5, 6, 9, 13, 18, 26, 36]);
    const every = oneOf([0.3, 1.5, 4, boutSeconds]);
    for (let bearing = between(0, 2 * Math.PI); at < end; at += every, bearing += between(1.5, 4.8)) {
      steps.push({ at, teleport: [home[0] + radius * Math.sin(bearing), home[1] + radius * Math.cos(bearing)] });
    }
    at = end;
  }
  return steps;
}

/** Flurries with room between them to recover. @param {Dice} roll @param {(round: number) => Json} blow */
const flurries = ({ between, oneOf }, blow) =>
  [between(4, 25), between(55, 80)].flatMap((from) => repeat(from, 0.4, oneOf([1, 2, 6, 20, 40]), (at, round) => strike(at, blow(round))));

/** What is done to the enemy, a bout each in turn. @type {((roll: Dice, turn: number) => Json[])[]} */
export const offences = [
  () => [],
  (roll) => flurries(roll, (round) => ({ element: elements[round % elements.length], gauge: 4, damage: 1 })),
  ({ between }) => repeat(between(5, 20), 2, 49, (at) => strike(at, { damage: 0.0199 * maxHp })),
  (roll, turn) => flurries(roll, () => ({ element: elements[turn % elements.length], gauge: 2, damage: 0.002 * maxHp })),
  (roll) => flurries(roll, () => ({ weak_point: true, poise_damage: 100, damage: 1 })),
  (roll) => flurries(roll, () => ({ blunt: true, poise_damage: 150, impulse: 3, damage: 1 })),
  // Everything near it is hit, so that shields break, and minions and camp-mates fall first.
  ({ between, oneOf }) =>
    repeat(between(5, 20), 1.5, 64, (at) => strike(at, { shape: { radius: 30 }, element: oneOf(elements), gauge: 4, damage: 0.02 * maxHp })),
  ({ between, oneOf }) => {
    const [from, share] = [between(3, 15), oneOf([0.35, 0.55, 0.82, 0.96])];
    return repeat(from, 0.5, 8, (at) => wound(at, share / 8));
  },
];

/** One bout's camp and script, on its own ground and from its own time. @param {string} kind @param {number} number */
function bout(kind, number) {
  const roll = dice(number + 1);
  const [id, place] = [`bout${number}`, number % boutsInRound];
  const home = [place * ringsApart, 0];
  const members = [{ id: "a", kind, level: 20, hp: maxHp, spawn: home }];
  const steps = [...footwork(roll, home), ...offences[number % offences.length](roll, Math.floor(number / offences.length))];
  if (number % 3 === 2) {
    members.push({ ...members[0], id: "b", spawn: [home[0] + 5, 0] });
    steps.push(wound(10, 0.6, `${id}/b`), ...repeat(50, 1, 5, (at) => wound(at, 0.5, `${id}/b`)));
  }
  if (number % 5 === 3) {
    steps.push(...repeat(1, 3, boutSeconds / 3, (at) => ({ at, act: "skill" })));
  }
  const script = [strike(0.5, { damage: 1 }), ...steps]
    .filter((step) => step.at < boutSeconds)
    .map((/** @type {Json} */ step) => ({
      ...step,
      at: place * boutSeconds + step.at,
      ...(step.strike?.target === foe && { strike: { ...step.strike, target: `${id}/a` } }),
    }));
  return { camp: { id, members }, script };
}

/** Several bouts in one run, since starting the program costs as much as a bout. @param {string} kind @param {number} round */
export function sparringScenario(kind, round) {
  const bouts = Array.from({ length: boutsInRound }, (_, place) => bout(kind, round * boutsInRound + place));
  return arena([], {
    seed: round + 1,
    party: [shieldBearer],
    camps: bouts.map(({ camp }) => camp),
    script: bouts.flatMap(({ script }) => script),
  });
}

/** @typedef {{starts: number, hits: Map<string, number>}} Sightings A move's starts, and what landed before the next. */

/** @param {Map<string, Sightings>} seen @param {FightEvent[]} events */
function tally(seen, events) {
  /** @type {Map<string, Sightings | undefined>} */
  const latest = new Map();
  for (const event of events) {
    // A minion's key has three parts, and its moves are another kind's.
    if (event.type === "move" && event.enemy.split("/").length === 2) {
      const sightings = seen.get(event.move);
      latest.set(event.enemy, sightings);
      if (sightings) {
        sightings.starts += 1;
      }
    } else if (event.type === "damage" && event.hit_type === "enemy_strike") {
      const hits = latest.get(event.owner)?.hits;
      hits?.set(event.source, (hits.get(event.source) ?? 0) + 1);
    }
  }
}

/** A duel, and then rounds of sparring until every move has been seen. @param {string} kind */
export function tryOut(kind, leastRounds = 0) {
  /** @type {Map<string, Sightings>} */
  const seen = new Map(movesOf(kind).map((move) => [move.key, { starts: 0, hits: new Map() }]));
  const unseen = () => [...seen].filter(([, { starts }]) => starts === 0).map(([key]) => key);
  const { fight, lull, faults } = duel(kind);
  tally(seen, fight.events);
  let rounds = 0;
  for (; rounds < leastRounds || (rounds < mostRounds && unseen().length > 0); ++rounds) {
    const { events } = play(sparringScenario(kind, rounds), boutsInRound * boutSeconds);
    tally(seen, events);
    faults.push(...limitFaults(events));
  }
  if (unseen().length > 0) {
    faults.push(`never seen: ${unseen().join(", ")}`);
  }
  return { seen, lull, rounds, faults: [...new Set(faults)] };
}
