"""Compiles every shader variant with glslang, which shares no code with Mesa, as GLSL 3.30 and ES 3.00.

Compute shaders are GLSL 4.30 and ES 3.10.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SHADERS = Path(__file__).resolve().parents[2] / "shaders"


def glslang(*words):
    return subprocess.run(["glslangValidator", *words], capture_output=True, text=True)


def macros_of(text):
    return frozenset(re.findall(r"^#define (\w+ \w+)$", text, re.M))


class Variants(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([os.environ["WRITE_VARIANTS"], cls.folder], check=True)
        cls.texts = {path: path.read_text() for path in sorted(cls.folder.iterdir())}

    def trees(self, stage):
        """The syntax trees of enough variants that each entry point has each pair of its macros on and off."""
        covered = set()
        texts = {path: text for path, text in self.texts.items() if path.match(f"core*.{stage}")}
        names = sorted(set().union(*map(macros_of, texts.values())))
        for path, text in texts.items():
            entry, macros = re.search(r"^// .*", text, re.M)[0], macros_of(text)
            pairs = {(entry, a, b, b in macros) for a in macros for b in names}
            if pairs - covered:
                covered |= pairs
                yield glslang("-i", path).stdout

    def test_all_compile_without_a_warning(self):
        self.assertGreater(len(self.texts), 1000)
        result = glslang(*self.texts)
        self.assertEqual(re.findall(r"^(.*)\n((?:ERROR|WARNING).*)", result.stdout, re.M)[:5], [])
        self.assertEqual(result.returncode, 0)

    def test_glslang_refuses_a_mistake_that_es_forbids(self):
        text = next(text for path, text in self.texts.items() if path.match("es*.frag"))
        (self.folder / "wrong.frag").write_text(text + "float wrong = 1;\n")
        self.assertNotEqual(glslang(self.folder / "wrong.frag").returncode, 0)

    def test_every_file_and_every_switch_is_in_some_variant(self):
        everything = "".join(self.texts.values())
        for path in SHADERS.rglob("*.*"):
            text = path.read_text()
            self.assertIn(text.splitlines()[0], everything, path)
            for switch in re.findall(r"(?:#ifdef |defined\()(\w+)", text):
                self.assertTrue(f"#define {switch} " in everything, f"{path}: {switch}")

    def test_no_integer_vector_is_masked_which_mali_gets_wrong(self):
        masks = {kind for stage in ("vert", "frag", "comp") for tree in self.trees(stage)
                 for kind in re.findall(r"bitwise and \((.*)\)", tree)}
        self.assertTrue(masks)
        self.assertEqual([kind for kind in masks if "vector" in kind], [])

    def test_no_fragment_shader_has_a_struct_which_adreno_narrows(self):
        for path, text in self.texts.items():
            self.assertFalse(path.suffix == ".frag" and re.search(r"^\s*struct\b", text, re.M), path)
