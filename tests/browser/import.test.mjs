// Bringing a team into the page, as a person would: by pasting, dropping and the menu.
import assert from "node:assert/strict";
import { test } from "node:test";
import { actionsPlayed, click, confirmPrompt, dropFile, link, load, locate, openPaused, paste, quietCamp, state, step } from "./actions.mjs";
import { runProgram } from "./harness.mjs";
import { pick, untilShown } from "./panels_actions.mjs";

const config = `# Iansan has no kit.
bennett char lvl=80/80 cons=1 talent=6,6,8;
bennett add weapon="favoniussword" refine=2 lvl=80/80;
bennett add set="noblesseoblige" count=4;
bennett add stats hp=4780 atk=311 er=0.518 cr=0.3;
xiangling char lvl=80/80 cons=0 talent=1,6,8;
xiangling add weapon="thecatch" refine=5 lvl=80/80;
xiangling add stats hp=4780 atk=311 pyro%=0.466 cr=0.4 cd=0.8;
iansan char lvl=80/80 cons=0 talent=1,6,6;
iansan add weapon="favoniuslance" refine=1 lvl=70/70;
iansan add stats hp=4780 atk=311 electro%=0.466;
target lvl=90 resist=0.1 radius=2 pos=0,2.4;
active iansan;

while 1 {
  iansan skill;
  if .bennett.burst.ready { bennett burst; }
  bennett skill;
  if .xl.burst.ready { xl burst; }
  xl attack:3;
}
`;

const clipboard = { permissions: ["clipboard-write"] };
const namesOf = ({ party }) => party.members.map((member) => member.character);

async function watch(page) {
  await click(page, "import/watch");
  await page.evaluate(() => campwatch.pause());
}

function accountExport() {
  const keys = ["Bennett", "Xiangling", "Xingqiu", "Kaeya", "Fischl", "Noelle", "Sucrose", "Kachina", "Iansan"];
  const mainStats = { flower: "hp", plume: "atk", sands: "atk_", goblet: "atk_", circlet: "critRate_" };
  const slots = Object.entries(mainStats);
  const swords = ["Bennett", "Xingqiu", "Kaeya"];
  return {
    format: "GOOD",
    version: 2,
    source: "A private scanner",
    characters: keys.map((key, place) => ({
      key,
      level: 90 - place,
      constellation: 0,
      ascension: 6,
      talent: { auto: 6, skill: 6, burst: 6 },
    })),
    weapons: swords.map((location) => ({ key: "FavoniusSword", level: 90, ascension: 6, refinement: 1, location })),
    artifacts: Array.from({ length: 2000 }, (_, index) => ({
      setKey: "NoblesseOblige",
      slotKey: slots[index % 5][0],
      mainStatKey: slots[index % 5][1],
      level: 20,
      rarity: 5,
      location: keys[Math.floor(index / 5)] ?? "",
      lock: false,
      substats: [{ key: "eleMas", value: 16 + (index % 50) }],
    })),
  };
}

test("a pasted config fights a camp with the chosen substitute, and its results are marked approximate", async (t) => {
  const page = await openPaused(t, quietCamp, clipboard);
  assert.equal(await locate(page, "approximate"), null);
  await paste(page, config);
  await untilShown(page, "import/not_modelled");
  const loss = "Iansan has no kit: Raiden Shogun is the substitute, with the same levels and artifacts";
  assert.ok(await locate(page, `import/report/${loss}`));
  await pick(page, "import/substitute/3", "fischl");
  await click(page, "import/camps");
  await click(page, "import/camps/close-call");
  await watch(page);

  const { enemies } = await state(page);
  assert.deepEqual(new Set(enemies.map((enemy) => enemy.kind)), new Set(["Hilichurl", "Hilichurl Fighter"]));
  await step(page, 900);
  const fight = await state(page);
  assert.deepEqual(namesOf(fight), ["Bennett", "Xiangling", "Fischl"]);
  assert.ok(fight.defeated.length > 0);
  assert.equal(JSON.parse(runProgram("run", await link(page), "--json")).hash, fight.hash);
  assert.match(runProgram("run", await link(page)), /approximate[^]*Fischl is the substitute/);
  assert.ok(await locate(page, "approximate"));

  await click(page, "view/lab");
  await click(page, "lab/run");
  await untilShown(page, "lab/approximate");
});

test("a mistake is shown with its line and column, and can be mended in place", async (t) => {
  const page = await openPaused(t, quietCamp, clipboard);
  const before = await state(page);
  await paste(page, config.replace("  bennett skill;", "  bennett skil;"));
  await untilShown(page, "import/error");
  assert.ok(await locate(page, "import/error/18:11"));
  await click(page, "import/watch");
  assert.deepEqual(await state(page), before);

  await click(page, "import/text");
  await confirmPrompt(page);
  assert.match(await page.locator("#prompt-error").textContent(), /line 18, column 11/);
  await page.keyboard.type("skill;");
  await confirmPrompt(page);
  await untilShown(page, "import/not_modelled");
  await watch(page);
  await step(page, 240);
  const fight = await state(page);
  assert.deepEqual(
    fight.enemies.map((enemy) => enemy.kind),
    ["Training Target"],
  );
  const actions = (await actionsPlayed(page)).filter((action) => !action.endsWith("switch"));
  assert.deepEqual(actions.slice(0, 3), ["Raiden Shogun skill", "Bennett burst", "Bennett skill"]);
});

test("the menu imports too, and a team can fight the open scenario", async (t) => {
  const page = await openPaused(t);
  await click(page, "scenario");
  await click(page, "view/import");
  await click(page, "import/text");
  await page.locator("#prompt-area").fill(config);
  await confirmPrompt(page);
  await untilShown(page, "import/not_modelled");
  await click(page, "import/camps");
  await click(page, "import/camps/open");
  await watch(page);
  const fight = await state(page);
  assert.deepEqual(namesOf(fight), ["Bennett", "Xiangling", "Raiden Shogun"]);
  assert.deepEqual(
    fight.enemies.map((enemy) => enemy.id),
    ["fire/a", "fire/b"],
  );
});

test("a dropped export of 2,000 artifacts stays in the browser, and its link carries only the four", async (t) => {
  const page = await openPaused(t);
  const uploads = [];
  const carriesData = (request) => request.method() !== "GET" || request.url().includes("?");
  page.on("request", (request) => carriesData(request) && uploads.push(request.url()));
  const linkFor = async (account) => {
    await dropFile(page, "account.json", JSON.stringify(account));
    await untilShown(page, "import/slot/2");
    await pick(page, "import/slot/2", "noe");
    await watch(page);
    // However many ticks were played before the pause would be in the link too.
    await click(page, "restart");
    return runProgram("show", await link(page));
  };
  const four = ["Bennett", "Noelle", "Xingqiu", "Kaeya"];
  const account = accountExport();
  const shown = await linkFor(account);
  const address = await link(page);
  assert.ok(address.length < 2000, `the link has ${address.length} characters`);
  assert.doesNotMatch(shown, /Xiangling|Fischl|Sucrose|Kachina|Iansan|private/);

  // Nothing else in the file has any bearing on it.
  const isWorn = ({ location }) => four.includes(location);
  const order = ["Bennett", "Xiangling", "Xingqiu", "Kaeya", "Noelle"];
  const characters = account.characters.filter(({ key }) => order.includes(key));
  await linkFor({ ...account, characters, artifacts: account.artifacts.filter(isWorn) });
  assert.equal(await link(page), address);

  await load(page, address);
  assert.deepEqual(namesOf(await state(page)), four);
  assert.deepEqual(uploads, []);
});
