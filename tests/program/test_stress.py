from itertools import groupby

from harness import ProgramTest, WindowTest, pixels
from PIL import ImageChops

GRASS = (116, 178, 96, 255)


class Headless(ProgramTest):
    def test_stress_repeats_and_matches_plain_in_one_draw(self):
        def run(*words):
            report = self.json("stress", "--headless", "--count", 600, "--frames", 3, "--size", "320x200", "--sort",
                               "--screenshot", "s.png", *words)
            return report, pixels(self.folder / "s.png")

        (tuned, picture), (plain, plain_picture) = run(), run("--plain")
        self.assertEqual((tuned["sprites"], tuned["draw_calls"], plain["drawn"]), (600, 1, 600))
        self.assertLessEqual(max(high for _, high in ImageChops.difference(picture, plain_picture).getextrema()), 1)
        self.assertEqual(run()[1], picture)
        self.assertNotEqual(run("--seed", 2)[1], picture)

    def test_a_mixed_crowd_gives_the_plain_pixels_on_each_path(self):
        def run(*words):
            report = self.json("stress", "--headless", "--count", 300, "--frames", 20, "--size", "320x200", "--mixed",
                               "--sort", "--scale", 0.5, "--screenshot", "s.png", *words)
            return report, pixels(self.folder / "s.png")

        _, plain_picture = run("--plain")
        drawn = []
        for words in (["gpu"], ["software"], ["software", "--no-occlusion"]):
            report, picture = run("--path", *words)
            self.assertEqual((report["path"], report["draw_calls"]), (words[0], 1))
            self.assertGreater(report["cpu_ms"], 0)
            self.assertIn("gpu_ms", report)
            # A turned sprite's sample that is all but on a texel's edge may take either side.
            wrong = sum(max(pixel) > 2 for pixel in ImageChops.difference(picture, plain_picture).getdata())
            self.assertLess(wrong, 320 * 200 / 500, words)
            drawn.append(report["drawn"])
        self.assertEqual(run("--path", "gpu")[0]["upload_bytes"], 300 * (32 + 4))
        self.assertLessEqual(drawn[1], drawn[2])

    def stress(self, *words):
        report = self.json("stress", "--headless", "--count", 500, "--frames", 40, "--size", "320x200", "--path", "gpu",
                           "--screenshot", "s.png", *words)
        self.assertEqual((report["sprites"], report["drawn"], report["draw_calls"]), (500, 500, 1))
        return report["upload_bytes"], pixels(self.folder / "s.png")

    def test_a_resident_crowd_is_the_same_crowd(self):
        for words in (["--scale", 0.3], ["--field", "--mixed", "--filter", "smooth"], ["--depth", "--scale", 0.3]):
            difference = ImageChops.difference(self.stress("--resident", *words)[1], self.stress(*words)[1])
            self.assertLessEqual(max(high for _, high in difference.getextrema()), 1, words)

    def test_a_resident_crowd_sends_only_its_positions(self):
        for words, each in (([], 8), (["--sort"], 12), (["--depth"], 8), (["--still"], 0), (["--still", "--sort"], 0)):
            self.assertEqual(self.stress("--resident", "--field", "--mixed", *words)[0], 500 * each, words)

    def test_a_battle_is_the_same_from_an_array_and_from_a_crowd_sorted_either_way(self):
        def run(*words):
            report = self.json("stress", "--headless", "--count", 3000, "--frames", 12, "--size", "640x400", "--field",
                               "--path", "gpu", "--screenshot", "s.png", *words)
            return report, pixels(self.folder / "s.png")

        for words in ([], ["--still"]):
            report, picture = run("--battle", "--sort", *words)
            self.assertEqual(report["sorted_on"], "cpu")
            self.assertNotEqual(run("--sort", *words)[1], picture)
            for compute, sorted_on in (("never", "cpu"), ("always", "gpu")):
                report, resident = run("--battle", "--sort", "--resident", "--compute", compute, *words)
                self.assertEqual((report["sorted_on"], report["sprites"], report["draw_calls"]), (sorted_on, 3000, 1))
                self.assertEqual(resident, picture)
                if words:
                    self.assertTrue(0 < report["upload_bytes"] <= 200 * 90, report)
        self.assertIsNone(run("--battle", "--resident")[0]["sorted_on"])

    def test_dogs_on_paths_move_as_the_others_do_and_send_nothing(self):
        def run(*words, frames=12):
            report = self.json("stress", "--headless", "--count", 60, "--frames", frames, "--size", "640x400",
                               "--screenshot", "s.png", *words)
            return report, pixels(self.folder / "s.png")

        def share_that_differs(first, second):
            return sum(a != b for a, b in zip(first.getdata(), second.getdata())) / (640 * 400)

        stepped = run("--field")[1]
        self.assertGreater(share_that_differs(run("--field", "--still")[1], stepped), 0.02)
        for words in (["--paths"], ["--paths", "--resident"]):
            self.assertLess(share_that_differs(run("--field", *words)[1], stepped), 0.001, words)
        report, pile = run("--paths", "--resident", frames=90)
        self.assertEqual((report["upload_bytes"], report["draw_calls"], report["drawn"]), (0, 1, 60))
        self.assertGreater(share_that_differs(run("--still", frames=90)[1], pile), 0.1)
        battles = [run("--paths", "--battle", "--sort", *words, frames=30)[1] for words in ([], ["--resident"])]
        self.assertLess(share_that_differs(*battles), 0.001)

    def test_still_dogs_animate_where_they_are(self):
        def ink(picture):
            return sum(pixel != GRASS for pixel in picture.getdata())

        first, later = (self.json("stress", "--headless", "--count", 1, "--field", "--still", "--resident", "--frames",
                                  frames, "--screenshot", "s.png") and pixels(self.folder / "s.png")
                        for frames in (1, 200))
        left, top, right, bottom = ImageChops.difference(first, later).convert("RGB").getbbox()
        self.assertLessEqual(max(right - left, bottom - top), 160)
        self.assertGreater(ink(later), 2000)

    def test_find_names_the_count_the_card_and_the_limit(self):
        result = self.call("stress", "--headless", "--size", "160x90", "--find", 30, "--resident")
        self.assertRegex(result.stdout, r"^flipbook \S+: \d+ dogs at 30 fps\ncard: .*OpenGL.*\npath:  gpu\nlimit: \w")
        self.assertIn("1000 dogs: ", result.stderr)
        report = self.json("stress", "--headless", "--size", "160x90", "--find", 30)
        self.assertEqual((report["drawn"], report["upload_bytes"]), (report["sprites"], 32 * report["sprites"]))
        self.refused("stress", "--headless", "--find", 0, saying=["--find"])


class Window(WindowTest):
    def test_stress_counts_zooms_and_pans(self):
        self.open("stress", "--count", "100", "--json")
        self.xdotool("key Up Up Down mousemove 640 360 sleep 0.3 click --repeat 4 4 sleep 0.3 "
                     "mousedown 1 sleep 0.3 mousemove 740 360 sleep 0.3 mouseup 1")
        report = self.quit()
        self.assertEqual((report["sprites"], round(report["zoom"], 3), round(report["x"])), (200, 2, 590))

    def test_a_field_zooms_down_to_a_dog_that_barks(self):
        self.open("stress", "--count", "3000", "--field", "--resident", "--still", "--json")
        self.xdotool("mousemove 800 360 sleep 0.3 click --repeat 7 4 sleep 1")
        shown = self.screen()
        x, y = next((x, y) for y in range(100, 700, 10) for x in range(400, 1200, 10)
                    if GRASS not in shown.crop((x - 30, y - 30, x + 30, y + 30)).getdata())
        self.xdotool(f"mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.3 mousemove {x + 40} {y} sleep 0.3 mouseup 1")
        self.click(x + 40, y)
        report = self.quit()
        self.assertEqual(report["barks"], 1, "the pan is no click")
        self.assertLess(report["drawn"], 30)

    def test_a_field_opens_on_dogs_and_does_not_sparkle_from_afar(self):
        self.open("stress", "--count", "50000", "--field", "--resident", "--still", "--json")
        shown = self.screen()
        has_dog = [set(shown.crop((400, y, 1280, y + 1)).getdata()) != {GRASS} for y in range(720)]
        self.assertGreater(max(len(list(rows)) for is_dog, rows in groupby(has_dog) if is_dog), 24)
        self.assertIn(False, has_dog)
        self.xdotool("key 0 sleep 2")
        darkest, lightest = self.screen().crop((600, 300, 700, 400)).convert("L").getextrema()
        self.assertLess(lightest - darkest, 60, "single texels of black outlines and white paws")
        self.assertEqual(self.quit()["drawn"], 50000)

    def test_the_panel_takes_a_count_and_switches_features_and_the_view_stays(self):
        self.open("stress", "--count", "200", "--json")
        self.xdotool("mousemove 640 360 sleep 0.3 click --repeat 4 4 sleep 0.3")
        self.click(265, 189)
        self.xdotool("type --delay 100 1,200")
        self.xdotool("key Return")
        resident, field, still, mixed, depth = (35, 217), (177, 217), (35, 245), (177, 245), (177, 273)
        for switch in (resident, field, mixed, depth, still):
            self.click(*switch)
        self.xdotool(f"windowsize --sync {self.window} 1000 700 sleep 1")
        report = self.quit()
        self.assertEqual((report["path"], report["sprites"], report["upload_bytes"]), ("gpu", 1200, 0))
        self.assertAlmostEqual(report["zoom"], 2, 3)
