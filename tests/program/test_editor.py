import json
import signal
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageSequence

from harness import BLUE, GREEN, RED, WHITE, WindowTest, strip

IN_THE_FRAME = (620, 130)
BROWSE, SECOND_RECENT_FILE = (425, 321), (420, 405)
STAGE, TIMELINE, SHEET = (280, 0, 1000, 305), (280, 335, 1000, 435), (280, 480, 1000, 695)


class Editor(WindowTest):
    quit_key = "ctrl+q"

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

    def press(self, keys):
        for key in keys.split():
            self.xdotool(f"key {key} sleep 0.25")

    def enter(self, text):
        self.xdotool(f"sleep 0.2 type --delay 50 {text}")
        self.press("Return")

    def box_of(self, color, pane):
        """Where the pane shows that colour."""
        def find():
            part = self.screen().crop(pane)
            return ImageChops.difference(part, Image.new("RGBA", part.size, color)).convert("L").point(
                lambda level: level == 0).getbbox()

        self.until(find, f"{color} in {pane}")
        left, top, right, bottom = find()
        return left + pane[0], top + pane[1], right + pane[0], bottom + pane[1]

    def middle_of(self, color, pane):
        left, top, right, bottom = self.box_of(color, pane)
        return (left + right) // 2, (top + bottom) // 2

    def saved(self):
        self.press("ctrl+s")
        self.until(lambda: self.description.exists() and "(edited)" not in self.title(), "the description")
        return self.json("info", "a.png")

    def test_from_an_irregular_sheet_to_a_character(self):
        sheet = Image.new("RGBA", (150, 50), (255, 0, 255, 255))
        for color, box in ((RED, (5, 10, 25, 40)), (GREEN, (40, 10, 60, 40)), (BLUE, (101, 10, 121, 40))):
            sheet.paste(color, box)
        sheet.save(self.image)
        art = self.image.read_bytes()
        self.open("view", "a.png")
        self.press("space i")
        self.drag(self.middle_of(GREEN, SHEET), self.middle_of(RED, SHEET))
        self.press("n")
        self.enter("swim")
        green = self.middle_of(GREEN, TIMELINE)
        self.drag(self.middle_of(RED, TIMELINE), (green[0] + 25, green[1]))
        self.press("t")
        self.enter("250")
        self.press("e")
        self.enter("splash")
        left, top, right, bottom = self.box_of(RED, STAGE)
        zoom = round((right - left) / 20)
        middle = ((left + right) // 2, (top + bottom) // 2)
        self.press("b")
        self.enter("fin")
        self.drag((right, bottom), (right - 4 * zoom, bottom - 20 * zoom))
        self.drag(middle, (middle[0] - 2 * zoom, middle[1] + 15 * zoom))
        self.press("Delete ctrl+z p")
        self.enter("eye")
        self.drag((left + 15 * zoom, top + 10 * zoom), (left + 18 * zoom, top + 20 * zoom))
        saved = self.saved()
        clip = saved["clips"][1]
        self.assertEqual((clip["name"], clip["frames"], clip["durations_ms"]), ("swim", [1, 0], [100, 250]))
        self.assertEqual(clip["markers"], [{"name": "splash", "frame": 1}])
        self.assertEqual(saved["frames"][0]["boxes"], [{"name": "fin", "rect": [0, 0, 16, 10]},
                                                       {"name": "eye", "rect": [18, 20, 0, 0]}])
        self.assertEqual(saved["frames"][0]["pivot"], [8, 30])
        self.assertEqual(self.image.read_bytes(), art)

    def test_a_rectangle_is_dragged_where_the_wheel_zoomed_in(self):
        self.open("view", "a.png")
        self.press("space i c")
        before = self.box_of(GREEN, SHEET)
        held = (before[2], (before[1] + before[3]) // 2)
        self.xdotool("mousemove {} {} sleep 0.2 click --repeat 3 --delay 200 5 sleep 0.3".format(*held))
        left, _, right, _ = self.box_of(GREEN, SHEET)
        self.assertAlmostEqual(right, held[0], delta=2)
        self.assertAlmostEqual((right - left) / (before[2] - before[0]), 0.5, delta=0.06)
        # The outline covers the edge of the colour.
        self.drag(held, (held[0] - (right - left) // 2 - 2, held[1]))
        self.assertEqual([frame["width"] for frame in self.saved()["frames"]], [14, 7, 14])

    def test_nine_slice_borders_are_dragged(self):
        self.description.write_text(json.dumps({"flipbook": {
            "version": 1, "rects": [[5, 5, 14, 14]], "frames": [{"index": 0, "borders": [3, 3, 3, 3]}]}}))
        self.open("view", "a.png")
        left, top, right, _ = self.box_of(RED, STAGE)
        zoom = round((right - left) / 14)
        self.drag((left + 3 * zoom, top + zoom), (left + 5 * zoom, top + zoom))
        self.assertEqual(self.saved()["frames"][0]["borders"], [5, 3, 3, 3])

    def test_it_asks_before_edits_are_lost(self):
        self.open("view", "a.png")
        self.press("bracketleft ctrl+r Escape")
        self.press("ctrl+o")
        self.enter("other.png")
        self.press("Escape Escape Escape ctrl+q")
        self.assertEqual(self.title(), "flipbook: a.png (edited)")
        self.press("Return")
        self.assertEqual(self.program.wait(60), 0)
        self.assertEqual(len(self.json("info", "a.png")["frames"]), 2)

    def test_a_box_is_drawn_by_dragging_and_has_a_colour_of_its_own_on_the_timeline(self):
        self.open("view", "a.png")
        self.press("space Down")
        left, top, right, _ = self.box_of(RED, STAGE)
        zoom = round((right - left) / 14)
        for name, (x, y) in (("head", (-4, -4)), ("tail", (16, -4))):
            self.drag((left + x * zoom, top + y * zoom), (left + (x + 3) * zoom, top + (y + 2) * zoom))
            self.enter(name)
        self.assertEqual(self.saved()["frames"][0]["boxes"], [{"name": "head", "rect": [1, 1, 3, 2]},
                                                              {"name": "tail", "rect": [21, 1, 3, 2]}])
        for color in ((255, 120, 120, 255), (130, 230, 130, 255)):
            self.box_of(color, STAGE)
            self.assertLess(self.box_of(color, TIMELINE)[2], self.box_of(GREEN, TIMELINE)[0])

    def test_clips_are_searched_and_deleted_together(self):
        names = ["run 1", "idle", "Run 2", "jump", "run 3"]
        self.description.write_text(json.dumps({"flipbook": {"version": 3, "grid": {"columns": 3}, "clips": [
            {"name": name, "frames": [0]} for name in names]}}))
        self.open("view", "a.png")
        self.press("ctrl+f")
        self.enter("run")
        self.press("ctrl+a Delete")
        self.assertEqual([clip["name"] for clip in self.saved()["clips"]], ["idle", "jump"])

    def test_a_refused_save_leaves_the_edits_and_save_as_keeps_them(self):
        self.open("view", "a.png")
        self.press("F2")
        self.enter("kept")
        self.description.mkdir()
        self.press("ctrl+s")
        self.until(lambda: "(error)" in self.title(), "the refusal")
        self.press("ctrl+shift+s")
        self.enter("copy")
        self.until(lambda: self.title() == "flipbook: copy/a.png", "the copy")
        self.assertEqual(self.json("info", "copy/a.png")["clips"][0]["name"], "kept")

    def test_a_clip_is_exported_as_a_gif(self):
        self.open("view", "a.png")
        self.press("ctrl+e")
        self.enter("out")
        self.until((self.folder / "out.gif").exists, "the GIF")
        with Image.open(self.folder / "out.gif") as gif:
            self.assertEqual([frame.convert("RGBA").getpixel((gif.width // 2, gif.height // 2))
                              for frame in ImageSequence.Iterator(gif)], [RED, GREEN, BLUE])

    def test_a_file_is_chosen_in_the_dialog_and_another_from_the_recent_ones(self):
        strip([WHITE], 24, 5).save(self.folder / "b.png")
        self.open("view", "a.png")
        self.press("ctrl+o")
        self.click(*BROWSE)
        dialog = self.xdotool("search --sync --onlyvisible --name ^Choose")
        # That key selects the offered name in GTK's dialog, and does nothing in FLTK's own.
        self.xdotool(f"sleep 1 windowfocus --sync {dialog} sleep 0.5 key ctrl+slash")
        self.enter("b.png")
        self.until(lambda: self.title().endswith("/b.png"), "the chosen file")
        self.xdotool(f"windowfocus --sync {self.window}")
        self.press("ctrl+o")
        self.click(*SECOND_RECENT_FILE)
        self.until(lambda: self.title().endswith("/a.png"), "the recent file")

    def test_a_dialog_may_open_just_as_a_tooltip_would(self):
        self.open("view", "a.png")
        self.press("space")
        for _ in range(5):
            self.xdotool("mousemove 620 130 keydown ctrl sleep 0.3")
            self.program.send_signal(signal.SIGSTOP)
            self.xdotool("mousemove 425 321 key o")
            self.program.send_signal(signal.SIGCONT)
            self.xdotool("sleep 0.3 keyup ctrl key Escape sleep 0.2 key Escape")
        self.quit()

    def test_forty_warnings_leave_the_clips_in_reach_and_small_figures_fill_their_thumbnails(self):
        (self.folder / "gaps").mkdir()
        for clip in range(40):
            for number in (1, 3):
                strip([RED], 200, 92).save(self.folder / f"gaps/{'x' * (clip + 1)}_{number}.png")
        self.open("view", "gaps")
        _, top, _, bottom = self.box_of(RED, TIMELINE)
        self.assertGreater(bottom - top, 40)
        self.click(100, 310)
        self.xdotool("keydown shift")
        self.click(100, 450)
        self.xdotool("keyup shift")
        self.press("Delete ctrl+s")
        self.until((self.folder / "gaps/folder.flipbook.json").exists, "the description")
        self.assertEqual(len(self.json("info", "gaps")["clips"]), 32)

    def test_grid_lines_show_on_pale_art(self):
        Image.new("RGBA", (64, 16), WHITE).save(self.image)
        self.open("view", "a.png", "--grid", "16x16")
        left, top, right, bottom = self.box_of(WHITE, SHEET)
        middle, row = (left + right) // 2, (top + bottom) // 2
        self.press("space Down")
        self.assertLess(self.screen().crop((middle - 5, row, middle + 5, row + 1)).convert("L").getextrema()[0], 190)

    def test_a_name_that_is_taken_changes_nothing_and_an_emoji_is_kept(self):
        self.description.write_text(json.dumps({"flipbook": {"version": 3, "grid": {"columns": 3}, "clips": [
            {"name": "r🐕", "frames": [0]}, {"name": "walk", "frames": [1]}]}}))
        self.open("view", "a.png")
        self.press("F2")
        self.enter("walk")
        self.assertEqual([clip["name"] for clip in self.saved()["clips"]], ["r🐕", "walk"])
        self.press("F2")
        self.xdotool("keydown ctrl sleep 0.25 key c sleep 0.25 key End sleep 0.25 key v sleep 0.25 keyup ctrl")
        self.press("s Return")
        self.assertEqual(self.saved()["clips"][0]["name"], "r🐕r🐕s")

    def test_a_conflict_is_asked_about_and_the_files_other_clip_stays(self):
        def describe(*names):
            self.description.write_text(json.dumps({"flipbook": {"version": 3, "grid": {"columns": 3}, "clips": [
                {"name": name, "frames": [frame]} for frame, name in enumerate(names)]}}))

        describe("run")
        self.open("view", "a.png")
        self.press("space F2")
        self.enter("mine")
        before = self.screen().getpixel((5, 400))
        describe("theirs", "jump")
        self.until(lambda: self.screen().getpixel((5, 400)) != before, "the question")
        self.press("Return")
        self.assertEqual([clip["name"] for clip in self.saved()["clips"]], ["mine", "jump"])

    def test_edits_outlive_a_kill(self):
        self.open("view", "a.png")
        self.press("F2")
        self.enter("kept")
        self.until(lambda: any("kept" in path.read_text() for path in self.state.rglob("*.json")), "the copy")
        self.program.kill()
        self.program.wait(60)
        self.open("view")
        self.press("Return")
        self.until(lambda: self.title().endswith("a.png (edited)"), "the edits")
        self.assertEqual(self.saved()["clips"][0]["name"], "kept")
        self.quit()
        self.assertEqual(list(self.state.rglob("*.json")), [])

    def test_what_cannot_be_opened_or_drawn_is_a_message(self):
        self.image.write_text("not yet an image")
        self.open("view", "a.png")
        self.assertEqual(self.title(), "flipbook: view (error)")
        Image.new("RGBA", (20000, 4), GREEN).save(self.image)
        self.until(lambda: self.title() == "flipbook: a.png (error)", "a frame that is larger than any texture")
        self.press("bracketright")
        self.until(lambda: self.title() == "flipbook: a.png (edited)", "frames of half that size")
        self.refused("view", "missing.png", "--frames", 1, saying=["missing.png"])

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
