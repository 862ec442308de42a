// The page itself: its size, its canvas, and what goes wrong with it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { PHONE, sharedSite, SITE, until } from "./site.js";

const site = sharedSite();
const isSun = (red, green, blue) => red === 0xff && green === 0xc9 && blue === 0x3c;

test("the whole site is under 5 MB gzipped", () => {
  const bytes = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  assert.ok(bytes < 5e6, `${bytes} bytes`);
});

test("a progress bar shows while it loads", async () => {
  const visitor = await site.visitor();
  const held = new Promise((hold) => visitor.page.route(/program\.js/, hold));
  await visitor.page.goto(`${visitor.base}?scene=duel`);
  await visitor.page.waitForFunction(() => document.querySelector("progress").position === 1);
  assert.ok(await visitor.page.isVisible("progress"));
  await (await held).continue();
  await visitor.reaches("running");
  assert.ok(await visitor.page.isHidden("progress"));
  await visitor.leave();
});

test("the canvas follows the window and its density, and goes full screen", async () => {
  const visitor = await site.visitor(PHONE);
  const is = (size) => visitor.page.waitForSelector(`canvas[width="${size[0]}"][height="${size[1]}"]`);
  await visitor.open("?scene=particle-lab");
  await is([1688, 780]);
  await visitor.page.setViewportSize({ width: 390, height: 844 });
  await is([780, 1688]);
  await visitor.page.click("#full-screen");
  await visitor.page.waitForFunction(() => document.fullscreenElement && document.activeElement.tagName === "CANVAS");
  await visitor.leave();
});

test("the setting for full screen follows the browser", async () => {
  const visitor = await site.visitor({ viewport: { width: 320, height: 180 } });
  const saved = () => visitor.page.evaluate(() => localStorage.getItem("mm3d:/micro-machines/saves/settings.toml"));
  await visitor.open();
  await visitor.press("ArrowUp", "Enter", ...Array(9).fill("ArrowDown"), "Enter");
  await visitor.page.waitForFunction(() => document.fullscreenElement);
  await visitor.frames(4);
  await visitor.page.evaluate(() => document.exitFullscreen());
  await until("it is off", async () => (await saved()).includes("full_screen = false"));
  await visitor.leave();
});

test("a hidden tab pauses a race", async () => {
  const visitor = await site.visitor();
  await visitor.open("?scene=race&cars=1");
  for (const state of ["hidden", "visible"]) {
    await visitor.page.evaluate((value) => {
      Object.defineProperty(document, "visibilityState", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, state);
    await visitor.frames(3);
  }
  assert.equal((await visitor.savedReplay()).over, false);
  await visitor.leave();
});

test("a lost context comes back, with the race paused and the panels whole", async () => {
  const isAccent = (red, green, blue) => red === 0x9a && green === 0x5c && blue === 0x12;
  const isText = (red, green, blue) => Math.min(red, green, blue) > 170;
  for (const [scene, ...colours] of [["race&cars=1", isSun], ["emitter", isAccent, isText]]) {
    const visitor = await site.visitor();
    await visitor.open(`?scene=${scene}`);
    await visitor.page.evaluate(() => {
      window.loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
    });
    for (let times = 0; times < 2; times++) {
      await visitor.page.evaluate(() => window.loser.loseContext());
      assert.match(await visitor.reaches("waiting"), /paused until they come back/);
      await visitor.page.evaluate(() => window.loser.restoreContext());
      await visitor.reaches("running");
    }
    const toolbar = scene === "emitter" ? { x: 0, y: 0, width: 640, height: 24 } : undefined;
    for (const colour of colours) await until(`${scene} is back`, async () => (await visitor.count(colour, toolbar)) > 200);
    if (scene !== "emitter") await visitor.savedReplay();
    visitor.faults = visitor.faults.filter((fault) => !fault.includes("CONTEXT_LOST_WEBGL"));
    await visitor.leave();
  }
});

test("no WebGL2 is a readable message", async () => {
  const visitor = await site.visitor();
  await visitor.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await visitor.open("?scene=duel", "failed"), /^This browser has no WebGL2/);
  assert.ok(await visitor.page.isVisible("#message"));
  await visitor.leave();
});

test("a failed download is a readable message", async () => {
  const start = readFileSync(join(SITE, "program_bg.wasm")).subarray(0, 100_000);
  for (const [file, answer, expected] of [
    [/\.wasm/, (route) => route.abort(), /^program_bg.wasm could not be downloaded/],
    [/\.wasm/, (route) => route.fulfill({ status: 503 }), /the server answered 503/],
    [/\.wasm/, (route) => route.fulfill({ body: start }), /it came with the wrong size/],
    [/program\.js/, (route) => route.abort(), /^program.js could not be downloaded/],
  ]) {
    const { page, base } = await site.visitor();
    await page.route(file, answer);
    await page.goto(base);
    await page.waitForSelector("[data-state=failed]");
    assert.match(await page.textContent("#message"), expected);
    assert.ok(await page.isVisible("text=Try again"));
    await page.context().close();
  }
});

test("a page that is opened as a file says that it needs a server", async () => {
  const { page } = await site.visitor();
  await page.goto(pathToFileURL(join(SITE, "index.html")).href);
  await page.waitForSelector("text=must come from a web server");
  await page.context().close();
});

test("a wrong address says what is wrong, and stays text", async () => {
  const visitor = await site.visitor();
  const markup = "<img src=x onerror=alert(1)>";
  for (const [query, expected] of [
    [`scene=${encodeURIComponent(markup)}`, `unknown scene "${markup}"`],
    [`scene=race&track=${encodeURIComponent(markup)}`, `unknown track "${markup}"`],
    ["scene=rase", 'did you mean "race"?'],
    ["scene=race&laps=0", "0 is not in 1..=99"],
  ]) {
    const text = await visitor.open(`?${query}`, "failed");
    assert.ok(text.includes(expected), text);
    assert.equal(await visitor.page.locator("#message *").count(), 0);
  }
  await visitor.leave();
});
