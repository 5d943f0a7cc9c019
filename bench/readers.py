"""Times `flipbook info` on files of each format with 1,000 and with 10,000 frames, to show how loading grows.

usage: readers.py FLIPBOOK
"""

import base64
import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

SIDE = 16
COLUMNS = 100
Writer = Callable[[Path, int], Path]


def frame(index: int) -> Any:
    image = Image.new("RGBA", (SIDE, SIDE))
    image.paste((index % 256, index // 256, 90, 255), (2, 2, 14, 14))
    return image


def corner(index: int) -> tuple[int, int]:
    return index % COLUMNS * SIDE, index // COLUMNS * SIDE


def page(count: int) -> Any:
    image = Image.new("RGBA", (COLUMNS * SIDE, (count + COLUMNS - 1) // COLUMNS * SIDE))
    for index in range(count):
        image.paste(frame(index), corner(index))
    return image


def png_bytes(image: Any) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def name(index: int) -> str:
    return f"clip{index // 10}_{index % 10}"


def animation(file: str) -> Writer:
    def write(folder: Path, count: int) -> Path:
        frame(0).save(folder / file, save_all=True, append_images=[frame(i) for i in range(1, count)], duration=50,
                      lossless=True, method=0)
        return folder / file
    return write


def beside_a_page(file: str, text: Callable[[int], str]) -> Writer:
    def write(folder: Path, count: int) -> Path:
        page(count).save(folder / "page.png")
        (folder / file).write_text(text(count))
        return folder / file
    return write


def archive(folder: Path, count: int) -> Path:
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as out:
        for index in range(count):
            out.writestr(f"{name(index)}_left.png", png_bytes(frame(index)))
    return folder / "a.zip"


def qoi(folder: Path, count: int) -> Path:
    image = page(count)
    pixels = b"".join(b"\xff" + bytes(pixel) for pixel in image.getdata())
    size = image.width.to_bytes(4, "big") + image.height.to_bytes(4, "big")
    (folder / "a.qoi").write_bytes(b"qoif" + size + b"\4\0" + pixels + (1).to_bytes(8, "big"))
    return folder / "a.qoi"


def plist(count: int) -> str:
    entry = "<key>%s</key><dict><key>frame</key><string>{{%d,%d},{16,16}}</string></dict>"
    return ("<plist><dict><key>frames</key><dict>" + "".join(entry % (name(i), *corner(i)) for i in range(count))
            + "</dict></dict></plist>")


def easel(count: int) -> str:
    return json.dumps({"images": ["page.png"], "frames": [[*corner(i), SIDE, SIDE] for i in range(count)],
                       "animations": {name(i): [i, min(i + 9, count - 1)] for i in range(0, count, 10)}})


def aseprite_sprites(count: int) -> str:
    frames = [{"filename": f"sprite{i // 10} {i % 10}.ase", "frame": [*corner(i), SIDE, SIDE], "duration": 50}
              for i in range(count)]
    tags = [{"name": "run", "from": 0, "to": 9} for _ in range(0, count, 10)]
    return json.dumps({"frames": frames, "meta": {"image": "page.png", "frameTags": tags}})


def godot(count: int) -> str:
    texture = '[sub_resource type="AtlasTexture" id="%d"]\natlas = ExtResource("1")\nregion = Rect2(%d, %d, 16, 16)\n'
    frames = ", ".join('{"duration": 1.0, "texture": SubResource("%d")}' % i for i in range(count))
    return ('[gd_resource type="SpriteFrames"]\n[ext_resource path="res://page.png" id="1"]\n'
            + "".join(texture % (i, *corner(i)) for i in range(count))
            + '[resource]\nanimations = [{"name": &"run", "speed": 5.0, "frames": [%s]}]\n' % frames)


def tiled(count: int) -> str:
    tile = '<tile id="%d"><animation><frame tileid="%d" duration="50"/></animation></tile>'
    return ('<tileset tilewidth="16" tileheight="16"><image source="page.png"/>'
            + "".join(tile % (i, i) for i in range(count)) + "</tileset>")


def unity(count: int) -> str:
    sprite = "    - name: %s\n      rect: {x: %d, y: %d, width: 16, height: 16}\n"
    return ("fileFormatVersion: 2\nTextureImporter:\n  spriteSheet:\n    sprites:\n"
            + "".join(sprite % (name(i), *corner(i)) for i in range(count)) + "  userData:\n")


def piskel(count: int) -> str:
    layout = [list(range(column, count, COLUMNS)) for column in range(COLUMNS)]
    image = "data:image/png;base64," + base64.b64encode(png_bytes(page(count))).decode()
    layer = json.dumps({"frameCount": count, "chunks": [{"layout": layout, "base64PNG": image}]})
    return json.dumps({"modelVersion": 2, "piskel": {"width": SIDE, "height": SIDE, "layers": [layer]}})


WRITERS = {"Animated PNG": animation("a.png"), "Animated WebP": animation("a.webp"), "QOI": qoi, "ZIP": archive,
           "Aseprite JSON, split": beside_a_page("a.json", aseprite_sprites),
           "Cocos2d": beside_a_page("page.plist", plist), "EaselJS": beside_a_page("a.json", easel),
           "Godot": beside_a_page("a.tres", godot), "Tiled": beside_a_page("a.tsx", tiled),
           "Unity": beside_a_page("page.png.meta", unity), "Piskel": beside_a_page("a.piskel", piskel)}


def milliseconds(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return (time.perf_counter() - start) * 1000


def main(program: str) -> None:
    print("| Format | 1,000 frames, ms | 10,000 frames, ms | Growth |\n|---|--:|--:|--:|")
    for title, write in WRITERS.items():
        with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
            commands: list[tuple[str | Path, ...]] = [
                ("--version",), ("info", write(Path(first), 1000)), ("info", write(Path(second), 10_000))]
            turns = [[milliseconds(program, *command) for command in commands] for _ in range(9)]
        start, small, large = (min(turn[column] for turn in turns) for column in range(3))
        small, large = small - start, large - start
        print(f"| {title} | {small:.1f} | {large:.0f} | {large / small:.0f}\u00d7 |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
