import time

from harness import WindowTest, pixels

AMBER = (255, 184, 77, 255)


class Window(WindowTest):
    def test_keys_choose_the_row_and_walk_the_dog(self):
        self.open("demo", "--json")
        self.xdotool("key 2 keydown Right sleep 1.5 keyup Right sleep 0.5")
        dog = self.quit()
        self.assertEqual((dog["row"], dog["facing"], dog["y"]), ("barking", 1, 360))
        self.assertGreater(dog["x"], 660)

    def test_clicks_reach_the_panel_or_the_scene_after_a_resize(self):
        self.open("demo", "--json")
        self.click(94, 54)
        self.until(lambda: self.screen().getpixel((94, 54)) == AMBER, "the second radio button")
        self.xdotool(f"windowsize --sync {self.window} 960 540")
        time.sleep(1)
        self.click(495, 292)
        self.click(420, 400)
        time.sleep(3)
        dog = self.quit()
        self.assertEqual((dog["barks"], dog["row"], round(dog["x"])), (1, "barking", 560))

    def test_the_slider_moves_the_particles_time_both_ways(self):
        self.open("demo", "particles", "--json")
        self.click(36, 81)

        def fire_with_the_slider_at(x):
            self.click(x, 54)
            time.sleep(0.5)
            return self.screen().crop((250, 400, 450, 650))

        early = fire_with_the_slider_at(100)
        self.assertNotEqual(fire_with_the_slider_at(280), early)
        self.assertEqual(fire_with_the_slider_at(100), early)
        self.assertAlmostEqual(self.quit()["seconds"], 5.2, delta=0.5)

    def test_losing_the_focus_stops_the_dog(self):
        self.open("demo", "--json")
        first = self.window
        self.xdotool("keydown Left sleep 0.5")
        self.spawn(self.program.args[0], "view")
        other = self.xdotool("search --sync --onlyvisible --name ^flipbook:.view")
        self.xdotool(f"windowfocus --sync {other} sleep 0.5 keyup Left windowfocus --sync {first} sleep 0.5")
        dog = self.quit()
        self.assertEqual(dog["row"], "idle")
        self.assertLess(dog["x"], 640)

    def test_without_opengl_3_3_the_window_takes_opengl_es(self):
        self.environment["MESA_GL_VERSION_OVERRIDE"] = "3.1"
        self.open("demo", "--json", "--screenshot", "last.png")
        self.click(94, 54)
        self.until(lambda: self.screen().getpixel((94, 54)) == AMBER, "the second radio button")
        self.assertIsNone(self.quit()["gpu_ms"], "OpenGL ES has no timer queries")
        self.assertIsNone(pixels(self.folder / "last.png").crop((480, 216, 800, 504)).getcolors(50), "no dog")

    def test_tab_visits_every_scene(self):
        self.open("demo", "--json")
        for scene in ("strip", "effect", "particles", "ninja", "walker", "town", "dog"):
            self.xdotool("keydown Tab sleep 0.3 keyup Tab")  # As long as a finger holds it.
            self.until(lambda: self.title() == f"flipbook: {scene}", scene)
        self.assertEqual(self.quit()["scene"], "dog")
