// A person's work is never lost: every edit can be undone or is kept, across Esc and a reload. Anything else asks first.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  click, confirmPrompt, downloaded, drag, holdKey, link, load, locate, notice, openPaused, openTab, paste, quietCamp, reload, seek,
  smallViewport, state, stats, step,
} from "./actions.mjs";
import { openPage, screenshot } from "./harness.mjs";
import { pick, typeValue, untilShown } from "./panels_actions.mjs";

const aggro = "tuning/enemy.aggro_range";
const set = (page, key, value) => page.evaluate((given) => campwatch.set(...given), [key, value]);
const tuningOf = async (page) => (await state(page)).tuning ?? {};

// The whole recording, by where it ends. The playhead is put back.
const versionOf = (page) =>
  page.evaluate(async () => {
    const { tick, length, commands } = campwatch.stats();
    await campwatch.seek(length);
    const { hash, tuning = {}, party, world_level: worldLevel } = campwatch.state();
    await campwatch.seek(tick);
    return { length, commands, hash, setUp: { tuning, worldLevel, levels: party.members.map(({ level }) => level) } };
  });

// Whole numbers below `count`, by Park and Miller's generator.
function drawer(seed) {
  let last = seed * 7919;
  return (count) => (last = (last * 48271) % 2147483647) % count;
}

// Each is one undo step. `turn` makes its value one that has not been used.
const edits = {
  async "a typed value"(page, turn, draw) {
    await click(page, draw(2) ? "tuning/from_now_on" : "tuning/from_the_start");
    await typeValue(page, aggro, `${1 + turn / 8}`);
  },
  "a script's value": (page, turn) => set(page, "enemy.run_speed", 1 + turn / 16),
  async "a level"(page, turn) {
    await click(page, "view/party");
    await typeValue(page, "build/level", `${21 + turn}`);
    await click(page, "view/close");
  },
  async "a strike"(page) {
    await page.evaluate(() => campwatch.select("fire/a"));
    await openTab(page, "strike");
    await click(page, "strike/selected");
  },
  async "a restart"(page) {
    const { setUp } = await versionOf(page);
    await click(page, "restart");
    assert.deepEqual((await versionOf(page)).setUp, setUp, "a restart keeps what was set up, even ahead of the playhead");
  },
};

// None of these changes the recording or the playhead, but each ends the undo history.
const absences = {
  "a reload": reload,
  async "another scenario and back"(page) {
    await load(page, "leash");
    await click(page, "scenario");
    await click(page, "view/gallery");
    await click(page, "gallery/fight/1");
  },
};

for (const seed of [1, 2]) {
  test(`random edits, undos and reloads lose nothing (seed ${seed})`, async (t) => {
    const tough = structuredClone(quietCamp);
    tough.camps[0].members[0].level = 90;
    const page = await openPaused(t, tough, { viewport: { width: 1000, height: 760 } });
    await set(page, "enemy.hp_factor", 2);
    await reload(page);
    const draw = drawer(seed);
    const oneOf = (choices) => Object.entries(choices)[draw(Object.keys(choices).length)];
    const history = { undo: [], redo: [] };
    const done = [];
    for (let turn = 0; turn < 45; ++turn) {
      await seek(page, draw((await stats(page)).length + 90));
      const [before, { tick }] = [await versionOf(page), await stats(page)];
      const sort = draw(10);
      const way = history.redo.length > 0 && draw(2) ? "redo" : "undo";
      if (sort < 4 && history[way].length > 0) {
        done.push(way);
        await click(page, way);
        history[way === "undo" ? "redo" : "undo"].push(before);
        assert.deepEqual(await versionOf(page), history[way].pop(), done.join(", "));
      } else if (sort === 9) {
        const [name, leave] = oneOf(absences);
        done.push(name);
        await leave(page);
        Object.assign(history, { undo: [], redo: [] });
        const after = await stats(page);
        assert.deepEqual([await versionOf(page), after.tick, after.playing], [before, tick, false], done.join(", "));
      } else {
        const [name, edit] = oneOf(edits);
        done.push(name);
        await edit(page, turn, draw);
        Object.assign(history, { undo: [...history.undo, before], redo: [] });
      }
    }
    t.diagnostic(done.join(", "));
    assert.ok(done.includes("undo") && done.some((name) => name in absences));
  });
}

test("a drag, or a reset of every constant, is one undo step, and undo puts the Play tool away", async (t) => {
  const page = await openPaused(t);
  await click(page, "tuning/from_the_start");
  await drag(page, aggro, 0.3, 0.5);
  const first = await tuningOf(page);
  await drag(page, aggro, 0.6, 0.8);
  await set(page, "enemy.run_speed", 2);
  const both = await tuningOf(page);
  await click(page, "tuning/menu");
  await click(page, "tuning/menu/Back to the defaults");
  assert.deepEqual(await tuningOf(page), {});
  await click(page, "undo");
  assert.deepEqual(await tuningOf(page), both);
  await click(page, "undo");
  await click(page, "undo");
  assert.deepEqual(await tuningOf(page), first);

  await holdKey(page, "w", 10);
  await click(page, "undo");
  await click(page, "ground:2,-12");
  assert.equal((await stats(page)).commands, 0, "the click selects, and does not attack");
});

test("typed text outlasts Esc and a reload, until it is accepted or discarded", async (t) => {
  const page = await openPaused(t);
  const area = page.locator("#prompt-area");
  const askRotation = async () => {
    await openTab(page, "party");
    await click(page, "party/rotation");
  };
  await askRotation();
  await area.fill("kaeya skill;");
  await page.keyboard.press("Escape");
  await reload(page);
  await askRotation();
  assert.equal(await area.inputValue(), "kaeya skill;");
  await screenshot(page, "typed-text-kept");
  await confirmPrompt(page);
  await askRotation();
  assert.ok(await page.locator("#prompt-typed").isHidden());
  await page.keyboard.press("Escape");

  await click(page, "edit");
  await click(page, "editor/json");
  const original = await area.inputValue();
  await area.fill("{ half typed");
  await page.keyboard.press("Escape");
  await click(page, "editor/undo");
  await click(page, "editor/json");
  assert.notEqual(await area.inputValue(), original, "the scenario has changed since, and is shown as it is now");
  await page.getByRole("button", { name: "Bring back what I typed" }).click();
  assert.equal(await area.inputValue(), "{ half typed");
  await page.getByRole("button", { name: "Discard what I typed" }).click();
  assert.match(await area.inputValue(), /Quiet camp/);
});

test("a link's fight comes back on a reload, whether pasted, or opened by its address and then changed", async (t) => {
  const author = await openPaused(t, quietCamp, { permissions: ["clipboard-write"] });
  await step(author, 40);
  const [url, { hash }] = [await link(author), await state(author)];
  await load(author, "leash");
  await paste(author, url);
  await author.waitForFunction(() => campwatch.stats().tick === 40);
  await reload(author);
  assert.equal((await state(author)).hash, hash);

  const reader = await openPage(t, { url, viewport: smallViewport });
  await set(reader, "enemy.aggro_range", 5);
  await reload(reader);
  assert.deepEqual(await tuningOf(reader), { "enemy.aggro_range": 5 });
  await click(reader, "scenario");
  await click(reader, "view/gallery");
  await screenshot(reader, "recent-fights");
});

test("work that the browser will not store is asked about before leaving, and offered as a file", async (t) => {
  const refuse = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("refused", "QuotaExceededError");
    };
  };
  const page = await openPaused(t, "leash", { prepare: (opening) => opening.addInitScript(refuse) });
  const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await asks(), false);
  await set(page, "enemy.aggro_range", 5);
  assert.equal(await asks(), true);
  await load(page, "proto");
  const offer = await notice(page, /could not be kept/);
  assert.match(await downloaded(page, () => offer.getByRole("button", { name: "Save as a file" }).click()), /aggro_range/);
});

test("an edit of a build changes only what it names", async (t) => {
  const weapon = { name: "Favonius Sword", level: 40, ascension: 2, refinement: 4 };
  const members = [{ character: "Kaeya", level: 40, ascension: 2, weapon }];
  const page = await openPaused(t, { ...quietCamp, party: { members, position: [0, -14] } });
  const choose = async (name) => {
    await pick(page, "build/weapon", name);
    await click(page, `build/weapon/${name}`);
  };
  const before = await versionOf(page);
  await click(page, "view/party");
  await typeValue(page, "build/level", "40");
  await typeValue(page, "build/weapon_level", "40");
  await choose("Favonius Sword");
  assert.deepEqual(await versionOf(page), before);
  await choose("Sacrificial Sword");
  await choose("Favonius Sword");
  assert.deepEqual(await versionOf(page), { ...before, commands: 2 });
});

test("an import keeps its substitutes when its text is edited, and over a reload", async (t) => {
  const config = `raiden char lvl=80/80 cons=0 talent=1,6,6; raiden add weapon="favoniuslance" refine=1 lvl=70/70;
    kachina char lvl=80/80 cons=0 talent=1,6,6; kachina add weapon="favoniuslance" refine=1 lvl=70/70;
    target lvl=90; active raiden; raiden attack;`;
  const page = await openPaused(t, quietCamp, { permissions: ["clipboard-write"] });
  await paste(page, config);
  await untilShown(page, "import/substitute/1");
  await click(page, "import/substitute/1");
  await click(page, "import/substitute/1/Amber");
  await click(page, "import/text");
  await page.locator("#prompt-area").fill(`${config} while 1 { wait(1); }`);
  await confirmPrompt(page);
  await reload(page);
  await click(page, "scenario");
  await click(page, "view/import");
  assert.ok(await locate(page, "import/cast/1/Amber"));
  assert.ok(await locate(page, "import/warning"), "the edited rotation stalls");
  await screenshot(page, "import-warning");
});

test("the lab keeps its form, marks stale results, and passes nothing of a run into the person's fight", async (t) => {
  const script = [{ at: 0.5, tune: { "enemy.alert_time": 2 } }];
  const page = await openPaused(t, { ...quietCamp, script });
  await step(page, 60);
  await click(page, "view/lab");
  await typeValue(page, "lab/runs", "2");
  await typeValue(page, "lab/limit", "3");
  await typeValue(page, "lab/vary/1/steps", "2");
  await reload(page);
  await click(page, "view/lab");
  await click(page, "lab/run");
  await untilShown(page, "lab/done");
  assert.ok((await locate(page, "lab/point/2")) && !(await locate(page, "lab/point/3")));
  assert.equal(await locate(page, "lab/stale"), null);

  await set(page, "enemy.aggro_range", 5);
  assert.ok(await locate(page, "lab/stale"));
  await screenshot(page, "lab-stale");
  const own = await versionOf(page);
  await click(page, "lab/point/1");
  await click(page, "lab/watch/median");
  await click(page, "lab/leave");
  assert.deepEqual(await versionOf(page), own);

  await click(page, "view/lab");
  await click(page, "lab/watch/median");
  await click(page, "edit");
  assert.deepEqual(await tuningOf(page), { "enemy.aggro_range": 5 }, "the draft has no value of the run's or the script's");

  await load(page, "leash");
  await set(page, "enemy.run_speed", 2);
  const { enemies, tuning } = await state(page);
  await click(page, "view/lab");
  await click(page, "lab/adopt");
  await page.evaluate(() => campwatch.pause());
  const adopted = await state(page);
  assert.deepEqual(adopted.tuning, { ...tuning, "enemy.windup_time": 0.2 });
  assert.deepEqual(adopted.enemies.map(({ id }) => id), enemies.map(({ id }) => id));
});
