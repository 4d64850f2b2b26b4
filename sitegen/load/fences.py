"""Which lines of Markdown are fenced code, told without parsing it."""

import re

_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})")


def outside_fences(lines: list[str]) -> tuple[list[int], str]:
    """The places of the lines that are not code, and any fence that is left open."""
    outside, open_fence = [], ""
    for place, line in enumerate(lines):
        if open_fence:
            if line.strip().startswith(open_fence) and not line.strip().strip(open_fence[0]):
                open_fence = ""
        elif fence := _FENCE.match(line):
            open_fence = fence[1]
        else:
            outside.append(place)
    return outside, open_fence
