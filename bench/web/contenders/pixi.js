import * as PIXI from "pixi.js";
import { backdrop, cell, clipsOf, frameAt, scale, screen, sheet, ticksAFrame } from "../dogs.js";

/** @typedef {(canvas: HTMLCanvasElement, dogs: import("../dogs.js").Dogs) => Promise<import("../dogs.js").Contender>} Way */

/** @type {(canvas: HTMLCanvasElement) => Promise<{renderer: PIXI.Renderer, clips: PIXI.Texture[][]}>} */
async function setUp(canvas) {
  const renderer = await PIXI.autoDetectRenderer({ canvas, ...screen, preference: "webgl", background: backdrop });
  const { source } = await PIXI.Assets.load({ src: sheet.url, data: { scaleMode: "nearest" } });
  const { width, height } = cell;
  const clips = clipsOf((row, frame) =>
    new PIXI.Texture({ source, frame: new PIXI.Rectangle(frame * width, row * height, width, height) }));
  return { renderer, clips };
}

/** @type {Way} */
export async function animatedSprites(canvas, dogs) {
  const { renderer, clips } = await setUp(canvas);
  const stage = new PIXI.Container({ eventMode: "none", interactiveChildren: false });
  const sprites = dogs.list.map(({ x, y, row, firstFrame, scaleX }) => {
    const sprite = new PIXI.AnimatedSprite({
      textures: clips[row], autoUpdate: false, animationSpeed: 1 / ticksAFrame, anchor: 0.5, x, y,
    });
    sprite.scale.set(scaleX, scale);
    sprite.gotoAndPlay(firstFrame);
    return stage.addChild(sprite);
  });
  const oneTick = Object.assign(new PIXI.Ticker(), { deltaTime: 1 });
  const { positions, moving } = dogs;
  return {
    version: PIXI.VERSION,
    draw() {
      for (let i = 0; i < sprites.length; ++i) {
        if (moving) {
          sprites[i].position.set(positions[2 * i], positions[2 * i + 1]);
        }
        sprites[i].update(oneTick);
      }
      renderer.render(stage);
    },
  };
}

/** @type {Way} */
export async function particles(canvas, dogs) {
  const { renderer, clips } = await setUp(canvas);
  const { positions, moving, list } = dogs;
  const members = list.map(({ x, y, row, firstFrame, scaleX }) =>
    new PIXI.Particle({ texture: clips[row][firstFrame], x, y, scaleX, scaleY: scale, anchorX: 0.5, anchorY: 0.5 }));
  const container = new PIXI.ParticleContainer({ dynamicProperties: { position: moving, uvs: true } });
  members.forEach((member) => container.addParticle(member));
  const rows = Uint8Array.from(list, ({ row }) => row);
  const firstFrames = Uint8Array.from(list, ({ firstFrame }) => firstFrame);
  return {
    version: PIXI.VERSION,
    draw(tick) {
      const framesChange = tick % ticksAFrame === 0;
      for (let i = 0; i < members.length; ++i) {
        if (moving) {
          members[i].x = positions[2 * i];
          members[i].y = positions[2 * i + 1];
        }
        if (framesChange) {
          members[i].texture = clips[rows[i]][frameAt(firstFrames[i], tick)];
        }
      }
      renderer.render(container);
    },
  };
}
