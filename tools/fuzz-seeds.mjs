// Writes FOLDER/PROGRAM/seeds/ and FOLDER/PROGRAM/words.dict for each program of tests/fuzz/.
// Usage: node tools/fuzz-seeds.mjs FOLDER
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const longestSeed = 16_000;

/** A pattern under ../shared may match nothing. @param {string[]} patterns */
const texts = (...patterns) =>
  globSync(patterns, { cwd: root })
    .sort()
    .map((path) => readFileSync(join(root, path), "utf8"));

/** @param {string[]} patterns @returns {any[]} */
const documents = (...patterns) => texts(...patterns).map((text) => JSON.parse(text.replace(/^\s*\/\/.*/gm, "")));

/** @param {string} pattern @returns {any[]} */
const cases = (pattern) =>
  texts(`../shared/conformance/${pattern}.jsonl`)
    .flatMap((text) => text.trim().split("\n"))
    .map((line) => ({ ...JSON.parse(line), expect: undefined, tolerance: undefined }));

/** About `count`, evenly spread. @template T @param {T[]} list @param {number} count */
const some = (list, count) => list.filter((_, index) => index % Math.ceil(list.length / count) === 0);

/** @param {string} page @param {RegExp} pattern */
const quotedIn = (page, pattern) => [...texts(page).join("").matchAll(pattern)].map((match) => match[1]);

/** Reading a built-in move set is most of what opening a scenario costs. @param {any} scenario */
const withPlainAttacks = (scenario) => ({
  ...scenario,
  camps: scenario.camps?.map((/** @type {object} */ camp) => ({ ...camp, move_set: "basic" })),
});

const [party, camps] = [
  { members: ["Kaeya", { character: "Xiangling", level: 50 }] },
  [{ id: "fire", move_set: "basic", members: [{ id: "a", kind: "Hilichurl", level: 20, spawn: [0, 3] }] }],
];
const smallScenario = { driver: "pilot", party, camps };
const configs = [
  ...texts("examples/teams/*.txt", "tests/replays/sources/imports/team.txt"),
  ...[...cases("roster/language"), ...some(cases("roster/{teams,sets,weapons}"), 15)].map(({ config }) => config),
];

function documentSeeds() {
  const scenarios = documents("assets/scenarios/*.json", "examples/{enemies/*,kits/*_trial}.json");
  const files = documents(
    "tests/replays/{,sources/scenarios/,edition-1/,edition-1/imports/}*.json",
    "../shared/released/files/*.json",
  );
  const examples = quotedIn("docs/{scenarios,encounters,enemies,puzzles,party}.md", /```json\n(.*?)```/gs);
  const tunings = files.filter(({ tuning, format }) => tuning && format === "campwatch-tuning");
  return [
    ...scenarios.map((scenario) => ({ ...withPlainAttacks(scenario), name: undefined })),
    ...files,
    ...examples,
    ...tunings.map((file) => ({ ...file, tuning: Object.fromEntries(some(Object.entries(file.tuning), 20)) })),
    { based_on: "abyss-113-12-1-1" },
    "abyss-1-9-1",
    "leash",
  ];
}

function moveSetSeeds() {
  const own = documents("examples/enemies/*.json").flatMap(({ kinds }) =>
    kinds.map((/** @type {any} */ kind) => kind.move_set),
  );
  const sets = documents("assets/move_sets/*.json").flatMap(({ kinds }) => Object.values(kinds));
  return [
    ...own,
    ...sets.filter(({ like }) => !like),
    ...some(
      sets.filter(({ like }) => like),
      10,
    ),
  ].filter(Boolean);
}

function rotationSeeds() {
  const setup = /^(options|target|active|\w+ (char|add)) .*\n/gm;
  const others = /\b(?!xingqiu|xiangling|bennett|kaeya|xq|xl)\w+(?= (attack|skill|burst|dash|jump|charge))/g;
  const snippets = quotedIn("docs/rotations.md", /(?<!`)`([^`\n]+)`/g);
  return [
    ...configs.map((config) => config.replace(setup, "").replace(others, "kaeya")),
    ...quotedIn("docs/rotations.md", /```\n(.*?)```/gs),
    ...snippets.filter((code) => /[;{]/.test(code)).map((code) => `let c = 1; let x = 2; let n = 3; ${code}`),
    ...snippets.filter((code) => /^\w+\(.*\)$/.test(code)).map((call) => `${call.replace(/\b[NXY]\b/g, "1")}; xl skill;`),
    ...snippets
      .filter((code) => code.startsWith("."))
      .map((field) => `xl skill; print(${field.replace(/\b(CHAR\w*|C|NAME)\b/, "xl")});`),
    "let n = 0; let add = fn(a) { n = n + a; return [hold=n]; }; set_on_tick(fn() { print(add(1)); }); wait(9);",
  ];
}

function gameDataSeeds() {
  const [scenario, catalog, puzzleScenario, slice] = [
    "enemies/scenario",
    "enemies/catalog",
    "puzzles/scenario",
    "puzzles/mondstadt",
  ].map((name) => documents(`tests/replays/edition-1/imports/${name}.json`)[0]);
  const dumps = globSync(["tests/replays/sources/imports/dump", "../shared/samples/variants/*"], { cwd: root }).map(
    (folder) => {
      const [monsters, curves, codex] = ["Monster", "MonsterCurve", "AnimalCodex"].map(
        (table) => documents(`${folder}/${table}ExcelConfigData.json`)[0],
      );
      return { monsters: monsters.slice(0, 3), curves: curves.slice(0, 2), codex };
    },
  );
  const maps = documents("tests/replays/sources/imports/points.json", "../shared/samples/map/point-rows.json");
  const anchors = [
    [0, 0],
    [900, 100],
    [200, 700],
    [-400, 300],
  ];
  const statues = anchors.map(([x, y], id) => ({ id: 10 + id, label_id: 2, x_pos: x, y_pos: y, area_id: 1 }));
  const mark = { id: 1, label_id: 70, x_pos: 5, y_pos: 5, area_id: 2 };
  const labels = {
    tree: [
      {
        id: 186,
        children: [
          { id: 70, name: "Monument" },
          { id: 2, name: "Statue" },
        ],
      },
    ],
  };
  return [
    ...dumps.flatMap((dump) => [dump, { ...dump, scenario: withPlainAttacks(scenario) }]),
    ...maps.map((points) => ({ points })),
    { points: [mark, ...statues], labels },
    { points: [mark, ...statues], anchors },
    { points: [mark, ...statues], anchors: anchors.map(([x, z]) => ({ x: z, z: x })) },
    { catalog, scenario: withPlainAttacks(scenario) },
    { slice, scenario: puzzleScenario },
    { slice, scenario: { based_on: "puzzles" } },
    { kit: documents("examples/kits/wren.json")[0], scenario: smallScenario },
  ];
}

function labSeeds() {
  const axes = [
    "enemy.windup_time=0.2:1.4:2",
    "kit.kaeya.skill.cooldown=1:2:2",
    "kind.21010101.hp=1:2:2",
    "weapon.xiangling=The Catch R5,Dragon's Bane",
    "set.kaeya=none,Instructor+Gilded Dreams",
    "kind.fire/a=Ruin Guard,Pyro Slime",
    "team=1,vaporize",
    "chamber=proto",
  ];
  const metrics = ["win_rate", "time_to_clear", "all", "moves", "move.*.*.damage", "move.Hilichurl.punch.uses"];
  const brief = { runs: 1, seconds: 0.2 };
  const target = [{ members: [{ kind: "Training Target", level: 90, spawn: [0, 2] }] }];
  const team = { party, camps: target, rotation: "kaeya skill, attack;" };
  const held = (/** @type {object} */ sweep, scenario = smallScenario) => ({
    format: "campwatch-replay",
    version: 1,
    scenario,
    sweep,
  });
  const sweep = { version: 2, ...brief, driver: "pilot", scope: "all", metrics: ["all"] };
  const linkedAxis = (/** @type {string} */ text) => {
    const [key, values] = text.split("=");
    const [from, to, steps] = values.split(":").map(Number);
    return steps ? { key, from, to, steps } : { key, choices: values.split(",") };
  };
  const entrant = { name: "Mine", members: [{ character: "Amber" }], rotation: "amber skill;", kits: [], tuning: {} };
  const arenas = documents("assets/scenarios/*.json")
    .filter(({ arena }) => arena)
    .map(withPlainAttacks);
  const shortConfig = (/** @type {string} */ config) =>
    `options duration=2;\n${config.replace(/ hp=9+/, "").replace(/duration=\d+/, "")}`;
  return [
    ...["damage", "elements", "energy", "hit_test", "rotation"].flatMap((op) => some(cases(op), 8)),
    ...quotedIn("docs/*.md", /(\{"(?:id|op)".*"?\})'?(?: \||$)/gm),
    ...some(configs, 2).map((config) => ({ op: "config", runs: 1, events: true, config: shortConfig(config) })),
    ...axes.map((vary, index) => ({
      method: "sweep",
      input: smallScenario,
      options: { ...brief, vary, metrics: metrics[index % 3] },
    })),
    {
      method: "sweep",
      input: "close-call",
      options: { ...brief, metrics, scope: "fire/a", driver: "pilot", seed: 2, edition: 2, set: { "enemy.aggro_range": 8 } },
    },
    { method: "compare", input: team, options: { ...brief, camps: smallScenario, versus: smallScenario, world_level: 2 } },
    ...axes.map((axis) => held({ ...sweep, vary: [linkedAxis(axis)] })),
    ...arenas.map((arena) => held({ ...sweep, vary: [], own_time_limits: true }, arena)),
    held({
      ...sweep,
      own_drivers: true,
      vary: [
        { key: "team", choices: ["mine"], carried: { mine: entrant } },
        { key: "chamber", choices: ["here"], carried: { here: smallScenario } },
      ],
    }),
    ...[smallScenario, ...arenas].map((scenario) =>
      held({ format: "campwatch-comparison", version: 1, ...brief, teams: [team] }, scenario),
    ),
    ...documents("tests/replays/every-command.json")[0].commands.map((/** @type {object} */ step) => ({
      command: { ...step, tick: undefined },
    })),
    `${axes[0]}\nwin_rate=80%\nenemy.hp_factor=0.3:1.5:4\ntime_to_clear=30`,
    `${axes[1]}\ndamage_taken=300`,
    `2/8\nkit.hitlag=off\n${metrics.slice(3).join()}\nfire/a`,
  ];
}

/** Each family with the blocks that it names, since the whole library is slow to read. */
function bodySeeds() {
  const blocks = texts("assets/bodies/*.txt")
    .join("\n")
    .split(/^(?=(?:body|figure|kinds|piece|clips|words) )/m);
  const named = new Map(blocks.map((block) => [block.match(/^\w+ (\w*)/)?.[1], block]));
  return blocks
    .filter((block) => /^(body|words) /.test(block))
    .map((family) => {
      const needed = new Set([family, named.get("common"), "clips none\nfigure stranger\n"]);
      for (const block of needed) {
        for (const [, name] of block?.matchAll(/\b(?:use|hold|offhand|moves) (\w+)/g) ?? []) {
          needed.add(named.get(name));
        }
      }
      return `${[...needed].join("")}kinds Pyro|Shooter\n`;
    });
}

function formSeeds() {
  const goals = { goal: "win_rate", target: 0.8, second_goal: "time_to_clear", second_target: 30 };
  const form = { runs: 20, ticks: 600, driver: "pilot", scope: "fire/a", seed: 3, rank: "windup", nudge: 0.1, ...goals };
  const vary = [
    { key: "enemy.windup_time", from: 0.2, to: 1.4, steps: 7 },
    { key: "kind.21010101.hp", from: 1, to: 2, steps: 2 },
  ];
  const choices = [
    { key: "weapon.kaeya", choices: ["Dull Blade"] },
    { key: "kind.fire/a", choices: ["Pyro Slime"] },
  ];
  const [link] = texts("tests/replays/edition-2/fights/*.link").toSorted((one, other) => one.length - other.length);
  const report = { built_in: "fort", place: "abyss-113-12-1", runs: 50, foes: 1, world_level: 2, seed: 3, ticks: 600 };
  const teams = [
    "kaeya char lvl=20/40 cons=0 talent=1,1,1; kaeya add weapon=\"dullblade\" refine=1 lvl=1/20; active kaeya; 1 / 0;",
    JSON.stringify(documents("tests/replays/sources/imports/account.json")[0]),
  ];
  const picks = [{ member: 0, substitute: 1 }];
  return [
    ...["sweep", "solve", "rank"].flatMap((method) => [vary, choices].map((axes) => ({ ...form, method, vary: axes }))),
    report,
    { ...report, foes: 2, given: link, kept: link },
    ...teams.map((text) => ({ file: "team", text, picks, camps: "proto", camps_title: "", world_level: 3 })),
  ];
}

/** For each program, its seeds and the sources whose quoted words make its dictionary. @type {Record<string, [unknown[], string]>} */
const programs = {
  arguments: [
    ["run\nfort\n--seconds\n1.5\n--set=a,b\n--set\nc\n--json", "import\ngood\n--seed=3\n--\n-a\nb", "help\nimport"],
    "{cli/subcommand,tests/fuzz/arguments}.cpp",
  ],
  bodies: [bodySeeds(), "web/bodies/{reader.cpp,statements.cpp,model.hpp}"],
  document: [documentSeeds(), "core/{content/{scenario,encounter,party,puzzle,command,kind}*,saves/*,model/*.hpp}"],
  forms: [formSeeds(), "{web/panels/{import/draft,lab/kept_form,report/kept_choices}.cpp,core/lab/*}"],
  game_data: [gameDataSeeds(), "core/imports/import_{enemies,puzzles,merge}.?pp"],
  gear: [
    documents("assets/{gear/*,traits,editions/*/gear}/*.json"),
    "core/{content/{definition,effect,expression,trigger,kit}*,model/*.hpp}",
  ],
  kit: [
    documents("{assets,examples,tests/replays/sources,assets/editions/*}/kits/*.json"),
    "core/{content/{definition,effect,expression,trigger,kit}*,model/*.hpp}",
  ],
  lab: [labSeeds(), "core/{lab/*,calls/*,compare/matchup.cpp,reports/eval*}"],
  link: [
    [...texts("tests/replays/edition-*/*.link"), ...some(texts("tests/replays/edition-*/fights/*.link"), 15)],
    "core/{saves/*,content/command*}",
  ],
  move_set: [moveSetSeeds(), "core/{content/{definition,effect,expression,enemy,move,posture}*,model/*.hpp}"],
  rotation: [rotationSeeds(), "core/drivers/{rotation,tokens}*"],
  team: [
    [...configs, ...documents("tests/replays/sources/imports/account.json", "../shared/faults/good-*.json")],
    "core/{imports/import_{gcsim,good,member}.cpp,drivers/gcsim_stats.hpp}",
  ],
};

for (const [program, [seeds, sources]] of Object.entries(programs)) {
  const folder = join(process.argv[2], program);
  rmSync(join(folder, "seeds"), { recursive: true, force: true });
  mkdirSync(join(folder, "seeds"), { recursive: true });
  seeds
    .map((seed) =>
      typeof seed === "string" ? seed : JSON.stringify(seed, (key, value) => (key === "notes" ? undefined : value)),
    )
    .filter((text) => text.length <= longestSeed)
    .forEach((text, index) => writeFileSync(join(folder, "seeds", String(index)), text));
  writeFileSync(join(folder, "words.dict"), [...new Set(quotedIn(sources, /("[\w.%-]{1,30}")/g))].join("\n"));
}
