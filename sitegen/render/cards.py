"""An article's link preview: its title, as a PNG of two colours.

Pillow draws the words. It would spend a quarter of a page's whole time on saving the picture, as it keeps a
byte for each pixel. So a card is put together as a PNG stores it, with eight pixels to the byte.
"""

import math
import struct
import zlib
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple
from unicodedata import category

from PIL import Image, ImageDraw, ImageFont

from sitegen.disk.photos import PNG_SIGNATURE, png_chunk

WIDTH, HEIGHT, MARGIN = 1200, 630, 88
PALETTE = bytes.fromhex("12315f fdfcfa")
TITLE_SIZE, SITE_SIZE = 72, 36
MAX_LINES = 4
TITLE_MIDDLE, RULE_TOP, SITE_TOP = 260, 500, 530
ROOM = WIDTH - 2 * MARGIN
OVERHANG = 8  # left of a word, for the tail of a j
ELLIPSIS = "…"
NO_CHARACTER = "\uffff"  # a font draws it as it does any letter that it lacks


class Typeface(NamedTuple):
    fonts: tuple[str, ...]  # files that never change; a letter comes from the first that has it
    size: int

    @property
    def line_height(self) -> int:
        return round(self.size * 1.22)


class Glyph(NamedTuple):
    ink: Image.Image | None  # None if no font has the letter
    advance: int


def card(fonts: tuple[str, ...], title: str, site_title: str) -> bytes | None:
    """The site's name stands in for a title in letters that the fonts lack. None if they lack its too."""
    large, small = Typeface(fonts, TITLE_SIZE), Typeface(fonts, SITE_SIZE)
    # Each row starts with a byte that names its filter: none.
    rows, left = Image.new("L", (1 + WIDTH // 8, HEIGHT)), 1 + MARGIN // 8
    if lines := _lines(large, title, MAX_LINES):
        rows.paste(0xFF, (left, RULE_TOP, left + ROOM // 8, RULE_TOP + 2))
        _write(rows, _lines(small, site_title, 1), SITE_TOP)
    elif not (lines := _lines(large, site_title, MAX_LINES)):
        return None
    _write(rows, lines, TITLE_MIDDLE - len(lines) * large.line_height // 2)
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", WIDTH, HEIGHT, 1, 3, 0, 0, 0),  # a bit deep, with a palette
        b"PLTE": PALETTE,
        b"IDAT": packer.compress(rows.tobytes()) + packer.flush(),
        b"IEND": b"",
    }
    return PNG_SIGNATURE + b"".join(png_chunk(kind, body) for kind, body in chunks.items())


def _write(rows: Image.Image, lines: list[list[Image.Image]], top: int) -> None:
    for number, line in enumerate(lines):
        left = 1 + (MARGIN - OVERHANG) // 8
        for word in line:
            rows.paste(word, (left, top + number * word.height))
            left += word.width


def _lines(face: Typeface, text: str, most: int) -> list[list[Image.Image]]:
    """No lines, if a letter is lacking. An emoji is only left out."""
    lacking = {each for each in {*"".join(text.split()), " ", ELLIPSIS} if not _glyph(face, each).ink}
    if not all(map(_is_emoji, lacking)):
        return []
    lines: list[list[Image.Image]] = []
    for word in text.translate(dict.fromkeys(map(ord, lacking))).split():
        drawn = _word(face, word)
        if lines and sum(each.width for each in (*lines[-1], drawn)) <= ROOM // 8:
            lines[-1].append(drawn)
        elif len(lines) < most:
            lines.append([drawn])
        else:
            lines[-1].append(_word(face, ELLIPSIS))
            break
    return lines


@lru_cache(1_000)
def _word(face: Typeface, word: str) -> Image.Image:
    """With the space after it, at eight pixels to the byte. One that is wider than a line is cut short."""
    fitting = sum(end < ROOM for end in accumulate(_glyph(face, each).advance for each in word))
    glyphs = [_glyph(face, each) for each in word[:fitting] + ELLIPSIS * (fitting < len(word)) + " "]
    *starts, end = accumulate((glyph.advance for glyph in glyphs), initial=0)
    width = math.ceil(end / 8)
    pixels = Image.new("1", (8 * width, face.line_height))
    for glyph, start in zip(glyphs, starts, strict=True):
        pixels.paste(1, (start, 0), glyph.ink)
    return Image.frombytes("L", (width, pixels.height), pixels.tobytes())


@cache
def _glyph(face: Typeface, character: str) -> Glyph:
    for file in face.fonts:
        if font := _font(file, face.size):
            drawn = _draw(font, character, face)
            if drawn != _draw(font, NO_CHARACTER, face):
                return drawn
    return Glyph(None, 0)


@cache
def _draw(font: ImageFont.FreeTypeFont, character: str, face: Typeface) -> Glyph:
    advance = round(font.getlength(character))
    ink = Image.new("1", (advance + 3 * OVERHANG, face.line_height))
    ImageDraw.Draw(ink).text((OVERHANG, round(face.size * 0.95)), character, 1, font, anchor="ls")
    return Glyph(ink, advance)


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont | None:
    with open(file, "rb") as stream:  # given a name, FreeType would hold the file open
        try:
            return ImageFont.truetype(stream, size, layout_engine=ImageFont.Layout.BASIC)
        except OSError:  # a site may replace a font with one that only browsers read
            return None


def _is_emoji(character: str) -> bool:
    """Or a part of one: a skin tone, a joiner, or the sign that asks for colour."""
    return category(character) in ("So", "Sk", "Cf") or character == "\ufe0f"
