"""A small person, side on and facing right, about 430 units tall with the feet at the origin."""
from dataclasses import dataclass

from .paint import Canvas, blob, box, curve, footfall, joint, limb, mix, oval, polygon, turn, wave


@dataclass(frozen=True)
class Outfit:
    top: str
    trousers: str
    accent: str
    shoes: str
    skin: str = "f6c9a0"
    hair: str = "5a3220"
    # "hood", "band" or "hat".
    headgear: str = "hood"


@dataclass
class Pose:
    hip: complex = -136j
    lean: float = 0
    nod: float = 0
    # Near, then far. Feet count from the origin and hands from the shoulder.
    feet: tuple[complex, complex] = (-26, 30)
    hands: tuple[complex, complex] = (-22 + 88j, 40 + 78j)
    # The whole body, about the hip.
    roll: float = 0
    breeze: float = 0
    wind: float = 0
    sword: float | None = None
    slash: float = 0
    holds_kunai: bool = False
    canopy: bool = False
    eyes_shut: bool = False


def running(phase: float) -> Pose:
    near, far = (footfall(phase + lag, 78, 70, 0.36) - 8 for lag in (0, 0.5))
    swing = wave(phase + 0.25)
    return Pose(hip=-128j - 10j * wave(2 * phase - 0.6), lean=16, nod=-10, feet=(near, far), breeze=phase, wind=1,
                hands=(8 - 62 * swing + 52j, 8 + 62 * swing + 48j))


def walking(phase: float) -> Pose:
    near, far = (footfall(phase + lag, 60, 24, 0.55) for lag in (0, 0.5))
    swing = wave(phase + 0.25)
    return Pose(hip=-133j + 5j * wave(2 * phase + 0.25), lean=3, feet=(near, far),
                hands=(-44 * swing + 86j, 44 * swing + 86j))


def draw_kunai(canvas: Canvas) -> None:
    canvas.solid("39394a", limb(-34, 6, 5, 5), oval(-42, 9, 9))
    canvas.solid("dfe8f2", polygon(4, 26 - 13j, 76, 26 + 13j))
    canvas.fill("9fb0c4", polygon(4, 76, 26 + 13j))


def draw_leg(canvas: Canvas, outfit: Outfit, hip: complex, foot: complex, lift: float, shade: float) -> None:
    ankle = foot - 20j
    if abs(ankle - hip) > 122:
        ankle = hip + (ankle - hip) * 122 / abs(ankle - hip)
    knee = joint(hip, ankle, 61, -1)
    canvas.solid(mix(outfit.trousers, "101020", shade), limb(hip, knee, 27, 21), limb(knee, ankle, 21, 14))
    toe = turn(min(lift, 60) * (0.9 if foot.real < hip.real else -0.3))
    canvas.solid(mix(outfit.shoes, "101020", shade), limb(ankle + 2j, ankle + (26 + 5j) * toe, 14, 11))


def draw_arm(canvas: Canvas, outfit: Outfit, shoulder: complex, hand: complex, shade: float) -> None:
    elbow = joint(shoulder, hand, 48, 1)
    canvas.solid(mix(outfit.top, "101020", shade), limb(shoulder, elbow, 19, 16), limb(elbow, hand, 16, 13))
    canvas.solid(mix(outfit.skin, "101020", shade), oval(hand, 16, 16))


def draw_head(canvas: Canvas, outfit: Outfit, pose: Pose) -> None:
    skull = oval(0, 80, 76)
    if outfit.headgear != "hat":
        for lag, droop in ((0, 0), (0.3, 26)):
            with canvas.at(-72 - 30j, -52 + 48 * pose.wind - droop + 9 * wave(pose.breeze * 2 + lag)):
                ripple = 7j * wave(pose.breeze * 2 + lag + 0.3)
                canvas.solid(outfit.accent, blob(0, -28 - 11j + ripple, -62 - 2j - ripple, -28 + 9j + ripple))
    canvas.solid(outfit.top if outfit.headgear == "hood" else outfit.skin, skull)
    with canvas.inside(skull):
        if outfit.headgear == "hood":
            canvas.fill("000000", oval(-70 + 50j, 60, 70), alpha=0.12)
            canvas.solid(outfit.skin, limb(8 + 6j, 80 + 6j, 26, 28))
        else:
            canvas.solid(outfit.hair,
                         blob(90 - 40j, 40 - 26j, -8 - 18j, -22 + 22j, -54 + 52j, -110, -50 - 100j, 60 - 95j))
            canvas.solid(outfit.skin, oval(-20 + 16j, 11, 14))
            canvas.fill("f0806e", oval(14 + 34j, 13, 8), alpha=0.5)
            canvas.stroke(canvas.ink, 4.5, curve(34 + 42j, 45 + 48j, 56 + 42j))
        if outfit.headgear != "hat":
            canvas.solid(outfit.accent, box(-90, -46, 180, 20))
    for x in (24, 60):
        if pose.eyes_shut:
            canvas.stroke(canvas.ink, 5, curve(x - 9 + 6j, x + 12j, x + 9 + 6j))
        else:
            canvas.fill(canvas.ink, oval(x + 7j, 8.5, 13))
            canvas.fill("ffffff", oval(x + 2.5 + 2j, 3.4, 4))
    if outfit.headgear == "hat":
        canvas.solid("e8c878", blob(-62 - 44j, -48 - 86j, 44 - 88j, 62 - 46j))
        canvas.fill(outfit.accent, limb(-54 - 56j, 54 - 57j, 8, 8))
        canvas.solid("f2d98f", limb(-92 - 38j, 98 - 42j, 7, 7))


def draw_sword(canvas: Canvas, hand: complex, degrees: float, slash: float) -> None:
    with canvas.at(hand, degrees):
        if slash:
            outer = [190 * turn(-slash * i / 8) for i in range(9)]
            inner = [(110 + 10 * i) * turn(-slash * i / 8) for i in range(8, -1, -1)]
            canvas.fill("e8f6ff", polygon(*outer, *inner), alpha=0.65)
        canvas.solid("e6eef7", polygon(20 - 7j, 160 - 10j, 188 - 14j, 168 + 5j, 20 + 7j))
        canvas.solid("39394a", limb(-22, 18, 7, 7))
        canvas.solid("f2c14e", limb(20 - 14j, 20 + 14j, 4, 4))


def draw_figure(canvas: Canvas, outfit: Outfit, pose: Pose) -> None:
    with canvas.at(pose.hip, pose.roll):
        shoulder = -96j * turn(pose.lean)
        near_hand, far_hand = (shoulder + hand for hand in pose.hands)
        if pose.canopy:
            sway = 8j * wave(pose.breeze)
            left, right = shoulder - 170 - 215j + sway, shoulder + 170 - 215j - sway
            canvas.stroke(canvas.ink, 4, curve(near_hand, left), curve(far_hand, right))
            canvas.solid(outfit.accent, blob(left, shoulder - 80 - 285j, shoulder + 80 - 285j, right, shoulder - 235j))
        draw_arm(canvas, outfit, shoulder + 8, far_hand, 0.3)
        draw_leg(canvas, outfit, 6, pose.feet[1] - pose.hip, -pose.feet[1].imag, 0.3)
        draw_leg(canvas, outfit, -6, pose.feet[0] - pose.hip, -pose.feet[0].imag, 0)
        with canvas.at(0, pose.lean):
            if outfit.headgear == "hat":
                canvas.solid("9a6238", limb(-52 - 84j, -54 - 40j, 24, 27))
            canvas.solid(outfit.top, limb(-14j, -84j, 37, 39))
            canvas.solid(outfit.accent, limb(-33 - 16j, 33 - 16j, 7, 7))
            with canvas.at(6 - 186j, pose.nod):
                draw_head(canvas, outfit, pose)
        if pose.sword is not None:
            draw_sword(canvas, near_hand, pose.sword, pose.slash)
        if pose.holds_kunai:
            with canvas.at(near_hand, -40, 0.9):
                draw_kunai(canvas)
        draw_arm(canvas, outfit, shoulder - 6 + 6j, near_hand, 0)
