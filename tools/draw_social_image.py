"""Draw static/social.png, the link preview of a site that has no picture of its own. It holds no words."""

import math
from pathlib import Path

from PIL import Image, ImageDraw

WIDTH, HEIGHT = 1200, 630
SCALE = 3  # drawn large and reduced, for smooth edges
PAPER, RULE, TEXT, INK, BLUE, ORANGE = "#fdfcfa", "#e6e3dc", "#cfccc4", "#1c1f24", "#1a58b8", "#b84e04"

Point = tuple[float, float]


def stroke(pen: ImageDraw.ImageDraw, points: list[Point], colour: str, width: int) -> None:
    scaled = [(x * SCALE, y * SCALE) for x, y in points]
    pen.line(scaled, colour, width * SCALE)
    for point in scaled:
        pen.circle(point, width * SCALE / 2, colour)


def main() -> None:
    image = Image.new("RGB", (WIDTH * SCALE, HEIGHT * SCALE), PAPER)
    pen = ImageDraw.Draw(image)
    stroke(pen, [(122, 104), (104, 144)], BLUE, 7)
    stroke(pen, [(128, 144), (148, 144)], BLUE, 7)
    for y, length in ((222, 380), (272, 250)):
        stroke(pen, [(111, y), (111 + length, y)], INK, 22)
    for row, length in enumerate((420, 396, 412, 380, 236)):
        stroke(pen, [(104, 362 + 40 * row), (104 + length, 362 + 40 * row)], TEXT, 8)
    for y in range(126, 527, 80):
        stroke(pen, [(640, y), (1100, y)], RULE, 2)
    stroke(pen, [(640, 106), (640, 526), (1100, 526)], INK, 2)
    steps = [step / 200 for step in range(201)]
    bell = [(660 + 430 * x, 506 - 220 * math.exp(-(((x - 0.3) / 0.17) ** 2))) for x in steps]
    rise = [(660 + 430 * x, 486 - 350 / (1 + math.exp(-11 * (x - 0.56)))) for x in steps]
    stroke(pen, bell, ORANGE, 6)
    stroke(pen, rise, BLUE, 6)
    target = Path(__file__).parent.parent / "static" / "social.png"
    image.reduce(SCALE).quantize(96).save(target, optimize=True)


if __name__ == "__main__":
    main()
