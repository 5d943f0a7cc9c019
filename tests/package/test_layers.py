import re
import unittest

from harness import ROOT

MAY_INCLUDE = {
    "core": set(),
    "formats": {"core"},
    "atlas": {"core"},
    "batch": {"core", "atlas"},
    "gl": {"core", "atlas", "batch"},
    "platform": {"core", "gl"},
    "app": {"base/message.hpp", "formats/io/encoding.hpp"},
}


class Layers(unittest.TestCase):
    def test_modules_depend_one_way(self):
        files = list(ROOT.glob("src/*/**/*.?pp"))
        self.assertGreater(len(files), 100)
        for path in files:
            module = path.relative_to(ROOT).parts[1]
            for header, other in re.findall(r'#include "((\w+)/.*)"', path.read_text()):
                self.assertTrue(other == module or {header, other} & MAY_INCLUDE[module], f"{path} includes {header}")
