"""Files from other programs' writers, read back through `unpack`."""

import random
import zipfile

from harness import BLUE, GREEN, RED, ProgramTest, pixels, strip
from PIL import Image, ImageOps


def flicker(count):
    """Frames that each change a part of the one before, so that encoders crop, blend and dispose."""
    dice = random.Random(count)
    frames = [Image.new("RGBA", (24, 16))]
    for _ in range(count):
        x, y = dice.randrange(20), dice.randrange(12)
        frames.append(frames[-1].copy())
        frames[-1].paste((0, 0, 0, 0), (dice.randrange(12), 0, 12, dice.randrange(16)))
        frames[-1].paste((*dice.randbytes(3), dice.choice([90, 255])), (x, y, x + 4, y + 4))
    return frames[1:]


class OtherWriters(ProgramTest):
    def unpacked(self, name, *options):
        self.call("unpack", name, *options, "-o", f"{name}-frames")
        return [pixels(path).tobytes() for path in sorted((self.folder / f"{name}-frames").glob("*.png"))]

    def test_exif_turns_a_picture_as_pillow_does(self):
        stored = Image.frombytes("RGB", (24, 16), random.Random(1).randbytes(24 * 16 * 3))
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[0x0112] = orientation
            for name in (f"{orientation}.png", f"{orientation}.webp", f"{orientation}.jpg"):
                stored.save(self.folder / name, exif=exif, lossless=True, quality=100, subsampling=0)
                with Image.open(self.folder / name) as image:
                    upright = ImageOps.exif_transpose(image).convert("RGBA")
                ours = self.unpacked(name)[0]
                self.assertLessEqual(max(abs(a - b) for a, b in zip(ours, upright.tobytes(), strict=True)), 3, name)

    def test_pillows_animations(self):
        frames, durations = flicker(12), list(range(20, 140, 10))
        for name, options in (("a.png", {}), ("b.png", {"disposal": 1}), ("a.webp", {"lossless": True}),
                              ("b.webp", {"lossless": True, "minimize_size": True})):
            frames[0].save(self.folder / name, save_all=True, append_images=frames[1:], duration=durations, **options)
            self.assertEqual(self.unpacked(name), [frame.tobytes() for frame in frames], name)
            self.assertEqual(self.json("info", name)["clips"][0]["durations_ms"], durations)

    def test_a_lossy_webp_with_alpha(self):
        image = Image.new("RGBA", (32, 32), (200, 100, 50, 128))
        image.save(self.folder / "a.webp", quality=90)
        image.save(self.folder / "b.webp", quality=90, save_all=True, append_images=[Image.new("RGBA", (32, 32), RED)])
        for name in ("a.webp", "b.webp"):
            self.assertLessEqual(max(abs(a - b) for a, b in zip(self.unpacked(name)[0], image.tobytes())), 4)

    def test_our_own_webp_and_a_folded_grid(self):
        folded = Image.new("RGBA", (16, 16))
        folded.paste(strip([RED, GREEN]))
        folded.paste(strip([BLUE]), (0, 8))
        folded.save(self.folder / "a.png")
        self.call("render", "a.png", "--grid", "8x8", "--clip", "default", "--fps", 20, "-o", "b.webp")
        self.assertEqual(self.unpacked("b.webp"), [strip([color]).tobytes() for color in (RED, GREEN, BLUE)])
        self.assertEqual(self.json("info", "b.webp")["clips"][0]["durations_ms"], [50] * 3)

    def test_spacing_down_the_image(self):
        image = Image.new("RGBA", (8, 21))
        image.paste(strip([RED]), (0, 2))
        image.paste(strip([BLUE]), (0, 13))
        image.save(self.folder / "a.png")
        self.assertEqual(self.unpacked("a.png", "--grid", "8x8", "--margin-y", 2, "--spacing-y", 3),
                         [strip([color]).tobytes() for color in (RED, BLUE)])

    def test_pythons_zips(self):
        frames = flicker(3)
        with zipfile.ZipFile(self.folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = b"a comment"
            for index, frame in enumerate(frames):
                with archive.open(f"h\u00e9ro/run_{index}.png", "w", force_zip64=index == 1) as entry:
                    frame.save(entry, "PNG")
        self.assertEqual(self.unpacked("a.zip"), [frame.tobytes() for frame in frames])
        with zipfile.ZipFile(self.folder / "many.zip", "w") as archive:
            for index in range(200_001):
                archive.writestr(str(index), b"")
        self.refused("info", "many.zip", saying=["many.zip", "200001 entries"])
