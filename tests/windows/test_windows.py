"""What is particular to Windows, under Wine. tests/platforms/windows builds what these need, and runs them."""

import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from harness import BLUE, GREEN, RED, ROOT, ProgramTest, WindowTest, pixels, strip
from PIL import Image

BUILT = Path(os.environ["FLIPBOOK"]).parent
SHARED = BUILT / "shared"


class WineTest(WindowTest):
    launcher = ["wine"]

    def setUp(self):
        # Wine stays with the first X server that it meets.
        ProgramTest.setUp(self)
        self.environment["DISPLAY"] = os.environ["DISPLAY"]

    def wine(self, *words, status=0, **environment):
        result = subprocess.run(["wine", *map(str, words)], cwd=self.folder, env=self.environment | environment,
                                capture_output=True, text=True, timeout=120)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result


class Files(WineTest):
    def setUp(self):
        super().setUp()
        strip([RED, GREEN, BLUE]).save(self.folder / "strip.png")

    def hold(self, name, how):
        holder = subprocess.Popen(["wine", BUILT / "hold_open.exe", name, how], cwd=self.folder, env=self.environment,
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.addCleanup(holder.communicate)
        self.assertEqual(holder.stdout.readline(), "holding\n")

    def test_paths_and_arguments_outside_ascii(self):
        frames = self.folder / "собака 犬 🐕"
        frames.mkdir()
        for index, color in enumerate([RED, GREEN]):
            strip([color]).save(frames / f"走る_{index}.png")
        self.call("pack", frames.name, "-o", "Ünï\\σκύλος.json")
        self.assertEqual(sorted(path.name for path in (self.folder / "Ünï").iterdir()), ["σκύλος.json", "σκύλος.png"])
        self.assertEqual([clip["name"] for clip in self.json("info", "Ünï/σκύλος.json")["clips"]], ["走る"])
        self.call("render", "Ünï/σκύλος.json", "--clip", "走る", "--at", 0, "-o", "絵.png")
        self.assertEqual(pixels(self.folder / "絵.png"), strip([RED]))
        self.refused("info", "ない.png", saying=["ない.png"])

    def test_a_path_may_begin_with_a_slash(self):
        self.assertEqual(len(self.json("info", self.folder / "strip.png", "--grid", "8x8")["frames"]), 3)

    def test_a_file_that_another_program_has_open_is_named_and_left_whole(self):
        for how in ("shared", "locked"):
            strip([BLUE]).save(self.folder / f"{how}.png")
            self.hold(f"{how}.png", how)
            self.refused("render", "strip.png", "-o", f"{how}.png", "--force",
                         saying=[f"{how}.png", "another program has it open"])

    def test_a_read_only_file_is_replaced_only_by_force(self):
        strip([BLUE]).save(self.folder / "out.png")
        (self.folder / "out.png").chmod(0o444)
        self.refused("render", "strip.png", "-o", "out.png", saying=["out.png", "read-only"])
        self.call("render", "strip.png", "-o", "out.png", "--force")
        self.assertEqual(pixels(self.folder / "out.png"), strip([RED, GREEN, BLUE]))

    def test_an_input_is_not_overwritten_under_another_case(self):
        self.refused("render", "strip.png", "-o", "STRIP.PNG", saying=["STRIP.PNG", "one of the inputs"])


class Packages(WineTest):
    def assert_draws_the_dog(self, program, **environment):
        self.wine(program, "demo", "--headless", "--frames", 1, "--screenshot", "dog.png", **environment)
        cell = pixels(ROOT / "assets/dog.png").crop((0, 0, 160, 144)).resize((320, 288), Image.NEAREST)
        shown = pixels(self.folder / "dog.png").crop((480, 216, 800, 504))
        self.assertEqual(Image.composite(cell, shown, cell.getchannel("A").point(lambda a: 255 * (a == 255))), shown)

    def test_the_zip_runs_the_demo_from_any_folder(self):
        with tempfile.TemporaryDirectory() as place:
            subprocess.run(["cpack", "-B", place], cwd=BUILT, check=True, capture_output=True)
            with zipfile.ZipFile(next(Path(place).glob("*.zip"))) as archive:
                archive.extractall(Path(place) / "Мои игры")
            program = next((Path(place) / "Мои игры").rglob("flipbook.exe"))
            self.assert_draws_the_dog(program)
            self.program = self.spawn("wine", program)
            self.window = self.xdotool("search --sync --onlyvisible --name ^flipbook:.dog")
            self.wait_for_a_picture()
            self.xdotool("key Tab")
            self.until(lambda: self.title() == "flipbook: strip", "the next scene")
            self.quit()

    def test_the_installed_dlls_draw_and_throw(self):
        program = SHARED / "installed/bin/flipbook.exe"
        self.assert_draws_the_dog(program)
        (self.folder / "bad.png").write_text("no picture")
        self.assertIn("bad.png", self.wine(program, "info", "bad.png", status=1).stderr)

    def test_a_released_program_runs_against_the_dlls(self):
        shutil.copy(ROOT / "assets/dog.png", self.folder)
        self.environment["WINEPATH"] = f"Z:{SHARED}/installed/bin"
        self.program = self.spawn("wine", SHARED / "host/minimal.exe")
        self.window = self.xdotool("search --sync --onlyvisible --name ^Dog")
        self.wait_for_a_picture()
        self.assertIn(pixels(ROOT / "assets/dog.png").getpixel((95, 87)), self.screen().getdata())

    def test_a_host_may_hand_over_wglGetProcAddress_itself(self):
        self.assertIn("200", self.wine(SHARED / "host/wgl_host.exe", WINEPATH=f"Z:{SHARED}/installed/bin").stdout)


class RunCmd(WineTest):
    """With stand-ins for CMake and for the program: what they are asked, and what becomes of a failure."""

    def setUp(self):
        super().setUp()
        self.project = self.folder / "my games"
        (self.project / "build").mkdir(parents=True)
        shutil.copy(ROOT / "run.cmd", self.project)
        for name in ("cmake.exe", "ctest.exe", "my games/build/flipbook.exe"):
            shutil.copy(BUILT / "stand_in.exe", self.folder / name)
        self.place = "Z:" + str(self.project).replace("/", "\\")

    def run_cmd(self, words, **options):
        (self.folder / "user.cmd").write_bytes(f'@"my games\\run.cmd" {words}\r\n'.encode())
        return self.wine("cmd", "/c", "user.cmd", **options)

    def test_it_configures_builds_and_passes_the_arguments_on(self):
        result = self.run_cmd('view "a b.png" --grid=8x8')
        self.assertEqual(result.stdout, "<view><a b.png><--grid=8x8>\n")
        self.assertIn(f"<-S><{self.place}\\.><-B><{self.place}\\build>", result.stderr)
        self.assertIn(f"<--build><{self.place}\\build><--config><Release><--target><flipbook_program>", result.stderr)
        (self.project / "build/cmake_install.cmake").touch()
        again = self.run_cmd("build")
        self.assertEqual((again.stdout, again.stderr.count("\n")), ("", 1))

    def test_it_tests(self):
        result = self.run_cmd("test -R units --timeout=5")
        self.assertIn("<-DFLIPBOOK_TESTS=ON>", result.stderr)
        self.assertRegex(result.stdout, "^<--test-dir>.*<--no-tests=error><-R><units><--timeout=5>\n$")
        self.assertRegex(self.run_cmd("test").stdout, "<--no-tests=error>\n$")

    def test_it_stops_at_a_failure(self):
        for words in ("demo", "test"):
            for step in ("-S", "--build"):
                self.assertEqual(self.run_cmd(words, status=1, FAIL_ON=step).stdout, "")
        self.run_cmd("demo", status=7, FAIL_ON="demo")
        self.run_cmd("test", status=7, FAIL_ON="--test-dir")
