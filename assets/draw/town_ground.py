"""The town's tiles. src/app/town/map.cpp knows their order, and flips the five shapes to make every edge."""
import math
import random
from typing import Callable

from .pixel import INK, Pixels, grid

Depth = Callable[[float, float], float]

# How far inside a point is, when these corners are: top left; both top; two opposite; all but bottom right; all.
SHAPES: list[Depth] = [
    lambda x, y: 8 - math.hypot(x, y),
    lambda x, y: 8 - y + 0.9 * math.sin(x * math.pi / 8) * math.sin(x * math.pi / 16),
    lambda x, y: 8 - min(math.hypot(x, y), math.hypot(16 - x, 16 - y)),
    lambda x, y: math.hypot(16 - x, 16 - y) - 8,
    lambda x, y: 99,
]


def shaped(shape: Depth, color_at: Callable[[int, int, float], str]) -> Pixels:
    tile = Pixels(16, 16)
    for x, y in tile.points():
        depth = shape(x + 0.5, y + 0.5)
        if depth > -1:
            tile.box(color_at(x, y, depth), x, y)
    return tile


def grass(seed: int, petals: str = "") -> Pixels:
    dice = random.Random(seed)
    tile = Pixels(16, 16)
    tile.box("74b456", 0, 0, 16, 16)
    for _ in range(1 + seed % 3):
        x, y = dice.randrange(1, 12), dice.randrange(1, 13)
        color = dice.choice(["5f9f4c", "8cc663"])
        for dx, dy, height in ((0, 0, 2), (2, 0, 2), (1, 2, 1)):
            tile.box(color, x + dx, y + dy, 1, height)
    for x, y in ((3, 4), (11, 7), (6, 11)) if petals else ():
        tile.box("4c8a45", x, y + 1, 1, 3)
        tile.box(petals, x - 1, y, 3, 1)
        tile.box(petals, x, y - 1, 1, 3)
        tile.box("ffd95e", x, y)
    return tile


def road(x: int, y: int, depth: float) -> str:
    if depth < 1:
        return "5f9f4c" if depth < 0 else "b98f5e"
    grain = random.Random(x * 16 + y).randrange(40)
    return "c49c68" if grain < 2 else "ead0a0" if grain == 2 else "d9b67f"


def paving(x: int, y: int, depth: float) -> str:
    if depth < 2:
        return "857d86" if depth < 0 else "d5cdc4"
    # The joints are the same under any flip.
    across, down = min(x, 15 - x), min(y, 15 - y)
    if down == 4 or across == (2 if down < 4 else 6):
        return "a1989a"
    return "bdb4ae" if (across > 2) == (down < 4) else "b4aba8"


def water(frame: int, ripples: list[tuple[int, int]]) -> Callable[[int, int, float], str]:
    def color_at(x: int, y: int, depth: float) -> str:
        if depth < 1:
            return "4c8a45" if depth < 0 else "8a6a4a"
        if depth < 2 + (0, 0.6, 1.2, 0.6)[frame]:
            return "d8f2f0"
        if depth < 5:
            return "63b8d8"
        for index, (left, top) in enumerate(ripples):
            age = (frame + index * 2) % 4
            if y == top + age and 0 <= x - left + age // 2 < (2, 4, 5, 2)[age]:
                return "9fdcea" if age in (1, 2) else "63b8d8"
        return "4a9bcf"
    return color_at


def planks(rail: bool) -> Pixels:
    tile = Pixels(16, 16)
    top = 4 if rail else 0
    for x in range(0, 16, 4):
        tile.box("b07c4e" if x % 8 else "bd8a58", x, top, 4, 16 - top)
        tile.box("84553c", x + 3, top, 1, 16 - top)
    if rail:
        tile.box(INK, 0, 2, 16, 5)
        tile.box("d3a269", 0, 3, 16, 2)
        tile.box("84553c", 0, 5, 16, 1)
        tile.box(INK, 5, 1, 6, 7)
        tile.box("e6bd83", 6, 2, 4, 5)
    return tile


def tiles() -> Pixels:
    rows = [[grass(seed) for seed in range(4)] + [grass(4, "fff6ea"), grass(5, "f58aa6")],
            [shaped(shape, road) for shape in SHAPES] + [planks(False)],
            [shaped(shape, paving) for shape in SHAPES] + [planks(True)]]
    for frame in range(4):
        rows.append([shaped(shape, water(frame, [(2, 1), (10, 9)])) for shape in SHAPES]
                    + [shaped(SHAPES[4], water(frame, [(9, 11), (5, 3)]))])
    return grid(rows)
