// Turns the browser's events into the page's.

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Page} page
 */
export function listenToKeys(canvas, page) {
  canvas.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (event.code === "Escape") {
      // Tab changes the scene, so this is a keyboard's way out.
      document.querySelector("button")?.focus();
    } else if (!isShortcut && page.key(event.code, true, event.repeat, event.shiftKey)) {
      event.preventDefault();
    }
    // Any other key has a name of several letters.
    if ([...event.key].length === 1 && (!isShortcut || event.getModifierState("AltGraph"))) {
      page.type(event.key.codePointAt(0) ?? 0);
    }
  });
  canvas.addEventListener("keyup", (event) => page.key(event.code, false, false, event.shiftKey));
  canvas.addEventListener("blur", () => page.loseFocus());
}

/**
 * Buttons that stand for keys on a touch screen.
 * @param {Iterable<HTMLButtonElement>} buttons
 * @param {Page} page
 */
export function listenToPad(buttons, page) {
  for (const button of buttons) {
    button.addEventListener("pointerdown", (event) => {
      // If the canvas lost the focus, the other keys would be let go.
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      page.key(button.value, true, false, false);
    });
    button.addEventListener("lostpointercapture", () => page.key(button.value, false, false, false));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Page} page
 */
export function listenToPointers(canvas, page) {
  const notchesADoubling = 4;
  /** @type {Map<number, Point>} */
  const held = new Map();

  /** @type {(event: MouseEvent) => Point} */
  const pixelOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.x) * canvas.width / box.width, (event.clientY - box.y) * canvas.height / box.height];
  };
  /** @type {() => {middle: Point, span: number}} */
  const pinch = () => {
    const [[x0, y0], [x1, y1]] = held.values();
    return { middle: [(x0 + x1) / 2, (y0 + y1) / 2], span: Math.max(Math.hypot(x1 - x0, y1 - y0), 1) };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) {
      return;
    }
    canvas.focus();
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    if (held.size === 1) {
      page.press(pixelOf(event), event.pointerType === "touch");
    } else {
      page.release(true);
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = held.size > 1 ? pinch() : undefined;
    if (held.has(event.pointerId)) {
      held.set(event.pointerId, pixelOf(event));
    }
    if (before) {
      page.wheel(pinch().middle, notchesADoubling * Math.log2(pinch().span / before.span));
    } else {
      page.move(pixelOf(event));
    }
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    held.delete(event.pointerId);
    page.release(false);
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // By the event's unit: pixels, lines or pages.
    page.wheel(pixelOf(event), -event.deltaY / [100, 3, 1][event.deltaMode]);
  }, { passive: false });
}
