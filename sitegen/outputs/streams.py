"""Printed text, as a terminal would leave it."""

import re

MAX_CHARACTERS = 200_000

_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
_FRAME = re.compile(r'^  File ".*", line \d+.*\n(?:    .*\n)*', re.MULTILINE)


def without_frames(text: str) -> str:
    """A logged traceback quotes code, which may be hidden, and the author's paths."""
    return _FRAME.sub("", text)


def as_printed(text: str) -> str:
    """Without colours, with only the last state of a progress bar, and cut in the middle if it is vast."""
    lines = _ESCAPE.sub("", text).split("\n")
    text = "\n".join(line.rstrip("\r").rpartition("\r")[2].rstrip() for line in lines)
    text = _CONTROL.sub("", text).strip("\n").encode(errors="replace").decode()
    half = MAX_CHARACTERS // 2
    return text if len(text) <= MAX_CHARACTERS else f"{text[:half]}\n⋮\n{text[-half:]}"
