// Downloads the program and its files, with a progress bar, and starts it. The program does everything else.
// It is not a module, so that it can still say what is wrong in a page that was opened as a file.
"use strict";

/** @typedef {[name: string, bytes: number]} Download */

const { dataset } = document.body;
/** @type {{bindings: string, module: Download, files: Download[]}} */
const manifest = JSON.parse(dataset.manifest ?? "");
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** @param {string} name */
function address(name) {
  return `./${name.split("/").map(encodeURIComponent).join("/")}?${dataset.build}`;
}

/**
 * @param {string} name
 * @param {unknown} cause
 */
function notDownloaded(name, cause) {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new Error(`${name} could not be downloaded (${reason}). Check the connection, and try again.`);
}

/**
 * The bar goes by the size in the manifest, since a server that compresses tells a smaller one.
 * @param {Download} download
 * @returns {Promise<Response>} whose body is still arriving
 */
async function fetchCounted([name, size]) {
  const response = await fetch(address(name)).catch((cause) => fail(notDownloaded(name, cause)));
  if (!response.ok || !response.body) fail(notDownloaded(name, `the server answered ${response.status}`));
  const reader = response.body.getReader();
  let missing = size;
  const counted = new ReadableStream({
    async pull(stream) {
      const piece = await reader.read().catch((cause) => fail(notDownloaded(name, cause)));
      if (piece.done) return missing === 0 ? stream.close() : fail(notDownloaded(name, "it came with the wrong size"));
      missing -= piece.value.length;
      bar.value += piece.value.length;
      stream.enqueue(piece.value);
    },
  });
  // With this type the program is compiled as it arrives, whatever the server calls it.
  return new Response(counted, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * Shows the first thing that goes wrong, unless the program has said something itself.
 * @param {unknown} cause
 */
function show(cause) {
  if (dataset.state !== "loading") return;
  message.textContent = cause instanceof Error ? cause.message : String(cause);
  dataset.state = "failed";
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function fail(cause) {
  show(cause);
  throw cause;
}

/** Asking now spares a wait that would be no use, and wakes the browser's graphics during the download. */
async function checkWebGl() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    fail("This browser has no WebGL2, which is needed to draw. Turn on hardware acceleration, or try a newer browser.");
  }
}

function offerFullScreen() {
  const button = /** @type {HTMLElement} */ (document.getElementById("full-screen"));
  button.hidden = !document.fullscreenEnabled;
  // The canvas keeps the keys.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => document.documentElement.requestFullscreen());
}

async function start() {
  document.getElementById("stalled")?.remove();
  if (location.protocol === "file:") {
    throw new Error("This page must come from a web server. Run `python3 -m http.server` in its folder.");
  }
  if (typeof WebAssembly === "undefined") throw new Error("This browser has no WebAssembly. Try a newer one.");
  bar.max = [manifest.module, ...manifest.files].reduce((sum, [, size]) => sum + size, 0);
  bar.value = 0;
  /** @param {Download} file */
  async function named([name, size]) {
    const response = await fetchCounted([`files/${name}`, size]);
    return /** @type {const} */ ([name, await response.arrayBuffer()]);
  }
  const [bindings, module, , ...files] = await Promise.all([
    import(address(manifest.bindings)).catch((cause) => fail(notDownloaded(manifest.bindings, cause))),
    WebAssembly.compileStreaming(fetchCounted(manifest.module)).catch((cause) =>
      fail(`This browser cannot run the program, and may be too old (${cause.message}).`),
    ),
    checkWebGl(),
    ...manifest.files.map(named),
  ]);
  Object.assign(window, { mm3dFiles: new Map(files) });
  message.textContent = "Starting";
  offerFullScreen();
  await bindings.default({ module_or_path: module });
  // The App makes the canvas take the keys. If it has not, `main` has returned an error, which nobody can see.
  if (dataset.state === "loading" && !document.querySelector("canvas[tabindex]")) {
    fail("The program ended before it drew anything. Run it on a desktop to see why.");
  }
}

// `App::run` never returns, and leaves `main` by throwing this word.
start().catch((thrown) => thrown === "running" || show(thrown));

// The Back button may bring a page out of the browser's cache with its program ended.
addEventListener("pageshow", (event) => event.persisted && dataset.state !== "running" && location.reload());
