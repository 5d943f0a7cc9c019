from harness import BLUE, GREEN, RED, ProgramTest, pixels, strip
from PIL import Image, ImageSequence


def frames_of(path):
    with Image.open(path) as image:
        return [(frame.convert("RGBA"), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]


class Export(ProgramTest):
    def test_a_clip_keeps_its_timing_and_transparency(self):
        strip([RED, GREEN, BLUE, GREEN]).save(self.folder / "a.png")
        for name, durations in (("b.gif", [70, 60, 70, 70]), ("b.webp", [67, 66, 67, 67])):
            self.call("render", "a.png", "--columns", 4, "--fps", 15, "--clip", "0", "-o", name)
            frames = frames_of(self.folder / name)
            self.assertEqual([frame.getpixel((4, 4)) for frame, _ in frames], [RED, GREEN, BLUE, GREEN])
            self.assertEqual([frame.getpixel((0, 0))[3] for frame, _ in frames], [0] * 4)
            self.assertEqual([duration for _, duration in frames], durations)

    def test_a_ping_pong_is_written_both_ways(self):
        strip([RED, GREEN, BLUE]).save(self.folder / "a.png")
        (self.folder / "a.flipbook.json").write_text(
            '{"flipbook": {"version": 1, "grid": {"columns": 3}, "clips": [{"row": 0, "direction": "pingpong"}]}}')
        self.call("render", "a.png", "-o", "b.gif")
        self.assertEqual([frame.getpixel((4, 4)) for frame, _ in frames_of(self.folder / "b.gif")],
                         [RED, GREEN, BLUE, GREEN])

    def test_a_run_is_recorded(self):
        for name in ("r.gif", "r.webp"):
            self.call("stress", "--count", 5, "--size", "200x150", "--headless", "--frames", 28, "--record", name,
                      "--screenshot", "last.png")
            self.assertEqual([duration for _, duration in frames_of(self.folder / name)], [50] * 10)
        self.assertEqual(frames_of(self.folder / "r.webp")[-1][0].tobytes(), pixels(self.folder / "last.png").tobytes())
