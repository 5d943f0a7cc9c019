"""Holds groups, clips and shapes to Chromium's canvas, on seeded scenes. Needs a finished build/."""

import base64
import io
import json
import os
import random
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

PROGRAM = Path(__file__).resolve().parents[2] / "build/tests/flipbook_draw_steps"
SIDE = 160
SHAPES = ("circle", "ring", "arc", "rounded", "outline", "polygon", "polyline", "image")

# Canvas smooths an edge in as few as four steps, so it draws at four times the size, and the picture is then shrunk.
PAGE = """<img id=art src=art.png><script>
const fine = 4;
const shapes = {
  circle(c, r) { c.arc(0, 0, r, 0, 7); c.fill(); },
  ring(c, r, width) { c.lineWidth = width; c.arc(0, 0, r - width / 2, 0, 7); c.stroke(); },
  arc(c, r, width, from, to) { c.lineWidth = width; c.arc(0, 0, r - width / 2, from, to); c.stroke(); },
  rounded(c, w, h, r) { c.roundRect(0, 0, w, h, r); c.fill(); },
  outline(c, w, h, r, width) {
    c.lineWidth = width; c.roundRect(width / 2, width / 2, w - width, h - width, r - width / 2); c.stroke();
  },
  polygon(c, ...rest) { trace(c, rest.slice(5)); c.fill("evenodd"); },
  polyline(c, width, ...rest) {
    c.lineWidth = width; c.lineJoin = c.lineCap = "round"; trace(c, rest.slice(4)); c.stroke();
  },
  image(c) { c.drawImage(art, -art.width / 2, -art.height / 2); },
};
function trace(c, xy) { for (let i = 0; i < xy.length; i += 2) c.lineTo(xy[i], xy[i + 1]); }
function draw(steps) {
  const c = Object.assign(document.createElement("canvas"), {width: SIDE * fine, height: SIDE * fine}).getContext("2d");
  c.scale(fine, fine);
  c.fillRect(0, 0, SIDE, SIDE);
  for (const [name, x, y, sx, sy, turn, ...rest] of steps) {
    if (name === "end") { c.restore(); continue; }
    c.save(); c.translate(x, y); c.rotate(turn); c.beginPath();
    if (name === "group") {
      const [skewX, skewY, opacity, ...clip] = rest;
      c.transform(1, Math.tan(skewY), Math.tan(skewX), 1, 0, 0); c.scale(sx, sy); c.globalAlpha *= opacity;
      if (clip[2] > 0) { c.rect(...clip); c.clip(); }
    } else {
      const [r, g, b, a, ...measures] = rest;
      c.scale(sx, sy); c.fillStyle = c.strokeStyle = `rgb(${r},${g},${b})`; c.globalAlpha *= a / 255;
      shapes[name](c, ...measures); c.restore();
    }
  }
  return c.canvas.toDataURL();
}
onload = () => { document.body.textContent = SCENES.map(draw).join(" "); };
</script>"""


def placement(dice, spread):
    return [dice.uniform(-spread, spread), dice.uniform(-spread, spread), dice.choice((-1, 1)) * dice.uniform(0.8, 1.3),
            dice.uniform(0.8, 1.3), dice.choice((0, dice.uniform(-3, 3)))]


def shape(dice, name):
    color = [255] * 3 if name == "image" else [dice.randrange(60, 256) for _ in range(3)]
    start = dice.uniform(-3, 3)
    measures = {"ring": [20, dice.uniform(1, 9), 0, 0],
                "arc": [24, dice.uniform(2, 12), start, start + dice.uniform(0.4, 6)],
                "rounded": [44, 25, dice.uniform(0, 12), 0], "outline": [44, 30, 9, dice.uniform(1, 6)],
                "polyline": [dice.uniform(1, 7), 0, 0, 0]}.get(name, [dice.uniform(3, 22), 0, 0, 0])
    count = dice.randrange(3, 8)
    points = [count, *(dice.uniform(-30, 30) for _ in range(2 * count))] if name.startswith("poly") else []
    return [name, *placement(dice, 34), *color, dice.choice((255, 140)), *measures, *points]


def group(dice, depth):
    skew = dice.choice(([0, 0], [dice.uniform(-0.4, 0.4), dice.uniform(-0.4, 0.4)]))
    clip = dice.choice(([0] * 4, [dice.uniform(-50, -20), dice.uniform(-50, -20), 75, 64]))
    steps = [["group", *placement(dice, 18), *skew, dice.choice((1, 0.7)), *clip]]
    for _ in range(3):
        steps += group(dice, depth + 1) if depth < 2 and dice.random() < 0.4 else [shape(dice, dice.choice(SHAPES))]
    return [*steps, ["end"]]


def scene(seed):
    dice = random.Random(seed)
    return [["group", SIDE / 2, SIDE / 2, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0], shape(dice, SHAPES[seed % len(SHAPES)]),
            *group(dice, 0), ["end"]]


def drawn_by_chromium(folder, scenes):
    (folder / "page.html").write_text(PAGE.replace("SCENES", json.dumps(scenes)).replace("SIDE", str(SIDE)))
    # It refuses to start its sandbox as root.
    flags = ["--headless", "--disable-gpu", "--allow-file-access-from-files", "--host-resolver-rules=MAP * ~NOTFOUND",
             f"--user-data-dir={folder / 'profile'}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    page = subprocess.run(["chromium", *flags, "--dump-dom", (folder / "page.html").as_uri()], capture_output=True,
                          text=True, check=True, timeout=300).stdout
    return [Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB").reduce(4)
            for data in re.findall(r"base64,([\w+/=]+)", page)]


def drawn_by_flipbook(folder, scenes):
    outputs = [folder / f"{number}.png" for number in range(len(scenes))]
    steps = "".join(" ".join(map(str, step)) + "\n" for steps in scenes for step in [*steps, ["end"]])
    subprocess.run([PROGRAM, folder / "art.png", str(SIDE), *outputs], input=steps, text=True, check=True)
    return [Image.open(path).convert("RGB") for path in outputs]


def errors(ours, theirs):
    """The mean difference in levels, and how many channels are off by over an eighth, and by over a half."""
    difference = ImageChops.difference(ours, theirs)
    levels = difference.tobytes()
    return max(ImageStat.Stat(difference).mean), *(sum(level > limit for level in levels) for limit in (32, 128))


class Canvas(unittest.TestCase):
    def test_seeded_scenes(self):
        folder = Path(self.enterClassContext(tempfile.TemporaryDirectory()))
        # Its border is clear, since a sprite's own edge is hard where Canvas smooths it.
        art = Image.new("RGBA", (40, 30))
        gradients = [Image.linear_gradient("L").rotate(angle) for angle in (0, 90, 180)]
        art.paste(Image.merge("RGB", gradients).resize((36, 26)),
                  (2, 2))
        art.save(folder / "art.png")
        scenes = [scene(seed) for seed in range(48)]
        ours, theirs = drawn_by_flipbook(folder, scenes), drawn_by_chromium(folder, scenes)
        self.assertEqual(len(theirs), len(scenes))
        for seed, (own, other) in enumerate(zip(ours, theirs)):
            with self.subTest(seed=seed):
                mean, rough, wrong = errors(own, other)
                self.assertLess(mean, 0.45)
                # A sharp corner's pixel is judged by one distance.
                self.assertLess(rough, 120)
                self.assertEqual(wrong, 0)
                self.assertGreater(errors(ImageChops.offset(own, 1, 0), other)[1], 120, "a pixel's shift must show")
