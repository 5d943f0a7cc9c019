"""What CMake says when a dependency cannot be had. The builds that fetch are in tests/platforms."""

import re
import subprocess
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

    def test_with_fetching_off_the_missing_package_is_named(self):
        self.assertIn("sudo apt install libhwy-dev",
                      self.refusal("-DFLIPBOOK_FETCH=none", "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON"))
