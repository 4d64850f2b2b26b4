"""An article's link preview: its title, as a PNG of two colours.

Pillow takes five times as long just to save such a picture. So it draws each letter once; a card is put
together from those, a bit to a pixel, and only its lines of text are compressed.
"""

import struct
import zlib
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from unicodedata import category

from msgspec import Struct

from sitegen.disk.photos import PNG_SIGNATURE, png_chunk

FONTS = ("fonts/text-bold.woff2", "fonts/text-bold-more.woff2", "fonts/math.woff2", "fonts/math-more.woff2")
WIDTH, HEIGHT, MARGIN = 1200, 630, 88
PALETTE = bytes.fromhex("12315f fdfcfa")
TITLE_SIZE, SITE_SIZE = 72, 36
MAX_LINES = 4
MAX_WORDS_KEPT = 5_000
TITLE_TOP, TITLE_ROOM, FOOT_TOP = 40, 440, 500

_ROW = 1 + WIDTH // 8  # in bytes, with the one that names its filter
_ELLIPSIS = "…"
_ADLER_BASE = 65521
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
        self._title, self._site_titles = _Lettering(title), site_titles
        self._feet = {code: _foot(_Lettering(small), text) for code, text in site_titles.items()}

    def png(self, title: str, language: str) -> bytes | None:
        """The site's name stands in for a title in letters that the fonts lack. None if they lack its too."""
        text, foot = self._title.rows(title, MAX_LINES), self._feet[language]
        if not text:
            text, foot = self._title.rows(self._site_titles[language], MAX_LINES), _blank(HEIGHT - FOOT_TOP)
        if not text:
            return None
        above = TITLE_TOP + (TITLE_ROOM - len(text) // _ROW) // 2
        below = FOOT_TOP - above - len(text) // _ROW
        stream = _zlib_stream([_blank(above), _band(text), _blank(below), foot])
        return _START + png_chunk(b"IDAT", stream) + _END


class _Lettering:
    """Text is set in columns a byte wide, so that a letter, a word or a line is one run of bytes."""

    def __init__(self, face: Typeface) -> None:
        self.height, self.glyphs = face.height, face.glyphs
        self.room = (WIDTH - 2 * MARGIN) // 8 * face.height
        self.letters: dict[tuple[str, int], int] = {}
        self.words: dict[str, bytes] = {}

    def rows(self, text: str, most_lines: int) -> bytes:
        """Nothing, if a letter is lacking. An emoji is only left out."""
        emoji = filter(_is_emoji, set(text).difference(self.glyphs))
        words = text.translate(dict.fromkeys(map(ord, emoji))).split()
        if not self.glyphs.keys() >= {*"".join(words), " ", _ELLIPSIS}:
            return b""
        lines: list[bytes] = []
        for word in map(self._word, words):
            if lines and len(lines[-1]) + len(word) <= self.room:
                lines[-1] += word
            elif len(lines) < most_lines:
                lines.append(word)
            else:
                lines[-1] += self._word(_ELLIPSIS)
                break
        height, margin = self.height, bytes(MARGIN // 8 * self.height)
        whole = [(margin + line).ljust(_ROW * height, b"\0")[: _ROW * height] for line in lines]
        return b"".join([columns[row::height] for columns in whole for row in range(height)])

    def _word(self, word: str) -> bytes:
        """With the space after it. One that is wider than a line is cut short."""
        if word not in self.words:
            if len(self.words) > MAX_WORDS_KEPT:
                self.words.clear()
            ink = x = 0
            for character in word:
                fits = (x + self.glyphs[character].advance) // 8 * self.height < self.room
                shown = character if fits else _ELLIPSIS
                ink |= self._letter(shown, x % 8) << 8 * (x // 8 * self.height)
                x += self.glyphs[shown].advance
                if not fits:
                    break
            size = (x + self.glyphs[" "].advance + 7) // 8 * self.height
            self.words[word] = ink.to_bytes(size + 4 * self.height, "little")[:size]
        return self.words[word]

    def _letter(self, character: str, pixels_right: int) -> int:
        if (key := (character, pixels_right)) not in self.letters:
            rows = self.glyphs[character].rows
            moved, width = (
                (int.from_bytes(rows) >> pixels_right).to_bytes(len(rows)),
                len(rows) // self.height,
            )
            self.letters[key] = int.from_bytes(b"".join(moved[n::width] for n in range(width)), "little")
        return self.letters[key]


def _is_emoji(character: str) -> bool:
    """Or a part of one: a skin tone, a joiner, or the sign that asks for colour."""
    return category(character) in ("So", "Sk", "Cf") or character == "\ufe0f"


class _Band(NamedTuple):
    """Rows of the picture, compressed by themselves."""

    packed: bytes
    size: int
    checksum: int


def _foot(lettering: _Lettering, site_title: str) -> _Band:
    margin = bytes(MARGIN // 8)
    rule = b"\0" + margin + b"\xff" * ((WIDTH - 2 * MARGIN) // 8) + margin
    rows = rule * 2 + bytes(_ROW * 28) + lettering.rows(site_title, 1)
    return _band(rows.ljust(_ROW * (HEIGHT - FOOT_TOP), b"\0"))


@cache
def _blank(height: int) -> _Band:
    return _band(bytes(_ROW * height))


def _band(rows: bytes) -> _Band:
    packer = zlib.compressobj(1, wbits=-12, memLevel=6)
    return _Band(packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH), len(rows), zlib.adler32(rows))


def _zlib_stream(bands: list[_Band]) -> bytes:
    """A header, the bands, an empty last block, and the two sums of Adler-32 (RFC 1950) over them all."""
    low, high = 1, 0
    for band in bands:
        high += (band.checksum >> 16) + band.size * (low - 1)
        low += (band.checksum & 0xFFFF) - 1
    checksum = struct.pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)
    return b"".join([b"\x78\x01", *(band.packed for band in bands), b"\x03\0", checksum])
