from pathlib import Path

from PIL import Image

from . import dog, particles, people, scenery, town_folk, town_ground, town_props


def reduce_to_palette(path: Path) -> None:
    """Hundreds of frames go into the program, and with a palette each is a third of the size."""
    with Image.open(path) as picture:
        reduced = picture.quantize(96, method=Image.Quantize.FASTOCTREE)
    palette = reduced.getpalette("RGBA")
    palette[3::4] = [0 if alpha < 6 else 255 if alpha > 245 else alpha for alpha in palette[3::4]]
    reduced.putpalette(palette, "RGBA")
    reduced.save(path, optimize=True)


def main() -> None:
    pictures = {
        "dog": dog.dog_sheet(),
        "runner": people.runner_strip(),
        "walker": people.walker_sheet(),
        "burst": scenery.burst(),
        "shadow": scenery.shadow(),
        "meadow": scenery.meadow(),
        "night": scenery.evening(("0d1230", "232a5c", "4a4488"), "11142b", "f4f1dc"),
        "dusk": scenery.evening(("35306b", "b5608a", "ffc08a"), "35284d", "fff0d0"),
        **scenery.props(),
        **{f"particles/{name}": canvas for name, canvas in particles.pictures().items()},
    }
    folder = Path(__file__).parent.parent
    for name, canvas in pictures.items():
        canvas.save(folder / f"{name}.png")
    for name, pixels in {"tiles": town_ground.tiles(), **town_folk.folk(), **town_props.props()}.items():
        pixels.image.save(folder / "town" / f"{name}.png", optimize=True)
    for skin, outfit in people.SKINS.items():
        for name, canvas in people.ninja_frames(outfit):
            canvas.save(folder / "ninja" / skin / name)
            reduce_to_palette(folder / "ninja" / skin / name)


main()
