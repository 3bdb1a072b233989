// Firefox has WebGL2 only with a display, so it runs on a virtual one.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { holdKey, link, openPaused, state, stats, step } from "./actions.mjs";

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);
const firefox = onPath("firefox-esr") ?? onPath("firefox");
const skip = !(firefox && onPath("Xvfb")) && "Firefox and Xvfb are not both installed";

async function launchFirefox(t) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  let browser = undefined;
  t.after(async () => {
    await browser?.close();
    screen.kill();
  });
  const [display] = await once(screen.stdout, "data");
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefox,
    headless: false,
    timeout: 90_000,
    env: { ...process.env, DISPLAY: `:${display.toString().trim()}`, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    // So that it asks nothing of the network.
    extraPrefsFirefox: {
      "app.update.enabled": false,
      "datareporting.policy.dataSubmissionEnabled": false,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
      "toolkit.telemetry.enabled": false,
    },
  });
  return browser;
}

test("Firefox replays Chromium's link to the same hash, and lets go of keys behind another tab", { skip }, async (t) => {
  const chromium = await openPaused(t, "windrise", { viewport: { width: 400, height: 300 } });
  await step(chromium, 900);
  await holdKey(chromium, "w", 30);
  await chromium.keyboard.press("e");
  await step(chromium, 300);
  const played = await state(chromium);

  const browser = await launchFirefox(t);
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(await link(chromium));
  await page.waitForFunction("window.campwatch");
  await page.evaluate(async (tick) => {
    await campwatch.pause();
    await campwatch.seek(tick);
  }, played.tick);
  assert.equal((await state(page)).hash, played.hash);
  assert.ok((await stats(page)).scene_draw_calls > 0);
  await page.screenshot({ path: join(import.meta.dirname, "../../build/firefox.png") });

  await page.keyboard.down("w");
  await step(page, 30);
  assert.equal((await state(page)).party.motion, "run");
  await (await browser.newPage()).bringToFront();
  await page.waitForFunction("document.hidden", { polling: 50 });
  await step(page, 5);
  assert.equal((await state(page)).party.motion, "idle");
  assert.deepEqual(errors, []);
});
