// What comes into the page, what leaves it, and what it keeps.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { desktop, isBanner, sharedSite, until } from "./site.js";

const site = sharedSite();
const SAVES = "mm3d:/micro-machines/saves/";
const RING = 'name = "<b>Ring</b>"\nsetting = "pool"\nwidth = 6\nlaps = 1\nroad = [[0, 0], [14, 4], [18, 18], [4, 22], [-10, 12]]\n';
/** From the title to the steering aid, in the settings. */
const TO_SETTINGS = ["ArrowUp", "Enter", "ArrowDown"];
/** Where the track editor has these, in a page of 1000 by 500. */
const [SHARE, MAKE_A_LINK, COPY_THE_LINK] = [[246, 14], [280, 66], [400, 290]];

const isGreen = (red, green, blue) => green > 150 && red < 60 && blue < 60;
const isMagenta = (red, green, blue) => red > 150 && green < 60 && blue > 150;
const stored = (visitor, name) => visitor.page.evaluate((key) => localStorage.getItem(key), SAVES + name);

function square(...colour) {
  const image = new PNG({ width: 8, height: 8 });
  image.data.fill(Buffer.from([...colour, 255]));
  return PNG.sync.write(image);
}

test("a race on each track, and an elimination, ends as it does on the desktop", async () => {
  const visitor = await site.visitor();
  const { tracks, vehicles } = JSON.parse(desktop("list", "--json", "--data-dir", site.scratch));
  const races = tracks.map((track, seed) => ({ track, seed, laps: 1, players: 0 }));
  for (const race of [...races, { mode: "elimination", players: 0, vehicle: vehicles[6] }]) {
    const here = JSON.parse(await visitor.open(`?scene=race&headless&json&${new URLSearchParams(race)}`, "finished"));
    const words = Object.entries(race).map(([name, value]) => `--${name}=${value}`);
    assert.deepEqual(here, JSON.parse(desktop("race", "--headless", "--json", ...words)));
  }
  await visitor.leave();
});

test("a replay from the desktop is dropped in, and runs to the same state_hash", async () => {
  const file = join(site.scratch, "a.replay");
  const words = ["--laps=1", "--press=ArrowUp@0-2000,ArrowLeft@400-430,ShiftRight@600", "--record", file];
  const { ticks, state_hash } = JSON.parse(desktop("race", "--headless", "--json", ...words));
  const visitor = await site.visitor();
  await visitor.open("?scene=duel");
  await visitor.drop(["My Race.REPLAY", readFileSync(file)]);
  assert.ok((await visitor.remark(/simulated/)).endsWith(`${ticks} steps simulated, to the state_hash ${state_hash}`));
  await visitor.leave();
});

test("the editor takes a PNG from the picker or by a drop, and downloads and opens the effect", async () => {
  const visitor = await site.visitor({ viewport: { width: 900, height: 500 } });
  const shows = (colour) => until(`there are ${colour.name} particles`, async () => (await visitor.count(colour)) > 100);
  await visitor.open("?scene=emitter");
  assert.equal(await visitor.count(isGreen), 0);
  await visitor.pick(() => visitor.click(92, 14), "green.png", square(0, 255, 0));
  await shows(isGreen);
  const magenta = ["<i>ünïcode.PNG", square(255, 0, 255)];
  await visitor.drop(magenta);
  await shows(isMagenta);

  const asked = visitor.page.waitForEvent("dialog");
  visitor.page.evaluate(() => location.reload());
  await (await asked).dismiss();
  const effect = await visitor.download(() => visitor.press("Control+s"));
  assert.equal(effect.name, "effect.toml");
  assert.match(effect.bytes.toString(), /^sprite = "<i>ünïcode.PNG"$/m);

  await visitor.open("?scene=emitter");
  await visitor.drop(magenta, ["mine.toml", `# Mine\n${effect.bytes}`]);
  await shows(isMagenta);
  const again = await visitor.download(() => visitor.press("Control+s"));
  assert.deepEqual([again.name, again.bytes.toString()], ["mine.toml", `# Mine\n${effect.bytes}`]);
  await visitor.leave();
});

test("a bad dropped file is named with its fault, and the game goes on", async () => {
  const visitor = await site.visitor();
  await visitor.open("?scene=particle-lab");
  for (const [name, text, expected] of [
    ["ring.toml", RING.replace('"pool"', '"poool"'), /ring.toml: line 2.*did you mean "pool"/],
    ["<b>.replay", "no", /<b>.replay: not a replay/],
    ["empty.png", "", /empty.png: the file is empty/],
    ["notes.txt", "no", /notes.txt: expected a track/],
  ]) {
    await visitor.drop([name, text]);
    await visitor.remark(expected);
    assert.ok((await visitor.count(isBanner)) > 10_000);
  }
  await visitor.reaches("running");
  await visitor.leave();
});

test("a setting, and a dropped track's record and ghost, outlast a reload", async () => {
  const visitor = await site.visitor({ viewport: { width: 320, height: 180 } });
  await visitor.open();
  await visitor.press(...TO_SETTINGS, "Enter");
  assert.match(await stored(visitor, "settings.toml"), /steering_aid = "everyone"/);

  // Only the steering aid can bring this car home.
  const lap = async () => {
    await visitor.open("?scene=race&mode=time-trial");
    await visitor.drop(["ring.toml", RING]);
    await visitor.page.keyboard.down("ArrowUp");
  };
  await lap();
  const record = await until("there is a record", () => stored(visitor, "records.toml"));
  assert.match(record, /track = "<b>Ring<\/b>"/);
  await visitor.drop(["ring.toml", "road = ["]);
  await visitor.press("Backspace");
  assert.deepEqual(visitor.remarks.filter((line) => line.includes("ring.toml")).length, 1, "the good copy is raced again");
  await lap();
  const isAhead = (red, green, blue) => red < 170 && green > 190 && blue > 230;
  const isBehind = (red, green, blue) => red > 230 && green > 130 && green < 160 && blue > 100 && blue < 125;
  await visitor.page.setViewportSize({ width: 640, height: 360 });
  const gap = () => visitor.count((...it) => isAhead(...it) || isBehind(...it), { x: 14, y: 76, width: 76, height: 18 });
  await until("the gap to the ghost shows", async () => (await gap()) > 10);
  await visitor.leave();
});

test("it plays where storage is refused or full, and a damaged save is set aside", async () => {
  const refuse = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Refused", "SecurityError");
      },
    });
  const fill = () => {
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  };
  const damage = (key) => localStorage.setItem(key, "version = ");
  for (const [spoil, expected] of [
    [refuse, /allows this page no storage/],
    [fill, /storage is full/],
    [damage, /set aside as settings.toml.set-aside-1/],
  ]) {
    const visitor = await site.visitor({ viewport: { width: 320, height: 180 } });
    await visitor.page.addInitScript(spoil, `${SAVES}settings.toml`);
    await visitor.open();
    await visitor.press(...TO_SETTINGS, "Enter", "Escape", "ArrowDown", "Enter", "Enter", "Enter", "Escape");
    await visitor.remark(expected);
    assert.equal((await visitor.savedReplay()).cars.length, 8);
    await visitor.leave();
  }
});

test("a loop that is drawn in the track editor is kept, downloaded, and raced from a link", async () => {
  const visitor = await site.visitor({ viewport: { width: 1000, height: 500 }, permissions: ["clipboard-read", "clipboard-write"] });
  const { mouse } = visitor.page;
  const kept = (folder) => visitor.page.evaluate((start) => Object.keys(localStorage).filter((key) => key.includes(start)), folder);
  await visitor.open("?scene=editor");
  for (let step = 0; step <= 16; step++) {
    await mouse.move(640 + 250 * Math.cos(step * 0.4), 250 + 130 * Math.sin(step * 0.4));
    await visitor.frames(2);
    if (step === 0) await mouse.down();
  }
  await mouse.up();
  await until("there is a copy of the unsaved track", async () => (await kept("/unsaved-tracks/")).length === 1);
  await visitor.press("Control+s");
  await until("the copy has gone", async () => (await kept("/unsaved-tracks/")).length === 0);
  assert.deepEqual(await kept("/tracks/"), ["mm3d:/micro-machines/tracks/my-track-1.toml"]);
  const file = await visitor.download(() => visitor.press("Control+Shift+s"));
  writeFileSync(join(site.scratch, file.name), file.bytes);

  for (const [x, y] of [SHARE, MAKE_A_LINK, COPY_THE_LINK]) await visitor.click(x, y);
  const link = new URL(await until("it is copied", () => visitor.page.evaluate(() => navigator.clipboard.readText())));
  const here = await visitor.open(`${link.search}&headless&json&players=0&laps=1${link.hash}`, "finished");
  const words = ["--headless", "--json", "--players=0", "--laps=1", "--track", join(site.scratch, file.name)];
  assert.deepEqual(JSON.parse(here), JSON.parse(desktop("race", ...words)));
  await visitor.leave();
});
