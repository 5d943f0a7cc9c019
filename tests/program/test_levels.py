"""Levels through the program. Tiled's own tmxrasterizer says what is right."""

import base64
import gzip
import json
import random
import struct
import subprocess
import zlib
from xml.etree.ElementTree import Element, ElementTree, SubElement

from PIL import Image, ImageChops

from harness import BLUE, PROGRAM, RED, ROOT, ProgramTest, WindowTest, pixels

LAYOUTS = [{"renderorder": order} for order in ("right-down", "right-up", "left-down", "left-up")] + [
    {"orientation": "isometric"}] + [
    {"orientation": orientation, "staggeraxis": axis, "staggerindex": index, "hexsidelength": 6}
    for orientation in ("staggered", "hexagonal") for axis in "xy" for index in ("odd", "even")]
ENCODINGS = ["xml", "csv", "base64", "zlib", "gzip"]


def child(parent, tag, **attributes):
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def blocks(dice, size, block=2):
    """Random colours, with holes and magenta."""
    colors = [(0, 0, 0, 0), (255, 0, 255, 255)] + [(*dice.randbytes(3), 255) for _ in range(9)]
    small = Image.new("RGBA", (size[0] // block, size[1] // block))
    small.putdata([dice.choice(colors) for _ in range(small.width * small.height)])
    return small.resize(size, Image.NEAREST)


def write_cells(holder, gids, encoding):
    raw = struct.pack(f"<{len(gids)}I", *gids)
    if encoding == "xml":
        for gid in gids:
            child(holder, "tile", **({"gid": gid} if gid else {}))
    elif encoding == "csv":
        holder.text = ",".join(map(str, gids))
    else:
        pack = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress}[encoding]
        holder.text = base64.b64encode(pack(raw)).decode()


class RandomMap:
    """Uses every feature that Tiled 1.8 draws."""

    def __init__(self, folder, seed, layout, infinite):
        self.dice, self.folder, self.infinite = random.Random(seed), folder, infinite
        self.is_hexagonal = layout.get("orientation") == "hexagonal"
        self.root = child(Element("files"), "map", **{"orientation": "orthogonal", "width": 7, "height": 6,
                                                      "tilewidth": 16, "tileheight": 12, "infinite": int(infinite)}
                          | layout)
        self.chunks = [(-16, -16), (0, 0), (-16, 0)]
        if infinite and layout.get("orientation") == "isometric":
            # For any others, Tiled 1.8 gives bounds that miss a part of the map.
            self.chunks = self.chunks[1:]
            self.root.set("height", "16")
        self.add_tilesets()
        self.add_image_layer()
        self.add_tile_layer(self.root, ENCODINGS[seed % 5], range(1, 7), 0.9)
        group = child(self.root, "group", name="group", offsetx=5, offsety=-3, opacity=0.8, tintcolor="#ffe0a0")
        self.add_tile_layer(group, ENCODINGS[(seed + 2) % 5], [1, 7, 8, 22, 25], 0.3, offsetx=-8, opacity=0.9,
                            **({} if infinite else {"x": 2, "y": -1}))
        self.add_tile_layer(child(self.root, "group", visible=0), "csv", [1], 1)
        self.add_objects(["topdown", "index"][seed % 2])
        ElementTree(self.root).write(folder / "map.tmx")

    def add_tilesets(self):
        for name, size in {"floor": (56, 30), "tall": (40, 28), "a": (10, 30), "b": (24, 8), "sky": (30, 20)}.items():
            blocks(self.dice, size).save(self.folder / f"{name}.png")
        floor = child(self.root, "tileset", firstgid=1, name="floor", tilewidth=16, tileheight=12, margin=2, spacing=2)
        child(floor, "image", source="floor.png", trans="ff00ff")
        tall = Element("tileset", name="tall", tilewidth="20", tileheight="28", objectalignment="topright")
        child(tall, "tileoffset", x=-3, y=5)
        child(tall, "image", source="tall.png")
        ElementTree(tall).write(self.folder / "tall.tsx")
        child(self.root, "tileset", firstgid=7, source="tall.tsx")
        pieces = child(self.root, "tileset", firstgid=20, name="pieces", tilewidth=24, tileheight=30)
        for number, name in ((2, "a"), (5, "b")):
            child(child(pieces, "tile", id=number), "image", source=f"{name}.png")

    def add_image_layer(self):
        layer = child(self.root, "imagelayer", name="sky", offsetx=4, offsety=7, repeatx=self.dice.randrange(2),
                      repeaty=self.dice.randrange(2))
        child(layer, "image", source="sky.png", trans="ff00ff")

    def flags(self):
        # Two rasterisers do not agree on the edges of texels at 60 degrees, so a hexagon gets both turns or none.
        turns = self.dice.choice([0, 3]) if self.is_hexagonal else self.dice.choice([0, 2])
        return self.dice.randrange(4) << 30 | turns << 28

    def add_tile_layer(self, parent, encoding, gids, share, **attributes):
        def cells(count):
            return [self.dice.choice(gids) | self.flags() if self.dice.random() < share else 0 for _ in range(count)]
        layer = child(parent, "layer", name=encoding, width=7, height=6, **attributes)
        data = child(layer, "data", **{"xml": {}, "csv": {"encoding": "csv"}, "base64": {"encoding": "base64"}}
                     .get(encoding, {"encoding": "base64", "compression": encoding}))
        if self.infinite:
            for x, y in self.chunks:
                write_cells(child(data, "chunk", x=x, y=y, width=16, height=16), cells(256), encoding)
        else:
            write_cells(data, cells(42), encoding)

    def add_objects(self, order):
        layer = child(self.root, "objectgroup", name="objects", draworder=order, offsety=2)
        for number in range(8):
            gid, (width, height) = self.dice.choice([(1, (16, 12)), (8, (20, 28)), (22, (10, 30))])
            scale = self.dice.choice([1, 2])
            child(layer, "object", id=number + 1, gid=gid | self.dice.randrange(4) << 30,
                  x=6 * self.dice.randrange(12), y=6 * self.dice.randrange(12), width=width * scale,
                  height=height * scale, rotation=self.dice.choice([0, 0, 90, 180]), visible=int(number != 3))


class LevelTest(ProgramTest):
    def tiled(self, *words):
        environment = self.environment | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(self.state)}
        subprocess.run(words, cwd=self.folder, env=environment, check=True, capture_output=True, timeout=60)

    def rendered(self, *words):
        self.call("render", *words, "-o", "out.png", "--force")
        return pixels(self.folder / "out.png")

    def assert_alike(self, actual, expected, most_wrong=0.0):
        self.assertEqual(actual.size, expected.size)
        bands = ImageChops.difference(*(Image.frombytes("RGBA", image.size, image.convert("RGBa").tobytes())
                                        for image in (actual, expected))).split()
        worst = ImageChops.lighter(ImageChops.lighter(*bands[:2]), ImageChops.lighter(*bands[2:]))
        inked = sum(expected.getchannel("A").histogram()[1:])
        self.assertGreater(inked, 100)
        self.assertLessEqual(sum(worst.histogram()[5:]), most_wrong * inked)

    def assert_like_tiled(self, ours, theirs=None, most_wrong=0.0):
        self.tiled("tmxrasterizer", "--no-smoothing", theirs or ours, "tiled.png")
        self.assert_alike(self.rendered(ours), pixels(self.folder / "tiled.png"), most_wrong)


class TiledMaps(LevelTest):
    def test_every_layout_is_drawn_as_tiled_draws_it(self):
        for seed, layout in enumerate(LAYOUTS):
            for infinite in (False, True):
                with self.subTest(layout=layout, infinite=infinite):
                    RandomMap(self.folder, seed + infinite, layout, infinite)
                    self.assert_like_tiled("map.tmx")

    def test_what_tiled_exports_as_json_is_the_same(self):
        for seed, name in enumerate(("a.tmj", "b.json", "c.tmj")):
            RandomMap(self.folder, seed + 1, LAYOUTS[4 * seed], seed == 1)
            self.tiled("tiled", "--export-map", "json", "map.tmx", name)
            self.assertEqual(self.rendered(name).tobytes(), self.rendered("map.tmx").tobytes())
            self.assertEqual(self.json("info", name)["objects"], self.json("info", "map.tmx")["objects"])

    def test_hexagons_turn_by_sixths(self):
        blocks(random.Random(1), (64, 64), 32).save(self.folder / "big.png")
        cells = ",".join(f"{1 | flags << 28},0" for flags in range(16))
        (self.folder / "hex.tmx").write_text(f"""<map orientation="hexagonal" width="8" height="4" tilewidth="64"
            tileheight="64" hexsidelength="32"><tileset firstgid="1" name="a" tilewidth="64" tileheight="64">
            <image source="big.png"/></tileset><layer width="8" height="4"><data encoding="csv">{cells}</data></layer>
            </map>""")
        self.assert_like_tiled("hex.tmx", most_wrong=0.02)

    def test_templates_are_drawn_as_tiled_detaches_them(self):
        RandomMap(self.folder, 1, {}, False)
        (self.folder / "a.tx").write_text("""<template><tileset firstgid="1" source="tall.tsx"/>
            <object gid="2147483650" width="40" height="28" rotation="90"/></template>""")
        # Tiled 1.8 loses a repeat when it exports.
        text = (self.folder / "map.tmx").read_text().replace('repeatx="1"', "")
        (self.folder / "map.tmx").write_text(text.replace("</objectgroup>", """<object template="a.tx" x="50" y="60"/>
            <object template="a.tx" x="90" y="9" rotation="0" width="20" height="56"/></objectgroup>"""))
        self.tiled("tiled", "--export-map", "tmx", "--detach-templates", "map.tmx", "flat.tmx")
        self.assert_like_tiled("map.tmx", "flat.tmx")

    def test_the_town_opens_in_tiled_and_is_drawn_alike(self):
        self.tiled("tmxrasterizer", "--no-smoothing", "--hide-layer", "Marks", ROOT / "assets/town/town.tmx", "a.png")
        self.assert_alike(self.rendered(ROOT / "assets/town/town.tmx"), pixels(self.folder / "a.png"))

    def test_a_picture_larger_than_one_piece_has_no_joins(self):
        RandomMap(self.folder, 3, {}, False)
        small = self.rendered("map.tmx")
        self.assert_alike(self.rendered("map.tmx", "--scale", 18),
                          small.resize((small.width * 18, small.height * 18), Image.NEAREST))

    def test_info_lists_layers_tilesets_objects_and_warnings(self):
        RandomMap(self.folder, 0, {}, False)
        text = (self.folder / "map.tmx").read_text()
        (self.folder / "map.xml").write_text(text.replace("</objectgroup>", """<object name="si&quot;gn" x="1" y="2">
            <properties><property name="size" type="int" value="3"/></properties><text>Hi</text></object>
            </objectgroup>"""))
        report = self.json("info", "map.xml")
        self.assertEqual([(layer["kind"], layer["parent"]) for layer in report["layers"][:4]],
                         [("image", None), ("tiles", None), ("group", None), ("tiles", 2)])
        self.assertEqual([(entry["name"], entry["tiles"]) for entry in report["tilesets"]],
                         [("floor", 6), ("tall", 2), ("pieces", 6)])
        sign = report["objects"][-1]
        self.assertEqual((sign["name"], sign["position"], sign["properties"]), ('si"gn', [1, 4], {"size": 3}))
        self.assertIn('si"gn', report["warnings"][-1])
        self.assertRegex(self.call("info", "map.xml").stdout, r"(?s)sky +image.*pieces +6.*si\"gn +text")

    def test_what_cannot_be_done_is_refused(self):
        RandomMap(self.folder, 0, {}, False)
        self.refused("render", "map.tmx", "-o", "floor.png", saying=["floor.png"])
        self.refused("render", "map.tmx", "-o", "a.gif", saying=["map.tmx", "PNG"])
        self.refused("render", "map.tmx", "-o", "x.png", "--scale", 999, saying=["map.tmx", "limit"])
        self.refused("info", "map.tmx", "--grid", "8x8", saying=["map.tmx", "--root"])
        self.refused("unpack", "map.tmx", "-o", "frames", saying=["map.tmx", "a level"])
        (self.folder / "tall.tsx").unlink()
        self.refused("render", "map.tmx", "-o", "x.png", saying=["map.tmx", "tall.tsx", "missing"])


class LdtkProjects(LevelTest):
    def test_a_level_is_its_background_and_its_tiles_in_their_order(self):
        dice = random.Random(4)
        art, ground = blocks(dice, (22, 22), 1), blocks(dice, (12, 10))
        art.save(self.folder / "art.png")
        ground.save(self.folder / "ground.png")
        expected = Image.new("RGBA", (44, 30))
        for corner in range(25):
            expected.alpha_composite(ground, (corner % 5 * 12, corner // 5 * 10))
        layers = []
        for step, offset in ((8, 0), (1, -3)):
            tiles = [{"px": [dice.randrange(0, 48, step), dice.randrange(0, 32, step)], "f": dice.randrange(4),
                      "src": [dice.choice([2, 12]), dice.choice([2, 12])], "a": dice.choice([1, 0.6])}
                     for _ in range(30)]
            layers.insert(0, {"__identifier": f"by {step}", "__type": "AutoLayer", "layerDefUid": 1, "__gridSize": 8,
                              "__cWid": 6, "__cHei": 4, "__pxTotalOffsetX": offset, "__tilesetDefUid": 2,
                              "autoLayerTiles": tiles})
            for tile in tiles:
                piece = art.crop((*tile["src"], tile["src"][0] + 8, tile["src"][1] + 8))
                for bit, mirror in ((1, Image.FLIP_LEFT_RIGHT), (2, Image.FLIP_TOP_BOTTOM)):
                    piece = piece.transpose(mirror) if tile["f"] & bit else piece
                piece.putalpha(piece.getchannel("A").point(lambda alpha: round(alpha * tile["a"])))
                film = Image.new("RGBA", expected.size)
                film.paste(piece, (tile["px"][0] + offset, tile["px"][1]))
                expected.alpha_composite(film)
        level = {"identifier": "Second", "pxWid": 44, "pxHei": 30, "bgRelPath": "ground.png", "bgPos": "Repeat",
                 "bgPivotX": 0, "bgPivotY": 0, "layerInstances": layers}
        (self.folder / "world.ldtk").write_text(json.dumps({
            "defs": {"layers": [{"uid": 1}], "tilesets": [
                {"uid": 2, "identifier": "Art", "relPath": "art.png", "tileGridSize": 8, "padding": 2, "spacing": 2}]},
            "levels": [{"identifier": "First", "pxWid": 5, "pxHei": 5}, level]}))
        self.assert_alike(self.rendered("world.ldtk", "--level", "Second"), expected)
        self.assertEqual(self.rendered("world.ldtk").size, (5, 5))
        self.refused("info", "world.ldtk", "--level", "Third", saying=["world.ldtk", "First, Second"])


class Viewer(WindowTest):
    def save(self, gid):
        (self.folder / "map.tmx").write_text(f"""<map orientation="orthogonal" width="1" height="1" tilewidth="8"
            tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
            <layer name="floor" width="1" height="1"><data encoding="csv">{gid}</data></layer></map>""")

    def test_view_shows_a_level_and_follows_its_saves(self):
        tiles = Image.new("RGBA", (16, 8), RED)
        tiles.paste(BLUE, (8, 0, 16, 8))
        tiles.save(self.folder / "tiles.png")
        self.save(1)
        self.program = self.spawn(PROGRAM, "view", "map.tmx")
        self.window = self.xdotool("search --sync --onlyvisible --name ^flipbook")
        self.xdotool(f"windowmove {self.window} 0 0 windowfocus --sync {self.window}")
        self.until(lambda: self.screen().getpixel((640, 360)) == RED, "the level")
        self.save(2)
        self.until(lambda: self.screen().getpixel((640, 360)) == BLUE, "the saved level")
        self.click(36, 54)
        self.until(lambda: self.screen().getpixel((640, 360)) != BLUE, "the layer to hide")
        self.quit()
