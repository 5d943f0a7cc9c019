"""What stands in the town, and the parts of its panels."""
import math
import random

from .pixel import INK, Pixels, grid

WOOD, DARK_WOOD, LIGHT_WOOD = "a9744a", "6f4736", "d3a269"


def window(art: Pixels, x: int, y: int) -> None:
    art.box(DARK_WOOD, x - 1, y - 1, 11, 11)
    art.box("8fc4dd", x, y, 9, 9)
    art.box(DARK_WOOD, x + 4, y, 1, 9)
    art.box(DARK_WOOD, x, y + 4, 9, 1)
    art.box(WOOD, x - 2, y + 10, 13, 3)
    for index in range(6):
        art.box(("f58aa6", "5f9f4c", "ffd95e")[index % 3], x - 1 + index * 2, y + 9, 2, 1)


def house() -> Pixels:
    art = Pixels(68, 72)
    art.box("f4e3c4", 5, 38, 58, 33)
    art.box("d8bf9f", 5, 38, 58, 7)
    art.box("a1989a", 5, 66, 58, 5)
    for x in range(7, 62, 7):
        art.box("857d86", x, 66 + x % 2 * 2, 1, 3)
    for x in (5, 24, 42, 61):
        art.box(DARK_WOOD, x, 38, 2, 28)
    art.box(DARK_WOOD, 28, 50, 12, 21)
    art.box(WOOD, 29, 51, 10, 20)
    art.box(DARK_WOOD, 33, 51, 1, 20)
    art.box("ffd95e", 36, 61, 2, 2)
    window(art, 11, 49)
    window(art, 48, 49)
    art.polygon("c8553f", (9, 9), (58, 9), (66, 40), (1, 40))
    for x, y in art.points():
        if art.has(x, y, "c8553f"):
            if y % 5 == 0 or ((x + y // 5 * 4) % 8 == 0 and y % 5 > 1):
                art.box("963a3c", x, y)
            elif y < 11 or (y % 5 == 1 and (x + y // 5 * 4) % 8 > 2):
                art.box("e47c55", x, y)
    art.box(INK, 3, 41, 62, 1)
    art.box(INK, 45, 3, 10, 16)
    art.box("a1989a", 46, 3, 8, 15)
    art.box("857d86", 51, 3, 3, 15)
    art.box("d5cdc4", 45, 1, 10, 3)
    return art.outlined()


def foliage(art: Pixels, clumps: list[tuple[int, int, int]], seed: int) -> None:
    for x, y, size in clumps:
        art.oval("2f6b47", x, y, size, size)
        art.oval("458f4b", x, y, size - 2, size - 3)
        art.oval("6db457", x + 2, y + 1, size * 5 // 9, size * 4 // 9)
    dice = random.Random(seed)
    for x, y in art.points():
        if art.has(x, y, "458f4b") and art.has(x + 1, y) and dice.randrange(16) == 0:
            art.box(dice.choice(["2f6b47", "6db457"]), x, y, 2, 1)


def tree() -> Pixels:
    art = Pixels(40, 50)
    art.box(WOOD, 17, 30, 6, 19)
    art.box(WOOD, 15, 47, 10, 2)
    art.box(DARK_WOOD, 21, 30, 2, 19)
    art.box(DARK_WOOD, 17, 34, 6, 6)
    foliage(art, [(9, 1, 22), (1, 11, 20), (19, 11, 20), (4, 20, 17), (19, 20, 17), (10, 12, 20)], 1)
    return art.outlined()


def bush() -> Pixels:
    art = Pixels(22, 16)
    foliage(art, [(5, 1, 12), (1, 4, 11), (10, 4, 11)], 2)
    for x, y in ((5, 8), (10, 4), (15, 9)):
        art.box("f58aa6", x, y, 2, 2)
    return art.outlined()


def lamp() -> Pixels:
    art = Pixels(12, 38)
    art.box("4b4a66", 5, 10, 2, 27)
    art.box("4b4a66", 4, 32, 4, 5)
    art.box("4b4a66", 2, 3, 8, 2)
    art.box("6d6c8f", 4, 1, 4, 2)
    art.box("ffe9a8", 3, 5, 6, 6)
    art.box("fffbe6", 5, 6, 2, 4)
    art.box("4b4a66", 4, 11, 4, 1)
    return art.outlined()


def fence() -> Pixels:
    art = Pixels(18, 14)
    for y in (4, 9):
        art.box(WOOD, 1, y, 16, 2)
    for x in (3, 11):
        art.box(LIGHT_WOOD, x, 1, 3, 12)
        art.box(WOOD, x + 2, 2, 1, 11)
    return art.outlined()


def bone() -> Pixels:
    art = Pixels(12, 6)
    art.box("fffaf0", 1, 2, 10, 2)
    for x in (1, 9):
        art.box("fffaf0", x, 1, 2, 4)
    art.box("d8ccc0", 3, 3, 6, 1)
    return art.outlined()


def stall() -> Pixels:
    art = Pixels(52, 54)
    for x in (4, 46):
        art.box(DARK_WOOD, x, 12, 2, 30)
    art.box(WOOD, 3, 42, 46, 11)
    art.box(LIGHT_WOOD, 2, 38, 48, 5)
    art.box(DARK_WOOD, 3, 43, 46, 1)
    art.box(DARK_WOOD, 3, 48, 46, 1)
    for index in range(8):
        light, dark = ("fff6ea", "d8ccc0") if index % 2 else ("e0434f", "a83248")
        art.box(light, 2 + index * 6, 1, 6, 10)
        art.box(dark, 2 + index * 6, 11, 6, 3)
        art.box(dark, 3 + index * 6, 14, 4, 1)
    art.outlined()
    for place in ((5, 36), (7, 33), (35, 36), (33, 33), (20, 45)):
        art.image.alpha_composite(bone().image, place)
    return art


def fountain(frame: int) -> Pixels:
    art = Pixels(44, 40)
    art.oval("857d86", 1, 19, 42, 20)
    art.oval("d5cdc4", 1, 15, 42, 20)
    art.oval("857d86", 4, 17, 36, 15)
    art.oval("4a9bcf", 4, 19, 36, 13)
    art.pen.ellipse((15 - frame * 2, 23 - frame // 2, 28 + frame * 2, 27 + frame // 2), outline="#9fdcea")
    art.box("bdb4ae", 20, 11, 4, 15)
    art.box("857d86", 23, 11, 1, 15)
    art.oval("a1989a", 15, 9, 14, 6)
    art.oval("d5cdc4", 15, 8, 14, 5)
    art.box("63b8d8", 18, 9, 8, 2)
    art.outlined()
    art.box("d8f2f0", 21, 2 + frame % 2, 2, 7)
    for side in (-1, 1):
        for drop in range(frame, 24, 4):
            along = drop / 24
            art.box("d8f2f0", round(21.5 + side * (1 + 12 * along)), round(3 - 10 * along + 32 * along ** 2), 1, 2)
    return art


def heart() -> Pixels:
    art = Pixels(9, 8)
    art.polygon("ff5c7a", (1, 2), (2, 1), (3, 1), (4, 2), (5, 1), (6, 1), (7, 2), (7, 3), (4, 6), (1, 3))
    art.box("ffd0d8", 2, 2)
    return art.outlined()


def blob() -> Pixels:
    art = Pixels(16, 6)
    art.oval("ffffff", 0, 0, 16, 6)
    return art


def ripple(frame: int) -> Pixels:
    art = Pixels(24, 8)
    art.pen.ellipse((3 - frame, 1, 20 + frame, 6), outline="#d8f2f0")
    return art


def glow() -> Pixels:
    art = Pixels(96, 96)
    for x, y in art.points():
        strength = max(1 - math.hypot(x - 47.5, y - 47.5) / 48, 0) ** 1.7
        art.box(f"ffffff{round(strength * 20) * 255 // 20:02x}", x, y)
    return art


def panel() -> Pixels:
    art = Pixels(20, 20)
    art.box(WOOD, 1, 1, 18, 18)
    art.box(LIGHT_WOOD, 1, 1, 18, 1)
    art.box(DARK_WOOD, 1, 18, 18, 1)
    art.box(DARK_WOOD, 3, 3, 14, 14)
    art.box("fbeed2", 4, 4, 12, 12)
    art.box("e8d2a8", 4, 4, 12, 1)
    for x in (1, 16):
        for y in (1, 16):
            art.box("ffd95e", x, y, 3, 3)
            art.box("cfa04e", x + 1, y + 1, 2, 2)
    return art.outlined()


def props() -> dict[str, Pixels]:
    still = (house, tree, bush, lamp, fence, bone, stall, heart, blob, glow, panel)
    return {"fountain": grid([[fountain(frame) for frame in range(4)]]),
            "ripple": grid([[ripple(frame) for frame in range(3)]]),
            **{draw.__name__: draw() for draw in still}}
