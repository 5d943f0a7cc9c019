"""Runs the flipbook program as a user would, in a temporary folder."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from PIL import Image, ImageGrab

PROGRAM = os.environ["FLIPBOOK"]
ROOT = Path(__file__).resolve().parents[2]
RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)


def strip(colors, side=8, border=1):
    """A row of coloured squares, each with a clear border."""
    image = Image.new("RGBA", (side * len(colors), side))
    for index, color in enumerate(colors):
        image.paste(color, (index * side + border, border, (index + 1) * side - border, side - border))
    return image


def pixels(path):
    with Image.open(path) as image:
        return Image.frombytes("RGBA", image.size, image.convert("RGBA").tobytes())


class ProgramTest(unittest.TestCase):
    launcher = []

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        self.state = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment["XDG_STATE_HOME"] = str(self.state)

    def call(self, *words, status=0, **environment):
        result = subprocess.run([*self.launcher, PROGRAM, *map(str, words)], cwd=self.folder,
                                env=self.environment | environment, capture_output=True, text=True, timeout=120)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def json(self, *words):
        return json.loads(self.call(*words, "--json").stdout)

    def refused(self, *words, saying, status=1, **environment):
        before = {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
        result = self.call(*words, status=status, **environment)
        for part in saying:
            self.assertIn(part, result.stderr)
        self.assertEqual(result.stdout, "")
        self.assertEqual({path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}, before)


class WindowTest(ProgramTest):
    """Gives each test an X server of its own."""

    quit_key = "Escape"

    def setUp(self):
        super().setUp()
        server = self.spawn("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset")
        self.environment["DISPLAY"] = ":" + server.stdout.readline().strip()

    def spawn(self, *words):
        process = subprocess.Popen(words, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def xdotool(self, words):
        return subprocess.run(["xdotool", *words.split()], env=self.environment, capture_output=True, text=True,
                              check=True, timeout=60).stdout.strip()

    def open(self, *words):
        self.start("flipbook", PROGRAM, *words)

    def start(self, title, *words):
        self.program = self.spawn(*words)
        self.window = self.xdotool(f"search --sync --onlyvisible --name ^{title}")
        self.wait_for_a_picture()

    def wait_for_a_picture(self):
        self.xdotool(f"windowmove {self.window} 0 0 windowfocus --sync {self.window} mousemove 1500 900")
        self.until(lambda: self.screen().getcolors(50) is None, "the first frame")

    def screen(self):
        size = dict(line.split("=") for line in self.xdotool(f"getwindowgeometry --shell {self.window}").split())
        box = (0, 0, int(size["WIDTH"]), int(size["HEIGHT"]))
        return ImageGrab.grab(box, xdisplay=self.environment["DISPLAY"]).convert("RGBA")

    def title(self):
        return self.xdotool(f"getwindowname {self.window}")

    def click(self, x, y):
        self.xdotool(f"mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.3 mouseup 1 sleep 0.3")

    def drag(self, start, end):
        self.xdotool("mousemove {} {} sleep 0.2 mousedown 1 sleep 0.2 mousemove {} {} sleep 0.2 mouseup 1 sleep 0.3"
                     .format(*start, *end))

    def until(self, condition, what):
        deadline = time.monotonic() + 40
        while not condition():
            self.assertIsNone(self.program.poll(), f"the program ended before {what}")
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.05)

    def quit(self):
        self.xdotool(f"key {self.quit_key}")
        output = self.program.stdout.read() if self.program.wait(60) == 0 else self.fail("it did not end well")
        return json.loads(output or "{}")
