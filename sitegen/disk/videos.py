"""A phone notes in a video where it was taken."""

import os
import re

from sitegen.diagnostics import InputError

_VIDEO_NAME = re.compile(r".*\.(mp4|m4[av]|mov|3gp)", re.IGNORECASE | re.DOTALL)
# As Android, ffmpeg and Apple write it.
_POSITION = re.compile(rb"\0\0\0.(\xa9xyz|loci)|quicktime\.location\.ISO6709", re.DOTALL)


def refuse_position(file: str) -> None:
    """Reads only the box that describes the film. Any other kind of file passes."""
    if not _VIDEO_NAME.fullmatch(name := os.path.basename(file)):
        return
    with open(file, "rb") as stream:
        start, end = 0, os.path.getsize(file)
        while start < end:
            stream.seek(start)
            size, kind = int.from_bytes(stream.read(4)), stream.read(4)
            size = int.from_bytes(stream.read(8)) if size == 1 else size or end
            if kind == b"moov" and _POSITION.search(stream.read(min(size, end))):
                advice = "export it without its location, as with ffmpeg's -map_metadata -1"
                raise InputError(f"{name} says where it was taken; {advice}")
            start += max(size, 8)
