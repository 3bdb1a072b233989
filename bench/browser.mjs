// The figures that only a real browser can give.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { frames, launchChromium, untilReady } from "../tools/chromium.mjs";
import { serve } from "../tools/serve.mjs";
import { roundCount } from "./rounds.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** 10,000 engaged hilichurls with auras, packed as in the program's own benchmark. */
const crowd = {
  tuning: { "enemy.leash_distance": 200 },
  party: { members: [{ character: "Kaeya", level: 90, stats: { hp: 900000 } }] },
  camps: [{ id: "c", fill: { kind: "Hilichurl", level: 10, count: 10000, inner_radius: 3, spacing: 1 } }],
  script: [{ at: 0, strike: { shape: { radius: 1000 }, element: "hydro", gauge: 8 } }],
};

/**
 * CPU time of the page's own thread, which leaves out the software that stands in for a GPU here.
 * @param {Page} page
 * @returns {Promise<(count: number, work: () => Promise<unknown>) => Promise<number>>} ms for each of `count` items
 */
async function threadTimer(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const now = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find((metric) => metric.name === "TaskDuration")?.value ?? NaN);
  };
  return async (count, work) => {
    const start = await now();
    await work();
    return ((await now()) - start) / count;
  };
}

/** Until then the panels are simulating history for their plots, which is no part of a steady frame. @param {Page} page */
async function untilResting(page) {
  const drawn = () => page.evaluate("campwatch.stats().frames");
  let before;
  do {
    before = await drawn();
    await frames(page, 3);
  } while ((await drawn()) !== before);
}

/** @param {Page} page */
async function timeCrowd(page) {
  await page.evaluate(`(async () => {
    await campwatch.load(${JSON.stringify(crowd)});
    await campwatch.select("c/1");
    await campwatch.step(240);
    window.copies = [0, 1].map(() => new Uint8Array(256 * 10000).fill(1));
  })()`);
  const time = await threadTimer(page);
  // Selecting draws the page again without a tick.
  const redraw = `(async () => {
    for (let i = 0; i < 8; i++) { await campwatch.select("c/1"); await new Promise(requestAnimationFrame); }
  })()`;
  const rounds = [];
  while (rounds.length < roundCount) {
    await untilResting(page);
    rounds.push({
      frame: await time(8, () => page.evaluate(redraw)),
      tick: await time(60, () => page.evaluate("campwatch.step(60)")),
      copy: await time(500, () => page.evaluate("for (let i = 0; i < 500; i++) copies[0].set(copies[1])")),
    });
  }
  return rounds;
}

/** Times are CPU milliseconds. @param {string} folder the built site */
export async function measurePage(folder) {
  const site = await serve(folder);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    /** @type {Set<string>} */
    const fetched = new Set();
    page.on("response", (response) => fetched.add(new URL(response.url()).pathname.replace(/\/$/, "/index.html")));
    await page.goto(site.url);
    await untilReady(page);
    await frames(page);
    const downloadBytes = [...fetched].reduce((sum, path) => sum + gzipSync(readFileSync(join(folder, path))).length, 0);
    return { downloadBytes, rounds: await timeCrowd(page) };
  } finally {
    await browser.close();
    site.close();
  }
}
