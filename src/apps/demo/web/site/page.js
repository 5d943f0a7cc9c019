// Joins the page's parts, and draws its frames.

import { listenToKeys, listenToPad, listenToPointers } from "./input.js";
import { loadProgram } from "./load.js";
import { say, sayToo } from "./messages.js";
import { droppedFiles, openSheet, withoutFolder } from "./sheets.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const restoreArt = /** @type {HTMLButtonElement} */ (document.getElementById("built-in"));
const count = /** @type {HTMLInputElement} */ (document.getElementById("count"));
const choose = /** @type {HTMLButtonElement} */ (document.getElementById("choose"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("files"));
const frameSize = /** @type {HTMLInputElement} */ (document.getElementById("frame-size"));
const panel = /** @type {HTMLInputElement} */ (document.getElementById("panel"));
const sceneButtons = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("#scenes button"));
const padButtons = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("#pad button"));

/** @typedef {import("./sheets.js").Chosen} Chosen */
/**
 * The user's art in each scene that has some, and the frame size that was typed for it.
 * @type {Map<string, {chosen: Chosen[], size: string}>}
 */
const ownArt = new Map();
/** What must wait for a lost context to come back. @type {(() => void) | undefined} */
let afterRestoring;

/** @type {(action: () => void) => void} */
const whenDrawable = (action) => {
  if (canvas.getContext("webgl2")?.isContextLost()) {
    afterRestoring = action;
  } else {
    action();
  }
};

/**
 * @param {string} name
 * @param {string} value
 */
function putInAddress(name, value) {
  const address = new URL(location.href);
  address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}

/** @param {string} scene */
function showScene(scene) {
  document.title = `flipbook: ${scene}`;
  putInAddress("scene", scene);
  sceneButtons.forEach((button) => button.setAttribute("aria-current", String(button.value === scene)));
  padButtons.forEach((button) => { button.hidden = !button.dataset.scenes?.split(" ").includes(scene); });
  document.getElementById("dogs")?.toggleAttribute("hidden", scene !== "stress");
  restoreArt.hidden = !ownArt.has(scene);
  frameSize.value = ownArt.get(scene)?.size ?? "";
}

/**
 * @param {Page} page
 * @param {MemoryFiles} files
 */
function takeSheets(page, files) {
  /** @type {(scene: string, chosen: Chosen[]) => Promise<void>} */
  const load = async (scene, chosen) => {
    const size = frameSize.value;
    say("");
    const failure = await openSheet(page, files, scene, chosen, size).catch((error) => error.message);
    sayToo(failure, "error");
    if (!failure) {
      chosen.length > 0 ? ownArt.set(scene, { chosen, size }) : ownArt.delete(scene);
      showScene(scene);
    }
    canvas.focus();
  };
  /** @type {(find: () => Promise<Chosen[]>) => Promise<void>} */
  const open = async (find) => {
    try {
      const chosen = await find();
      if (chosen.length > 0) {
        whenDrawable(() => load(page.scene(), chosen));
      }
    } catch (error) {
      say(/** @type {Error} */ (error).message);
    }
  };
  restoreArt.addEventListener("click", () => {
    frameSize.value = "";
    whenDrawable(() => load(page.scene(), []));
  });
  choose.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const chosen = [...picker.files ?? []].map((file) => ({ path: file.name, file }));
    // So that the same file can be chosen again.
    picker.value = "";
    open(async () => chosen);
  });
  frameSize.addEventListener("change", () => open(async () => ownArt.get(page.scene())?.chosen ?? []));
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
    if (shown === "stress" && document.activeElement !== count && count.value !== String(page.count())) {
      count.value = String(page.count());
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
  canvas.addEventListener("webglcontextrestored", () => {
    say(page.restoreContext());
    afterRestoring?.();
    afterRestoring = undefined;
  });
}

async function main() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("flipbook needs WebGL 2, which this browser lacks or has turned off.");
  }
  const asked = new URLSearchParams(location.search);
  panel.checked = asked.get("panel") !== "off";
  const note = (/** @type {string} */ line) => sayToo(withoutFolder(line).replace("flipbook: warning: ", ""), "note");
  const program = await loadProgram(bar, note);
  const page = new program.Page();
  const wanted = asked.get("scene")?.trim().toLowerCase() || "dog";
  const isKnown = [...sceneButtons].some((button) => button.value === wanted);
  sayToo(isKnown ? "" : `There is no scene called "${wanted}".`, "note");
  sayToo(asked.has("count") ? page.setCount(asked.get("count") ?? "") : "", "note");
  const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
  const failure = page.start(isKnown ? wanted : "dog", asked.has("resident"), hasKeyboard);
  if (failure) {
    throw new Error(failure);
  }
  for (const button of sceneButtons) {
    button.addEventListener("click", () => whenDrawable(() => say(page.open(button.value))));
  }
  for (const control of [...sceneButtons, choose, frameSize]) {
    control.disabled = false;
  }
  count.addEventListener("change", () => {
    say(page.setCount(count.value));
    putInAddress("count", String(page.count()));
    canvas.focus();
  });
  // After a click on anything but a text field, the keys are the scene's again.
  addEventListener("click", (event) => {
    if (event.detail > 0 && !document.activeElement?.matches("#count, #frame-size")) {
      canvas.focus();
    }
  });
  listenToKeys(canvas, page);
  listenToPad(padButtons, page);
  listenToPointers(canvas, page);
  takeSheets(page, program.FS);
  window.flipbookReport = () => JSON.parse(page.report());
  play(page);
  canvas.focus();
}

main().catch((error) => say(error.message)).finally(() => bar.remove());
