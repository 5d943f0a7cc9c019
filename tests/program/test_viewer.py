import json
import time
from pathlib import Path

from harness import BLUE, GREEN, RED, WHITE, WindowTest, strip

IN_THE_FRAME = (620, 200)


class Viewer(WindowTest):
    def setUp(self):
        super().setUp()
        self.image = self.folder / "a.png"
        strip([RED, GREEN, BLUE], 24, 5).save(self.image)
        self.description = self.folder / "a.flipbook.json"

    def shows(self, color):
        self.until(lambda: self.screen().getpixel(IN_THE_FRAME) == color, f"a frame of {color}")

    def test_step_overwrite_and_truncate(self):
        self.open("view", "a.png")
        self.xdotool("key space Down")
        self.shows(RED)
        for key, color in (("Right", GREEN), ("Right", BLUE), ("Left", GREEN)):
            self.xdotool(f"key {key}")
            self.shows(color)
        strip([RED, WHITE, BLUE], 24, 5).save(self.image)
        self.shows(WHITE)
        self.image.write_bytes(self.image.read_bytes()[:50])
        self.until(lambda: self.title().endswith("(error)"), "the error")
        self.shows(WHITE)
        strip([RED, BLUE, GREEN], 24, 5).save(self.image)
        self.shows(BLUE)
        self.assertEqual(self.title(), "flipbook: a.png")
        self.quit()

    def test_adjust_the_grid_name_the_row_and_save(self):
        self.open("view", "a.png")
        self.xdotool("key bracketright")
        self.until(lambda: self.title().endswith("(edited)"), "the edit")
        self.click(180, 438)
        self.xdotool("type --delay 100 swim")
        self.xdotool("sleep 0.5 key ctrl+s")
        self.until(self.description.exists, "the description")
        self.assertEqual(json.loads(self.description.read_text())["flipbook"], {
            "version": 1, "image": "a.png", "grid": {"columns": 4, "rows": 1}, "clips": [{"name": "swim", "row": 0}]})
        self.assertEqual(self.json("info", "a.png")["frames"][3]["width"], 18)

    def test_it_asks_before_edits_are_lost(self):
        self.open("view", "a.png")
        self.xdotool("key bracketleft sleep 0.5 key Escape sleep 1")
        self.assertIsNone(self.program.poll())
        self.click(575, 380)
        self.assertEqual(self.program.wait(60), 0)
        self.assertEqual(len(self.json("info", "a.png")["frames"]), 2)

    def test_it_draws_nothing_while_paused(self):
        def wakings():
            """Of all threads. A rasteriser's or a driver's threads wake for every frame."""
            lines = [line for status in Path(f"/proc/{self.program.pid}/task").glob("*/status")
                     for line in status.read_text().splitlines() if line.startswith("voluntary_ctxt")]
            return sum(int(line.split()[1]) for line in lines)

        def quiet_for_a_second():
            before = wakings()
            time.sleep(1)
            return wakings() - before < 10

        self.open("view", "a.png")
        self.assertFalse(quiet_for_a_second())
        self.xdotool("key space")
        self.until(quiet_for_a_second, "sleep")
        self.quit()
