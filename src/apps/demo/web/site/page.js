// Joins the page's parts, and draws its frames.

import { listenToKeys, listenToPad, listenToPointers } from "./input.js";
import { loadProgram } from "./load.js";
import { droppedFiles, openSheet, withoutFolder } from "./sheets.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const choose = /** @type {HTMLButtonElement} */ (document.getElementById("choose"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("files"));
const frameSize = /** @type {HTMLInputElement} */ (document.getElementById("frame-size"));
const panel = /** @type {HTMLInputElement} */ (document.getElementById("panel"));
const sceneButtons = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("#scenes button"));
const padButtons = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("#pad button"));

/** @type {(text: string) => void} */
const say = (text) => { message.textContent = text; };
/** @type {(text: string) => void} */
const sayToo = (text) => say(`${message.textContent}\n${text}`.trim());

/** @param {string} scene */
function showScene(scene) {
  document.title = `flipbook: ${scene}`;
  sceneButtons.forEach((button) => button.setAttribute("aria-current", String(button.value === scene)));
  padButtons.forEach((button) => { button.hidden = !button.dataset.scenes?.split(" ").includes(scene); });
}

/**
 * @param {Page} page
 * @param {MemoryFiles} files
 */
function takeSheets(page, files) {
  /** @type {import("./sheets.js").Chosen[]} */
  let last = [];
  /** @type {(find: () => Promise<typeof last>) => Promise<void>} */
  const open = async (find) => {
    try {
      const chosen = await find();
      if (chosen.length > 0) {
        last = chosen;
        say("");
        sayToo(await openSheet(page, files, chosen, frameSize.value));
        canvas.focus();
      }
    } catch (error) {
      say(/** @type {Error} */ (error).message);
    }
  };
  choose.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const chosen = [...picker.files ?? []].map((file) => ({ path: file.name, file }));
    // So that the same file can be chosen again.
    picker.value = "";
    open(async () => chosen);
  });
  frameSize.addEventListener("change", () => open(async () => last));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(async () => event.dataTransfer ? droppedFiles(event.dataTransfer) : []);
  });
}

/** @param {Page} page */
function play(page) {
  const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2"));
  /** @type {number | undefined} */
  let start;
  let shown = "";
  /** @param {number} now */
  const draw = (now) => {
    start ??= now;
    if (gl.isContextLost()) {
      return;
    }
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const failure = page.frame(now - start, gl.drawingBufferWidth, gl.drawingBufferHeight, devicePixelRatio,
                               panel.checked);
    if (failure) {
      // Most likely there were too many dogs. The first scene asks for little.
      say(`${page.scene()}: ${failure}`);
      page.open("dog");
    }
    if (shown !== page.scene()) {
      showScene(shown = page.scene());
    }
  };
  requestAnimationFrame(function frame(now) {
    draw(now);
    // Last, so that a crash ends the loop.
    requestAnimationFrame(frame);
  });
  addEventListener("error", (event) => say(`flipbook has stopped: ${event.message}`));

  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this the browser never restores it.
    event.preventDefault();
    page.loseContext();
    say("The browser has taken the graphics context away. The scene goes on when it is given back.");
  });
  canvas.addEventListener("webglcontextrestored", () => say(page.restoreContext()));
}

async function main() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("flipbook needs WebGL 2, which this browser lacks or has turned off.");
  }
  const asked = new URLSearchParams(location.search);
  panel.checked = asked.get("panel") !== "off";
  const program = await loadProgram(bar, (line) => sayToo(withoutFolder(line)));
  const page = new program.Page();
  const failure = page.start(asked.get("scene") ?? "dog", Number(asked.get("count")) || 10000, asked.has("resident"));
  if (failure) {
    throw new Error(failure);
  }
  for (const button of sceneButtons) {
    button.addEventListener("click", () => {
      say(page.open(button.value));
      canvas.focus();
    });
  }
  for (const control of [...sceneButtons, choose, frameSize]) {
    control.disabled = false;
  }
  panel.addEventListener("click", (event) => event.detail > 0 && canvas.focus());
  listenToKeys(canvas, page);
  listenToPad(padButtons, page);
  listenToPointers(canvas, page);
  takeSheets(page, program.FS);
  window.flipbookReport = () => JSON.parse(page.report());
  play(page);
  canvas.focus();
}

main().catch((error) => say(error.message)).finally(() => bar.remove());
