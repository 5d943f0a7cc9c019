"""The ways into a host's project, each from outside the checkout. Needs a finished build/."""

import ctypes
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import c_abi
from harness import ROOT, WindowTest, pixels
from hosts import ReleasedHosts, TodaysHosts

SCRATCH = tempfile.TemporaryDirectory()
WORK = Path(SCRATCH.name)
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


def blocks_of(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)


def tearDownModule():
    SCRATCH.cleanup()


class MovedStaticTree(TodaysHosts, WindowTest):
    @classmethod
    def setUpClass(cls):
        cls.prefix = installed_and_moved(ROOT / "build", "static")
        cls.programs = build(outside(ROOT / "examples"), "examples", f"-DCMAKE_PREFIX_PATH={cls.prefix}",
                             f"-DSDL3_ROOT={ROOT / 'build/sdl3'}")

    def test_it_defines_only_its_own_names(self):
        for library in self.prefix.rglob("*.a"):
            names = re.findall(r"^\w+ [TDBR] (.*)", run("nm", "-C", library), re.M)
            self.assertGreater(len(names), 10)
            self.assertEqual([name for name in names if "flipbook" not in name], [])
            self.assertNotRegex(run("nm", "-Cg", library), r"\bglm::|\bstbi_")

    def test_objects_may_outlive_glfw_and_sdl(self):
        program = build(outside(ROOT / "tests/package/endings"), "endings", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        for ending in ("glfw", "glfw-egl", "sdl", "sdl-quit-only"):
            self.assertEqual(run(program / "endings", ending, env=self.environment), "refused\n", ending)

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

    def test_every_c_snippet_compiles(self):
        blocks = [block for page in ROOT.glob("docs/*.md") for block in blocks_of(page, "c")]
        self.assertGreater(len(blocks), 3)
        source = (ROOT / "tests/package/snippet_setting.h").read_text()
        source += "".join(f"void snippet{number}(void) {{\n{block}}}\n" for number, block in enumerate(blocks))
        run("cc", "-std=c99", "-pedantic-errors", "-Werror=implicit", "-fsyntax-only", "-I", self.prefix / "include",
            "-xc", "-", input=source)

    def test_the_tutorial_ends_in_a_character_that_walks_and_hits(self):
        page = ROOT / "docs/tutorial.md"
        shutil.copytree(ROOT / "assets/ninja/indigo", self.folder / "ninja")
        shutil.copy(ROOT / "assets/target.png", self.folder)
        for language, name in (("cmake", "CMakeLists.txt"), ("cpp", "main.cpp"),
                               ("json", "ninja/folder.flipbook.json")):
            (self.folder / name).write_text(blocks_of(page, language)[-1])
        self.folder = build(self.folder, "tutorial", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.start("Ninja", self.folder / "game")

        def shows_a_hit():
            self.xdotool("keydown Right sleep 0.2 keyup Right keydown space sleep 0.1 keyup space sleep 0.5")
            return (255, 80, 80, 255) in self.screen().getdata()

        self.assertNotIn((255, 80, 80, 255), self.screen().getdata())
        self.until(shows_a_hit, "the target to turn red")


class SharedTreeAndReleasedPrograms(ReleasedHosts, WindowTest):
    """tests/compat holds the examples as they were released."""

    @classmethod
    def setUpClass(cls):
        built = build(ROOT, "shared-build", "-DBUILD_SHARED_LIBS=ON", "-DCMAKE_BUILD_TYPE=None")
        cls.prefix = installed_and_moved(built, "shared")
        shutil.rmtree(built)
        cls.programs = Path(tempfile.mkdtemp(dir=WORK))
        for release in sorted((ROOT / "tests/compat").iterdir()):
            build(outside(release), f"compat-{release.name}", f"-DCMAKE_PREFIX_PATH={cls.prefix}",
                  f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={cls.programs}")

    def test_the_soname_follows_the_c_abi_and_cpp_names_carry_the_release(self):
        library = next(self.prefix.rglob("libflipbook.so"))
        self.assertIn(f"soname: [libflipbook.so.{c_abi.number()}]", run("readelf", "-d", library))
        self.assertEqual(ctypes.CDLL(library).flipbook_abi(), c_abi.number())
        exported = run("nm", "-D", "--defined-only", "-j", library).split()
        self.assertEqual({name for name in exported if name.startswith("flipbook_")},
                         {f"{function.spelling}@@FLIPBOOK_C_{c_abi.number()}" for function in c_abi.functions()})
        release = run(self.prefix / "bin/flipbook", "--version").split()[-1].rpartition(".")[0]
        self.assertIn(f"FLIPBOOK_CXX_{release}", run("readelf", "-V", self.programs / "minimal"))

    def test_null_is_an_error_in_every_c_function(self):
        folder = next(self.prefix.rglob("libflipbook.so")).parent
        run("cc", "-std=c99", "-pedantic-errors", "-xc", "-", "-I", self.prefix / "include", "-L", folder, "-lflipbook",
            f"-Wl,-rpath,{folder}", "-o", WORK / "nulls", input=c_abi.calls_with_zeros())
        self.assertEqual(run(WORK / "nulls").split(), ["flipbook_set_log_callback"])

    def test_python_moves_dogs_from_numpy(self):
        library = next(self.prefix.rglob("libflipbook.so"))
        fur = pixels(ROOT / "assets/dog.png").getpixel((95, 87))
        shown = self.show(sys.executable, "NumPy", ROOT / "examples/numpy_dogs.py", library)
        colors = {color: count for count, color in shown.crop((0, 160, 960, 380)).getcolors(1 << 20)}
        self.assertNotIn((0, 0, 0, 255), colors)
        self.assertEqual(max(colors, key=colors.get), fur)
        self.assertEqual(shown.crop((0, 0, 960, 110)).getcolors(), [(960 * 110, (0, 0, 0, 255))])
        self.until(lambda: self.screen() != shown, "the dogs to move")

    def test_it_exports_only_its_own_names(self):
        for name in ("libflipbook.so", "libflipbook_window.so"):
            names = run("nm", "-DC", "--defined-only", "-j", next(self.prefix.rglob(name))).splitlines()
            self.assertGreater(len(names), 10)
            public = re.compile(r"([\w ]+ for )?flipbook::(?!detail|c::)|flipbook_\w+@|FLIPBOOK_C")
            self.assertEqual([name for name in names if not public.match(name)], [])

    def test_the_installed_program_runs_anywhere(self):
        self.assertIn('"dog"', run(self.prefix / "bin/flipbook", "demo", "--headless", "--json", cwd="/"))


class OtherWays(unittest.TestCase):
    def test_deb_and_pkg_config(self):
        run("cpack", "-B", WORK / "deb", cwd=ROOT / "build")
        package = next((WORK / "deb").glob("flipbook_*.deb"))
        self.assertIn("libstdc++6", run("dpkg-deb", "--field", package, "Depends"))
        run("dpkg-deb", "--extract", package, WORK / "root")
        for scene, words in (("dog", ["demo"]), ("stress", ["stress", "--count", "100", "--frames", "2"])):
            report = json.loads(run(WORK / "root/usr/bin/flipbook", *words, "--headless", "--json", cwd="/"))
            self.assertEqual((report["scene"], report["draw_calls"]), (scene, 1))
        environment = os.environ | {"PKG_CONFIG_PATH": str(next((WORK / "root").rglob("pkgconfig")))}
        for module, source in (("flipbook-window", "examples/minimal.cpp"),
                               ("flipbook", "tests/package/host/host.cpp")):
            flags = run("pkg-config", "--cflags", "--libs", module, env=environment).split()
            run("c++", "-std=c++20", ROOT / source, *flags, "-o", WORK / "program")
        self.assertEqual(run(WORK / "program", *SHEETS), "1 frames\n4 frames\n")
        run("cc", "-std=c99", "-xc", "-", "-xnone", *flags, "-o", WORK / "in_c", input=c_abi.calls_with_zeros())
        run(WORK / "in_c")

    def test_fetch_content(self):
        repository = WORK / "repository"
        for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
        for words in ("init -b main", "add -A", "-c user.name=test -c user.email=test@example.org commit -m copy"):
            run("git", *words.split(), cwd=repository)
        host = outside(ROOT / "tests/package/host")
        built = build(host, "fetched", f"-DFLIPBOOK_URL=file://{repository}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.assertEqual(run(built / "host", *SHEETS), "1 frames\n4 frames\n")
        own = re.findall(r'"command".*-o CMakeFiles/host.dir', (built / "compile_commands.json").read_text())[0]
        self.assertNotRegex(own, r" -[WDOf]")
        readers = "JSON XML GIF WEBP QOI ZIP UNITY ZLIB ZSTD".split()
        build(host, "fetched", "-DFLIPBOOK_FREETYPE=OFF", *(f"-DFLIPBOOK_READ_{name}=OFF" for name in readers))
        self.assertRegex(run(built / "host", *SHEETS), "^1 frames\n.*no JSON reader.*-DFLIPBOOK_READ_JSON=ON")
        self.assertNotRegex(run("ninja", "-C", built, "-t", "commands", "host").splitlines()[-1],
                            "pugixml|libgif|webp|minizip|yaml|zstd|freetype|harfbuzz|icu")
        build(host, "fetched", "-DFLIPBOOK_READERS=OFF")
        self.assertRegex(run(built / "host", *SHEETS), "^1 frames\n.*no JSON reader")
        self.assertIn("-DFLIPBOOK_READERS=ON", run(built / "host"))
        self.assertNotRegex(run("ldd", built / "host"), "gif|pugi|utf8|glfw|GL")
