// Finds a few fights that reach many marks, by trying more in rounds for whoever still lacks some.
import { eventsFrom } from "./reach.mjs";

/** @import { Inventory } from "./inventory.mjs" */
/** @import { Topic } from "./reach.mjs" */
/** @import { Plan, Recorder } from "./recorder.mjs" */

/** A mark of one topic, apart from the same words in another. @param {number} topic @returns {(mark: string) => string} */
const within = (topic) => (mark) => `${mark}#${topic}`;

/** @param {Topic[]} topics @param {Inventory} inventory @param {Plan["scenario"]} [carried] */
export const wantedMarks = (topics, inventory, carried = {}) =>
  topics.flatMap((topic, index) => (topic.wanted?.(inventory) ?? topic.brought?.(carried, inventory) ?? []).map(within(index)));

/** @param {Topic[]} topics @param {Inventory} inventory @param {Recorder} recorder @param {Plan} plan */
export function foundMarks(topics, inventory, recorder, plan) {
  const fight = { scenario: plan.scenario, steps: [], events: eventsFrom(recorder.callOn("run", plan, "--events")) };
  return topics.flatMap((topic, index) => topic.found(fight, inventory).map(within(index)));
}

/**
 * @param {object} search
 * @param {string[]} search.wanted
 * @param {number} search.rounds
 * @param {(lacking: Set<string>, round: number) => Iterable<Plan>} search.plans `lacking` shrinks as each is tried.
 * @param {(plan: Plan, lacking: Set<string>) => string[]} search.reach
 * @returns {{plans: Plan[], lacking: Set<string>}}
 */
export function cover({ wanted, rounds, plans, reach }) {
  const [all, lacking] = [new Set(wanted), new Set(wanted)];
  /** @type {{plan: Plan, marks: Set<string>}[]} */
  const tried = [];
  for (let round = 0; round < rounds && lacking.size > 0; ++round) {
    for (const plan of plans(lacking, round)) {
      const marks = all.intersection(new Set(reach(plan, lacking)));
      marks.forEach((mark) => lacking.delete(mark));
      tried.push({ plan, marks });
    }
  }
  // Of all that were tried, the one that adds most is taken, again and again.
  const chosen = [];
  for (let left = all.difference(lacking); left.size > 0; ) {
    const gains = tried.map(({ marks }) => marks.intersection(left).size);
    const best = tried[gains.indexOf(Math.max(...gains))];
    chosen.push(best.plan);
    left = left.difference(best.marks);
  }
  return { plans: chosen, lacking };
}

/**
 * The items in a random order, so many to a group.
 * @template T @param {T[]} items @param {number} size @param {(least: number, most: number) => number} between
 */
export function dealt(items, size, between) {
  const shuffled = items.map((item) => ({ item, place: between(0, 1) })).sort((a, b) => a.place - b.place).map(({ item }) => item);
  return Array.from({ length: Math.ceil(items.length / size) }, (_, group) => shuffled.slice(group * size, (group + 1) * size));
}

/** @param {Recorder} recorder @param {string} name @param {Plan[]} plans */
export const recordNumbered = (recorder, name, plans) =>
  plans.forEach((plan, index) => recorder.fight(`${name}-${String(index + 1).padStart(3, "0")}`, plan));
