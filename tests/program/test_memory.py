"""Running out of memory is said to be just that. A sanitizer cannot run under such a limit."""

from harness import RED, ProgramTest
from PIL import Image


class OutOfMemory(ProgramTest):
    def test_a_sound_file_is_not_called_damaged(self):
        image = Image.new("RGB", (3000, 3000), RED[:3])
        for name in ("big.png", "big.jpg", "big.gif", "big.bmp", "big.tga"):
            image.save(self.folder / name)
            for megabytes in (20, 35):
                with self.subTest(name, megabytes=megabytes):
                    self.launcher = ["prlimit", f"--data={megabytes << 20}"]
                    self.refused("info", name, saying=[name, "out of memory"])
            self.launcher = []
            self.assertEqual(len(self.json("info", name)["frames"]), 1)
            (self.folder / name).unlink()
