"""Pixel art: hard edges, few colours, and a dark line round each thing."""
from PIL import Image, ImageColor, ImageDraw

INK = "2e2238"


class Pixels:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGBA", (width, height))
        self.pen = ImageDraw.Draw(self.image)

    def box(self, color: str, x: int, y: int, width: int = 1, height: int = 1) -> None:
        self.pen.rectangle((x, y, x + width - 1, y + height - 1), f"#{color}")

    def oval(self, color: str, x: int, y: int, width: int, height: int) -> None:
        self.pen.ellipse((x, y, x + width - 1, y + height - 1), f"#{color}")

    def polygon(self, color: str, *points: tuple[int, int]) -> None:
        self.pen.polygon(points, f"#{color}")

    def has(self, x: int, y: int, color: str | None = None) -> bool:
        if not (0 <= x < self.image.width and 0 <= y < self.image.height):
            return False
        pixel = self.image.getpixel((x, y))
        return pixel[3] > 0 if color is None else pixel == ImageColor.getcolor(f"#{color}", "RGBA")

    def points(self) -> list[tuple[int, int]]:
        return [(x, y) for y in range(self.image.height) for x in range(self.image.width)]

    def outlined(self) -> "Pixels":
        beside = ((1, 0), (-1, 0), (0, 1), (0, -1))
        for x, y in [(x, y) for x, y in self.points()
                     if not self.has(x, y) and any(self.has(x + dx, y + dy) for dx, dy in beside)]:
            self.box(INK, x, y)
        return self


def grid(rows: list[list[Pixels]]) -> Pixels:
    width, height = rows[0][0].image.size
    sheet = Pixels(width * max(map(len, rows)), height * len(rows))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            sheet.image.paste(cell.image, (x * width, y * height))
    return sheet
