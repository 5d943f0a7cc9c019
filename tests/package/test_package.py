"""The ways into a host's project, each from outside the checkout. Needs a finished build/."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, WindowTest, pixels
from PIL import Image, ImageChops

SCRATCH = tempfile.TemporaryDirectory()
WORK = Path(SCRATCH.name)
QUICK = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=70"]
SHEETS = [ROOT / "assets/dog.png", ROOT / "tests/stored/v1/packed.json"]


def run(*words, **options):
    result = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    if result.returncode != 0:
        raise AssertionError(f"{words}\n{result.stdout}\n{result.stderr}")
    return result.stdout


def build(source, name, *options):
    run("cmake", "-S", source, "-B", WORK / name, "-G", "Ninja", *options)
    run("cmake", "--build", WORK / name)
    return WORK / name


def installed_and_moved(built, name):
    run("cmake", "--install", built, "--prefix", WORK / "before")
    return (WORK / "before").rename(WORK / name)


def outside(folder):
    return shutil.copytree(folder, Path(tempfile.mkdtemp(dir=WORK)) / "source")


def tearDownModule():
    SCRATCH.cleanup()


class Hosts:
    """What the programs in `self.programs` must show."""

    def show(self, name, title):
        self.folder = outside(ROOT / "assets")
        self.program = self.spawn(self.programs / name)
        self.window = self.xdotool(f"search --sync --onlyvisible --name ^{title}")
        self.wait_for_a_picture()
        return self.screen()

    def assert_a_dog_frame(self, shown, row, background, height=144):
        sheet = pixels(ROOT / "assets/dog.png")
        cell = shown.crop((80, 48, 240, 48 + height))
        frames = (sheet.crop((x, row * 144, x + 160, row * 144 + height)) for x in range(0, sheet.width, 160))
        errors = [ImageChops.difference(Image.alpha_composite(Image.new("RGBA", cell.size, background), frame), cell)
                  for frame in frames]
        self.assertLessEqual(min(max(high for _, high in error.getextrema()) for error in errors), 2)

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

    def test_3d(self):
        shown = self.show("glfw_3d", "3D")
        fur = pixels(ROOT / "assets/dog.png").getpixel((95, 87))
        for name, box, expected in (("in front", (150, 150, 300, 270), True), ("hidden", (300, 120, 450, 260), False),
                                    ("peeking out", (460, 120, 560, 260), True)):
            self.assertEqual(fur in shown.crop(box).getdata(), expected, name)
        self.assertEqual(shown.getpixel((400, 252))[:3], pixels(ROOT / "assets/dusk.png").getpixel((640, 690))[:3])

    def test_the_game(self):
        before = self.show("topdown", "Top-down")
        self.xdotool("keydown Right sleep 1 keyup Right sleep 1")
        self.assertNotEqual(self.screen(), before)
        indigo = pixels(ROOT / "assets/ninja/indigo/Idle__000.png").getpixel((120, 260))
        self.until(lambda: indigo in self.screen().crop((440, 200, 520, 280)).getdata(), "the camera to follow")
        self.until(lambda: self.xdotool("key space sleep 0.7") == "" and self.title() != "Top-down: 0", "a hit")
        self.quit()


class MovedStaticTree(Hosts, WindowTest):
    @classmethod
    def setUpClass(cls):
        cls.prefix = installed_and_moved(ROOT / "build", "static")
        cls.programs = build(outside(ROOT / "examples"), "examples", f"-DCMAKE_PREFIX_PATH={cls.prefix}")

    def test_it_defines_only_its_own_names(self):
        for library in self.prefix.rglob("*.a"):
            names = re.findall(r"^\w+ [TDBR] (.*)", run("nm", "-C", library), re.M)
            self.assertGreater(len(names), 10)
            self.assertEqual([name for name in names if "flipbook" not in name], [])
            self.assertNotRegex(run("nm", "-Cg", library), r"\bglm::|\bstbi_")

    def test_every_snippet_of_the_manual_compiles(self):
        source = (ROOT / "tests/package/snippet_setting.hpp").read_text().replace("#pragma once", "")
        count = 0
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            text = page.read_text()
            for count, block in enumerate(re.finditer(r"```cpp\n(.*?)```", text, re.S), count + 1):
                code = f'#line {text.count(chr(10), 0, block.start()) + 2} "{page}"\n{block[1]}'
                name = f"void snippet{count}("
                source += code.replace("int main(", name) if "int main(" in code else f"{name}) {{\n{code}}}\n"
        self.assertGreater(count, 10)
        run("c++", "-std=c++20", "-fsyntax-only", "-I", self.prefix / "include", "-xc++", "-", input=source)


class SharedTreeAndReleasedPrograms(Hosts, WindowTest):
    """tests/compat holds the examples as they were released."""

    @classmethod
    def setUpClass(cls):
        built = build(ROOT, "shared-build", "-DBUILD_SHARED_LIBS=ON", "-DCMAKE_BUILD_TYPE=None", *QUICK)
        cls.prefix = installed_and_moved(built, "shared")
        shutil.rmtree(built)
        cls.programs = build(outside(ROOT / "tests/compat/0.1"), "compat", f"-DCMAKE_PREFIX_PATH={cls.prefix}")

    def test_it_exports_only_its_own_names(self):
        for name in ("libflipbook.so", "libflipbook_window.so"):
            names = run("nm", "-DC", "--defined-only", "-j", next(self.prefix.rglob(name))).splitlines()
            self.assertGreater(len(names), 10)
            self.assertEqual([name for name in names if not re.match(r"([\w ]+ for )?flipbook::(?!detail)", name)], [])

    def test_the_installed_program_runs_anywhere(self):
        self.assertIn('"dog"', run(self.prefix / "bin/flipbook", "demo", "--headless", "--json", cwd="/"))


class OtherWays(unittest.TestCase):
    def test_deb_and_pkg_config(self):
        run("cpack", "-B", WORK / "deb", cwd=ROOT / "build")
        package = next((WORK / "deb").glob("flipbook_*.deb"))
        self.assertIn("libstdc++6", run("dpkg-deb", "--field", package, "Depends"))
        run("dpkg-deb", "--extract", package, WORK / "root")
        self.assertIn('"dog"', run(WORK / "root/usr/bin/flipbook", "demo", "--headless", "--json", cwd="/"))
        environment = os.environ | {"PKG_CONFIG_PATH": str(next((WORK / "root").rglob("pkgconfig")))}
        for module, source in (("flipbook-window", "examples/minimal.cpp"),
                               ("flipbook", "tests/package/host/host.cpp")):
            flags = run("pkg-config", "--cflags", "--libs", module, env=environment).split()
            run("c++", "-std=c++20", ROOT / source, *flags, "-o", WORK / "program")
        self.assertEqual(run(WORK / "program", *SHEETS), "1 frames\n4 frames\n")

    def test_fetch_content(self):
        repository = WORK / "repository"
        for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
        for words in ("init -b main", "add -A", "-c user.name=test -c user.email=test@example.org commit -m copy"):
            run("git", *words.split(), cwd=repository)
        host = outside(ROOT / "tests/package/host")
        built = build(host, "fetched", f"-DFLIPBOOK_URL=file://{repository}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                      *QUICK)
        self.assertEqual(run(built / "host", *SHEETS), "1 frames\n4 frames\n")
        own = re.findall(r'"command".*-o CMakeFiles/host.dir', (built / "compile_commands.json").read_text())[0]
        self.assertNotRegex(own, r" -[WDOf]")
        build(host, "fetched", *(f"-DFLIPBOOK_READ_{name}=OFF" for name in "JSON XML GIF WEBP QOI ZIP UNITY".split()))
        self.assertRegex(run(built / "host", *SHEETS), "^1 frames\n.*no JSON reader.*-DFLIPBOOK_READ_JSON=ON")
        self.assertNotRegex(run("ninja", "-C", built, "-t", "commands", "host").splitlines()[-1],
                            "pugixml|libgif|webp|minizip|yaml")
        build(host, "fetched", "-DFLIPBOOK_READERS=OFF")
        self.assertRegex(run(built / "host", *SHEETS), "^1 frames\n.*no JSON reader")
        self.assertNotRegex(run("ldd", built / "host"), "gif|pugi|utf8|glfw|GL")
