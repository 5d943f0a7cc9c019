"""Backdrops, the ninja's props and the burst."""
import math
import random

from .figure import draw_kunai
from .paint import Canvas, Shape, box, curve, limb, mix, oval, polygon, star, turn
from .people import INK

WHOLE = box(0, 0, 1280, 720)


def ridge(level: float, height: float, length: float, shift: float) -> Shape:
    crest = [complex(x, level - height * (math.sin(x / length + shift) + 0.4 * math.sin(2.3 * x / length + 2 * shift)))
             for x in range(0, 1281, 8)]
    return polygon(*crest, 1280 + 720j, 720j)


def cloud(canvas: Canvas, at: complex, scale: float, color: str) -> None:
    with canvas.at(at, scale=scale):
        canvas.fill(color, limb(-70, 70, 18, 18), oval(-26 - 20j, 34, 30), oval(22 - 14j, 28, 24))


def pine(canvas: Canvas, foot: complex, height: float, color: str) -> None:
    with canvas.at(foot, scale=height / 100):
        canvas.fill(color, box(-3, -20, 6, 24),
                    *(polygon(-w - y * 1j, w - y * 1j, -(y + 42) * 1j) for w, y in ((26, 12), (20, 36), (14, 58))))


def meadow() -> Canvas:
    canvas, chance = Canvas(1280, 720), random.Random(3)
    canvas.gradient(WHOLE, 0, 300, ("74bff0", "dff3fb"))
    canvas.fill("fffbe0", oval(1090 + 92j, 66, 66), alpha=0.35)
    canvas.fill("fff3b0", oval(1090 + 92j, 46, 46))
    for at, scale in ((430 + 100j, 1), (790 + 160j, 0.7), (1190 + 150j, 0.8), (120 + 190j, 0.6)):
        cloud(canvas, at, scale, "ffffff")
    canvas.fill("a9d6c2", ridge(262, 24, 150, 1))
    canvas.fill("8fcb8c", ridge(296, 14, 190, 3.4))
    for x, scale in ((150, 0.9), (235, 0.65), (930, 0.7), (1120, 1.05)):
        with canvas.at(complex(x, 326), scale=scale):
            canvas.fill("8a6242", box(-7, -56, 14, 60))
            canvas.fill("4f9f5c", oval(-30 - 66j, 32, 28), oval(30 - 68j, 33, 29), oval(-98j, 40, 36),
                        oval(-66j, 30, 24))
            canvas.fill("68b56c", oval(10 - 106j, 24, 20), oval(38 - 76j, 16, 13))
    canvas.fill("f1ead6", box(0, 304, 1280, 4), box(0, 316, 1280, 4),
                *(limb(complex(x, 298), complex(x, 332), 3.5, 3.5) for x in range(14, 1280, 34)))
    canvas.gradient(box(0, 330, 1280, 390), 330, 720, ("a3d977", "6dbb58"))
    for _ in range(110):
        y = chance.uniform(345, 715)
        with canvas.at(complex(chance.uniform(0, 1280), y), scale=0.5 + (y - 330) / 420):
            canvas.stroke("5aa84e", 1.8, curve(-3, -6 - 7j), curve(0, -10j), curve(3, 6 - 7j))
            if chance.random() < 0.3:
                canvas.fill(chance.choice(("ffffff", "ffd9e6")),
                            *(oval(-13j + 3.4 * turn(72 * i), 2.4, 2.4) for i in range(5)))
                canvas.fill("ffc93c", oval(-13j, 2, 2))
    return canvas


def evening(sky: tuple[str, ...], land: str, moon: str) -> Canvas:
    canvas, chance = Canvas(1280, 720), random.Random(8)
    canvas.gradient(WHOLE, 0, 560, sky)
    for _ in range(90):
        size = chance.uniform(0.7, 1.8)
        canvas.fill("ffffff", oval(complex(chance.uniform(0, 1280), chance.uniform(0, 330)), size, size), alpha=0.7)
    canvas.fill(moon, oval(1040 + 140j, 84, 84), alpha=0.12)
    canvas.fill(moon, oval(1040 + 140j, 58, 58))
    canvas.fill(mix(moon, sky[0], 0.14), oval(1022 + 124j, 12, 12), oval(1058 + 162j, 8, 8), oval(1064 + 120j, 5, 5))
    canvas.fill(mix(land, sky[-1], 0.55), ridge(450, 52, 120, 0.6))
    canvas.fill(mix(land, sky[-1], 0.32), ridge(530, 30, 170, 2.5))
    for x in range(20, 1280, 46):
        pine(canvas, complex(x + chance.uniform(-16, 16), 624), chance.uniform(60, 140), mix(land, sky[-1], 0.14))
    canvas.fill(land, box(0, 620, 1280, 100))
    canvas.fill(mix(land, moon, 0.25), box(0, 620, 1280, 5))
    return canvas


def burst() -> Canvas:
    """Six frames of 256 x 256: a spark, a fireball, then a ring of embers."""
    sheet = Canvas(1536, 256)
    for frame, (reach, puff) in enumerate(((0, 0), (24, 27), (46, 36), (68, 31), (84, 20), (96, 10))):
        cell, chance = Canvas(256, 256), random.Random(5)
        with cell.at(128 + 128j):
            cell.glow(0, (70, 110, 126, 126, 120, 110)[frame], "ff9a3c", (0.8, 0.8, 0.7, 0.5, 0.25, 0.1)[frame])
            puffs = [(reach * chance.uniform(0.85, 1.1) * turn(36 * i + 4 * frame), puff * chance.uniform(0.75, 1.1))
                     for i in range(10 if frame else 0)]
            for color, size in (("e8482f", 1), ("ff9a2e", 0.78), ("ffe27a", 0.5)):
                cell.fill(color, *(oval(at * (0.8 + 0.2 * size), r * size, r * size) for at, r in puffs))
            if frame < 4:
                core = (46, 74, 62, 26)[frame]
                cell.fill("ffe27a", star(0, core, core * 0.4, 8, 11 * frame))
                cell.fill("ffffff", star(0, core * 0.7, core * 0.28, 8, 11 * frame))
            for i in range(12 if frame else 0):
                size = 13 - 1.3 * frame
                cell.fill("fff4c4", star(min(reach + 38, 108 + frame) * turn(30 * i + 15), size, size * 0.3, 4))
        sheet.paste(cell, 256 * frame, 0)
    return sheet


def props() -> dict[str, Canvas]:
    """At twice the size they are shown; the kunai at four times, like the ninja."""
    ladder, ledge, target = Canvas(112, 520, INK, 3), Canvas(720, 500, INK, 3), Canvas(150, 240, INK, 3)
    ladder.solid("b98350", *(limb(complex(16, y), complex(96, y), 5, 5) for y in range(34, 510, 46)))
    ladder.solid("d19a60", limb(14 + 10j, 14 + 530j, 7, 7), limb(98 + 10j, 98 + 530j, 7, 7))
    ledge.solid("6a3a3c", limb(190 + 40j, 670 + 330j, 7, 7), limb(670 + 40j, 190 + 330j, 7, 7))
    ledge.solid("a8433c", box(170, 30, 36, 480), box(654, 30, 36, 480))
    ledge.solid("c99058", box(4, 4, 712, 34))
    ledge.stroke("8f5f36", 3, *(curve(complex(x, 6), complex(x, 36)) for x in range(64, 716, 60)))
    target.solid("9a6238", limb(75 + 90j, 32 + 246j, 7, 7), limb(75 + 90j, 118 + 246j, 7, 7))
    target.solid("e8c878", oval(75 + 80j, 68, 72))
    for radius, color in ((56, "fff6e6"), (43, "e8483f"), (28, "fff6e6"), (14, "e8483f")):
        target.fill(color, oval(75 + 80j, radius, radius * 1.06))
    kunai = Canvas(144, 40, INK, 4.5)
    with kunai.at(60 + 20j):
        draw_kunai(kunai)
    return {"ladder": ladder, "ledge": ledge, "target": target, "kunai": kunai}


def shadow() -> Canvas:
    canvas = Canvas(96, 16)
    canvas.fill("1c3a20", oval(48 + 8j, 46, 7), alpha=0.25)
    return canvas
