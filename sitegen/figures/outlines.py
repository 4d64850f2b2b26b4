"""Short spellings of SVG coordinates."""

import re

_NUMBER = re.compile(r"-?\d+\.\d+(?:e[-+]?\d+)?")
_COMMAND = re.compile(r"([MLQCz])([^MLQCz]*)")


def shorten(text: str, places: int = 1) -> str:
    """Rounds every number in the text."""
    return _NUMBER.sub(lambda number: _spell(round(float(number[0]) * 10**places), places), text)


def compact_path(outline: str, places: int) -> str:
    """matplotlib's absolute commands as relative ones. Points are rounded first, so no error adds up."""
    steps: list[tuple[str, list[int]]] = []
    here = start = [0, 0]
    for command, arguments in _COMMAND.findall(outline):
        points = [round(float(number) * 10**places) for number in arguments.split()]
        offsets = [point - here[index % 2] for index, point in enumerate(points)]
        here = points[-2:] or start
        if command == "M":
            start = here
        if command != "L":
            steps.append((command.lower(), offsets))
        elif all(offsets):
            steps.append(("l", offsets))
        elif any(offsets):
            letter, length = ("h", offsets[0]) if offsets[0] else ("v", offsets[1])
            if steps[-1][0] == letter and steps[-1][1][0] * length > 0:
                steps[-1][1][0] += length
            else:
                steps.append((letter, [length]))
    spelt, previous = [], ""
    for letter, offsets in steps:
        repeats = letter == previous and letter not in "mz"
        spelt.append((" " if repeats else letter) + " ".join(_spell(offset, places) for offset in offsets))
        previous = letter
    return "".join(spelt).replace(" -", "-")


def _spell(units: int, places: int) -> str:
    whole, fraction = divmod(abs(units), 10**places)
    digits = f"{whole or ''}.{fraction:0{places}}".rstrip("0").rstrip(".") or "0"
    return f"-{digits}" if units < 0 else digits
