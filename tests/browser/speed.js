// Prints the site's figures. `GAME` should name a release build of the desktop game, to compare with.

import { desktop, openSite } from "./site.js";

const ROUNDS = 5;
const site = await openSite();
const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);

/** A first visit, with nothing cached. It gives the page's message, and milliseconds since the visit began. */
async function visit(query, state, drawnAlso) {
  const visitor = await site.visitor({ viewport: { width: 1280, height: 720 } });
  await visitor.page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (...them) => instantiate(...them).finally(() => (window.started = performance.now()));
    const note = () => {
      // Reading a pixel waits until the frame has really been drawn.
      const gl = document.body.dataset.state === "running" && document.querySelector("canvas").getContext("webgl2");
      if (gl) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      window.changed ??= performance.now();
    };
    new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  });
  const message = await visitor.open(query, state);
  const [started, changed] = await visitor.page.evaluate(() => [window.started, window.changed]);
  const frame = drawnAlso && (await visitor.frames(20), await drawnAlso(visitor));
  await visitor.leave();
  return { message, started, changed, frame };
}

async function frameTime(visitor) {
  const began = performance.now();
  await visitor.frames(30);
  return (performance.now() - began) / 30;
}

// The browser's own start-up is no part of a visit.
await (await site.visitor()).frames(200);
for (const scene of ["menu", "race", "classic", "snow-house", "duel", "particle-lab", "emitter"]) {
  const visits = [];
  while (visits.length < ROUNDS) visits.push(await visit(`?scene=${scene}`, "running", visits.length === 0 && frameTime));
  const firsts = visits.map(({ changed }) => changed);
  console.log(`${scene}: first frame ${median(firsts)} ms, at worst ${Math.round(firsts.at(-1))}; then ${Math.round(visits[0].frame)} ms each`);
}

for (const laps of [3, 15]) {
  const [here, there] = [[], []];
  while (here.length < ROUNDS) {
    const { started, changed, message } = await visit(`?scene=race&players=0&headless&json&laps=${laps}`, "finished");
    const began = performance.now();
    const same = message === desktop("race", "--players=0", "--headless", "--json", `--laps=${laps}`);
    there.push(performance.now() - began);
    here.push(same ? changed - started : NaN);
  }
  console.log(`${laps} laps, with loading: ${median(here)} ms in the browser, ${median(there)} ms on the desktop`);
}
await site.close();
