// Drives flipbook.cpp.

import { backdrop, cell, clipFrames, frameMs, scale, sheet, tickMs } from "../dogs.js";

/** @typedef {import("../dogs.js").Dogs} Dogs */
/** @typedef {(canvas: HTMLCanvasElement, dogs: Dogs) => Promise<import("../dogs.js").Contender>} Way */

/** @type {(restoresState: boolean) => Promise<any>} */
async function newHerd(restoresState) {
  const program = await (await import(new URL("/build/wasm/flipbook_bench.js", location.href).href)).default();
  program.FS.writeFile("dog.png", new Uint8Array(await (await fetch(sheet.url)).arrayBuffer()));
  return new program.Herd(cell.width, cell.height, frameMs, parseInt(backdrop.slice(1), 16), restoresState);
}

/** @type {(dogs: Dogs, resident: boolean, restoresState: boolean) => ReturnType<Way>} */
async function start(dogs, resident, restoresState) {
  const herd = await newHerd(restoresState);
  for (const { x, y, scaleX, row, firstFrame } of dogs.list) {
    herd.add(x, y, scaleX, scale, row, clipFrames, firstFrame * frameMs, resident);
  }
  // The dogs move in the program's own memory, as they would in a game.
  dogs.positions = herd.positions();
  return {
    draw(tick) {
      herd.draw(tick * tickMs, dogs.moving);
      // A view of the memory ends when that grows.
      if (dogs.positions.length === 0) {
        dogs.positions = herd.positions();
      }
    },
  };
}

/** @type {Way} */
export const crowd = (_canvas, dogs) => start(dogs, true, true);
/** @type {Way} */
export const crowdRestoringNothing = (_canvas, dogs) => start(dogs, true, false);
/** @type {Way} */
export const array = (_canvas, dogs) => start(dogs, false, true);

/**
 * The paths are given once, and the GPU follows them.
 * @type {Way}
 */
export async function crowdOnRails(_canvas, dogs) {
  const herd = await newHerd(true);
  const ticksASecond = 1000 / tickMs;
  for (const { x, y, dx, dy, scaleX, row, firstFrame } of dogs.list) {
    herd.addOnPath(x, y, scaleX, scale, row, clipFrames, firstFrame * frameMs, dx * ticksASecond, dy * ticksASecond);
  }
  return { isOnRails: true, draw: (tick) => herd.draw(tick * tickMs, false) };
}
