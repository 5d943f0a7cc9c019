"""`render FONT --text`, beside HarfBuzz's own viewer and on fonts that are made here."""

import json
import subprocess

from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.otTables import PaintFormat
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageStat

from harness import BLUE, RED, WHITE, ProgramTest, WindowTest, pixels, strip

NOTO = "/usr/share/fonts/truetype/noto/Noto{}.ttf"
DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"


def boxes_font(glyphs, advance=500):
    """Each glyph is a list of left, bottom, right and top, in an em of 1000."""
    builder = FontBuilder(1000, isTTF=True)
    glyphs = {".notdef": []} | glyphs
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(name): name for name in glyphs if len(name) == 1})
    outlines = {}
    for name, boxes in glyphs.items():
        pen = TTGlyphPen(None)
        for left, bottom, right, top in boxes:
            pen.moveTo((left, bottom))
            for corner in (left, top), (right, top), (right, bottom):
                pen.lineTo(corner)
            pen.closePath()
        outlines[name] = pen.glyph()
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics({name: (advance, min([box[0] for box in boxes], default=0))
                                    for name, boxes in glyphs.items()})
    builder.setupHorizontalHeader(ascent=750, descent=-250)
    builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    return builder


def inked(image):
    return image.crop(image.getchannel("A").point(lambda value: 255 * (value > 64)).getbbox())


class Text(ProgramTest):
    def drawn(self, font, text, size):
        self.call("render", font, "--text", text, "--font-size", size, "-o", "text.png")
        return pixels(self.folder / "text.png")

    def assert_alike(self, got, wanted, slack=2):
        got, wanted = inked(got), inked(wanted)
        self.assertAlmostEqual(got.width, wanted.width, delta=slack)
        self.assertAlmostEqual(got.height, wanted.height, delta=slack)
        black = Image.new("RGBA", wanted.size, "black")
        a, b = (Image.alpha_composite(black, image.resize(wanted.size)).filter(ImageFilter.GaussianBlur(2))
                for image in (got, wanted))
        self.assertLess(max(ImageStat.Stat(ImageChops.difference(a, b)).mean), 9)

    def test_it_is_what_hb_view_draws(self):
        for font, text in [(DEJAVU, "AVATAR office"), (NOTO.format("NaskhArabic-Regular"), "مرحبا بالكلب"),
                           (NOTO.format("SansDevanagari-Regular"), "किताब क्षत्रिय"),
                           (NOTO.format("SansTamil-Regular"), "கொடி கௌரவம்")]:
            with self.subTest(text):
                subprocess.run(["hb-view", "--font-size=64", "--background=00000000", "--foreground=FFFFFF",
                                "-o", self.folder / "wanted.png", font, text], check=True, env={"LC_ALL": "C.UTF-8"})
                self.assert_alike(self.drawn(font, text, 64), pixels(self.folder / "wanted.png"))

    def test_emoji_are_pillows_at_any_size(self):
        wanted = Image.new("RGBA", (400, 200))
        font = NOTO.format("ColorEmoji")
        ImageDraw.Draw(wanted).text((0, 0), "🐕🇫🇷", font=ImageFont.truetype(font, 109), embedded_color=True)
        for size in 40, 109, 200:
            self.assert_alike(self.drawn(font, "🐕🇫🇷", size), wanted.resize((400 * size // 109, 200 * size // 109)), 3)

    def test_a_pixel_font_is_crisp_at_its_own_size(self):
        # A twelfth of the em is no whole number of units, so its edges and its advance are a little off.
        boxes_font({"a": [(0, 0, 83, 417), (83, 333, 250, 417)]}, advance=333).save(self.folder / "pixel.ttf")
        for size in 12, 24:
            image = inked(self.drawn("pixel.ttf", "a" * 300, size))
            self.assertEqual(image.size, ((300 * 4 - 1) * size // 12, 5 * size // 12))
            self.assertEqual({color: count for count, color in image.getcolors() if color[3] > 0},
                             {WHITE: 300 * 7 * (size // 12) ** 2})

    def test_a_variable_font_is_regular_whatever_its_default(self):
        space = DesignSpaceDocument()
        space.addAxisDescriptor(tag="wght", name="Weight", minimum=200, default=200, maximum=800)
        for weight in 200, 800:
            master = boxes_font({"l": [(0, 0, weight // 2, 700)]})
            space.addSourceDescriptor(font=master.font, location={"Weight": weight})
        varLib.build(space)[0].save(self.folder / "variable.ttf")
        self.assertEqual(inked(self.drawn("variable.ttf", "l", 100)).size, (20, 70))

    def test_layers_of_colour_and_woff(self):
        builder = boxes_font({"x": [], "low": [(0, 0, 500, 300)], "high": [(0, 300, 500, 600)]})
        builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
        builder.setupCOLR({"x": [("low", 0), ("high", 1)]})
        builder.save(self.folder / "layers.ttf")
        builder.font.flavor = "woff"
        builder.save(self.folder / "layers.woff")
        for font in "layers.ttf", "layers.woff":
            image = inked(self.drawn(font, "x", 20))
            self.assertEqual((image.size, image.getpixel((5, 2)), image.getpixel((5, 9))), ((10, 12), BLUE, RED))
        builder.setupCOLR({"x": {"Format": PaintFormat.PaintGlyph, "Glyph": "low",
                                 "Paint": {"Format": PaintFormat.PaintSolid, "PaletteIndex": 0}}}, version=1)
        builder.save(self.folder / "paint.woff")
        self.refused("render", "paint.woff", "--text", "x", "-o", "a.png", saying=["paint.woff", "COLR version 1"])

    def test_mistakes_are_named(self):
        self.assertIn("lacks U+96EA", self.call("render", DEJAVU, "--text", "a雪", "-o", "a.png").stderr)
        self.refused("render", DEJAVU, "--text", "a", "-o", "a.gif", saying=["PNG"])
        self.refused("render", "a.png", "--text", "a", "-o", "b.png", saying=["a.png", "from_grid"])
        self.refused("render", DEJAVU, "--font-size", "9", "-o", "b.png", saying=["--text"], status=2)
        self.refused("render", DEJAVU, "-o", "b.png", saying=["font"])


class Names(WindowTest):
    def test_the_town_takes_a_name_in_any_script(self):
        self.open("demo", "town", "--json")
        self.xdotool("key shift")  # Its keyboard exists only from its first key.
        subprocess.run(["setxkbmap", "ara"], env=self.environment, check=True)
        # By their codes, the keys that are T, D, ;, G and F on an American keyboard. D would walk.
        self.xdotool("sleep 1 key 28 keydown 40 sleep 0.3 keyup 40 key BackSpace 47 42 41 Escape sleep 0.5")
        report = self.quit()
        self.assertEqual(report["name"], "كلب")
        start = self.json("demo", "town", "--headless", "--frames", "1")
        self.assertEqual((report["x"], report["y"]), (start["x"], start["y"]))

    def test_the_editor_shows_a_clips_name_in_any_script(self):
        strip([RED, BLUE], 24, 5).save(self.folder / "a.png")
        clips = [{"name": name, "frames": [0]} for name in ("walk", "走", "雪", "🍎")]
        (self.folder / "a.flipbook.json").write_text(json.dumps({"flipbook": {"version": 2, "clips": clips}}))
        self.open("view", "a.png")

        def row(index):
            return self.screen().crop((14, 110 + 20 * index, 60, 128 + 20 * index))

        self.until(lambda: any(red > 200 and green < 100 for red, green, _, _ in row(3).getdata()), "a red apple")
        self.assertNotEqual(row(1), row(2), "they would both be question marks")
        self.quit_key = "ctrl+q"
        self.quit()
