// The built site, served from a sub-path by a plain file server, and a visitor to it in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync, readFileSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = join(import.meta.dirname, "../..");
export const SITE = process.env.SITE ?? join(ROOT, "target/web");
export const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** What the desktop game prints. */
export function desktop(...words) {
  return execFileSync(process.env.GAME ?? join(ROOT, "target/debug/micro-machines"), words, { encoding: "utf8" });
}

/** Waits until `look` gives something true, and gives that. */
export async function until(what, look) {
  for (const began = Date.now(); Date.now() - began < PATIENCE_MS; await sleep(50)) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(`waited in vain until ${what}`);
}

export async function openSite() {
  const { path: scratch, remove } = mkdtempDisposableSync(join(tmpdir(), "site-"));
  const words = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", scratch];
  const server = spawn("python3", words, { stdio: ["ignore", "pipe", "ignore"] });
  const port = /port (\d+)/.exec((await once(server.stdout, "data"))[0])[1];
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--autoplay-policy=user-gesture-required"],
  });
  let served = 0;
  const serve = (folder) => {
    symlinkSync(folder, join(scratch, `site ${++served}`));
    return `http://127.0.0.1:${port}/site%20${served}/`;
  };
  const base = serve(SITE);
  return {
    scratch,
    serve,
    async visitor(options = {}) {
      const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      return new Visitor(base, await context.newPage());
    },
    async close() {
      await browser.close();
      server.kill();
      remove();
    },
  };
}

/** The site, open while the tests of the file that asks for it run. */
export function sharedSite() {
  const site = {};
  before(async () => Object.assign(site, await openSite()));
  after(() => site.close());
  return site;
}

export const isBanner = (red, green, blue) => red === 0x8e && green === 0x14 && blue === 0x20;

class Visitor {
  /** Every error and warning of the console, and every request that left the site. */
  faults = [];
  remarks = [];

  constructor(base, page) {
    Object.assign(this, { base, page });
    page.on("console", (line) => {
      // The driver says this of every screenshot.
      if (line.text().includes("GPU stall due to ReadPixels")) return;
      (["error", "warning"].includes(line.type()) ? this.faults : this.remarks).push(line.text());
    });
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().startsWith(this.base) && !request.url().startsWith("blob:")) this.faults.push(request.url());
    });
  }

  /** Opens the page, and gives its message once it is in `state`. */
  async open(query = "", state = "running") {
    await this.page.goto(`${this.base}index.html${query}`);
    return this.reaches(state);
  }

  async reaches(state) {
    await this.page.waitForSelector(`body[data-state=${state}], body[data-state=failed]`, { state: "attached" });
    const [found, text] = await this.page.evaluate(() => [
      document.body.dataset.state,
      document.getElementById("message").textContent,
    ]);
    assert.equal(found, state, text);
    return text;
  }

  async frames(count) {
    await this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** One after another, each in a step of its own. */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames(3);
  }

  /** Puts a finger on each of these points, and lifts any others. */
  async touch(...points) {
    this.debugging ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await this.debugging.send("Input.dispatchTouchEvent", { type: points.length ? "touchStart" : "touchEnd", touchPoints });
    await this.frames(3);
  }

  async tap(x, y) {
    await this.touch([x, y]);
    await this.touch();
  }

  /** Each file is a name, and its bytes or text. */
  async drop(...files) {
    const plain = files.map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      }
      const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      if (document.querySelector("canvas").dispatchEvent(drop)) console.error("the browser would open the file");
    }, plain);
    await this.frames(4);
  }

  /** The file that the page gives when `act` is done. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const path = await download.path();
    return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
  }

  /** Answers the picker that `act` opens. */
  async pick(act, name, bytes) {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), act()]);
    await picker.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
  }

  /** Chooses Save replay in the pause menu, which must have just opened, and gives what is in the file. */
  async savedReplay() {
    const { path, bytes } = await this.download(() => this.press("ArrowDown", "ArrowDown", "Enter"));
    const replay = JSON.parse(gunzipSync(bytes));
    const commands = replay.cars[0].tape.map(([, command]) => command);
    let speed = 0;
    const distance = replay.cars[0].film[6].reduce((sum, change) => sum + (speed += change), 0) / 64;
    return { ...replay, path, commands, distance };
  }

  /** Lets this much of a scene's time pass: a frame is worth the time that it took, up to six steps. */
  async raceFor(seconds) {
    await this.page.evaluate(async (left) => {
      for (let before = await new Promise(requestAnimationFrame); left > 0; ) {
        const now = await new Promise(requestAnimationFrame);
        [left, before] = [left - Math.min(now - before, 100), now];
      }
    }, 1000 * seconds);
  }

  remark(pattern) {
    return until(`the console says ${pattern}`, () => this.remarks.find((line) => pattern.test(line)));
  }

  /** How many pixels of the page, or of a part of it, pass the test. */
  async count(test, clip) {
    const { data } = PNG.sync.read(await this.page.screenshot({ clip, scale: "css" }));
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += test(data[at], data[at + 1], data[at + 2]);
    return count;
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}
