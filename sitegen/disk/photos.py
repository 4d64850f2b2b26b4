"""Pictures without what a camera or an editor notes in them: the place, the time, the owner, the device.

Pillow would compress a picture anew to save it, so where the format allows, the notes are cut out instead.
"""

import io
import re
import struct
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress

from sitegen.diagnostics import InputError

MAY_HOLD_NOTES = re.compile(
    r".*\.(?:jpe?g|jfif|a?png|webp|avif|tiff?|hei[cf]|dng|cr[23]|nef|arw|(?P<text>svg|html?)|(?P<pdf>pdf))",
    re.IGNORECASE | re.DOTALL,
)
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
ORIENTATION = 0x0112

_GPS, _LATITUDE = 0x8825, 2
# As the whole of an attribute, a string or a url(). Editors break its lines, and may write a break as &#10;.
_DATA_URL = re.compile(
    rb"(data:image/[\w.+-]++(?:;[\w-]++=[\w-]++)*;base64,)"
    rb"""((?:[\w+/=\s]++|&#(?:1[03]|x[aAdD]);)++)(?=["')])"""
)
_EXIF_SEGMENT = re.compile(rb"\xff\xe1(..)Exif\0\0", re.DOTALL)
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xff\xd0-\xd7]")
_JPEG_END, _JPEG_COMMENT = 0xD9, 0xFE
# Of the application segments, these say how to decode and colour the pixels.
_JPEG_KEPT = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_PNG_KEPT = b"IHDR PLTE IDAT IEND tRNS cHRM gAMA iCCP sBIT sRGB cICP mDCV cLLI pHYs acTL fcTL fdAT".split()
_WEBP_KEPT = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ICCP", b"ANIM", b"ANMF")
_WEBP_NOTE_FLAGS = 0b1100
_QUALITY = 95
_UNREADABLE = (OSError, SyntaxError, ValueError, struct.error)


def without_notes(name: str, data: bytes) -> bytes:
    """Any other file comes back as it is. Raises InputError for a picture that cannot be cleaned."""
    if not (kind := MAY_HOLD_NOTES.fullmatch(name)):
        return data
    if kind["text"]:
        return with_clean_data_urls(f"a picture inside {name}", data)
    if kind["pdf"]:
        return _pdf(name, data)
    try:
        return _picture(name, data)
    except _UNREADABLE:
        raise InputError(f"{name} is damaged; save the picture again") from None


def with_clean_data_urls(what: str, text: bytes) -> bytes:
    """`what` names such a picture in a message."""

    def cleaned(url: re.Match[bytes]) -> bytes:
        try:
            data = b64decode(re.sub(rb"&#\w+;", b"", url[2]) + b"==")  # browsers need no padding
            clean = with_clean_data_urls(what, data) if b"svg" in url[1] else _picture(what, data)
        except _UNREADABLE:
            return url[0]  # a script's piece of an address, or a sample that is cut short
        return url[0] if clean == data else url[1] + b64encode(clean)

    return _DATA_URL.sub(cleaned, text)


def png_chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(body, zlib.crc32(kind)).to_bytes(4)


def _picture(name: str, data: bytes) -> bytes:
    if data.startswith(b"\xff\xd8"):
        return _jpeg(data)
    if data.startswith(PNG_SIGNATURE):
        return _png(data)
    if data[8:12] == b"WEBP":
        return _webp(data)
    if data[4:11] == b"ftypavi":
        return _redrawn(data) if b"Exif" in data or b"rdf+xml" in data else data
    if data[4:8] == b"ftyp" or (data.startswith((b"II*\0", b"MM\0*")) and _has_position(data)):
        raise InputError(f"{name} may say where it was taken, and cannot be cleaned; save it as JPEG")
    return data


def _pdf(name: str, data: bytes) -> bytes:
    """A PDF holds a JPEG as it was. Cutting its notes out would break the PDF's offsets and any signature."""
    for segment in _EXIF_SEGMENT.finditer(data):
        with suppress(*_UNREADABLE):
            if _has_position(data[segment.end() : segment.start(1) + int.from_bytes(segment[1])]):
                advice = "remove the photo's location and make the PDF again"
                raise InputError(f"a photo inside {name} says where it was taken; {advice}")
    return data


def _jpeg(data: bytes) -> bytes:
    """What follows the end, such as a phone's second picture or its film, has notes of its own."""
    kept, copied, position = [], 0, 2
    while (marker := _JPEG_MARKER.search(data, position)) and (kind := marker[0][1]) != _JPEG_END:
        position = marker.end() + struct.unpack_from(">H", data, marker.end())[0]
        body = data[marker.end() + 2 : position]
        if kind == _JPEG_COMMENT or (kind >> 4 == 0xE and not body.startswith(_JPEG_KEPT)):
            kept.append(data[copied : marker.start()])
            copied = position
            if body.startswith(b"Exif\0") and (turn := _turn(body)):
                kept.append(marker[0] + (len(turn) + 2).to_bytes(2) + turn)
    return b"".join([*kept, data[copied : marker.end() if marker else None]])


def _png(data: bytes) -> bytes:
    kept, position, kind = [PNG_SIGNATURE], len(PNG_SIGNATURE), b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, position)
        chunk = data[position : position + length + 12]
        position += len(chunk)
        if kind in _PNG_KEPT:
            kept.append(chunk)
        elif kind == b"eXIf" and (turn := _turn(chunk[8:-4])):
            kept.append(png_chunk(kind, turn.removeprefix(b"Exif\0\0")))
    return b"".join(kept)


def _webp(data: bytes) -> bytes:
    kept, position = bytearray(b"WEBP"), 12
    while position < 8 + int.from_bytes(data[4:8], "little"):
        kind, length = struct.unpack_from("<4sI", data, position)
        chunk = data[position : position + 8 + length + length % 2]
        position += len(chunk)
        if kind in _WEBP_KEPT:
            kept += chunk
        elif kind == b"EXIF" and _turn(chunk[8:]):  # browsers do not turn a WebP
            return _redrawn(data)
    if kept[4:8] == b"VP8X":
        kept[12] &= ~_WEBP_NOTE_FLAGS
    return b"RIFF" + len(kept).to_bytes(4, "little") + kept


def _turn(exif: bytes) -> bytes:
    """EXIF that says only which way is up; nothing for a picture that is upright."""
    from PIL import Image

    notes, turn = Image.Exif(), Image.Exif()
    try:
        notes.load(exif)
        turn[ORIENTATION] = notes.get(ORIENTATION)
    except (SyntaxError, struct.error):  # browsers pass over notes that they cannot read
        return b""
    return turn.tobytes() if turn[ORIENTATION] in range(2, 9) else b""


def _redrawn(data: bytes) -> bytes:
    from PIL import Image, ImageOps

    saved = io.BytesIO()
    with Image.open(io.BytesIO(data)) as image:
        moves = getattr(image, "is_animated", False)
        upright = image if moves else ImageOps.exif_transpose(image)
        colours = image.info.get("icc_profile")
        upright.save(
            saved, image.format, quality=_QUALITY, save_all=moves, icc_profile=colours, exif=b"", xmp=b""
        )
    return saved.getvalue()


def _has_position(tiff: bytes) -> bool:
    from PIL import Image

    notes = Image.Exif()
    notes.load(tiff)
    return _LATITUDE in notes.get_ifd(_GPS)
