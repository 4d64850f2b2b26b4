"""The size of an image, so that a page can hold its place while it loads."""

import os
import re

from sitegen.diagnostics import InputError
from sitegen.disk.photos import ORIENTATION

_SVG_LENGTH = re.compile(r"([0-9]*\.?[0-9]+)\s*(px|pt|pc|in|cm|mm|)")
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_TURNED_ON_ITS_SIDE = (5, 6, 7, 8)
_SHOWN_BY_BROWSERS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "ICO")


def image_size(file: str) -> tuple[int, int]:
    """In CSS pixels; zeros for an SVG that states none."""
    if file.lower().endswith(".svg"):
        return _svg_size(file)
    from PIL import Image

    try:
        with Image.open(file, formats=_SHOWN_BY_BROWSERS) as image:
            width, height = image.size
            turned = "exif" in image.info and image.getexif().get(ORIENTATION) in _TURNED_ON_ITS_SIDE
    except Image.DecompressionBombError:
        raise InputError(
            f"{os.path.basename(file)} has too many pixels for a web page; scale it down"
        ) from None
    except OSError:
        raise _not_an_image(file) from None
    return (height, width) if turned else (width, height)


def _svg_size(file: str) -> tuple[int, int]:
    from xml.etree.ElementTree import ParseError, iterparse

    try:
        with open(file, "rb") as stream:
            _, svg = next(iterparse(stream, ["start"]))
        width, height = (_SVG_LENGTH.fullmatch(svg.get(name, "").strip()) for name in ("width", "height"))
        if width and height:
            return round(float(width[1]) * _PIXELS_PER[width[2]]), round(
                float(height[1]) * _PIXELS_PER[height[2]]
            )
        _, _, across, down = svg.get("viewBox", "0 0 0 0").replace(",", " ").split()
        return round(float(across)), round(float(down))
    except (ParseError, ValueError, OverflowError):
        raise _not_an_image(file) from None


def _not_an_image(file: str) -> InputError:
    return InputError(
        f"{os.path.basename(file)} is not an image that browsers show; use PNG, JPEG, WebP or SVG"
    )
