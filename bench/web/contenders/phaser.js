import * as Phaser from "phaser";
import { backdrop, cell, clipFrames, clipsOf, frameMs, scale, screen, sheet, tickMs } from "../dogs.js";

/** @typedef {import("../dogs.js").Dogs} Dogs */
/** @typedef {(canvas: HTMLCanvasElement, dogs: Dogs) => Promise<import("../dogs.js").Contender>} Way */

const clips = clipsOf((row, frame) => row * sheet.columns + frame);

/**
 * Gives a running scene, in a game that is stepped by hand.
 * @type {(canvas: HTMLCanvasElement) => Promise<Phaser.Scene>}
 */
async function setUp(canvas) {
  /** @type {Phaser.Scene} */
  const scene = await new Promise((ready) => new Phaser.Game({
    type: Phaser.WEBGL, canvas, ...screen, backgroundColor: backdrop, banner: false, audio: { noAudio: true },
    render: { antialias: false, antialiasGL: false },
    scene: class extends Phaser.Scene {
      preload() {
        this.load.spritesheet("dog", sheet.url, { frameWidth: cell.width, frameHeight: cell.height });
      }
      create() {
        ready(this);
      }
    },
  }));
  await new Promise(requestAnimationFrame);
  scene.game.loop.stop();
  return scene;
}

/** @type {(scene: Phaser.Scene, place: () => void) => import("../dogs.js").Contender} */
const stepping = (scene, place) => ({
  version: Phaser.VERSION,
  draw(tick) {
    place();
    scene.game.step(tick * tickMs, tickMs);
  },
});

/** @type {Way} */
export async function sprites(canvas, { list, positions, moving }) {
  const scene = await setUp(canvas);
  clips.forEach((frames, row) => scene.anims.create({
    key: `row${row}`, frames: scene.anims.generateFrameNumbers("dog", { frames }), frameRate: 1000 / frameMs, repeat: -1,
  }));
  const members = list.map(({ x, y, row, firstFrame, scaleX }) =>
    scene.add.sprite(x, y, "dog").setScale(scaleX, scale).play({ key: `row${row}`, startFrame: firstFrame }));
  return stepping(scene, () => {
    for (let i = 0; moving && i < members.length; ++i) {
      members[i].x = positions[2 * i];
      members[i].y = positions[2 * i + 1];
    }
  });
}

/**
 * @param {Phaser.Scene} scene
 * @param {Dogs} dogs
 * @param {(start: number, speed: number, length: number) => number | object} coordinate
 * @returns {Phaser.GameObjects.SpriteGPULayer}
 */
function layerOf(scene, { list }, coordinate) {
  const layer = scene.add.spriteGPULayer("dog", list.length);
  layer.setAnimations(clips.map((frames, row) => ({ name: `row${row}`, frames, duration: clipFrames * frameMs })));
  for (const { x, y, dx, dy, row, firstFrame, scaleX } of list) {
    layer.addMember({
      x: coordinate(x, dx, screen.width), y: coordinate(y, dy, screen.height), scaleX, scaleY: scale,
      animation: { base: `row${row}`, delay: (clipFrames - firstFrame) * frameMs },
    });
  }
  return layer;
}

/** @type {Way} */
export async function gpuLayer(canvas, dogs) {
  const scene = await setUp(canvas);
  const layer = layerOf(scene, dogs, (start) => start);
  // A member's data begins with four numbers for x, then four for y.
  const patch = new Float32Array(5);
  const [patchWords, mask] = [new Uint32Array(patch.buffer), [1, 0, 0, 0, 1]];
  const { positions, moving } = dogs;
  return stepping(scene, () => {
    for (let i = 0; moving && i < layer.memberCount; ++i) {
      patch[0] = positions[2 * i];
      patch[4] = positions[2 * i + 1];
      layer.patchMember(i, patchWords, mask);
    }
  });
}

/**
 * The paths are given once, and the GPU follows them. The game can neither steer a dog nor ask where it is.
 * @type {Way}
 */
export async function gpuLayerOnRails(canvas, dogs) {
  const scene = await setUp(canvas);
  layerOf(scene, dogs, (start, speed, length) => {
    const duration = length / Math.abs(speed) * tickMs;
    const [base, amplitude] = speed > 0 ? [0, length] : [length, -length];
    return { base, amplitude, duration, delay: duration * (1 - (start - base) / amplitude), ease: "Linear", yoyo: false };
  });
  return { ...stepping(scene, () => {}), isOnRails: true };
}
