"""An article's link preview: its title, as a PNG of two colours.

Pillow takes five times as long just to save such a picture. So it draws each letter once; a card is put
together from those, a bit to a pixel, and only its lines of text are compressed.
"""

import struct
import zlib
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from sitegen.disk.photos import PNG_SIGNATURE, png_chunk

FONTS = ("fonts/text-bold.woff2", "fonts/text-bold-more.woff2")
WIDTH, HEIGHT, MARGIN = 1200, 630, 88
PALETTE = bytes.fromhex("12315f fdfcfa")
TITLE_SIZE, SITE_SIZE = 72, 36
MAX_LINES = 4
TITLE_TOP, TITLE_ROOM, FOOT_TOP = 40, 440, 500

_ROW = 1 + WIDTH // 8  # in bytes, with the one that names its filter
_ELLIPSIS = "…"
_START = (
    PNG_SIGNATURE
    + png_chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 1, 3, 0, 0, 0))
    + png_chunk(b"PLTE", PALETTE)
)
_END = png_chunk(b"IEND", b"")


class Glyph(Struct, frozen=True):
    advance: int
    rows: bytes  # with a blank byte before each row, and at least one after it


class Typeface(Struct, frozen=True):
    height: int  # of a line
    glyphs: dict[str, Glyph]


def draw_typeface(font_files: Iterable[str], size: int, characters: str) -> Typeface:
    """Of those characters that the fonts have."""
    from PIL import Image, ImageDraw, ImageFont

    height = round(size * 1.22)

    def draw(font: ImageFont.FreeTypeFont, character: str) -> Glyph:
        advance = round(font.getlength(character))
        image = Image.new("1", (advance // 8 * 8 + 32, height))
        ImageDraw.Draw(image).text((8, round(size * 0.95)), character, 1, font, anchor="ls")
        return Glyph(advance, image.tobytes())

    glyphs: dict[str, Glyph] = {}
    for file in font_files:
        if wanted := sorted({*characters, " ", _ELLIPSIS} - glyphs.keys()):
            try:
                font = ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
            except OSError:  # a site may replace a font with one that only browsers read
                continue
            lacking = draw(font, "\uffff")
            glyphs |= {each: glyph for each in wanted if (glyph := draw(font, each)) != lacking}
    return Typeface(height, glyphs)


class Cards:
    def __init__(self, title: Typeface, small: Typeface, site_titles: dict[str, str]) -> None:
        self._title = _Lettering(title)
        self._feet = {code: _foot(_Lettering(small), text) for code, text in site_titles.items()}

    def png(self, title: str, language: str) -> bytes | None:
        """None for a title in letters that the fonts lack."""
        if not (lines := self._title.lines(title, MAX_LINES)):
            return None
        text = b"".join(map(self._title.rows, lines))
        above = TITLE_TOP + (TITLE_ROOM - len(text) // _ROW) // 2
        below = FOOT_TOP - above - len(text) // _ROW
        bands = [_blank(above), (text, _deflated(text)), _blank(below), self._feet[language]]
        checksum = 1
        for rows, _ in bands:
            checksum = zlib.adler32(rows, checksum)
        # A zlib stream: its header, the bands, an empty last block, and the checksum.
        stream = b"".join([b"\x78\x01", *(packed for _, packed in bands), b"\x03\0", checksum.to_bytes(4)])
        return _START + png_chunk(b"IDAT", stream) + _END


class _Lettering:
    """A line is set in columns a byte wide, so that each letter is one run of bytes."""

    def __init__(self, face: Typeface) -> None:
        self.height, self.glyphs = face.height, face.glyphs
        self.advances = {character: glyph.advance for character, glyph in face.glyphs.items()}
        self.shifted: dict[tuple[str, int], tuple[int, int]] = {}

    def lines(self, text: str, most: int) -> list[str]:
        words = text.split()
        if not self.advances.keys() >= {*"".join(words), " ", _ELLIPSIS}:
            return []
        lines: list[str] = []
        for word in words:
            if lines and self._fits(longer := f"{lines[-1]} {word}"):
                lines[-1] = longer
            elif len(lines) == most:
                lines[-1] += _ELLIPSIS
                break
            else:
                lines.append(word)
        return list(map(self._shortened, lines))

    def rows(self, line: str) -> bytes:
        height, columns, x = self.height, bytearray(_ROW * self.height), MARGIN
        for character in line:
            ink, size = self.shifted.get((character, x & 7)) or self._shift(character, x & 7)
            place = slice(start := (x >> 3) * height, start + size)
            columns[place] = (int.from_bytes(columns[place]) | ink).to_bytes(size)
            x += self.advances[character]
        return b"".join([columns[row::height] for row in range(height)])

    def _fits(self, line: str) -> bool:
        return sum(map(self.advances.__getitem__, line)) <= WIDTH - 2 * MARGIN

    def _shortened(self, line: str) -> str:
        while not self._fits(line):
            line = line[: min(len(line) - 2, WIDTH // 8)] + _ELLIPSIS
        return line

    def _shift(self, character: str, pixels: int) -> tuple[int, int]:
        rows = self.glyphs[character].rows
        moved, width = (int.from_bytes(rows) >> pixels).to_bytes(len(rows)), len(rows) // self.height
        ink = int.from_bytes(b"".join([moved[column::width] for column in range(width)]))
        self.shifted[character, pixels] = ink, len(rows)
        return ink, len(rows)


def _foot(lettering: _Lettering, site_title: str) -> tuple[bytes, bytes]:
    margin = bytes(MARGIN // 8)
    rule = b"\0" + margin + b"\xff" * ((WIDTH - 2 * MARGIN) // 8) + margin
    rows = rule * 2 + bytes(_ROW * 28) + b"".join(map(lettering.rows, lettering.lines(site_title, 1)))
    rows = rows.ljust(_ROW * (HEIGHT - FOOT_TOP), b"\0")
    return rows, _deflated(rows)


@cache
def _blank(height: int) -> tuple[bytes, bytes]:
    return bytes(_ROW * height), _deflated(bytes(_ROW * height))


def _deflated(rows: bytes) -> bytes:
    """Ends on a whole byte and refers to nothing before it, so such pieces can be joined."""
    packer = zlib.compressobj(1, wbits=-12, memLevel=6)
    return packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)
