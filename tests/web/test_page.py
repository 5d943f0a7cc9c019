"""The demo's page: its pictures beside the native program's, its controls, and its failures."""

import shutil

from chromium import serving
from harness import BLUE, GREEN, RED, ROOT, pixels, strip
from page_test import SITE, PageTest
from PIL import ImageChops
from selenium.webdriver import ActionChains, Keys

AMBER = (255, 184, 77, 255)
HEADER = 46


def share_that_differs(a, b, levels):
    red, green, blue, _ = ImageChops.difference(a, b).split()
    worst = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return sum(worst.histogram()[levels + 1:]) / (a.width * a.height)


class Pictures(PageTest):
    def setUp(self):
        super().setUp()
        self.set_window(1280, 720 + HEADER)

    def assert_like_native(self, shown, frames, *words, share=0.0001, levels=4):
        self.call(*words, "--headless", "--frames", frames, "--size", "%dx%d" % shown.size, "--screenshot", "n.png")
        self.assertLess(share_that_differs(shown, pixels(self.folder / "n.png"), levels), share)

    def test_every_scene_is_as_in_the_native_program(self):
        for scene in ("dog", "strip", "effect", "particles", "ninja", "walker", "town"):
            with self.subTest(scene):
                self.open(f"scene={scene}&panel=off")
                # Some pixels of a lamp's glow lie on the edge between two texels, and may take either one.
                levels = 8 if scene in ("town", "particles") else 4
                self.assert_like_native(self.picture(20), 20, "demo", scene, levels=levels)

    def test_the_stress_test_is_as_in_the_native_program(self):
        for query, words in (("", ()), ("&resident", ("--resident",))):
            with self.subTest(query):
                self.open(f"scene=stress&count=200&panel=off{query}")
                self.assert_like_native(self.picture(10), 10, "stress", "--count", 200, "--path", "gpu", *words)
                self.assertEqual(self.step()["draw_calls"], 1)

    def questions_in_five_frames(self, query):
        self.open(f"{query}&panel=off")
        return set(self.script("""
            step(2);
            const asked = [], gl = document.querySelector("canvas").getContext("webgl2");
            const constant = (value) => Object.keys(WebGL2RenderingContext).findLast((key) => gl[key] === value);
            for (const name in gl) {
                if (/^(get|is(?!ContextLost)|check|client|read|finish)/.test(name)) {
                    const answer = gl[name].bind(gl);
                    gl[name] = (...given) => (asked.push(`${name} ${constant(given[0])}`), answer(...given));
                }
            }
            step(5);
            return asked;"""))

    def test_a_frame_asks_the_browser_nothing(self):
        for query in ("scene=ninja", "scene=particles", "scene=stress&count=20", "scene=stress&count=20&resident"):
            self.assertEqual(self.questions_in_five_frames(query), set(), query)

    def test_lights_and_targets_ask_only_what_the_page_knows_without_waiting(self):
        asked = {question.replace("DRAW_FRAME", "FRAME") for question in self.questions_in_five_frames("scene=town")}
        self.assertEqual(asked, {"getParameter FRAMEBUFFER_BINDING", "getParameter READ_FRAMEBUFFER_BINDING",
                                 "getParameter VIEWPORT", "isEnabled SCISSOR_TEST", "isEnabled RASTERIZER_DISCARD"})

    def test_the_canvas_follows_the_window_and_its_pixel_ratio(self):
        self.open()
        for frames, (width, height, ratio) in enumerate([(1000, 500, 1), (400, 700, 2), (800, 446, 1.5)], 1):
            self.set_window(width, height, ratio)
            shown = self.picture()
            self.assertEqual(shown.size, (width * ratio, round((height - self.find("canvas").rect["y"]) * ratio)))
            # At these zooms the two rasterisers round the backdrop's corners differently.
            self.assert_like_native(shown, frames, "demo", share=0.01)

    def test_a_lost_context_comes_back_with_the_same_picture(self):
        for query, words in (("scene=ninja", ("demo", "ninja")),
                             ("scene=stress&count=200&resident", ("stress", "--count", 200, "--resident"))):
            with self.subTest(query):
                self.open(f"{query}&panel=off")
                self.step(3)
                self.lose_the_context()
                self.restore_the_context()
                self.assert_like_native(self.picture(2), 6, *words)
                self.find("#panel").click()
                self.assertIn(AMBER, self.picture(2).getdata())


class Controls(PageTest):
    def keys(self):
        return ActionChains(self.browser)

    def on_the_dog(self):
        box = self.find("canvas").rect
        return self.on_canvas(box["width"] / 2 + 15, box["height"] / 2 + 20)

    def test_keys_walk_the_dog_and_change_the_scene(self):
        self.open()
        self.step()
        self.keys().send_keys("2").key_down(Keys.RIGHT).perform()
        self.assertEqual(self.step(10)["row"], "walking")
        self.keys().key_up(Keys.RIGHT).perform()
        dog = self.step()
        self.assertEqual((dog["row"], dog["facing"], dog["y"]), ("barking", 1, 360))
        self.assertGreater(dog["x"], 660)
        self.keys().send_keys(Keys.TAB).perform()
        self.assertEqual(self.step()["scene"], "strip")
        self.assertEqual(self.browser.title, "flipbook: strip")

    def test_leaving_the_canvas_lets_go_of_the_keys(self):
        self.open()
        self.step()
        self.keys().key_down(Keys.LEFT).perform()
        self.assertEqual(self.step(2)["row"], "walking")
        self.keys().send_keys(Keys.ESCAPE).key_up(Keys.LEFT).perform()
        self.assertEqual(self.step(2)["row"], "idle")

    def test_clicks_reach_the_buttons_the_panel_and_the_scene(self):
        self.set_window(960, 600, 2)
        self.open("")
        self.step(2)
        self.assertEqual(self.click(94, 54)["row"], "barking")
        self.assertEqual(self.click(495, self.find("canvas").rect["height"] / 2 + 20)["barks"], 1)
        self.find("#scenes [value=walker]").click()
        self.assertEqual(self.step()["scene"], "walker")

    def test_the_slider_moves_the_particles_time_both_ways(self):
        self.set_window(640, 480)
        self.open("scene=particles")
        self.step(2)
        self.click(36, 81)
        seconds = [self.click(x, 54)["seconds"] for x in (100, 250, 100)]
        self.assertGreater(seconds[1], seconds[0] + 10)
        self.assertEqual(seconds[2], seconds[0])

    def test_the_stress_test_counts_zooms_and_pans(self):
        self.open("scene=stress&count=25&resident&panel=off")
        before = self.step()
        self.keys().send_keys(Keys.UP, Keys.UP, Keys.DOWN).perform()
        self.mouse("mouseWheel", 480, 200, deltaX=0, deltaY=-400)
        self.until(lambda: self.step()["zoom"] != before["zoom"], "the wheel")
        self.mouse("mousePressed", 480, 200, button="left", clickCount=1)
        self.mouse("mouseMoved", 580, 200, button="left")
        self.mouse("mouseReleased", 580, 200, button="left", clickCount=1)
        after = self.step()
        self.assertEqual((after["sprites"], round(after["zoom"], 3), round(after["x"] - before["x"])), (50, 2, -50))

    def test_the_count_is_typed(self):
        self.open("scene=stress&count=25&panel=off")
        self.step()
        self.find("#count").send_keys(Keys.CONTROL, "a", Keys.NULL, "1 500", Keys.ENTER)
        self.assertEqual(self.step()["sprites"], 1500)
        self.assertIn("count=1500", self.browser.current_url)

    def test_a_browser_that_draws_in_software_gets_that_path(self):
        self.open("scene=stress&count=2000&panel=off")
        report = self.step(3)
        self.assertEqual(report["path"], "software")
        self.assertLess(report["drawn"], 2000)

    def test_the_keys_work_after_a_click_on_the_title_and_a_sign_shows_when_they_do_not(self):
        self.open()
        self.step()
        self.find("h1").click()
        self.assertFalse(self.find("#unfocused").is_displayed())
        self.keys().send_keys("2").perform()
        self.assertEqual(self.step()["row"], "barking")
        self.keys().send_keys(Keys.ESCAPE).perform()
        self.assertTrue(self.find("#unfocused").is_displayed())

    def test_a_scene_that_is_chosen_while_the_context_is_lost_opens_afterwards(self):
        self.open()
        self.step()
        self.lose_the_context()
        self.find("#scenes [value=walker]").click()
        self.assertIn("taken the graphics context away", self.message())
        self.restore_the_context()
        self.assertEqual(self.step(2)["scene"], "walker")

    def test_fingers_tap_hold_and_pinch(self):
        self.command("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.addCleanup(self.command, "Emulation.setTouchEmulationEnabled", enabled=False)
        self.open()
        self.step()
        self.touch("touchStart", self.on_the_dog())
        self.touch("touchEnd")
        self.assertEqual(self.step()["barks"], 1)
        left = self.find("#pad [value=ArrowLeft]").rect
        self.touch("touchStart", {"x": left["x"] + 20, "y": left["y"] + 20})
        self.assertLess(self.step(10)["x"], 620)
        self.touch("touchEnd")
        self.assertEqual(self.step(2)["row"], "idle")

        self.open("scene=stress&count=25&panel=off")
        self.step()
        self.touch("touchStart", self.on_canvas(430, 200), self.on_canvas(530, 200))
        self.touch("touchMove", self.on_canvas(380, 200), self.on_canvas(580, 200))
        self.touch("touchEnd")
        self.assertAlmostEqual(self.step()["zoom"], 2, 2)


class Address(PageTest):
    def test_it_is_read_kindly_and_follows_the_scene(self):
        for query, scene in (("scene=Town", "town"), ("scene=", "dog")):
            self.open(f"{query}&panel=off")
            self.assertEqual(self.step()["scene"], scene)
        self.find("#scenes [value=walker]").click()
        self.step()
        self.assertIn("scene=walker", self.browser.current_url)
        self.open("scene=stress&count=1,200&panel=off")
        self.assertEqual(self.step()["sprites"], 1200)

    def test_what_makes_no_sense_is_named_and_the_page_goes_on(self):
        self.browser.get(f"{self.address}/?scene=<b>cat&count=many")
        self.until(lambda: self.script("return isPlaying()"), "the page to load")
        self.assertRegex(self.message(), '(?s)"<b>cat".*"many"')
        self.assertEqual(self.step()["scene"], "dog")
        self.find("#close").click()
        self.assertEqual(self.message(), "")


class Phone(PageTest):
    def setUp(self):
        super().setUp()
        self.command("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.addCleanup(self.command, "Emulation.setTouchEmulationEnabled", enabled=False)

    def test_no_button_covers_the_scene_and_the_panel_starts_folded(self):
        for size in ((390, 740), (740, 340)):
            self.set_window(*size)
            self.open("scene=ninja&panel=off")
            bare = self.picture(3)
            self.open("scene=ninja")
            self.assertLess(ImageChops.difference(self.picture(3), bare).convert("RGB").getbbox()[3], 60)
            scene, pad = self.find("canvas").rect, self.find("#pad").rect
            self.assertGreater(pad["width"], 100)
            self.assertTrue(pad["x"] >= scene["width"] or pad["y"] >= scene["y"] + scene["height"], (scene, pad))
            for button in self.browser.find_elements("css selector", "#pad button:not([hidden])"):
                self.assertTrue(pad["y"] <= button.rect["y"] <= size[1] - 30, button.text)

    def test_the_stress_tests_options_unfold_and_scroll_under_a_finger(self):
        self.set_window(740, 340)
        self.open("scene=stress&count=900")
        self.step(2)
        self.tap(100, 28)
        for _ in range(2):
            self.touch("touchStart", self.on_canvas(250, 140))
            for y in (140, 110, 60, 20):
                self.touch("touchMove", self.on_canvas(250, y))
                self.step(2)
            self.touch("touchEnd")
            self.step(2)
        self.mouse("mouseMoved", 500, 200)
        self.step(2)
        self.mouse("mouseWheel", 500, 200, deltaX=0, deltaY=-400)
        self.until(lambda: self.step()["zoom"] > 1, "the wheel")
        self.assertEqual(self.tap(150, self.find("canvas").rect["height"] - 32)["zoom"], 1, "the last button")


class OwnSheets(PageTest):
    def drop(self, *paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.command("Input.dispatchDragEvent", type=kind, data=data, **self.on_canvas(400, 300))

    def shows(self, color):
        return color in self.picture().getdata()

    def test_a_chosen_image_is_cut_at_the_size_given(self):
        strip([RED] * 6, side=40, border=4).save(self.folder / "犬 <b>.png")
        self.open("scene=strip&panel=off")
        self.find("#files").send_keys(str(self.folder / "犬 <b>.png"))
        self.until(lambda: self.shows(RED), "the sheet")
        self.assertEqual(self.step()["frame_width"], 32, "the guess takes the borders for spacing")
        self.find("#frame-size").send_keys("80x40", Keys.ENTER)
        self.until(lambda: self.step()["frame_width"] == 80, "the new grid")

    def test_a_dropped_folder_or_atlas_plays(self):
        (self.folder / "hero").mkdir()
        for index, color in enumerate([GREEN, BLUE]):
            strip([color], side=40).save(self.folder / f"hero/idle_{index}.png")
        self.open()
        self.drop(self.folder / "hero")
        for color in (GREEN, BLUE):
            self.until(lambda: self.shows(color), "each frame")
        strip([RED], side=40).save(self.folder / "red.png")
        self.call("pack", "red.png", "-o", "atlas.json")
        self.drop(self.folder / "atlas.png", self.folder / "atlas.json")
        self.until(lambda: self.shows(RED), "the atlas")

    def test_art_stays_with_its_scene_until_the_built_in_art_is_asked_for(self):
        strip([RED] * 4, side=16).save(self.folder / "small.png")
        self.open()
        self.drop(self.folder / "small.png")
        self.until(lambda: self.shows(RED), "the sheet")
        self.assertNotIn("error", self.find("#message-box").get_attribute("class"))
        self.find("#scenes [value=walker]").click()
        self.step()
        self.find("#frame-size").send_keys("16x16", Keys.ENTER)
        self.assertFalse(any(self.shows(RED) for _ in range(5)))
        self.find("#scenes [value=dog]").click()
        self.assertTrue(self.shows(RED))
        self.find("#built-in").click()
        self.until(lambda: not self.shows(RED), "the dog")

    def test_a_sheet_keeps_the_stress_tests_count_and_view(self):
        strip([RED] * 4, side=16).save(self.folder / "small.png")
        self.open("scene=stress&count=25&resident&panel=off")
        self.step()
        ActionChains(self.browser).send_keys(Keys.UP).perform()
        self.mouse("mousePressed", 480, 200, button="left", clickCount=1)
        self.mouse("mouseMoved", 580, 200, button="left")
        self.mouse("mouseReleased", 580, 200, button="left", clickCount=1)
        before = self.step()
        self.drop(self.folder / "small.png")
        self.until(lambda: self.shows(RED), "the sheet")
        after = self.step()
        self.assertEqual((after["sprites"], after["resident"], round(after["x"])), (50, 1, round(before["x"])))

    def test_an_atlas_without_its_image_asks_for_both(self):
        strip([RED], side=40).save(self.folder / "red.png")
        self.call("pack", "red.png", "-o", "atlas.json")
        self.open()
        self.drop(self.folder / "atlas.json")
        self.until(self.message, "a message")
        self.assertRegex(self.message(), r"^atlas\.json: .*atlas\.png.*together with its images\.$")

    def test_a_bad_file_is_named_and_the_scene_goes_on(self):
        (self.folder / "<img src=x>.png").write_bytes((ROOT / "assets/dog.png").read_bytes()[:999])
        self.open()
        before = self.picture()
        self.drop(self.folder / "<img src=x>.png")
        self.until(self.message, "a message")
        self.assertRegex(self.message(), r"^<img src=x>\.png: .")
        self.assertEqual(self.picture(), before)


class Loading(PageTest):
    def test_the_webassembly_is_under_3_mb(self):
        self.assertLess((SITE / "flipbook.wasm").stat().st_size, 3_000_000)

    def test_a_bar_shows_the_progress(self):
        self.command("Network.enable")
        slow = {"offline": False, "latency": 0, "uploadThroughput": -1}
        self.command("Network.emulateNetworkConditions", downloadThroughput=500_000, **slow)
        self.addCleanup(self.command, "Network.emulateNetworkConditions", downloadThroughput=-1, **slow)
        self.browser.get(self.address)
        self.until(lambda: 0.1 < self.find("progress").get_property("value") < 0.9, "the bar to move")
        self.assertTrue(self.find("progress").is_displayed())

    def test_a_missing_file_is_named(self):
        shutil.copytree(SITE, self.folder / "site/below", ignore=shutil.ignore_patterns("*.data"))
        with serving(self.folder / "site") as address:
            self.browser.get(f"{address}/below/")
            self.until(self.message, "a message")
        self.assertIn("flipbook.data could not be downloaded", self.message())
        self.assertRegex("".join(self.complaints()), "^[^ ]*flipbook.data [^/]*404[^/]*$")


class WithoutWebGl2(PageTest):
    flags = ["--disable-webgl2"]

    def test_it_says_so(self):
        self.browser.get(self.address)
        self.until(self.message, "a message")
        self.assertIn("needs WebGL 2", self.message())
        self.assertEqual(self.script("return document.querySelectorAll('progress, nav :enabled').length"), 0)
