"""Shapes with a cartoon outline. Points are complex numbers: x + y * 1j, y down."""
import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import cairo

Shape = Callable[[cairo.Context], None]


def turn(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def wave(phase: float) -> float:
    # Rounded, so that frames a whole cycle apart are the same to the last bit.
    return round(math.sin(math.tau * (phase % 1)), 6)


def rgb(color: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(color)
    return red / 255, green / 255, blue / 255


def mix(first: str, second: str, amount: float) -> str:
    return bytes(round(255 * (a + (b - a) * amount)) for a, b in zip(rgb(first), rgb(second))).hex()


def joint(start: complex, end: complex, bone: float, bend: int) -> complex:
    """The knee or elbow between two bones of one length; `bend` picks the side."""
    reach = end - start
    height = math.sqrt(max(bone * bone - abs(reach) ** 2 / 4, 0))
    return start + reach / 2 + bend * 1j * height * reach / abs(reach)


def footfall(phase: float, stride: float, lift: float, stance: float) -> complex:
    """A foot that slides back at an even pace while it is down, then swings forward."""
    phase %= 1
    if phase < stance:
        return complex(stride * (1 - 2 * phase / stance), 0)
    swing = (phase - stance) / (1 - stance)
    return complex(-stride * math.cos(math.pi * swing), -lift * math.sin(math.pi * swing))


def oval(centre: complex, across: float, down: float, degrees: float = 0) -> Shape:
    def trace(pen: cairo.Context) -> None:
        pen.save()
        pen.translate(centre.real, centre.imag)
        pen.rotate(math.radians(degrees))
        pen.scale(across, down)
        pen.new_sub_path()
        pen.arc(0, 0, 1, 0, math.tau)
        pen.restore()
    return trace


def limb(start: complex, end: complex, start_radius: float, end_radius: float) -> Shape:
    def trace(pen: cairo.Context) -> None:
        angle = cmath.phase(end - start)
        pen.new_sub_path()
        pen.arc(start.real, start.imag, start_radius, angle + math.pi / 2, angle - math.pi / 2)
        pen.arc(end.real, end.imag, end_radius, angle - math.pi / 2, angle + math.pi / 2)
        pen.close_path()
    return trace


def polygon(*points: complex) -> Shape:
    def trace(pen: cairo.Context) -> None:
        pen.new_sub_path()
        for point in points:
            pen.line_to(point.real, point.imag)
        pen.close_path()
    return trace


def box(x: float, y: float, width: float, height: float) -> Shape:
    return lambda pen: pen.rectangle(x, y, width, height)


def star(centre: complex, outer: float, inner: float, points: int, degrees: float = 0) -> Shape:
    return polygon(*(centre + (inner if i % 2 else outer) * turn(degrees + 180 * i / points)
                     for i in range(2 * points)))


def curve(*points: complex, closed: bool = False) -> Shape:
    """A smooth line through the points."""
    def at(index: int) -> complex:
        return points[index % len(points) if closed else min(max(index, 0), len(points) - 1)]

    def trace(pen: cairo.Context) -> None:
        pen.move_to(points[0].real, points[0].imag)
        for i in range(len(points) if closed else len(points) - 1):
            first = at(i) + (at(i + 1) - at(i - 1)) / 6
            second = at(i + 1) - (at(i + 2) - at(i)) / 6
            pen.curve_to(first.real, first.imag, second.real, second.imag, at(i + 1).real, at(i + 1).imag)
        if closed:
            pen.close_path()
    return trace


def blob(*points: complex) -> Shape:
    return curve(*points, closed=True)


class Canvas:
    def __init__(self, width: int, height: int, ink: str = "3a2418", line: float = 1.5) -> None:
        self.surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width, height)
        self.pen = cairo.Context(self.surface)
        self.pen.set_line_join(cairo.LINE_JOIN_ROUND)
        self.pen.set_line_cap(cairo.LINE_CAP_ROUND)
        self.ink = ink
        self.line = line

    def fill(self, color: str, *shapes: Shape, alpha: float = 1) -> None:
        self.pen.set_source_rgba(*rgb(color), alpha)
        for shape in shapes:
            shape(self.pen)
            self.pen.fill()

    def stroke(self, color: str, width: float, *shapes: Shape, alpha: float = 1) -> None:
        self.pen.set_source_rgba(*rgb(color), alpha)
        self.pen.set_line_width(width)
        for shape in shapes:
            shape(self.pen)
            self.pen.stroke()

    def solid(self, color: str, *shapes: Shape) -> None:
        """The shapes as one piece, with one outline around them all."""
        self.stroke(self.ink, 2 * self.line, *shapes)
        self.fill(color, *shapes)

    def gradient(self, shape: Shape, top: float, bottom: float, colors: Sequence[str]) -> None:
        # Bands, not a ramp: they suit flat art, and they keep the file small.
        bands = 24
        with self.inside(shape):
            for band in range(bands):
                place = band / bands * (len(colors) - 1)
                y = round(top + (bottom - top) * band / bands) if band else -1000
                self.fill(mix(colors[int(place)], colors[int(place) + 1], place % 1), box(-9000, y, 18000, 9000))

    def glow(self, centre: complex, radius: float, color: str, alpha: float) -> None:
        ramp = cairo.RadialGradient(centre.real, centre.imag, 0, centre.real, centre.imag, radius)
        for place, strength in ((0, 1), (0.5, 0.4), (1, 0)):
            ramp.add_color_stop_rgba(place, *rgb(color), alpha * strength)
        self.pen.set_source(ramp)
        self.pen.paint()

    @contextmanager
    def inside(self, shape: Shape) -> Iterator[None]:
        self.pen.save()
        shape(self.pen)
        self.pen.clip()
        yield
        self.pen.restore()

    @contextmanager
    def at(self, origin: complex, degrees: float = 0, scale: float = 1, mirror: bool = False) -> Iterator[None]:
        self.pen.save()
        self.pen.translate(origin.real, origin.imag)
        self.pen.scale(-scale if mirror else scale, scale)
        self.pen.rotate(math.radians(degrees))
        yield
        self.pen.restore()

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        self.pen.set_source_surface(other.surface, x, y)
        self.pen.paint()

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.surface.write_to_png(str(path))
