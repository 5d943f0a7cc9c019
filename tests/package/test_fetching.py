"""How CMake gets a dependency, and what it says when it cannot. The builds that fetch are in tests/platforms."""

import json
import re
import shutil
import subprocess
import sysconfig
import tempfile
import unittest
from pathlib import Path

from harness import ROOT


class Fetching(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def refusal(self, *options):
        result = subprocess.run(["cmake", "-S", ROOT, "-B", self.folder / "build", "-G", "Ninja", *options],
                                capture_output=True, text=True)
        self.assertNotEqual(result.returncode, 0)
        return re.sub(r"\s+", " ", result.stderr)

    def test_an_archive_with_another_hash_is_not_unpacked(self):
        (self.folder / "glad.tar.gz").write_text("something else")
        self.assertIn("glad.tar.gz is not the pinned glad: its SHA-256 is",
                      self.refusal("-DFLIPBOOK_FETCH=all", f"-DFLIPBOOK_SOURCES={self.folder}"))
        self.assertEqual(list(self.folder.glob("build/fetched/*")), [])

    def test_on_a_mac_a_fetched_glfws_cocoa_files_are_objective_c(self):
        for name in ("src/init.c", "src/cocoa_init.m", "include/GLFW/glfw3.h"):
            (self.folder / "glfw" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / "glfw" / name).write_text("@class NSWindow;" if name.endswith(".m") else "")
        cmake = ["cmake", "-S", ROOT, "-B", self.folder / "build", "-G", "Ninja", "-DCMAKE_SYSTEM_NAME=Darwin",
                 "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY", "-DCMAKE_INSTALL_NAME_TOOL=true",
                 "-DCMAKE_C_COMPILER=clang", "-DCMAKE_CXX_COMPILER=clang++",
                 f"-DCMAKE_OBJC_COMPILER={shutil.which('clang')}",
                 "-DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON", f"-DFLIPBOOK_SOURCES={self.folder}", "-DFLIPBOOK_READERS=OFF",
                 "-DFLIPBOOK_INSTALL=OFF", f"-DCMAKE_LIBRARY_ARCHITECTURE={sysconfig.get_config_var('MULTIARCH')}"]
        for words in (cmake, ["ninja", "-C", self.folder / "build", "flipbook_glfw"]):
            result = subprocess.run(words, capture_output=True, text=True)
            self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_vcpkg_gets_a_baseline_and_a_build_type(self):
        self.assertRegex(json.loads((ROOT / "vcpkg.json").read_text())["builtin-baseline"], "^[0-9a-f]{40}$")
        toolchain = self.folder / "toolchain.cmake"
        toolchain.write_text('message(FATAL_ERROR "the type is ${CMAKE_BUILD_TYPE}.")')
        self.assertIn("the type is Release.", self.refusal("--toolchain", toolchain))

    def test_with_fetching_off_the_missing_package_is_named(self):
        self.assertIn("sudo apt install libhwy-dev",
                      self.refusal("-DFLIPBOOK_FETCH=none", "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON"))
