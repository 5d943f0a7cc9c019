"""The dog: 48 x 3 cells of 160 x 144 (idle, barking, walking), facing left."""
from dataclasses import dataclass

from .paint import Canvas, blob, curve, footfall, joint, limb, oval, turn, wave

COAT, SHADE, CREAM, EAR = "e9a04f", "c47d36", "fff3df", "8a4b26"
GROUND = 117
COLUMNS = 48


@dataclass
class Pose:
    body: complex = 0
    pitch: float = 0
    head: complex = 0
    nod: float = 0
    jaw: float = 0
    ear: float = 0
    tail: float = 0
    eyes_shut: bool = False
    tongue: float = 0
    sound: float = 0
    # Near fore, far fore, near hind, far hind.
    paws: tuple[complex, ...] = (2, -7, 4, -4)


def idle(frame: int) -> Pose:
    breath = wave(frame / 12)
    return Pose(body=0.6j * breath, head=0.9j * wave(frame / 12 - 0.1), nod=3 + 1.5 * breath, ear=3 * breath,
                jaw=0.28 + 0.06 * wave(frame / 6), tongue=1, tail=24 * wave(frame / 6), eyes_shut=frame in (30, 31))


def bark(frame: int) -> Pose:
    step = frame % 12
    crouch = (0.3, 0.8, 1, 0, 0, 0, 0, 0.1, 0.2, 0.1, 0, 0)[step]
    shout = (0, 0, 0, 0.8, 1, 1, 0.7, 0.3, 0, 0, 0, 0)[step]
    hop = -3j * max(shout - 0.7, 0) / 0.3
    return Pose(body=(3 + 3j) * crouch - (3 + 1j) * shout, pitch=7 * shout - 6 * crouch,
                head=(2 + 3j) * crouch - (2 + 1j) * shout, nod=20 * shout - 9 * crouch, jaw=shout,
                ear=-38 * shout + 8 * crouch, tail=14 * wave(step / 4) - 12 * shout, eyes_shut=step in (4, 5),
                sound=(0, 0, 0, 0.2, 0.5, 0.8, 1, 0, 0, 0, 0, 0)[step], paws=(-4 + hop, -8 + hop, 5, 0))


def walk(frame: int) -> Pose:
    phase = frame / 8
    # A dog's four-beat walk: hind, then fore of the same side, then the other side.
    paws = tuple(-footfall(phase - lag, 11, 7, 0.6).conjugate() for lag in (0.25, 0.75, 0, 0.5))
    return Pose(body=1j + 0.9j * wave(2 * phase), pitch=1.5 * wave(2 * phase + 0.25), head=1.2j * wave(2 * phase - 0.2),
                nod=2 * wave(2 * phase), ear=-8 + 9 * wave(2 * phase - 0.35), tail=18 * wave(phase), jaw=0.25,
                tongue=1, paws=paws)


def draw_leg(canvas: Canvas, top: complex, paw: complex, hind: bool, near: bool) -> None:
    ankle = paw + (2.5 - 7j if hind else 0.5 - 4j)
    knee = joint(top, ankle, 12.8 if hind else 13.2, 1 if hind else -1)
    thigh = limb(top, knee, 7 if hind else 5, 3.2)
    lower = (limb(knee, ankle, 3.2, 2.5), limb(ankle, paw - 2.5j, 2.5, 2.5), oval(paw - 1.4 - 2.5j, 4.4, 2.8))
    canvas.solid(COAT if near else SHADE, thigh, *lower)
    canvas.fill(CREAM if near else "dcc7a8", *lower[1:])
    if near:
        canvas.fill(COAT, oval(top - 2j, 9.2 if hind else 7.2, 7))


def draw_head(canvas: Canvas, pose: Pose) -> None:
    with canvas.at(-6 - 12j, pose.ear * 0.5 + 28):
        canvas.solid("6f3a1c", blob(-3 - 2j, 4 - 2j, 3 + 9j, -3 + 14j, -7 + 7j))
    chin = turn(-42 * pose.jaw)
    hinge = -4 + 8j
    if pose.jaw > 0:
        canvas.solid("7c2230", blob(hinge, -12 + 4j, -19 + 6j, hinge - 13 * chin))
        canvas.solid(CREAM, limb(hinge + 1j, hinge + (-13 + 2j) * chin, 3.6, 2.2))
        canvas.fill("f2798a", limb(hinge - 4 * chin, hinge + (-11 - 0.6j) * chin, 1.4, 1.9))
    skull = blob(-14 - 5j, -8 - 14j, 4 - 15j, 14 - 8j, 15 + 4j, 7 + 12j, -4 + 10j, -12 + 5j)
    muzzle = blob(-8 - 1j, -17 - 0.5j, -22 + 3j, -19 + 8j, -10 + 9j, -2 + 7j)
    canvas.solid(COAT, skull, muzzle)
    with canvas.inside(skull):
        canvas.fill(CREAM, oval(-1 + 11j, 12, 7.5), limb(-9 - 15j, -11 + 0j, 1.2, 2.6))
    canvas.fill(CREAM, muzzle)
    if pose.tongue:
        canvas.solid("f2798a", limb(-11 + 11j, -11.5 + (13.5 + 5 * pose.jaw) * 1j, 1.8, 2.2))
    canvas.stroke(canvas.ink, 1.3, curve(-18 + 8.7j, -11 + 9.6j, -5 + 8.4j, -2.5 + 5.6j))
    canvas.fill("2a1810", oval(-20.8 + 1.6j, 3.6, 2.9, 15))
    canvas.fill("ffffff", oval(-21.4 + 0.6j, 1.2, 0.7), alpha=0.7)
    canvas.fill("f58a7a", oval(3 + 4j, 3.2, 2), alpha=0.6)
    if pose.eyes_shut:
        canvas.stroke("2a1810", 1.6, curve(-6.5 - 2.5j, -3.4 - 5j, -0.2 - 2.5j))
    else:
        canvas.fill("2a1810", oval(-3.5 - 3.6j, 3.3, 4))
        canvas.fill("ffffff", oval(-4.6 - 5.2j, 1.3, 1.4), oval(-2.3 - 2j, 0.6, 0.6))
    canvas.fill(CREAM, oval(-2.5 - 10j, 2, 1.1, 10))
    with canvas.at(8 - 11j, pose.ear - 8):
        canvas.solid(EAR, blob(-4 - 2j, 3 - 3j, 8 + 5j, 7.5 + 15j, 2 + 18j, -3 + 10j))


def draw_dog(canvas: Canvas, pose: Pose) -> None:
    centre = 87 + 84j + pose.body

    def on_body(point: complex) -> complex:
        return centre + point * turn(pose.pitch)

    feet = [complex(x, GROUND) + paw for x, paw in zip((71, 72, 104, 103), pose.paws)]
    draw_leg(canvas, on_body(-16 + 3j), feet[1], False, False)
    draw_leg(canvas, on_body(15 + 2j), feet[3], True, False)
    with canvas.at(on_body(21 - 5j), pose.tail):
        tail = blob(-3 + 1j, 4 - 7j, 5 - 16j, 3 - 25j, 10 - 19j, 12 - 8j, 4 + 3j)
        canvas.solid(COAT, tail)
        with canvas.inside(tail):
            canvas.fill(CREAM, oval(6 - 24j, 9, 8))
    with canvas.at(centre, pose.pitch):
        body = blob(-25 - 4j, -22 - 17j, -11 - 13j, 2 - 8.5j, 17 - 9.5j, 24.5 - 2j, 19 + 7j, 4 + 7.5j, -14 + 11j,
                    -23 + 6j)
        canvas.solid(COAT, body)
        with canvas.inside(body):
            canvas.fill(CREAM, oval(-26 + 0j, 7, 12), oval(-2 + 12j, 16, 6.5))
            canvas.fill(EAR, oval(5 - 10j, 10, 6.5))
    draw_leg(canvas, on_body(-14.5 + 3j), feet[0], False, True)
    draw_leg(canvas, on_body(15 + 1.5j), feet[2], True, True)
    with canvas.at(centre, pose.pitch):
        canvas.solid("d8403a", limb(-25 - 6j, -12 - 12.5j, 1.6, 1.6))
        canvas.solid("ffd447", oval(-24.5 - 1.5j, 2, 2))
    with canvas.at(on_body(-26 - 24j) + pose.head, pose.nod):
        draw_head(canvas, pose)
        for degrees in (-28, 0, 28) if pose.sound else ():
            way = turn(158 + degrees)
            dash = limb(-14 + 7j + way * (13 + 6 * pose.sound), -14 + 7j + way * (18 + 8 * pose.sound), 0.5, 1.3)
            canvas.solid("fff7c2", dash)


def dog_sheet() -> Canvas:
    sheet = Canvas(160 * COLUMNS, 144 * 3)
    for row, clip in enumerate((idle, bark, walk)):
        for frame in range(COLUMNS):
            cell = Canvas(160, 144, line=1.3)
            with cell.at(-14 - 14j, scale=1.18):
                draw_dog(cell, clip(frame))
            sheet.paste(cell, 160 * frame, 144 * row)
    return sheet
