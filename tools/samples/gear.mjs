// Puts weapons and sets on the characters of a fight, and finds out which of them count in it.
import { buildOf, trainingCamp } from "./kit-fights.mjs";
import { pinnedPart } from "./recorder.mjs";

/** @import { Dice } from "../../tests/move_sets/trials.mjs" */
/** @import { Inventory, Json, KitOutline } from "./inventory.mjs" */
/** @import { Plan, Recorder } from "./recorder.mjs" */

/** The weapons and four-piece sets, by name. A weapon that shares its passive stands for the rest. @param {Inventory} inventory */
export const passivesOf = ({ gear }) => gear.flatMap(({ weapons, sets = [], pieces }) => weapons?.[0] ?? (pieces === 4 ? sets[0] : []));

/**
 * Gives each member a weapon and a set from among `untried`, and takes them off that list.
 * @param {Plan} plan @param {KitOutline[]} team @param {Set<string>} untried @param {Inventory} inventory @param {Dice} roll
 */
export function dress({ scenario }, team, untried, { weaponTypes }, { oneOf }) {
  /** @param {string | undefined} type None for a set. */
  const take = (type) => {
    const name = oneOf([...untried].filter((each) => weaponTypes[each] === type));
    untried.delete(name);
    return name;
  };
  team.forEach((kit, slot) => {
    const [weapon, set] = [take(kit.weapon), take(undefined)];
    Object.assign(scenario.party.members[slot], weapon && { weapon: { name: weapon, refinement: oneOf([2, 3, 4, 5]) } }, set && { sets: { [set]: 4 } });
  });
}

/** The gear without whose full strength the fight ends otherwise. @param {Plan} plan @param {Recorder} recorder @returns {string[]} */
export function gearThatCounts(plan, recorder) {
  const { party } = plan.scenario;
  /** @param {Json[]} members */
  const ending = (members) =>
    JSON.stringify(pinnedPart(recorder.callOn("run", { ...plan, scenario: { ...plan.scenario, party: { ...party, members } } }, "--json")));
  /** @type {[string, Json[]][]} */
  const weakened = party.members.flatMap((/** @type {Json} */ member, /** @type {number} */ slot) => [
    ...(member.weapon ? [[member.weapon.name, party.members.with(slot, { ...member, weapon: { ...member.weapon, refinement: 1 } })]] : []),
    ...Object.keys(member.sets ?? {}).map((set) => [set, party.members.with(slot, { ...member, sets: { [set]: 2 } })]),
  ]);
  const usual = weakened.length > 0 && ending(party.members);
  return weakened.flatMap(([name, members]) => (ending(members) === usual ? [] : name));
}

/**
 * One character changes into every set and every weapon with a passive, and attacks in each.
 * @param {Inventory} inventory @param {Json} reader A kit whose attack's damage depends on every stat. @returns {Plan}
 */
export function wardrobeFight({ gear, kits, weaponTypes }, reader) {
  const { name: wearer } = reader.character;
  const sets = gear.flatMap(({ sets = [], pieces }) => sets.map((name) => ({ ...buildOf(wearer, 90), sets: { [name]: pieces } })));
  const armed = Object.entries(weaponTypes).map(([name, type], index) => ({
    ...buildOf(kits.find(({ weapon }) => weapon === type)?.name ?? wearer, 90),
    weapon: { name, refinement: 1 + (index % 5) },
  }));
  let at = 0;
  const script = [...sets, ...armed].flatMap((build) => {
    at += build.character === wearer ? 1 : 2;
    const team = { operation: "set_members", team: 1, characters: [build.character] };
    const acts = build.character === wearer ? ["attack"] : ["skill", "attack"];
    return [{ at, set_build: build }, { at, edit_team: team }, ...acts.map((act, index) => ({ at: at + index, act }))];
  });
  return { seconds: at + 3, scenario: { party: { members: [wearer] }, camps: [trainingCamp], script, kits: [reader] } };
}
