import json

from harness import BLUE, GREEN, RED, ROOT, ProgramTest, pixels, strip
from PIL import Image


class Pack(ProgramTest):
    def contents(self, *words):
        self.call("unpack", *words, "-o", "frames")
        paths = sorted((self.folder / "frames").iterdir())
        frames = [pixels(path) for path in paths]
        for path in paths:
            path.unlink()
        return self.json("info", *words), frames

    def test_packing_loses_nothing(self):
        for sheet, options in (([ROOT / "assets/dog.png", "--grid", "160x144", "--fps", 15], []),
                               ([ROOT / "assets/runner.png", "--columns", 6], ["--max-size", 256]),
                               ([ROOT / "tests/stored/v1/described.png"], [])):
            self.call("pack", *sheet, *options, "-o", "out.json")
            self.assertEqual(self.contents("out.json"), self.contents(*sheet))

    def test_nine_slice_borders_are_kept(self):
        Image.new("RGBA", (9, 8), RED).save(self.folder / "ui.png")
        frame = {"borders": [1, 2, 3, 4], "boxes": [{"name": "b", "rect": [0, 0, 5, 5], "borders": [1, 1, 2, 0]}]}
        (self.folder / "ui.flipbook.json").write_text(
            json.dumps({"flipbook": {"version": 1, "frames": [{"index": 0, **frame}]}}))
        self.call("pack", "ui.png", "-o", "out.json")
        packed = self.json("info", "out.json")["frames"][0]
        self.assertEqual({key: packed[key] for key in frame}, frame)

    def test_frames_are_trimmed_shared_and_padded(self):
        strip([RED, GREEN, RED, BLUE]).save(self.folder / "a.png")
        self.call("pack", "a.png", "--columns", 4, "-o", "out.json")
        places = [entry["frame"] for entry in json.loads((self.folder / "out.json").read_text())["frames"].values()]
        self.assertEqual(places[0], places[2])
        page = pixels(self.folder / "out.png")
        for place in places:
            around = page.crop((place["x"] - 2, place["y"] - 2, place["x"] + 8, place["y"] + 8))
            self.assertEqual((place["w"], place["h"], around.getbbox()), (6, 6, (2, 2, 8, 8)))

    def test_an_input_is_never_overwritten(self):
        strip([RED]).save(self.folder / "a.png")
        self.refused("pack", "a.png", "-o", "a.json", saying=["a.png", "input"])
        self.call("pack", "a.png", "-o", "b.json")
        self.refused("pack", "b.json", "-o", "./b.json", saying=["input"])
        self.refused("pack", "a.png", "--max-size", 4, "-o", "c.json", saying=["6x6", "--max-size"])
