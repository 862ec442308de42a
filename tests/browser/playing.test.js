// Each scene, and each way of playing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, PHONE, sharedSite, until } from "./site.js";

const site = sharedSite();
/** A car alone, just before the start. */
const ALONE = "?scene=race&cars=1&skip=170";

test("every link draws its scene, at every quality, with no error", async () => {
  const scenes = ["menu", "race", "classic", "duel", "snow-house", "particle-lab", "emitter"];
  const finer = ["race&quality=medium&players=2", "race&quality=high", "classic&quality=high", "snow-house&quality=high"];
  const visitor = await site.visitor();
  for (const scene of [...scenes, ...finer]) {
    await visitor.open(`?scene=${scene}&utm_source=a-friend`);
    if (scene.startsWith("classic")) await visitor.press("KeyM", "KeyN");
    await visitor.frames(3);
    const shades = new Set();
    await visitor.count((...colour) => shades.add(colour.join()).size);
    assert.ok(shades.size > 200, `${scene} has ${shades.size} colours`);
  }
  await visitor.leave();
});

test("keys start a race from the menu and drive it, and the desktop runs its replay again", async () => {
  const visitor = await site.visitor();
  await visitor.open();
  await visitor.page.evaluate(() => addEventListener("keydown", (key) => (window[key.code] = key.defaultPrevented)));
  await visitor.press("Enter", "Enter", "Enter");
  await visitor.page.keyboard.down("ArrowUp");
  await visitor.raceFor(5);
  await visitor.page.keyboard.up("ArrowUp");
  await visitor.press("ArrowLeft", "Space", "Escape");
  const replay = await visitor.savedReplay();
  assert.ok(replay.distance > 2, `it went ${replay.distance}`);
  assert.ok(replay.commands.some(([, steer]) => steer === -127));
  const again = JSON.parse(desktop("replay", replay.path, "--headless", "--json"));
  assert.deepEqual([again.simulated, again.state_hash], [true, replay.state_hash]);

  await visitor.press("F11");
  const kept = await visitor.page.evaluate(() => [window.ArrowUp, window.Space, window.F11]);
  assert.deepEqual(kept, [true, true, false], "the game's keys do not scroll, and the browser keeps its own");
  await visitor.leave();
});

test("two thumbs drive on a phone", async () => {
  const visitor = await site.visitor({ ...PHONE, deviceScaleFactor: 1 });
  await visitor.open(ALONE);
  const [go, right, pause] = [[784, 330], [144, 334], [338, 354]];
  await visitor.touch(go);
  await visitor.raceFor(1.5);
  await visitor.touch(go, right);
  await visitor.touch();
  await visitor.tap(...pause);
  const replay = await visitor.savedReplay();
  assert.ok(replay.distance > 2, `it went ${replay.distance}`);
  assert.ok(replay.commands.some(([throttle, steer]) => throttle === 127 && steer === 127));
  await visitor.leave();
});

test("a pad drives, and pauses the race when it is unplugged", async () => {
  const visitor = await site.visitor();
  await visitor.page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "A pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  await visitor.open(ALONE);
  await visitor.page.evaluate(() => (window.pad.buttons[7] = { pressed: true, value: 1 }));
  await visitor.raceFor(1.5);
  await visitor.page.evaluate(() => (window.pad.axes[0] = -0.5));
  await visitor.frames(4);
  await visitor.page.evaluate(() => (window.pad = null));
  await visitor.frames(4);
  const replay = await visitor.savedReplay();
  assert.ok(replay.distance > 2, `it went ${replay.distance}`);
  assert.ok(replay.commands.some(([throttle, steer]) => throttle === 127 && steer < -30 && steer > -90));
  await visitor.leave();
});

test("the lab's keys set how many particles there are", async () => {
  const visitor = await site.visitor();
  await visitor.open("?scene=particle-lab&json");
  await visitor.press("KeyN", "KeyN", "KeyD", "KeyA", "KeyP", "Digit1", "Space", "ArrowRight");
  await visitor.page.keyboard.press("Escape");
  assert.equal(JSON.parse(await visitor.reaches("finished")).particles, 100);
  await visitor.leave();
});

test("leaving a scene that a link opened goes to the menu, and Back starts it again", async () => {
  const visitor = await site.visitor();
  const isAt = (query) => () =>
    visitor.page.evaluate(() => [location.search, document.body.dataset.state].join()).then((it) => it === `${query},running`, () => false);
  await visitor.open("?scene=Emitter");
  await visitor.page.keyboard.press("Escape");
  await until("the menu runs", isAt(""));
  await visitor.page.evaluate(() => history.back());
  await until("the editor runs", isAt("?scene=Emitter"));
  await visitor.leave();
});

test("sound starts at the first gesture, with the music, and each piece joins the last", async () => {
  const visitor = await site.visitor({ viewport: { width: 320, height: 180 } });
  await visitor.page.addInitScript(() => {
    window.pieces = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      const peak = this.buffer.getChannelData(0).reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
      window.pieces.push({ from: Math.round(when * 44100), length: this.buffer.length, peak });
      start.call(this, when);
    };
  });
  await visitor.open();
  await visitor.frames(10);
  assert.equal(await visitor.page.evaluate(() => window.pieces.length), 0);
  await visitor.press("KeyX");
  const loud = () => visitor.page.evaluate(() => window.pieces.filter(({ peak }) => peak > 0.1).length > 30);
  await until("it is loud", loud);
  const pieces = await visitor.page.evaluate(() => window.pieces);
  const gaps = pieces.slice(1).map(({ from }, at) => from - pieces[at].from - pieces[at].length);
  assert.ok(gaps.every((gap) => gap >= 0) && gaps.includes(0) && pieces.every(({ peak }) => peak <= 1));
  await visitor.leave();
});

test("the manual's own game runs, with a picture from its assets", { skip: !process.env.AUTHORS_SITE }, async () => {
  const visitor = await site.visitor();
  visitor.base = site.serve(process.env.AUTHORS_SITE);
  await visitor.open();
  const before = await visitor.page.screenshot();
  await visitor.page.keyboard.down("ArrowUp");
  await until("the car has moved", async () => !before.equals(await visitor.page.screenshot()));
  await visitor.leave();
});
