"""The runner's strip, the walker's sheet and the ninja's frames."""
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from .figure import Outfit, Pose, draw_figure, running, walking
from .paint import Canvas, turn, wave

INK = "1d1a2b"
SKINS = {"indigo": Outfit("4a5596", "39427a", "e8483f", "2a2c44"),
         "snow": Outfit("eef0f6", "c9cede", "2fb5a5", "5d647e", skin="c98d62")}


def runner_strip() -> Canvas:
    outfit = Outfit("ff8a3c", "2f6fb5", "ffffff", "e8483f", skin="b97a50", hair="2b1c18", headgear="band")
    canvas = Canvas(6 * 160, 200, INK, 4.5)
    for frame in range(6):
        with canvas.at(160 * frame + 76 + 196j, scale=0.45):
            draw_figure(canvas, outfit, running(frame / 6))
    return canvas


def walker_sheet() -> Canvas:
    outfit = Outfit("3f9a6a", "6b5a8e", "c9483f", "6a4026", hair="b5532a", headgear="hat")
    canvas = Canvas(6 * 104, 450, INK, 4.5)
    for side in range(2):
        cells = [(104 * frame + 150j * side, walking(frame / 6)) for frame in range(6)]
        for corner, pose in [*cells, (100 * side + 301j, Pose(feet=(-12, 16), hands=(-6 + 92j, 22 + 88j)))]:
            with canvas.at(corner + 52 + 147j, scale=0.34, mirror=side == 1):
                draw_figure(canvas, outfit, pose)
    return canvas


def keyed(frame: int, keys: Sequence[tuple[int, float]]) -> float:
    for (start, before), (end, after) in zip(keys, keys[1:]):
        if frame <= end:
            return before + (after - before) * (frame - start) / (end - start)
    return keys[-1][1]


def idle(frame: int) -> Pose:
    breath = wave(frame / 10)
    return Pose(hip=-130j + 4j * breath, lean=3 + breath, nod=-2 * breath, breeze=frame / 20 * 2,
                hands=(-14 + 80j - 3j * breath, 52 + 58j - 4j * breath))


def jump(frame: int) -> Pose:
    tuck = keyed(frame, ((0, 0), (4, 1), (6, 1), (9, 0.35)))
    return Pose(lean=4 + 10 * tuck, nod=-8, feet=(-34 - 48j * tuck, 14 + 34 * tuck - 62j * tuck), breeze=frame / 10,
                wind=0.4 + frame / 9, hands=(-62 + 56j - 50j * tuck, 70 + 30j - 50j * tuck))


def slide(frame: int) -> Pose:
    shake = wave(frame / 5)
    return Pose(hip=-20 - 44j + 2j * shake, lean=-44, nod=32, feet=(96, 60), hands=(-42 + 84j, 84 + 6j + 5j * shake),
                breeze=frame / 10, wind=1.2)


def glide(frame: int) -> Pose:
    swing = wave(frame / 10)
    return Pose(lean=6, feet=(-44 + 10 * swing - 14j, -6 - 10 * swing - 26j), hands=(-86 - 26j, 90 - 26j),
                breeze=frame / 10, wind=1.4, canopy=True)


def climb(frame: int) -> Pose:
    reach = wave(frame / 10)
    return Pose(hip=-22 - 138j, lean=2, nod=-14, feet=(22 - 32j - 28j * reach, 26 - 32j + 28j * reach),
                hands=(80 + 4j + 38j * reach, 86 - 4j - 38j * reach), breeze=frame / 10)


def dead(frame: int) -> Pose:
    fall = keyed(frame, ((0, 0), (2, 0.2), (6, 1), (7, 0.92), (8, 1)))
    hip = -136j + 88j * fall * fall - 40 * fall
    return Pose(hip=hip, roll=-82 * fall, nod=-12 + 18 * fall, feet=(hip - 20 + 134j, hip + 34 - 26 * fall + 122j),
                hands=(50 - 70 * fall + 40j + 46j * fall, 80 - 50 * fall + 70j * fall), eyes_shut=True)


def attack(base: Pose, frame: int) -> Pose:
    swing = keyed(frame, ((0, -70), (2, -135), (3, -85), (4, -20), (5, 22), (7, 26), (9, -10)))
    lunge = keyed(frame, ((0, 0), (2, -0.5), (4, 1), (7, 1), (9, 0.2)))
    return replace(base, hip=base.hip + 14 * lunge + 8j * abs(lunge), lean=16 * lunge, nod=-10 * lunge, sword=swing,
                   slash={3: 45, 4: 85, 5: 70}.get(frame, 0), hands=(88 * turn(swing * 1.1 + 10), -56 + 56j))


def throw(base: Pose, frame: int) -> Pose:
    swing = keyed(frame, ((0, 140), (2, 200), (3, 215), (4, 355), (6, 372), (9, 440)))
    lunge = keyed(frame, ((0, 0), (3, -0.7), (4, 1), (6, 1), (9, 0)))
    return replace(base, hip=base.hip + 8 * lunge, lean=12 * lunge, nod=-8 * lunge, holds_kunai=frame < 4,
                   hands=(92 * turn(swing), 10 - 56 * lunge + 62j))


def braced(frame: int) -> Pose:
    return Pose(hip=-124j, feet=(-48, 52), breeze=frame / 10, wind=0.5)


# A clip's file prefix, its frames' size, and its poses. The feet are in the middle of the bottom edge.
NINJA_CLIPS: dict[str, tuple[int, int, Callable[[int], Pose]]] = {
    "Idle__": (232, 439, idle),
    "Run__": (320, 424, lambda frame: running(frame / 10)),
    "Jump__": (296, 440, jump),
    "Slide__": (632, 300, slide),
    "Glide_": (400, 544, glide),
    "Climb_": (304, 432, climb),
    "Dead__": (688, 440, dead),
    "Attack__": (656, 520, lambda frame: attack(braced(frame), frame)),
    "Throw__": (352, 424, lambda frame: throw(braced(frame), frame)),
    "Jump_Attack__": (664, 532, lambda frame: attack(jump(5), frame)),
    "Jump_Throw__": (360, 440, lambda frame: throw(jump(5), frame)),
}


def ninja_frames(outfit: Outfit) -> Iterator[tuple[str, Canvas]]:
    for prefix, (width, height, pose) in NINJA_CLIPS.items():
        for frame in range(10):
            canvas = Canvas(width, height, INK, 4.5)
            with canvas.at(complex(width / 2, height - 1)):
                draw_figure(canvas, outfit, pose(frame))
            yield f"{prefix}{frame:03}.png", canvas
