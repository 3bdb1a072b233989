// Other programs in a browser: scripts in the page, the package, and a page of another origin round an embedded one.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { serve } from "../../tools/serve.mjs";
import { gcsimConfig, guideBlocks, installPackage } from "../support/package.mjs";
import { root } from "../support/program.mjs";
import { openPage, runProgram, screenshot, siteUrl } from "./harness.mjs";

// Someone else's site, on a port of its own.
const { folder } = installPackage();
const host = await serve(folder);
after(() => host.close());
const hostOrigin = new URL(host.url).origin;

function hosted(name, html) {
  const local = html.replace(/https:\/\/example.org\/campwatch\/|http:\/\/127.0.0.1:8080\//, siteUrl);
  writeFileSync(join(folder, name), html.startsWith("<!doctype") ? local : `<link rel="icon" href="data:,"><body>${local}`);
  return host.url + name;
}

const printed = (...args) => JSON.parse(runProgram(...args, "--json"));
const tenSeconds = printed("run", "windrise", "--seconds", "10");
const viewport = { width: 800, height: 600 };

test("window.campwatch listens, commands, sweeps and compares", async (t) => {
  const page = await openPage(t, { viewport });

  await t.test("listeners hear what the program prints, even if nobody waits for on()", async () => {
    const { heard, events, afterStop } = await page.evaluate(async () => {
      const heard = [];
      campwatch.load("close-call");
      const listening = campwatch.on("*", (event) => heard.push(event));
      await campwatch.step(400);
      const result = { heard: [...heard], events: await campwatch.events() };
      (await listening)();
      await campwatch.step(200);
      return { ...result, afterStop: heard.length };
    });
    const expected = runProgram("run", "close-call", "--seconds", `${400 / 60}`, "--events").trim().split("\n").map(JSON.parse);
    assert.deepEqual(events, expected);
    assert.deepEqual(heard, expected.filter(({ tick }) => tick > 0));
    assert.equal(afterStop, heard.length);
  });

  await t.test("a script's move holds while the page plays, and its link replays", async () => {
    const { state, link, drivers } = await page.evaluate(async () => {
      const drivers = [];
      await campwatch.load("close-call");
      await campwatch.on("driver", ({ driver }) => drivers.push(driver));
      // This kit has yet to be downloaded.
      await campwatch.command({ set_build: { character: "Diluc", level: 20 } });
      await campwatch.command({ move: { heading: 32 } });
      campwatch.play();
      while ((await campwatch.stats()).tick < 60) {
        await new Promise(requestAnimationFrame);
      }
      await campwatch.step(0);
      return { state: await campwatch.state(), link: await campwatch.link(), drivers };
    });
    assert.deepEqual(drivers, ["person"]);
    assert.ok(state.party.position[1] < -13, `it got to ${state.party.position}`);
    assert.deepEqual(printed("run", link), state);
  });

  await t.test("a sweep and a comparison at once are the program's, and the page answers meanwhile", async () => {
    const vary = "kind=Ruin Guard,Pyro Slime";
    const { reports, order, moved } = await page.evaluate(async ([vary, config]) => {
      const order = [];
      const before = await campwatch.link();
      const asked = [campwatch.sweep("leash", { vary, runs: 2, seconds: 8 }), campwatch.compare(config, { camps: "fort", runs: 2, seconds: 4 })];
      asked[0].then(() => order.push("sweep"));
      await campwatch.select(null).then(() => order.push("select"));
      return { reports: await Promise.all(asked), order, moved: before !== (await campwatch.link()) };
    }, [vary, gcsimConfig]);
    writeFileSync(join(folder, "config.txt"), gcsimConfig);
    assert.deepEqual(reports[0], printed("sweep", "leash", "--vary", vary, "--runs", "2", "--seconds", "8"));
    assert.deepEqual(reports[1], printed("compare", join(folder, "config.txt"), "--camps", "fort", "--runs", "2", "--seconds", "4"));
    assert.deepEqual([order, moved], [["select", "sweep"], false]);
    assert.ok(page.workers().length > 0);
  });

  await t.test("bad input is named", async () => {
    await assert.rejects(page.evaluate(() => campwatch.command({ act: "skil" })), /act: .*did you mean "skill"/);
    await assert.rejects(page.evaluate(() => campwatch.on("damages", () => {})), /did you mean "damage"/);
    await assert.rejects(page.evaluate(() => campwatch.sweep("leash", { run: 2 })), /did you mean "runs"/);
    await assert.rejects(page.evaluate(() => campwatch.compare("leash", { camps: "leesh" })), /camps: .*did you mean "leash"/);
  });

  await t.test("the guide's code runs", async () => {
    const logged = page.waitForEvent("console", (message) => /^[\d.]+$/.test(message.text()));
    await page.evaluate(`(async () => { ${guideBlocks("js page")[0]} })()`);
    const { rows } = printed("sweep", "close-call", "--runs", "2", "--seconds", "10");
    assert.equal(Number((await logged).text()), rows[0].damage_dealt.mean);
  });
});

test("the guide's two pages show the program's hash, and the package sweeps in a browser", async (t) => {
  const [withPackage, withFrame] = guideBlocks("html");
  const page = await openPage(t, { url: hosted("package.html", withPackage), ready: false, viewport });
  await page.getByText(tenSeconds.hash).waitFor();
  const report = await page.evaluate(async () => (await import("campwatch")).sweep("close-call", { runs: 2, seconds: 5 }));
  assert.deepEqual(report, printed("sweep", "close-call", "--runs", "2", "--seconds", "5"));
  await page.goto(hosted("frame.html", withFrame));
  await page.getByText(tenSeconds.hash).waitFor();
});

test("the article's slider replays the fight", async (t) => {
  const html = readFileSync(join(root, "examples/article/index.html"), "utf8");
  const scenario = join(folder, "article.json");
  writeFileSync(scenario, html.match(/id="scenario">([^<]*)/)[1]);
  const url = hosted("article.html", html);
  const page = await openPage(t, { url, ready: false, viewport: { width: 900, height: 860 } });
  await page.getByRole("slider").fill("0.4");
  const frame = page.frames()[1];
  await frame.waitForFunction(() => campwatch.state().tuning["enemy.windup_time"] === 0.4 && campwatch.stats().playing);
  await frame.evaluate(() => campwatch.step(420 - campwatch.stats().tick));
  const strikes = runProgram("run", scenario, "--set", "enemy.windup_time=0.4", "--seconds", "7", "--events").match(/"type":"strike".*/g);
  const landed = strikes.filter((line) => line.includes('"landed":true'));
  await page.getByText(`Swings so far: ${strikes.length}. On target: ${landed.length}.`).waitFor();
  await screenshot(page, "article");
});

const storeOf = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

test("a page of another origin cannot reach the person's work", async (t) => {
  // The person's own visit leaves a world with a changed constant, and a draft.
  const page = await openPage(t, { url: "#overworld", viewport });
  await page.evaluate(async () => {
    await campwatch.set("enemy.aggro_range", 33);
    await campwatch.step(5);
    localStorage.setItem("campwatch.draft.1", '{"name": "Private", "camps": []}');
    localStorage.setItem("campwatch.preference.current-draft", "1");
  });
  await page.route("**/plain.html", (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }));
  await page.goto(`${siteUrl}plain.html`);
  const stored = await storeOf(page);
  assert.match(stored, /save\.overworld.*aggro_range/);

  // The two servers differ only in their ports, so the browser gives the frame the person's own storage.
  await page.addInitScript(() => {
    window.touches = [];
    for (const name of ["getItem", "setItem", "removeItem"]) {
      const use = Storage.prototype[name];
      Storage.prototype[name] = function (...args) {
        window.touches.push(`${name} ${args[0]}`);
        return use.apply(this, args);
      };
    }
  });
  await page.goto(hosted("blank.html", '<iframe width="640" height="400"></iframe>'));
  const save = join(folder, "save.json");
  runProgram("run", "overworld", "--seconds", "1", "--set", "enemy.aggro_range=7", "--save", save);
  const seen = await page.evaluate(async ([address, save]) => {
    const { embed } = await import("./node_modules/campwatch/embed.js");
    const frame = await embed(document.querySelector("iframe"), address);
    const first = await frame.link();
    await frame.load("overworld");
    const world = await frame.link();
    await frame.load(save);
    await frame.command({ teleport: [5, 5] });
    await frame.step(5);
    const refusal = await frame.load("overwrld").catch((error) => error.message);
    return { first, world, refusal, loaded: (await frame.state()).tuning };
  }, [siteUrl, readFileSync(save, "utf8")]);
  assert.equal(JSON.parse(runProgram("show", seen.first)).name, JSON.parse(runProgram("show", "windrise")).name);
  assert.deepEqual(printed("run", seen.world), printed("run", "overworld", "--seconds", "0"));
  assert.equal(seen.loaded["enemy.aggro_range"], 7);
  assert.match(seen.refusal, /did you mean "overworld"/);

  const frame = page.frames()[1];
  assert.deepEqual(await frame.evaluate(() => (dispatchEvent(new Event("pagehide")), window.touches)), []);
  assert.equal(await storeOf(frame), stored);
});

test("a frame obeys only its parent, and only if its address names that origin", async (t) => {
  const page = await openPage(t, { url: hosted("blank.html", "<iframe></iframe><iframe srcdoc></iframe>"), ready: false, viewport });
  await page.evaluate(() => {
    window.received = [];
    addEventListener("message", ({ data }) => window.received.push(data));
  });
  const [, frame, sibling] = page.frames();
  const target = new URL(siteUrl).origin;

  // Gives the tuning once the frame has had a message from `sender` that would change it.
  async function tuningAfterCall(sender) {
    await frame.evaluate(() => void (window.arrival = new Promise((resolve) => addEventListener("message", resolve))));
    await sender.evaluate((target) => top[0].postMessage({ campwatch: "call", id: 1, method: "set", args: ["enemy.aggro_range", 3] }, target), target);
    return frame.evaluate(() => window.arrival.then(() => campwatch.step(0)).then(() => campwatch.state().tuning["enemy.aggro_range"]));
  }
  async function show(search) {
    await frame.goto(`${siteUrl}${search}#close-call`);
    await frame.waitForFunction(() => window.campwatch);
    await frame.evaluate(() => Promise.all([campwatch.ready, import("./shell/remote.js")]).then(() => {}));
  }

  for (const search of ["?embed", `?embed&origin=${target}`, "?embed&origin=*", `?origin=${hostOrigin}`]) {
    await show(search);
    assert.equal(await tuningAfterCall(page), undefined, search);
  }
  await frame.getByText(/goes only with “embed”/).waitFor();
  assert.deepEqual(await page.evaluate(() => window.received), []);

  await show(`?embed&origin=${hostOrigin}`);
  assert.equal(await tuningAfterCall(sibling), undefined);
  assert.equal(await tuningAfterCall(page), 3);
  await page.evaluate((target) => top[0].postMessage({ campwatch: "call", id: 2, method: "constructor" }, target), target);
  await page.waitForFunction(() => window.received.length === 3);
  const [hello, done, unknown] = await page.evaluate(() => window.received);
  assert.deepEqual([hello.campwatch, done], ["hello", { campwatch: "answer", id: 1, value: undefined }]);
  assert.match(unknown.error, /^no method "constructor"/);
});
