// Times one contender, or checks its picture.

import { Dogs, backdrop, cell, frameAt, scale, screen, sheet } from "./dogs.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));

/**
 * @param {string} name Such as "pixi.particles": a file of contenders/, and one of its functions.
 * @param {Dogs} dogs
 * @returns {Promise<import("./dogs.js").Contender>}
 */
async function start(name, dogs) {
  const [file, way] = name.split(".");
  return (await import(`./contenders/${file}.js`))[way](canvas, dogs);
}

/** @type {() => CanvasRenderingContext2D} */
const blankPicture = () => /** @type {CanvasRenderingContext2D} */ (
  Object.assign(document.createElement("canvas"), screen).getContext("2d", { willReadFrequently: true }));

/**
 * @param {Dogs} dogs
 * @param {number} tick
 * @returns {Promise<CanvasRenderingContext2D>}
 */
async function drawnByCanvas(dogs, tick) {
  const art = await createImageBitmap(await (await fetch(sheet.url)).blob());
  const picture = Object.assign(blankPicture(), { fillStyle: backdrop, imageSmoothingEnabled: false });
  picture.fillRect(0, 0, screen.width, screen.height);
  const { width, height } = cell;
  dogs.list.forEach(({ row, firstFrame, scaleX }, i) => {
    picture.setTransform(scaleX, 0, 0, scale, dogs.positions[2 * i], dogs.positions[2 * i + 1]);
    picture.drawImage(art, frameAt(firstFrame, tick) * width, row * height, width, height, -width / 2, -height / 2,
                      width, height);
  });
  return picture;
}

/**
 * The share of the pixels that are over 8/255 from what Canvas draws.
 * @type {(name: string, moving: boolean) => Promise<number>}
 */
export async function wrongShare(name, moving) {
  const lastTick = 9;
  const dogs = new Dogs(2000, moving);
  const contender = await start(name, dogs);
  for (let tick = 1; tick <= lastTick; ++tick) {
    dogs.move(tick);
    contender.draw(tick);
  }
  const shown = blankPicture();
  shown.drawImage(canvas, 0, 0);
  const [a, b] = [shown, await drawnByCanvas(dogs, lastTick)]
    .map((picture) => picture.getImageData(0, 0, screen.width, screen.height).data);
  let wrong = 0;
  for (let i = 0; i < a.length; i += 4) {
    wrong += Number([i, i + 1, i + 2].some((part) => Math.abs(a[part] - b[part]) > 8));
  }
  return wrong / (screen.width * screen.height);
}

/**
 * Makes the draw calls do nothing, until the function that it returns is called.
 * @type {(gl: WebGLRenderingContext) => () => void}
 */
function dropDraws(gl) {
  const names = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];
  const real = Object.fromEntries(names.map((name) => [name, Reflect.get(gl, name)]));
  Object.assign(gl, Object.fromEntries(names.map((name) => [name, () => {}])));
  return () => Object.assign(gl, real);
}

/**
 * The mean milliseconds of a frame: on the main thread, and until its pixels can be read.
 * @type {(name: string, moving: boolean, count: number) => Promise<object>}
 */
export async function times(name, moving, count) {
  const dogs = new Dogs(count, moving);
  const contender = await start(name, dogs);
  const gl = /** @type {WebGLRenderingContext} */ (canvas.getContext("webgl2") ?? canvas.getContext("webgl"));
  const finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  let tick = 0;
  /** @type {(frames: number, last?: () => void) => Promise<number>} */
  const meanOf = async (frames, last) => {
    let sum = 0;
    for (let frame = 0; frame < frames; ++frame) {
      await new Promise(requestAnimationFrame);
      finish();
      ++tick;
      // No game on rails would do this work, and after it the system often takes the core away for milliseconds.
      if (!contender.isOnRails) {
        dogs.move(tick);
      }
      const began = performance.now();
      contender.draw(tick);
      last?.();
      sum += performance.now() - began;
    }
    return sum / frames;
  };
  // A software rasteriser would take the main thread's core from it, which a GPU does not.
  const drawAgain = dropDraws(gl);
  await meanOf(40);
  const main = await meanOf(60);
  drawAgain();
  await meanOf(1);
  const whole = await meanOf(2, finish);
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer = gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return { main, whole, renderer, version: contender.version ?? "" };
}
