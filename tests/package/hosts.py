"""What the example programs must show, wherever they were built."""

import os
import shutil

from harness import ROOT, pixels
from PIL import Image, ImageChops


def error_of(shown, expected):
    return max(high for _, high in ImageChops.difference(shown, expected).getextrema())


def field_of_dogs(frame):
    """What each host and flipbook draw together."""
    def sky_and_grass(height, alpha):
        image = Image.new("RGBA", (520, height), (100, 170, 230, alpha))
        image.paste((60, 140, 60, alpha), (0, height // 2, 520, height))
        return image

    image = sky_and_grass(260, 255)
    for i in range(12):
        image.alpha_composite(frame, (10 + i % 4 * 100 + i // 4 * 20, 28 + i // 4 * 40))
    image.alpha_composite(sky_and_grass(40, 128), (0, 190))
    return image


class Hosts:
    """What the programs in `self.programs` must show, as they are today and as they were released."""

    def show(self, name, title, *words):
        self.folder = shutil.copytree(ROOT / "assets", self.folder / "assets", dirs_exist_ok=True)
        self.start(title, self.programs / name, *words)
        return self.screen()

    def assert_a_dog_frame(self, shown, row, background, height=144):
        sheet = pixels(ROOT / "assets/dog.png")
        cell = shown.crop((80, 48, 240, 48 + height))
        frames = (sheet.crop((x, row * 144, x + 160, row * 144 + height)) for x in range(0, sheet.width, 160))
        behind = Image.new("RGBA", cell.size, background)
        self.assertLessEqual(min(error_of(cell, Image.alpha_composite(behind, frame)) for frame in frames), 2)

    def test_minimal(self):
        self.assert_a_dog_frame(self.show("minimal", "Dog"), 2, (32, 36, 44, 255))

    def test_sdl_and_glew(self):
        shown = self.show("sdl_glew", "SDL2")
        self.assert_a_dog_frame(shown, 1, (100, 170, 230, 255), height=115)
        self.assertEqual(shown.crop((0, 166, 320, 240)).getcolors(), [(320 * 74, (60, 140, 60, 255))])

    def test_outline(self):
        shown = self.show("outline", "Outline")
        names = {(255, 255, 0, 255): "y", pixels(ROOT / "assets/dog.png").getpixel((95, 87)): "f"}
        self.assertRegex("".join(names.get(shown.getpixel((x, 135)), "") for x in range(320)), "^y{2,}f{20,}y{2,}$")

    def test_3d(self, name="glfw_3d"):
        shown = self.show(name, "3D")
        fur = pixels(ROOT / "assets/dog.png").getpixel((95, 87))
        for what, box, expected in (("in front", (150, 150, 300, 270), True), ("hidden", (300, 120, 450, 260), False),
                                    ("peeking out", (460, 120, 560, 260), True)):
            self.assertEqual(fur in shown.crop(box).getdata(), expected, what)
        self.assertEqual(shown.getpixel((400, 252))[:3], pixels(ROOT / "assets/dusk.png").getpixel((640, 690))[:3])

    def test_c_with_glfw(self):
        sky = (51, 102, 153, 255)
        shown = self.show("c_glfw", "C.and.GLFW")
        self.assert_a_dog_frame(shown, 2, sky)
        label = (0, 0, 320, 40)
        self.assertEqual({color for _, color in shown.crop(label).getcolors()}, {sky, (255, 255, 255, 255)})
        self.click(175, 135)
        barking = self.screen()
        self.assert_a_dog_frame(barking, 1, sky)
        self.assertNotEqual(barking.crop(label), shown.crop(label))

    def test_the_platformer(self):
        shown = self.show("platformer", "Platformer")
        self.assertEqual(shown.getpixel((481, 392)), pixels(ROOT / "assets/town/tiles.png").getpixel((20, 0)))
        self.xdotool("keydown Right")
        self.until(lambda: self.xdotool("key space sleep 0.4") == "" and self.title() != "Platformer: 0", "a hit")
        self.xdotool("keyup Right key Escape")
        paper = pixels(ROOT / "assets/town/panel.png").getpixel((10, 10))
        self.until(lambda: self.screen().getpixel((380, 270)) == paper, "the menu")
        paused = self.screen()
        self.xdotool("sleep 0.5")
        self.assertEqual(self.screen(), paused)
        self.xdotool("key Down sleep 0.2 key Return")
        self.assertEqual(self.program.wait(60), 0)


class ReleasedHosts(Hosts):
    def test_3d_as_in_0_2(self):
        self.test_3d("glfw_3d_0_2")

    def test_the_game(self):
        before = self.show("topdown", "Top-down")
        self.xdotool("keydown Right sleep 1 keyup Right sleep 1")
        self.assertNotEqual(self.screen(), before)
        indigo = pixels(ROOT / "assets/ninja/indigo/Idle__000.png").getpixel((120, 260))
        self.until(lambda: indigo in self.screen().crop((440, 200, 520, 280)).getdata(), "the camera to follow")
        self.until(lambda: self.xdotool("key space sleep 0.7") == "" and self.title() != "Top-down: 0", "a hit")
        self.quit()


class TodaysHosts(Hosts):
    def test_c_between_the_draws_of_sdl(self):
        shown = self.show("c_sdl_renderer", "C.and.SDL2")
        self.assert_a_dog_frame(shown, 1, (100, 170, 230, 255), height=115)
        self.assertEqual(shown.crop((0, 165, 320, 240)).getcolors(), [(320 * 75, (60, 140, 60, 255))])

    def assert_a_crowd_between_the_draws_of(self, name, title):
        sheet = pixels(ROOT / "assets/dog.png")
        pictures = [field_of_dogs(sheet.crop((x, 288, x + 160, 432))) for x in range(0, sheet.width, 160)]
        self.show(name, title)
        seen = set()

        def has_shown_three_frames():
            shown = self.screen()
            error, frame = min((error_of(shown, picture), frame) for frame, picture in enumerate(pictures))
            self.assertLessEqual(error, 2)
            seen.add(frame)
            return len(seen) == 3

        self.until(has_shown_three_frames, "the dogs to walk")

    def test_sdl3(self):
        self.assert_a_crowd_between_the_draws_of("sdl3_crowd", "SDL3")

    def test_sfml(self):
        self.assert_a_crowd_between_the_draws_of("sfml_crowd", "SFML")

    def test_raylib(self):
        if "raylib_ROOT" not in os.environ:
            self.skipTest("Debian and conda-forge have no raylib: set raylib_ROOT to one that you have built")
        self.assert_a_crowd_between_the_draws_of("raylib_crowd", "raylib")

    def test_a_dear_imgui_widget(self):
        self.show("imgui_widget", "Dear.ImGui")
        self.xdotool("sleep 0.5")
        before = self.screen()
        window_color = before.getpixel((70, 100))
        self.assert_a_dog_frame(before, 2, window_color)
        self.assertIn((255, 255, 255, 255), before.crop((60, 194, 260, 212)).getdata(), "Dear ImGui's own text")
        self.click(160, 120)
        self.assert_a_dog_frame(self.screen(), 0, window_color)

    def test_the_game(self):
        self.show("topdown", "Top-down")
        name_tag, bag, minimap = (380, 196, 580, 220), (20, 20, 164, 132), (780, 20, 940, 132)
        paper = pixels(ROOT / "assets/town/panel.png").getpixel((10, 10))
        white, ink, magenta = (255, 255, 255, 255), (70, 40, 30, 255), (255, 0, 255, 255)

        def count(color, box):
            return list(self.screen().crop(box).getdata()).count(color)

        def until_steady(box):
            self.until(lambda: self.screen().crop(box) == (self.xdotool("sleep 1"), self.screen().crop(box))[1], "rest")

        self.until(lambda: self.screen().getpixel((160, 128)) == paper, "the fade to end")
        self.assertIn((255, 40, 40, 255), self.screen().crop(minimap).getdata())
        caret, first_row = count(white, name_tag), count(ink, bag)
        self.xdotool("type Zo")
        self.until(lambda: count(white, name_tag) > caret, "the name")
        self.xdotool("key BackSpace key BackSpace")
        self.until(lambda: count(white, name_tag) == caret, "the name to be deleted")

        Image.new("RGBA", (72, 156), magenta).save(self.folder / "town/person.png")
        self.until(lambda: self.screen().getpixel((480, 250)) == magenta, "the hero to reload, in the torch's light")

        self.xdotool("key Return keydown space")
        self.until(lambda: count(ink, (20, 116, 164, 132)) > 0 and count(ink, bag) > first_row, "five bones in the bag")
        self.xdotool("keyup space")
        until_steady(bag)
        top = self.screen().crop(bag)
        self.xdotool("mousemove 300 300 click 5")
        self.until(lambda: self.screen().crop(bag) != top, "the bag to scroll")
        self.assertEqual(count(ink, (20, 10, 164, 20)), 0)
        self.quit()
