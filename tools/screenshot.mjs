// Takes a screenshot of the page in build/site, and prints the page's console.
// Usage: node tools/screenshot.mjs OUT.png [--size 1280x720] [--scale 1] [--open '#link'] [--eval SCRIPT]… [--click X,Y]…
// Scripts and clicks run in the order given. A script may use await, and what it returns is printed.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { frames, launchChromium, untilReady } from "./chromium.mjs";
import { serve } from "./serve.mjs";

const { values, positionals, tokens } = parseArgs({
  allowPositionals: true,
  tokens: true,
  options: {
    size: { type: "string", default: "1280x720" },
    scale: { type: "string", default: "1" },
    open: { type: "string", default: "" },
    eval: { type: "string", multiple: true },
    click: { type: "string", multiple: true },
  },
});
const [width, height] = values.size.split("x").map(Number);

const site = await serve(join(import.meta.dirname, "../build/site"));
const browser = await launchChromium([`--force-device-scale-factor=${values.scale}`]);
try {
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: Number(values.scale) });
  page.on("console", (message) => console.log(`${message.type()}: ${message.text()}`));
  page.on("pageerror", (error) => console.log(error.stack));
  await page.goto(site.url + values.open);
  await untilReady(page);
  for (const token of tokens) {
    if (token.kind === "option" && token.name === "eval") {
      console.log((await page.evaluate(`(async () => { ${token.value} })()`)) ?? "done");
    } else if (token.kind === "option" && token.name === "click") {
      const [x, y] = token.value.split(",").map(Number);
      await page.mouse.click(x, y);
    }
    await frames(page);
  }
  await page.screenshot({ path: positionals[0] ?? "build/screenshot.png" });
} finally {
  await browser.close();
  site.close();
}
