// What a person does to the page, with the real mouse and keys. Places come from `campwatch.locate`.
import assert from "node:assert/strict";
import { openPage, runProgram, untilReady } from "./harness.mjs";

// The smallest that has the wide layout. Drawing is in software, so every pixel costs.
export const smallViewport = { width: 1000, height: 620 };

// Two idle hilichurls with plain attacks, and a party outside their aggro range.
export const quietCamp = {
  name: "Quiet camp",
  party: { position: [0, -14], members: [{ character: "Kaeya", level: 20 }] },
  camps: [
    {
      id: "fire",
      move_set: "basic",
      members: [
        { id: "a", kind: "Hilichurl Fighter", level: 20, spawn: [0, 0] },
        { id: "b", kind: "Hilichurl Fighter", level: 20, spawn: [-4, 1] },
      ],
    },
  ],
};

export const campWithMoves = { ...quietCamp, camps: quietCamp.camps.map(({ id, members }) => ({ id, members })) };

// Opens the page paused at the start of a scenario: a name, a link, text or an object. Options are `openPage`'s.
export async function openPaused(t, scenario = quietCamp, options = {}) {
  const page = await openPage(t, { viewport: smallViewport, ...options });
  await load(page, scenario);
  return page;
}

export async function reload(page) {
  await page.reload();
  await untilReady(page);
}

// A route's handler for a file that the host lacks, and the `allowedErrors` that come of it.
export const refuse = (route) => route.fulfill({ status: 404 });
export const allowedErrors = /Failed to load resource/;

// What a click or a drop has started may be waiting for a file.
export const untilDownloaded = (page) =>
  page.evaluate(async () => {
    while (campwatch.stats().downloading) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  });

async function ask(page, method, ...values) {
  await untilDownloaded(page);
  return page.evaluate(([name, given]) => campwatch[name](...given), [method, values]);
}

export const load = (page, input) => page.evaluate((given) => campwatch.load(given), input);
export const step = (page, ticks) => page.evaluate((count) => campwatch.step(count), ticks);
export const seek = (page, tick) => page.evaluate((goal) => campwatch.seek(goal), tick);
export const state = (page) => ask(page, "state");
export const stats = (page) => ask(page, "stats");
export const link = (page) => ask(page, "link");

export const programHash = async (page) => JSON.parse(runProgram("run", await link(page), "--json")).hash;

// Everything that the party started, as "Kaeya skill" or "Lisa skill:1", by replaying the page's link.
export async function actionsPlayed(page) {
  const events = runProgram("run", await link(page), "--events").trim().split("\n").map(JSON.parse);
  return events
    .filter(({ type }) => type === "action")
    .map(({ member, action, hold }) => `${member} ${action}${hold ? `:${hold}` : ""}`);
}

// Locating draws a frame, which may itself send for a file and move things when that has come.
export async function locate(page, name, rounds = 5) {
  await untilDownloaded(page);
  const [box, waits] = await page.evaluate(async (given) => [await campwatch.locate(given), campwatch.stats().downloading], name);
  return waits && rounds > 1 ? locate(page, name, rounds - 1) : box;
}

// The point at this share of the way across a named thing, which must be in sight.
export async function pointOn(page, name, across = 0.5) {
  const box = await locate(page, name);
  assert.ok(box, `"${name}" is not in sight`);
  return { x: box.x + box.width * across, y: box.y + box.height / 2 };
}

export async function click(page, name, options) {
  const { x, y } = await pointOn(page, name);
  await page.mouse.click(x, y, options);
}

// The answer may need a file, and is judged once that has come.
export async function confirmPrompt(page) {
  await page.locator("#prompt-confirm").click();
  await untilDownloaded(page);
}

// A dock that is short of room keeps its last tabs in a menu.
export async function openTab(page, name, press = click) {
  if (!(await locate(page, `tab/${name}`))) {
    await press(page, "tab/more");
  }
  await press(page, `tab/${name}`);
}

export async function tap(page, name) {
  const { x, y } = await pointOn(page, name);
  await page.touchscreen.tap(x, y);
}

// From one share of the way across it to another.
export async function drag(page, name, from, to, button = "left") {
  const start = await pointOn(page, name, from);
  const end = await pointOn(page, name, to);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down({ button });
  await page.mouse.move(end.x, end.y, { steps: 2 });
  await page.mouse.up({ button });
}

export async function holdKey(page, key, ticks) {
  await page.keyboard.down(key);
  await step(page, ticks);
  await page.keyboard.up(key);
}

export async function dropFile(page, name, text) {
  await page.evaluate(
    ([fileName, contents]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([contents], fileName));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

// Through the system's clipboard, so the page needs the permission "clipboard-write".
export async function paste(page, text) {
  await page.evaluate((given) => navigator.clipboard.writeText(given), text);
  await page.keyboard.press("ControlOrMeta+V");
}

// Waits for a message over the view.
export async function notice(page, pattern) {
  const found = page.locator(".notice", { hasText: pattern });
  await found.waitFor();
  return found;
}

// The text of the file that `act` downloads.
export async function downloaded(page, act) {
  // Chromium drops a page's eleventh download within a second.
  await page.waitForTimeout(110);
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}
