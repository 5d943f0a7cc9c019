// What page.cpp binds. A call that returns a `Failure` gives a message, or nothing if all went well.

type Failure = string;
type Point = [number, number];

interface Page {
  start(scene: string, resident: boolean, hasKeyboard: boolean): Failure;
  count(): number;
  setCount(typed: string): Failure;
  open(scene: string): Failure;
  openSheet(scene: string, paths: string[], frameWidth: number, frameHeight: number): Failure;
  frame(clockMs: number, width: number, height: number, pixelRatio: number, withPanel: boolean): Failure;
  loseContext(): void;
  restoreContext(): Failure;
  scene(): string;
  report(): string;
  key(code: string, down: boolean, repeat: boolean, shift: boolean): boolean;
  type(character: number): void;
  press(at: Point, touch: boolean): void;
  move(at: Point): void;
  release(isCancelled: boolean): void;
  wheel(at: Point, notches: number): void;
  loseFocus(): void;
}

interface MemoryFiles {
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
  unlink(path: string): void;
}

interface Program {
  Page: new () => Page;
  FS: MemoryFiles;
}

interface Window {
  /** What `--json` prints in the native program. */
  flipbookReport(): object;
}
