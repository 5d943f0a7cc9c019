"""The particles scene's art. Most of it is white, for the emitters to tint."""
import math
import random

from .paint import Canvas, blob, box, limb, oval, star, turn, wave
from .people import INK


def flame() -> Canvas:
    """Eight frames of 64 x 64, in which a tongue narrows and curls."""
    sheet = Canvas(512, 64)
    for frame in range(8):
        cell = Canvas(64, 64)
        width, lean = 17 - 1.3 * frame, 6 * wave(frame / 8)
        with cell.at(32 + 36j):
            cell.glow(0, 27, "ffffff", 0.3)
            for size in (1, 0.7):
                cell.fill("ffffff", blob(size * 18j, size * complex(width, 6), size * complex(lean / 2 + 4, -12),
                                         size * complex(lean, -30), size * complex(lean / 2 - 5, -10),
                                         size * complex(-width, 6)), alpha=0.45)
        sheet.paste(cell, 64 * frame, 0)
    return sheet


def smoke() -> Canvas:
    """Four different clouds of 64 x 64."""
    sheet, chance = Canvas(256, 64), random.Random(3)
    for frame in range(4):
        cell = Canvas(64, 64)
        for lobe in range(6):
            cell.glow(32 + 32j + chance.uniform(6, 13) * turn(60 * lobe + chance.uniform(0, 40)),
                      chance.uniform(13, 18), "ffffff", 0.7)
        sheet.paste(cell, 64 * frame, 0)
    return sheet


def streak() -> Canvas:
    """It points along +x."""
    canvas = Canvas(40, 8)
    canvas.fill("ffffff", limb(2 + 4j, 35 + 4j, 0.4, 3), alpha=0.35)
    canvas.fill("ffffff", limb(12 + 4j, 35 + 4j, 0.3, 1.6))
    return canvas


def confetti() -> Canvas:
    """Eight frames of 16 x 16, in which a scrap of paper turns over."""
    sheet = Canvas(128, 16)
    for frame in range(8):
        facing = math.cos(math.pi * frame / 8)
        height = max(9 * abs(facing), 1.5)
        sheet.fill("ffffff" if facing > 0 else "c4c4c4", box(16 * frame + 1, 8 - height / 2, 14, height))
    return sheet


def campfire() -> Canvas:
    canvas = Canvas(150, 56, INK, 2)
    canvas.solid("7a4a2b", limb(30 + 38j, 108 + 14j, 9, 8))
    canvas.solid("96603a", limb(120 + 38j, 42 + 14j, 9, 8))
    for x in range(16, 140, 23):
        canvas.solid("77778c", oval(complex(x, 45), 12, 8))
    return canvas


def popper() -> Canvas:
    """It points up."""
    canvas = Canvas(60, 84, INK, 2)
    canvas.solid("e2485c", limb(30 + 74j, 30 + 26j, 6, 20))
    canvas.fill("ffd65a", star(30 + 42j, 10, 4.5, 5, -90))
    canvas.solid("5a1f35", oval(30 + 16j, 22, 10))
    return canvas


def pictures() -> dict[str, Canvas]:
    return {draw.__name__: draw() for draw in (flame, smoke, streak, confetti, campfire, popper)}
