"""No command destroys a file that it did not make, and none leaves its work half done."""

import json
import random
import re
import shutil
import signal
import subprocess
import time

from harness import BLUE, GREEN, PROGRAM, RED, ROOT, ProgramTest, pixels, strip
from PIL import Image
from PIL.PngImagePlugin import PngInfo

SHEET = ("strip.png", "--grid", "8x8")
DEMO = ("demo", "--headless", "--size", "320x240", "--frames", 4, "--sheet", *SHEET)
# Each writer, and a file that it makes.
WRITERS = [
    (("pack", *SHEET, "-o", "dog.json"), "dog.png"),
    (("pack", *SHEET, "-o", "cat.json"), "cat.json"),
    (("pack", *SHEET, "--max-size", 10, "-o", "pages.json"), "pages-1.png"),
    (("unpack", *SHEET, "-o", "frames"), "frames/00001.png"),
    (("render", *SHEET, "-o", "still.png"), "still.png"),
    (("render", *SHEET, "-o", "clip.gif"), "clip.gif"),
    (("render", *SHEET, "-o", "clip.webp"), "clip.webp"),
    ((*DEMO, "--screenshot", "shot.png"), "shot.png"),
    ((*DEMO, "--record", "film.gif"), "film.gif"),
]


class FilesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.draw(RED, GREEN, BLUE)

    def draw(self, *colors):
        strip(colors).save(self.folder / "strip.png")

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}


class Ownership(FilesTest):
    def test_a_file_of_the_users_is_replaced_only_by_force(self):
        (self.folder / "frames").mkdir()
        for words, name in WRITERS:
            with self.subTest(name):
                (self.folder / name).write_text("mine")
                self.refused(*words, saying=[name, "--force"])
                self.call(*words, "--force")
                self.assertNotEqual((self.folder / name).read_bytes(), b"mine")

    def test_a_command_replaces_its_own_output_unless_that_is_read_only(self):
        for words, name in WRITERS:
            with self.subTest(name):
                file = self.folder / name
                self.draw(RED, GREEN, BLUE)
                self.call(*words)
                first = file.read_bytes()
                self.draw(GREEN, BLUE, RED, RED, BLUE)
                self.call(*words)
                self.assertNotEqual(file.read_bytes(), first)
                if file.suffix != ".json":
                    self.assertIsNotNone(pixels(file).getbbox())
                file.chmod(0o444)
                self.refused(*words, saying=[name, "read-only", "--force"])
                self.call(*words, "--force")

    def test_an_output_that_the_user_has_edited_is_theirs(self):
        pack = ("pack", *SHEET, "-o", "dog.json")
        self.call(*pack)
        text = (self.folder / "dog.json").read_text()
        (self.folder / "dog.json").write_text(text.replace("100", "120"))
        self.refused(*pack, saying=["dog.json", "has changed since"])
        (self.folder / "dog.json").write_text(text)

        # An editor that keeps the comment keeps our mark.
        with Image.open(self.folder / "dog.png") as page:
            page.putpixel((0, 0), RED)
            kept = PngInfo()
            kept.add_text("Comment", page.text["Comment"])
            page.save(self.folder / "dog.png", pnginfo=kept)
        self.refused(*pack, saying=["dog.png", "has changed since"])

    def test_one_command_does_not_replace_anothers_output(self):
        self.call("pack", *SHEET, "-o", "dog.json")
        self.refused("render", *SHEET, "-o", "dog.png", saying=["dog.png", "--force"])
        self.call("render", *SHEET, "-o", "cat.png")
        self.refused("pack", *SHEET, "-o", "cat.json", saying=["cat.png", "--force"])

    def test_an_empty_file_or_new_line_ends_need_no_force(self):
        (self.folder / "dog.png").touch()
        self.call("pack", *SHEET, "-o", "dog.json")
        atlas = self.folder / "dog.json"
        atlas.write_bytes(atlas.read_bytes().replace(b"\n", b"\r\n"))
        self.draw(BLUE)
        self.call("pack", *SHEET, "-o", "dog.json")
        self.assertEqual(len(self.json("info", "dog.json")["frames"]), 1)

    def test_a_large_atlas_is_known_again(self):
        for side in (150, 151):
            Image.new("RGBA", (side, side), RED).save(self.folder / "dots.png")
            self.call("pack", "dots.png", "--grid", "1x1", "-o", "big.json")
        self.assertEqual((self.folder / "big.json").read_text().count("\n"), 1)

    def test_an_atlas_that_was_edited_and_minified_is_the_users(self):
        self.call("pack", *SHEET, "-o", "packed.json")
        atlas = json.loads((self.folder / "packed.json").read_text())
        atlas["meta"]["mine"] = 1
        (self.folder / "packed.json").write_text(json.dumps(atlas, separators=(",", ":")))
        self.refused("pack", *SHEET, "-o", "packed.json", saying=["packed.json", "--force"])

    def test_each_file_is_on_the_disk_before_it_gets_its_name(self):
        self.launcher = ["strace", "-y", "-e", "trace=fsync,/rename"]
        calls = self.call("pack", *SHEET, "-o", "out/packed.json").stderr
        self.assertEqual(re.findall("^fsync|^rename", calls, re.M), ["fsync", "fsync", "rename", "rename", "fsync"])
        self.assertRegex(calls, r"rename.*\nfsync\(\d+<.*/out>\)")

    def test_a_private_picture_is_packed_only_with_a_root(self):
        (self.folder / "a/b/c").mkdir(parents=True)
        (self.folder / "a/b/c/atlas.json").write_text(json.dumps(
            {"frames": {"a": {"frame": [0, 0, 8, 8]}}, "meta": {"image": "../../../strip.png"}}))
        self.refused("pack", "a/b/c/atlas.json", "-o", "out.json", saying=["atlas.json", "--root"])
        self.call("pack", "a/b/c/atlas.json", "-o", "out.json", "--root", ".")
        self.refused("info", "a/b/c/atlas.json", "--root", "nowhere", saying=["--root", "nowhere"])

    def test_a_flag_overrides_what_was_saved(self):
        (self.folder / "strip.flipbook.json").write_text(json.dumps({"flipbook": {
            "version": 3, "grid": {"columns": 2}, "clips": [{"name": "own", "frames": [0, 1], "ms": 70}]}}))
        self.assertEqual(self.json("info", "strip.png", "--fps", 20)["clips"][0]["durations_ms"], [50, 50])
        guessed = self.json("info", "strip.png", "--grid", "auto")
        self.assertEqual(len(guessed["frames"]), 3)
        self.assertIn("its grid differs", " ".join(guessed["warnings"]))

    def test_a_description_that_was_read_is_an_input(self):
        for name in ("described.flipbook.json", "described.png"):
            shutil.copyfile(ROOT / "tests/stored/v1" / name, self.folder / name)
        for inputs in (["described.png"], ["strip.png", "described.png"], ["described.flipbook.json", "strip.png"],
                       ["."]):
            self.refused("pack", *inputs, "-o", "described.flipbook.json", "--force",
                         saying=["described.flipbook.json", "one of the inputs"])


class Interruption(FilesTest):
    dice = random.Random(1)

    def interrupt(self, words, watched, how):
        """Signals the command while it has files under way. False if it finished before it could be caught."""
        process = subprocess.Popen([PROGRAM, *map(str, words)], cwd=self.folder, stderr=subprocess.DEVNULL,
                                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        while process.poll() is None and not any((self.folder / watched).glob(".flipbook-*")):
            time.sleep(0.0005)
        process.send_signal(how)
        return process.wait(60) == -how

    def test_the_folder_is_as_it_was_or_holds_all_the_new_files(self):
        for how in (signal.SIGINT, signal.SIGTERM):
            for words, watched in ((("pack", "noise.png", "--grid", "8x8", "--max-size", 12, "-o", "a/dog.json"), "a"),
                                   (("unpack", "noise.png", "--grid", "8x8", "-o", "b"), "b")):
                with self.subTest(how=how, command=words[0]):
                    self.assertTrue(any(self.caught_whole(words, watched, how) for _ in range(20)))

    def caught_whole(self, words, watched, how):
        def new_art():
            Image.frombytes("L", (128, 128), self.dice.randbytes(128 * 128)).save(self.folder / "noise.png")
        new_art()
        self.call(*words)
        new_art()
        before = self.contents()
        caught = self.interrupt(words, watched, how)
        after = self.contents()
        self.call(*words)
        self.assertNotEqual(self.contents(), before)
        self.assertTrue(after in (before, self.contents()))
        return caught

    def test_a_failure_part_way_leaves_nothing(self):
        Image.effect_noise((128, 128), 100).save(self.folder / "noise.png")
        self.launcher = ["prlimit", "--fsize=20000"]
        before = self.contents()
        self.call("pack", "noise.png", "--grid", "4x4", "--max-size", 64, "--padding", 0, "-o", "new/deep/dog.json",
                  status=-signal.SIGXFSZ)
        self.assertEqual(self.contents(), before)
