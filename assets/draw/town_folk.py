"""The town's dogs and people. src/app/town/art.cpp swaps these very colours, and knows where the head is."""
from .pixel import INK, Pixels, grid

COAT, SHADE, PATCH, COLLAR = "d9934a", "a8652f", "fff0d4", "e0434f"
SKIN, HAIR, SHIRT, SLEEVE, TROUSERS = "ffcfa3", "6b3f2a", "4a7fe0", "3a5cb0", "4b3f5c"


def dog(pose: str, frame: int) -> Pixels:
    art = Pixels(22, 18)
    bob = frame % 2 if pose == "walk" else 0
    wag = (0, 1, 2, 1)[frame]
    if pose == "sit":
        art.box(SHADE, 3, 14 - wag, 2, 1 + wag)
        art.box(SHADE, 4, 15, 3, 1)
        art.polygon(COAT, (6, 16), (6, 12), (11, 7), (14, 7), (14, 16))
        art.box(SHADE, 7, 13, 3, 1)
        art.box(SHADE, 10, 14, 2, 3)
        art.box(PATCH, 13, 10, 2, 3)
        art.box(PATCH, 13, 16, 3, 1)
        head_x, head_y = 10, 2
    else:
        stride = (2, 0, -2, 0)[frame] if pose == "walk" else 0
        for x, way, color in ((7, -1, SHADE), (13, 1, SHADE), (5, 1, COAT), (12, -1, COAT)):
            art.box(color, x + stride * way // 2, 12, 2, 5)
            art.box(PATCH if color == COAT else SHADE, x + stride * way // 2, 16, 2, 1)
        art.box(COAT, 5, 8 - bob, 10, 6)
        art.box(COAT, 4, 9 - bob, 1, 4)
        art.box(SHADE, 6, 8 - bob, 4, 2)
        art.box(PATCH, 8, 13 - bob, 4, 1)
        art.box(PATCH, 14, 10 - bob, 2, 3)
        art.box(COAT, 3, 7 - bob, 2, 3)
        art.box(PATCH, 1 + wag, 5 - bob, 2, 2)
        head_x, head_y = 12, 3 - bob
    art.box(COLLAR, head_x, head_y + 6, 4, 1)
    art.box(COAT, head_x, head_y + 1, 7, 5)
    art.box(COAT, head_x + 1, head_y, 5, 1)
    art.box(PATCH, head_x + 5, head_y + 3, 4, 3)
    art.box(SHADE, head_x - 1, head_y + 1, 3, 4)
    art.box(INK, head_x + 4, head_y + 2)
    art.box(INK, head_x + 8, head_y + 3)
    if pose != "walk" and frame > 1:
        art.box("ff8fa0", head_x + 6, head_y + 6, 2, 1)
    return art.outlined()


def person(view: str, carries: bool, frame: int) -> Pixels:
    art = Pixels(18, 26)
    step = (0, 1, 0, -1)[frame]
    top = 4 - frame % 2
    for x, way in ((6, 1), (10, -1)):
        left, height = (8 + 2 * step * way, 6) if view == "side" else (x, 6 - (step * way > 0) * 2)
        art.box(TROUSERS, left, 19, 2, height)
        art.box(HAIR, left, 18 + height, 3 if view == "side" else 2, 1)
    art.box(SHIRT, 6 if view == "side" else 5, top + 9, 6 if view == "side" else 8, 7)
    art.box(TROUSERS, 6, top + 16, 6, 2)
    art.box(HAIR, 5, top, 8, 9)
    art.box(HAIR, 4, top + 1, 10, 6)
    if view == "down":
        art.box(SKIN, 5, top + 3, 8, 6)
        art.box(INK, 7, top + 5, 1, 2)
        art.box(INK, 10, top + 5, 1, 2)
        art.box("ff9f8f", 5, top + 7, 2, 1)
        art.box("ff9f8f", 11, top + 7, 2, 1)
    elif view == "side":
        art.box(SKIN, 8, top + 3, 6, 6)
        art.box(INK, 11, top + 5, 1, 2)
    for x, way in ((7, -1),) if view == "side" else ((3, -1), (13, 1)):
        if carries:
            art.box(SLEEVE, x, top + 4, 2, 8)
            art.box(SKIN, x, top + 1, 2, 3)
        else:
            left, drop = (x + 1 - 2 * step, 0) if view == "side" else (x, step * way)
            art.box(SLEEVE, left, top + 10, 2, 4 + drop)
            art.box(SKIN, left, top + 14 + drop, 2, 2)
    return art.outlined()


def hat(view: str) -> Pixels:
    art = Pixels(18, 8)
    art.box("f2cf72", 5, 1, 8, 4)
    art.box("fbe9a6", 6, 1, 4, 1)
    art.box(COLLAR, 5, 4, 8, 1)
    art.box("f2cf72", 3 if view == "side" else 2, 5, 14, 1)
    art.box("cfa04e", 4 if view == "side" else 3, 6, 12, 1)
    return art.outlined()


def folk() -> dict[str, Pixels]:
    views = ("down", "side", "up")
    return {
        "dog": grid([[dog(pose, frame) for frame in range(4)] for pose in ("idle", "walk", "sit")]),
        "person": grid([[person(view, carries, frame) for frame in range(4)]
                        for carries in (False, True) for view in views]),
        "hat": grid([[hat(view)] for view in views]),
    }
