// Records the fights that reach the kits and the gear.
import { join } from "node:path";
import { dice } from "../../tests/move_sets/trials.mjs";
import { sourceFights } from "./formats.mjs";
import { dress, gearThatCounts, passivesOf, wardrobeFight } from "./gear.mjs";
import { outlinesOf, readAll, readJson } from "./inventory.mjs";
import { kitFight } from "./kit-fights.mjs";
import { carriedKitTopic, kitTopics, subjectOf } from "./reach.mjs";
import { sources } from "./recorder.mjs";
import { cover, dealt, foundMarks, recordNumbered, wantedMarks } from "./search.mjs";

/** @import { Dice } from "../../tests/move_sets/trials.mjs" */
/** @import { Inventory } from "./inventory.mjs" */
/** @import { Player } from "./kit-fights.mjs" */
/** @import { Recorder } from "./recorder.mjs" */

const teamSize = 4;

/** @param {string} folder @param {Inventory} inventory @returns {Player[]} */
const playersIn = (folder, { kits }) => readAll(folder).flatMap((file) => outlinesOf(file, kits).map((outline) => ({ ...outline, file })));

/**
 * Teams of those who lack a mark, filled up from `mates`.
 * @param {Player[]} players @param {Player[]} mates @param {Set<string>} lacking @param {Dice} roll
 */
function teamsFor(players, mates, lacking, { between }) {
  const names = new Set([...lacking].map(subjectOf));
  return dealt(players.filter(({ name }) => names.has(name)), teamSize, between).map((team) => {
    const [others] = dealt(mates.filter((mate) => !team.some(({ name }) => name === mate.name)), teamSize, between);
    return [...team, ...others].slice(0, teamSize);
  });
}

/** The first two rounds are plain, and between them have both grounds and both ends of the constellations. @param {number} round */
const styleOf = (round) => ({ plain: round < 2, training: round % 2 === 0, constellation: round === 1 ? 0 : round === 5 ? 3 : 6 });

/** @param {Recorder} recorder @param {Inventory} inventory @param {Player[]} players @returns {string[]} The gear that never counted. */
function recordBuiltInKits(recorder, inventory, players) {
  const roll = dice(1);
  const passives = passivesOf(inventory);
  const { plans, lacking } = cover({
    wanted: [...wantedMarks(kitTopics, inventory), ...passives],
    rounds: 10,
    *plans(lacking, round) {
      const untried = lacking.intersection(new Set(passives));
      for (const team of teamsFor(players, players, lacking, roll)) {
        const plan = kitFight(team, styleOf(round), roll);
        dress(plan, team, untried, inventory, roll);
        yield plan;
      }
    },
    reach: (plan) => [...foundMarks(kitTopics, inventory, recorder, plan), ...gearThatCounts(plan, recorder)],
  });
  recordNumbered(recorder, "kits", plans);
  const staged = sourceFights("gear-*").flatMap((plan) => gearThatCounts(plan, recorder));
  return passives.filter((name) => lacking.has(name) && !staged.includes(name));
}

/** The kits in sources/kits/, of both versions. @param {Recorder} recorder @param {Inventory} inventory @param {Player[]} mates */
function recordCarriedKits(recorder, inventory, mates) {
  const roll = dice(2);
  const players = playersIn(join(sources, "kits"), inventory);
  const { plans } = cover({
    wanted: wantedMarks([carriedKitTopic], inventory, { kits: players.map(({ file }) => file) }),
    rounds: 10,
    plans: (lacking, round) =>
      teamsFor(players, mates, lacking, roll).map((team) => {
        const plan = kitFight(team, styleOf(round), roll);
        plan.scenario.kits = team.filter((player) => players.includes(player)).map(({ file }) => file);
        return plan;
      }),
    reach: (plan) => foundMarks([carriedKitTopic], inventory, recorder, plan),
  });
  recordNumbered(recorder, "own-kits", plans);
}

/** @param {Recorder} recorder @param {Inventory} inventory @returns {string[]} The gear whose strength changed no fight. */
export function recordRoster(recorder, inventory) {
  const players = playersIn(join(recorder.checkout, "assets/kits"), inventory);
  recordCarriedKits(recorder, inventory, players);
  recorder.fight("wardrobe", wardrobeFight(inventory, readJson(join(sources, "kits/ledger.json"))));
  return recordBuiltInKits(recorder, inventory, players);
}
