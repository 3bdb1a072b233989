// The sources of the samples use every word that the readers know, so that a frozen edition's samples hold each one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sourceFights } from "../../tools/samples/formats.mjs";
import { readAll, readJson } from "../../tools/samples/inventory.mjs";
import { namesIn } from "../../tools/samples/name-tables.mjs";
import { sources } from "../../tools/samples/recorder.mjs";
import { nativeProgram, root, run } from "../support/program.mjs";
import { assertReached } from "../support/samples.mjs";

const kits = readAll(join(sources, "kits")).filter(({ version }) => version > 1);
const kinds = readJson(join(sources, "kinds.json"));
const scenarios = [
  JSON.parse(readFileSync(join(sources, "../every-key.json"), "utf8").replace(/^\/\/.*/gm, "")),
  ...sourceFights().map(({ scenario }) => scenario),
  { based_on: "vaporize", kinds },
];

const tables = /^(icd|hits|summons|statuses|routines|variables|options|moves|stances|shields|minions|ailments|cooldowns)$/;
const effectLists = /^(do|else|on_(hit|each|end|struck|absorb|break)|routines)$/;
// What these hold is told apart elsewhere, or is another format.
const passedOver = /^(kits|numbers|fields|left_out|\$schema)$/;

// Every object and text of a document, with its `path`, and its `place`: the key under which all of its sort stand.
function partsOf(value, place, path = [], isTable = false) {
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => partsOf(item, place, [...path, index]));
  }
  if (typeof value !== "object" || value === null) {
    return typeof value === "string" ? [{ value, place, path }] : [];
  }
  const side = place.split(" ")[0];
  const inner = Object.entries(value).flatMap(([key, member]) => {
    if (isTable) {
      return partsOf(member, place, [...path, key]);
    }
    const name = effectLists.test(key) ? "effect" : [member].flat().some((each) => typeof each === "string") ? `${place.split(" ")[1]}.${key}` : key;
    const next = `${key === "move_set" && typeof member === "object" ? "enemy" : side} ${name}`;
    return passedOver.test(key) ? [] : partsOf(member, next, [...path, key], tables.test(key) && !Array.isArray(member));
  });
  return isTable ? inner : [{ value, place, path }, ...inner];
}

const documents = [
  ...kits.map((kit) => [kit, "kit top"]),
  [readJson(join(sources, "gear.json")), "gear top"],
  ...scenarios.map((scenario) => [scenario, "scenario top"]),
];
const parts = documents.flatMap(([document, place]) => partsOf(document, place).map((part) => ({ ...part, document })));

// A reader answers nonsense with all that it would have taken, unless they are very many.
function offeredAt({ document, path, value }) {
  const nonsense = "zzzzzzzzzzzz";
  const spoilt = structuredClone(document);
  const steps = typeof value === "string" ? path : [...path, nonsense];
  steps.slice(0, -1).reduce((inner, step) => inner[step], spoilt)[steps.at(-1)] = nonsense;
  const { stderr } = run([...nativeProgram, "check", "-"], { input: JSON.stringify(spoilt) });
  const [, what, names] = stderr.match(/no (.+) "z+"; expected one of (.*)/) ?? [];
  return { what, names: names?.split(", ") ?? [] };
}

// One sort of object may stand under several keys. A key of one action, or of a kit's tables, serves for all and for gear.
const sortOf = ({ place }) =>
  ({ "scenario set_build": "scenario members", "enemy kind": "scenario kinds" })[place] ??
  place.replace(/ (attack|charge|aim|skill|burst|dash|jump|\w+_plunge)$/, " action").replace(/^gear (?!top|gear)/, "kit ");

// A reader lists these only to refuse them in better words.
const refused = ["kit hits: speed", "enemy variables: shared", "event: death", "event: ally_died"];

test("the sources use every key that a reader offers", () => {
  const objects = parts.filter(({ value, place }) => typeof value === "object" && !/ (effect|set|stats|resistance|costs|gauge_needed)$/.test(place));
  // Where one place has several forms, these tell them apart.
  const formOf = ({ place, value }) => `${place} ${place.endsWith("puzzles") ? value.type : ["boost", "radius", "character"].map((key) => key in value)}`;
  const wanted = [...Map.groupBy(objects, formOf).values()].flatMap(([part]) => offeredAt(part).names.map((key) => `${sortOf(part)}: ${key}`));
  assertReached(wanted, [...refused, ...objects.flatMap((part) => Object.keys(part.value).map((key) => `${sortOf(part)}: ${key}`))]);
});

test("the sources use every choice that a reader offers", () => {
  // These are rows of the document itself, or data that the fights go through.
  const rows = ["hit", "summon", "status", "status or summon", "routine", "move", "stance", "shield", "minion", "ailment", "cooldown", "camp"];
  const data = ["element", "aura", "from", "body", "weapon type", "style", "poise.*", "family", "rank", "built-in scenario"];
  const isData = new RegExp(`^(${[...rows, ...data].join("|")})$`);
  const texts = parts.filter(({ value }) => typeof value === "string" && /^[a-z_-]+$/.test(value));
  // What an `only` may list depends on its trigger.
  const groups = Map.groupBy(texts, ({ place, path }) => (place === "kit triggers.only" ? path.slice(0, -1).join() : place));
  const lists = [...groups.values()].map((same) => ({ ...offeredAt(same[0]), same })).filter(({ what }) => !isData.test(what));
  // A choice that is made in one place serves wherever the same ones are offered.
  const unused = [...Map.groupBy(lists, ({ names }) => names.join()).values()].flatMap((alike) => {
    const used = new Set(alike.flatMap(({ same }) => same.map(({ value }) => value)));
    return alike[0].names.filter((name) => !used.has(name)).map((name) => `${alike[0].what}: ${name}`);
  });
  assertReached(unused, refused);
});

const effectKeys = (side) => parts.filter(({ place }) => place === `${side} effect`).flatMap(({ value }) => Object.keys(value));

test("the sources use every effect, and every key of one", () => {
  // A burst's `energy_at` becomes an effect, but none can be written.
  const verbs = namesIn(root, "verb_names").filter((verb) => verb !== "energy_at");
  const keys = ["common_effect_keys", "verb_forms"].flatMap((table) => namesIn(root, table, "content/*.cpp"));
  const ofEnemies = namesIn(root, "keys", "content/enemy_vocabulary.cpp").filter((key) => key !== "$schema");
  assertReached([...verbs, ...keys], [...effectKeys("kit"), ...effectKeys("enemy")]);
  assertReached(ofEnemies, effectKeys("enemy"));
});

test("the sources use every name, prefix, operator and function of formulas", () => {
  const table = (name) => namesIn(root, name, "content/expression_reader.cpp");
  const names = ["actor_words", "general_words", "yielding_words", "words", "operators", "functions", "yielding_functions"].flatMap(table);
  // A row of `listings` is a prefix and what follows it, in words.
  const prefixes = [...table("prefix_names"), ...table("listings").filter((_, index) => index % 2 === 0)];
  const formulas = parts.filter(({ place }) => /\.(damage|if|where|balance|tally|pressed)$/.test(place));
  const used = formulas.flatMap(({ value }) => value.match(/[a-z]\w*\.?|[<>=!]=|[-+*/<>]/g));
  assertReached([...names, ...namesIn(root, "stat_names"), ...prefixes.map((prefix) => `${prefix}.`), "not", "nth", "team_sum"], used);
});
