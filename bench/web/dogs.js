// What every contender is handed.

export const screen = { width: 1280, height: 720 };
export const cell = { width: 160, height: 144 };
export const sheet = { url: "/assets/dog.png", rows: 3, columns: 48 };
/** Each dog loops over this many cells of its row. */
export const clipFrames = 16;
export const tickMs = 16;
export const ticksAFrame = 4;
export const frameMs = tickMs * ticksAFrame;
/** So small that the pixels do not drown all else. */
export const scale = 1 / 8;
export const backdrop = "#74b260";

/**
 * @typedef {object} Contender
 * @property {(tick: number) => void} draw Is called for each tick in turn, from 1, after `Dogs.move`.
 * @property {boolean} [isOnRails] It moves the dogs by itself, and never reads `Dogs.positions`.
 * @property {string} [version]
 */

/** Seeded dogs that walk in straight lines, and wrap round the screen. */
export class Dogs {
  /**
   * @param {number} count
   * @param {boolean} moving
   */
  constructor(count, moving) {
    let seed = 1;
    /** @type {(limit: number) => number} */
    const below = (limit) => (seed = seed * 48271 % 2147483647) % limit;
    /** @type {() => number} */
    const speed = () => (1 + below(16)) / 8 * (below(2) ? 1 : -1);
    this.moving = moving;
    // A sixteenth off the grid of eighths, no pixel's centre is a tie between two texels.
    this.list = Array.from({ length: count }, () => ({
      x: below(screen.width * 8) / 8 + 1 / 16,
      y: below(screen.height * 8) / 8 + 1 / 16,
      dx: speed(),
      dy: speed(),
      row: below(sheet.rows),
      firstFrame: below(clipFrames),
      scaleX: below(2) ? scale : -scale,
    }));
    /** Pairs of x and y. */
    this.positions = new Float32Array(this.list.flatMap(({ x, y }) => [x, y]));
  }

  /** @param {number} tick */
  move(tick) {
    /** @type {(value: number, length: number) => number} */
    const wrapped = (value, length) => value - length * Math.floor(value / length);
    if (this.moving) {
      this.list.forEach(({ x, y, dx, dy }, i) => {
        this.positions[2 * i] = wrapped(x + dx * tick, screen.width);
        this.positions[2 * i + 1] = wrapped(y + dy * tick, screen.height);
      });
    }
  }
}

/** @type {(firstFrame: number, tick: number) => number} */
export const frameAt = (firstFrame, tick) => (firstFrame + Math.floor(tick / ticksAFrame)) % clipFrames;

/** @type {<T>(make: (row: number, frame: number) => T) => T[][]} */
export const clipsOf = (make) =>
  Array.from({ length: sheet.rows }, (_, row) => Array.from({ length: clipFrames }, (_, frame) => make(row, frame)));
