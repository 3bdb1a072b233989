// Exports and configs in the shapes that scanners and people give them, from import to the end of a fight.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nativeProgram, output, run } from "../support/program.mjs";

const importing = (input, ...args) => run([...nativeProgram, "import", ...args], { input });
function played(imported, seconds, form) {
  assert.equal(imported.status, 0, imported.stderr);
  return output([...nativeProgram, "run", "-", "--seconds", seconds, form], { input: imported.stdout });
}
const eventsOf = (config, seconds) => played(importing(config, "gcsim", "-"), seconds, "--events").trim().split("\n").map(JSON.parse);

// A whole inventory, with most of it unworn, empty substats and keys of the scanner's own.
function account() {
  const mainStats = { flower: "hp", plume: "atk", sands: "enerRech_", goblet: "atk_", circlet: "critRate_" };
  const pieces = (location) =>
    Object.entries(mainStats).map(([slotKey, mainStatKey], id) => ({
      setKey: "EmblemOfSeveredFate", slotKey, rarity: 5, mainStatKey, level: 16, location, lock: true, id,
      substats: [{ key: "critDMG_", value: 13.2 }, { key: "eleMas", value: 40 }, { key: "", value: 0 }, { key: null, value: 0 }],
    }));
  const character = (key, level, ascension) => ({ key, level, constellation: 0, ascension, talent: { auto: 1, skill: 6, burst: 6 } });
  const weapon = (key, level, ascension, location) => ({ key, level, ascension, refinement: 1, location, lock: false, id: 7 });
  return {
    format: "GOOD", version: 2, scanner_version: "1.3.17", source: "A scanner",
    weapons: [weapon("TheCatch", 70, 4, "Xiangling"), weapon("DullBlade", 70, 4, "Traveler"), ...Array(300).fill(weapon("CoolSteel", 1, 0, ""))],
    artifacts: [...pieces("Xiangling"), ...Array(300).fill("").flatMap(pieces)],
    characters: [character("Xiangling", 70, 4), character("TravelerAnemo", 60, 3), character("TravelerGeo", 60, 3), character("NotYetKnown", 1, 0)],
    materials: { Mora: 1_234_567, HerosWit: 88 },
  };
}

function importAccount(change, team = "Xiangling,Traveler") {
  const data = account();
  change(data);
  return importing(JSON.stringify(data), "good", "-", "--team", team);
}

test("a scanned account fights, and the report says which Traveler was taken", () => {
  const imported = importAccount(() => {});
  const fight = JSON.parse(played(imported, "15", "--json"));
  assert.deepEqual(fight.party.members.map(({ character }) => character), ["Xiangling", "Traveler"]);
  assert.ok(fight.damage_dealt > 0);
  assert.match(imported.stderr, /the anemo Traveler is taken/);
  assert.match(importAccount(({ characters }) => characters.splice(1, 1)).stderr, /the geo Traveler is taken/);
  assert.match(importAccount(({ characters }) => (characters[1].key = "Traveler")).stderr, /gives no element, so the anemo Traveler/);
});

for (const [slip, change, mend] of [
  ["an unread talent", ({ characters }) => (characters[0].talent.auto = 0), /Xiangling: .* 0 for the auto talent, so 1/],
  ["an unread constellation", ({ characters }) => (characters[0].constellation = -1), /-1 for the constellation, so 0/],
  ["an unread refinement", ({ weapons }) => (weapons[0].refinement = 0), /0 for the weapon's refinement, so 1/],
  ["too low an ascension", ({ characters }) => (characters[0].ascension = 1), /ascension, 1, cannot go with level 70, so 4/],
  ["an ascension that a weapon lacks", ({ weapons }) => (weapons[1].ascension = 6), /weapon's ascension, 6, .* so 4/],
  ["a substat that is none", ({ artifacts }) => artifacts[2].substats.push({ key: "0", value: 0 }), /sands's substat "0"/],
  ["a substat with no value", ({ artifacts }) => artifacts[0].substats.push({ key: "def", value: null }), /flower's substat "def"/],
  ["a character with no key", ({ characters }) => characters.unshift({ level: 1 }), /characters\[0\] has no key/],
  ["a stray weapon", ({ weapons }) => weapons.unshift({ ...weapons[2], location: "xiangling" }), /second weapon, on "xiangling"/],
  ["a stray artifact", ({ artifacts }) => artifacts.unshift({ ...artifacts[1], level: 0, location: "XiangLing" }), /second plume/],
]) {
  test(`${slip} is mended, and named in the report`, () => {
    const [sound, mended] = [importAccount(() => {}), importAccount(change)];
    assert.match(mended.stderr, mend);
    assert.deepEqual([mended.status, mended.stdout], [0, sound.stdout]);
  });
}

test("too high an ascension becomes the highest that the level allows", () => {
  const ascended = (ascension) => importAccount(({ characters }) => (characters[0].ascension = ascension)).stdout;
  assert.equal(ascended(6), ascended(5));
  assert.notEqual(ascended(5), ascended(4));
});

test("two weapons on exactly one character are refused, since neither is the likelier", () => {
  const { status, stderr } = importAccount(({ weapons }) => weapons.push(weapons[0]));
  assert.equal(status, 1);
  assert.match(stderr, /already has the weapon at weapons\[0\]/);
});

test("an Enka.Network profile is recognised", () => {
  const profile = JSON.stringify({ playerInfo: { nickname: "A", level: 60 }, avatarInfoList: [{ avatarId: 10000023 }], ttl: 60, uid: "1" });
  assert.match(importing(profile, "good", "-", "--team", "Xiangling").stderr, /Enka\.Network profile.*converter/);
  assert.match(run([...nativeProgram, "run", "-"], { input: profile }).stderr, /goes after campwatch import good/);
});

const setup = `# From a spreadsheet of builds
options iteration=1000 duration=60 swap_delay=12 workers=30;

bennett char lvl=80/90 cons=0 talent=1,8,8;
bennett add weapon="favoniussword" refine=3 lvl=80/90;
bennett add set="noblesseoblige" count=4;
bennett add stats hp=4780 atk=311 er=0.518 pyro%=0.466 cr=0.311 ; #main
bennett add stats def%=0.124 def=39.36 hp=507.88 er=0.551 cr=0.0662 cd=0.1324;\t// subs

xiangling char lvl=90/90 cons=0 talent=9,9,9;
xiangling add weapon="thecatch" refine=5 lvl=90/90;

target lvl=100 resist=0.1 radius=2 pos=0,2.4 hp=999999999;
active bennett;
`;
const config = `${setup}energy every interval=480,720 amount=1;

fn extra-swings(swing-count) {
  for let i = 0; i < swing-count; i = i + 1 { xiangling attack; }
}
let total = 5; let spent = 3;
let spent-before = 1;
if .status.nob-4pc { bennett jump; }
bennett burst; # the buff
if .status.nob-4pc-1 > 0 { xiangling skill; }
extra-swings(total-spent-spent-before);
`;

test("a config plays its actions, with hyphens in its names and between them", () => {
  const actions = eventsOf(config, "8").filter(({ type }) => type === "action").map(({ action }) => action);
  assert.deepEqual(actions.filter((action) => action !== "swap"), ["burst", "skill", "attack"]);
});

test("an energy line that real enemies replace is noted, and is not called unmodelled", () => {
  const { stdout, stderr } = importing(config, "gcsim", "-", "--camps", "leash");
  assert.match(stderr, /real enemies take the place of the "energy" line/);
  assert.doesNotMatch(stdout, /take the place|energy every/);
});

test("a config imports the same whatever ends its lines", () => {
  const usual = importing(config, "gcsim", "-");
  for (const ending of ["\r\n", "\r"]) {
    const { stdout, stderr } = importing(config.replaceAll("\n", ending), "gcsim", "-");
    assert.deepEqual([stdout, stderr], [usual.stdout, usual.stderr]);
    assert.match(importing(`${setup}bennett atack;`.replaceAll("\n", ending), "gcsim", "-").stderr, /line 15, column 9/);
  }
});

test("setup pasted with no-break spaces leaves nothing in the rotation", () => {
  const pasted = importing(setup.replaceAll(" ; #", "\u00A0;\u00A0#") + "bennett skill;", "gcsim", "-");
  assert.equal(pasted.stdout, importing(`${setup}bennett skill;`, "gcsim", "-").stdout);
  assert.doesNotMatch(pasted.stdout, /#main/);
});

test("a config with no actions is reported", () => {
  for (const rest of ["", "# bennett skill;", "energy every interval=480,720 amount=1;", "let n = 1; wait(n);"]) {
    assert.match(importing(setup + rest, "gcsim", "-").stderr, /Warning: the config has no actions/, rest);
  }
  assert.doesNotMatch(importing(config, "gcsim", "-").stderr, /no actions/);
});

const member = (name, weapon, more = "") => `${name} char lvl=80/80 talent=6,6,6; ${name} add weapon="${weapon}" lvl=60/60; ${more}`;
const post = "options hitlag=false; target lvl=90 resist=0.1 pos=0,1.6 radius=1;";

test("a Swirl on Guoba lowers the resistance of whoever it damages, and gives no mastery", () => {
  const team = (set) => member("xiangling", "thecatch", "xiangling add stats cr=-1;") + member("sucrose", "apprenticesnotes", set);
  // Guoba carries Pyro from frame 116, and first breathes on frame 126.
  const fight = (set) => eventsOf(`${team(set)} ${post} xiangling skill; sucrose swap; while f() < 76 { wait(1); } sucrose skill; wait(20); sucrose attack;`, "4");
  const [plain, venerer] = [fight(""), fight('sucrose add set="viridescentvenerer" count=4;')];
  const breath = (events) => events.find(({ type, owner }) => type === "damage" && owner === "Xiangling").total;
  // A resistance of 10% less 40% is -30%, of which half counts.
  assert.ok(Math.abs(breath(venerer) / breath(plain) - 1.15 / 0.9) < 1e-6);
  const swirls = plain.filter(({ type, reaction }) => type === "reaction" && reaction === "swirl");
  const mastery = plain.find(({ type, name }) => type === "status" && name === "Catalyst Conversion");
  assert.deepEqual(swirls.map(({ target }) => target === "targets/1"), [false, true]);
  assert.equal(mastery.tick, swirls[1].tick);
});

test("a second Thrilling Tales does not renew the first", () => {
  const team = member("lisa", "ttds") + member("sucrose", "ttds") + member("amber", "huntersbow");
  const events = eventsOf(`${team} ${post} active lisa; amber attack; sucrose attack; wait(120); amber attack;`, "6");
  const buffs = events.filter(({ type, name, holder }) => type === "status" && name === "Thrilling Tales" && holder === "Amber");
  assert.equal(events.filter(({ type, to }) => type === "switch" && to === "Amber").length, 2);
  assert.deepEqual(buffs.map(({ tick, until }) => until - tick), [600]);
});

const configOf = (name, weapon, settings) =>
  `${name} char ${settings} talent=1,1,1; ${name} add weapon="${weapon}" refine=1 lvl=1/20; active ${name}; wait(600);`;
const leaderOf = (imported) => JSON.parse(played(imported, "0.1", "--json")).party.members[0];
const assertNear = (got, wanted) => assert.ok(Math.abs(got / wanted - 1) < 1e-5, `${got} is not ${wanted}`);

// By gcsim's mavuika.go and skirk.go: the meter starts full, at 200 or 100, and start_energy is kept within it.
for (const [name, weapon, meter, starts] of [
  ["mavuika", "wastergreatsword", "Fighting Spirit", { "": 200, "start_energy=0": 0, "start_energy=120": 120, "start_energy=999": 200 }],
  ["skirk", "dullblade", "Serpent's Subtlety", {
    "": 100, "start_energy=0": 0, "start_energy=999": 100, "start_serpents_subtlety=30": 30, "start_energy=70,start_serpents_subtlety=30": 70,
  }],
]) {
  test(`start_energy sets ${meter}`, () => {
    for (const [params, start] of Object.entries(starts)) {
      const imported = importing(configOf(name, weapon, `lvl=90/90 ${params && `+params=[${params}]`}`), "gcsim", "-");
      assert.equal(leaderOf(imported).meters[meter] ?? 0, start, params);
      assert.match(imported.stderr, /Everything about this team is modelled/);
    }
  });
}

// gcsim's catalog: Kaeya's base and last promotion, and the four-star curves. A Dull Blade has 23.245 ATK at level 1.
const kaeyaAt = (hpCurve, atkCurve) => ({ max_hp: 975.6164 * hpCurve + 3490.7378, atk: 18.6984 * atkCurve + 66.90411 + 23.245 });
const kaeyas = { 90: kaeyaAt(8.349, 8.349), 95: kaeyaAt(8.761, 9.87), 100: kaeyaAt(9.174, 11.392) };
const kaeyaImports = (level, ...args) => [
  importing(configOf("kaeya", "dullblade", `lvl=${level}/${level}`), "gcsim", "-", ...args),
  importing(JSON.stringify({
    format: "GOOD",
    characters: [{ key: "Kaeya", level, ascension: 6, talent: { auto: 1, skill: 1, burst: 1 } }],
    weapons: [{ key: "DullBlade", level: 1, ascension: 0, location: "Kaeya" }],
  }), "good", "-", "--team", "Kaeya", ...args),
];

test("levels 95 and 100 have their own stats, from a config or an export", () => {
  for (const level of [95, 100]) {
    for (const imported of kaeyaImports(level)) {
      const kaeya = leaderOf(imported);
      assert.equal(kaeya.level, level);
      assertNear(kaeya.max_hp, kaeyas[level].max_hp);
      assertNear(kaeya.atk, kaeyas[level].atk);
      assert.doesNotMatch(imported.stderr, /played as/);
    }
  }
});

test("edition 1 plays a higher level as 90, and says so", () => {
  for (const imported of kaeyaImports(95, "--edition", "1")) {
    assertNear(leaderOf(imported).max_hp, kaeyas[90].max_hp);
    assert.match(imported.stderr, /level 95, played as 90/);
  }
});

test("a level past 90 needs the last ascension and edition 2, and no weapon has one", () => {
  const refusal = (version, member) => {
    const scenario = { version, camps: [], party: { members: [{ character: "Kaeya", ...member }] } };
    return run([...nativeProgram, "run", "-", "--seconds", "1"], { input: JSON.stringify(scenario) }).stderr;
  };
  assert.equal(refusal(2, { level: 100 }), "");
  assert.match(refusal(2, { level: 101 }), /level.* 1 to 100/);
  assert.match(refusal(2, { level: 95, ascension: 5 }), /level 95 is outside ascension 5/);
  assert.match(refusal(2, { level: 95, weapon: { name: "Cool Steel", level: 95 } }), /weapon\.level.* 1 to 90/);
  assert.match(refusal(1, { level: 91 }), /level.* 1 to 90/);
});

test("a reaction at level 100 has that level's multiplier", () => {
  const config = `${configOf("kaeya", "dullblade", "lvl=100/100").replace("wait(600);", "")}
    lisa char lvl=1/20 talent=1,1,1; lisa add weapon="apprenticesnotes" refine=1 lvl=1/20;
    target lvl=100 resist=0 pos=0,2.4 radius=2; lisa attack; wait(30); kaeya skill; wait(600);`;
  const hit = eventsOf(config, "5").find((event) => event.amount > 0 && /superconduct/i.test(JSON.stringify(event)));
  // gcsim's reaction.dm.go has 1674.8092 for the level, and Superconduct is 1.5 of that.
  assertNear(hit.amount, 1.5 * 1674.8092);
});

test("a team may hold two Travelers, since gcsim refuses only the same twin with the same element", () => {
  const config = ["aetheranemo", "luminegeo"].map((name) => configOf(name, "dullblade", "lvl=90/90")).join("\n");
  assert.equal(JSON.parse(played(importing(config, "gcsim", "-"), "0.1", "--json")).party.members.length, 2);
});
