// Against real enemies, with the real mouse. The figures expected are those of `campwatch compare`, which runs natively.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../support/program.mjs";
import { click, confirmPrompt, downloaded, dropFile, load, locate, openPaused, pointOn, quietCamp, reload, state, step, tap } from "./actions.mjs";
import { openPage, runProgram } from "./harness.mjs";
import { typeValue, untilShown } from "./panels_actions.mjs";

const first = "examples/teams/vaporize.txt";
const second = "examples/teams/vaporize_shielded.txt";
const textOf = (file) => readFileSync(join(root, file), "utf8");
const namesOf = ({ party }) => party.members.map((member) => member.character);

async function keepShort(page, runs, seconds) {
  await typeValue(page, "report/runs", String(runs));
  await click(page, "report/limited");
  await typeValue(page, "report/limit", String(seconds));
}

async function run(page) {
  await click(page, "report/run");
  await untilShown(page, "report/done");
}

async function saved(page, form, press = click) {
  await press(page, "report/save");
  return downloaded(page, () => press(page, `report/save/${form}`));
}

async function chooseEnemies(page, name) {
  await click(page, "report/enemies");
  await click(page, `report/enemies/${name}`);
}

test("an imported team's report is the program's, leads to its fights, takes a second team, and is a link", async (t) => {
  const page = await openPaused(t, quietCamp, { viewport: { width: 1280, height: 720 } });
  await dropFile(page, "team.txt", textOf(first));
  await untilShown(page, "import/report");
  await click(page, "import/report");
  await untilShown(page, "report/cancel");
  await click(page, "report/cancel");
  assert.ok(await locate(page, "report/stopped"));

  await chooseEnemies(page, "abyss");
  await untilShown(page, "report/half/first");
  await click(page, "report/half/first");
  await keepShort(page, 3, 20);
  await run(page);
  const { period } = JSON.parse(runProgram("list", "chambers", "--json")).at(-1);
  const asked = ["compare", first, "--camps", `abyss-${period}-12-1-1`, "--runs", "3", "--seconds", "20"];
  const expected = runProgram(...asked, "--json");
  assert.equal(await saved(page, "JSON"), expected);
  assert.ok(await locate(page, "report/approximate"));

  // A bar shows the change in damage, so a loss has a minus sign.
  const { damage_per_second: lost } = JSON.parse(expected).losses.find(({ cause }) => cause === "chasing");
  const figure = `${lost > 0 ? "−" : "+"}${Math.round(Math.abs(lost)).toLocaleString("en")}`;
  assert.ok(await locate(page, `report/bar/chasing/${figure}`), `the bar does not say ${figure}`);
  const { x, y } = await pointOn(page, "report/bar/chasing");
  await page.mouse.move(x, y);
  await untilShown(page, "tip");

  const own = await state(page);
  await click(page, "report/bar/chasing");
  const moment = JSON.parse(runProgram("run", runProgram(...asked, "--watch", "chasing").trim(), "--json"));
  await page.evaluate((tick) => (campwatch.pause(), campwatch.seek(tick)), moment.tick);
  assert.equal((await state(page)).hash, moment.hash);
  const meaning = "Enemies stand apart, move, hide and are knocked away.";
  const switchedOn = "Settings · Length of the fight · Overkill and waves · Levels and resistances · Energy · Chasing and misses";
  assert.ok(await locate(page, `report/note/${meaning} Switched on: ${switchedOn}. The rest is still off.`));
  await click(page, "report/open");
  assert.equal(await locate(page, "report/stale"), null);
  await click(page, "report/bar/real");
  await page.evaluate(() => campwatch.pause());
  await click(page, "report/leave");
  await page.evaluate((tick) => (campwatch.pause(), campwatch.seek(tick)), own.tick);
  assert.equal((await state(page)).hash, own.hash);
  await click(page, "report/open");
  assert.equal(await saved(page, "JSON"), expected);

  await click(page, "report/keep");
  await untilShown(page, "report/drop");
  await click(page, "report/config");
  assert.equal(await page.locator("#prompt-area").inputValue(), textOf(first));
  await page.locator("#prompt-area").fill(textOf(second));
  await confirmPrompt(page);
  await untilShown(page, "report/shown/B");
  await untilShown(page, "report/done");
  const both = runProgram(...asked, "--versus", second, "--csv");
  assert.equal(await saved(page, "CSV"), both);

  await click(page, "report/share");
  const address = await page.locator("#share-link").inputValue();
  assert.equal(runProgram("compare", address, "--csv"), both);
  const phone = await openPage(t, { url: address, viewport: { width: 390, height: 760 }, hasTouch: true });
  await untilShown(phone, "report/done");
  assert.equal(await saved(phone, "CSV", tap), both);
  assert.ok(namesOf(await state(phone)).includes("Zhongli"));
});

test("the open fight's team meets its own enemies, and a change makes the results stale", async (t) => {
  const page = await openPaused(t);
  await click(page, "scenario");
  await click(page, "view/report");
  await untilShown(page, "report/team//Kaeya");
  await keepShort(page, 2, 10);
  await run(page);
  assert.equal(JSON.parse(await saved(page, "JSON")).camps, quietCamp.name);
  assert.equal(await locate(page, "report/stale"), null);

  await click(page, "report/keep");
  await click(page, "report/rotation");
  await page.locator("#prompt-area").fill("while 1 { kaeya attack; }");
  await confirmPrompt(page);
  await untilShown(page, "report/stale");
  await run(page);
  // Two runs are too few, whatever they show.
  assert.ok(await locate(page, "report/verdict/cannot_tell"));

  await reload(page);
  await click(page, "scenario");
  await click(page, "view/report");
  await untilShown(page, "report/team/A/Kaeya");
  assert.ok(await locate(page, "report/team/B/Kaeya"));

  await load(page, { camps: quietCamp.camps });
  await untilShown(page, "report/problem");
  await click(page, "report/run");
  assert.equal(await locate(page, "report/cancel"), null);
});

test("the fight that an import opens offers the report, which runs beside the lab", async (t) => {
  const page = await openPaused(t);
  await click(page, "view/lab");
  await typeValue(page, "lab/runs", "2000");
  await click(page, "lab/run");
  await dropFile(page, "team.txt", textOf(first));
  await untilShown(page, "import/watch");
  await click(page, "import/watch");
  await untilShown(page, "report/open");
  await step(page, 1);
  await click(page, "report/open");
  await untilShown(page, "report/cancel");
  await click(page, "view/lab");
  await click(page, "lab/cancel");
  await click(page, "view/close");
  await click(page, "report/open");
  await untilShown(page, "report/words");
  await click(page, "report/cancel");
  const { runs } = JSON.parse(await saved(page, "JSON"));
  assert.ok(runs > 0 && runs < 20, `${runs} runs were played`);
});
