// The bodies in the view and in lists: what they cost, and that labels leave them readable.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, load, locate, notice, openPaused, quietCamp, seek, smallViewport, stats, step } from "./actions.mjs";
import { frames, openPage } from "./harness.mjs";

const phone = { viewport: { width: 390, height: 700 }, hasTouch: true };
const crowdOf = (count) => ({
  ...quietCamp,
  camps: [{ id: "crowd", fill: { kind: "Hilichurl", level: 5, count, centre: [0, 0], spacing: 1.2 } }],
});

async function drawn(page) {
  await frames(page);
  return stats(page);
}

async function pictureOfView(page) {
  await frames(page);
  return page.screenshot({ clip: await locate(page, "view") });
}

const overlap = ([x, y, width, height], [left, top, across, down]) =>
  x < left + across - 0.01 && left < x + width - 0.01 && y < top + down - 0.01 && top < y + height - 0.01;

test("the first scenario has its own bodies before the rest have come", async (t) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const prepare = (opening) => opening.route("**/content/*.wasm", (route) => released.then(() => route.continue()));
  const page = await openPage(t, { viewport: smallViewport, prepare });
  const partsThroughTheFight = async () => {
    const counts = [];
    for (let tick = 300; tick <= 3000; tick += 300) {
      await page.evaluate((goal) => campwatch.seek(goal), tick);
      await page.evaluate(() => campwatch.locate("view"));
      counts.push((await drawn(page)).parts_drawn);
    }
    return counts;
  };
  await step(page, 3000);
  const before = await partsThroughTheFight();
  release();
  await page.evaluate(() => campwatch.events());
  assert.ok(Math.min(...before) > 0);
  assert.deepEqual(await partsThroughTheFight(), before);
});

test("more kinds and more enemies take no more draw calls, and far bodies lose their parts", async (t) => {
  const page = await openPaused(t, crowdOf(1));
  const one = await drawn(page);
  const kinds = ["Ruin Guard", "Cryo Abyss Mage", "Large Pyro Slime", "Cryo Regisvine", "Mirror Maiden", "Geovishap"];
  const members = kinds.map((kind, place) => ({ id: `m${place}`, kind, spawn: [3 * place - 7, 0] }));
  await load(page, { ...quietCamp, camps: [{ id: "zoo", members }] });
  const zoo = await drawn(page);
  assert.ok(zoo.parts_drawn > one.parts_drawn + 100);
  assert.deepEqual([zoo.scene_draw_calls, zoo.draw_calls], [one.scene_draw_calls, one.draw_calls]);

  await load(page, crowdOf(2000));
  const crowd = await drawn(page);
  assert.equal(crowd.scene_draw_calls, one.scene_draw_calls);
  assert.ok(crowd.bodies_drawn > 500 && crowd.parts_drawn < 110 * one.parts_drawn, JSON.stringify(crowd));
});

for (const [name, options] of [["a desktop", {}], ["a phone", phone]]) {
  test(`on ${name}, labels stay in the view, apart, and off the selected body`, async (t) => {
    const page = await openPaused(t, "windrise", options);
    await page.evaluate(() => campwatch.select("fire/a"));
    let most = 0;
    for (const tick of [150, 300, 420, 600]) {
      await seek(page, tick);
      const { labels, kept_clear: bodies } = await drawn(page);
      const view = await locate(page, "view");
      most = Math.max(most, labels.length);
      for (const [index, label] of labels.entries()) {
        assert.ok(label[0] >= view.x - 1 && label[0] + label[2] <= view.x + view.width + 1, `tick ${tick}: ${label}`);
        assert.deepEqual([...labels.slice(index + 1), ...bodies].filter((other) => overlap(label, other)), []);
      }
    }
    assert.ok(most >= 6);
  });
}

test("a moment looks the same played to and scrubbed to", async (t) => {
  const page = await openPaused(t, "bestiary", { viewport: { width: 420, height: 420 }, url: "?embed" });
  await step(page, 200);
  const played = await pictureOfView(page);
  await step(page, 40);
  assert.ok(!played.equals(await pictureOfView(page)));
  await seek(page, 200);
  assert.ok(played.equals(await pictureOfView(page)));
});

test("frames of a duel with fields, stances and a thrown character allocate nothing", async (t) => {
  const members = [{ id: "a", kind: "Frostarm Lawachurl", level: 1, spawn: [0, -9] }];
  const party = { ...quietCamp.party, members: [{ character: "Kaeya", level: 90 }] };
  const page = await openPaused(t, { party, camps: [{ id: "c", members }] }, phone);
  const counts = await page.evaluate(async () => {
    const seen = [];
    // The first time through, lists grow to the size that this fight needs.
    for (let pass = 0; pass < 2; pass++) {
      await campwatch.seek(0);
      for (let frame = 0; frame < 12; frame++) {
        await campwatch.step(50);
        await new Promise(requestAnimationFrame);
        seen.push(campwatch.stats().frame_allocations);
      }
    }
    return seen.slice(-9);
  });
  assert.deepEqual(counts, Array(9).fill(0));
});

test("the View menu swaps the bodies for capsules", async (t) => {
  const page = await openPaused(t);
  assert.ok((await drawn(page)).parts_drawn > 50);
  await click(page, "view_menu");
  await click(page, "show/capsules");
  const { parts_drawn: parts, bodies_drawn: bodies } = await drawn(page);
  assert.deepEqual([parts, bodies], [0, 2]);
});

test("a body that does not exist is named, and the kind keeps its own", async (t) => {
  const kinds = [{ id: 900, name: "Gnome", like: "Hilichurl", body: "gnome" }];
  const camps = [{ id: "c", members: [{ id: "a", kind: "Gnome", spawn: [0, 0] }] }];
  const page = await openPaused(t, { ...quietCamp, kinds, camps });
  await notice(page, /Gnome: no body or kind is called "gnome"/);
});
