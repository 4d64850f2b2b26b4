"""A colour that matplotlib wrote, as CSS that follows the page's light, dark or print theme."""

import colorsys
import functools
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from matplotlib.colors import to_hex, to_rgb, to_rgba

# Each is also the fallback for a page without the theme's variables.
THEME_SERIES = ["#1f5fb0", "#c2500f", "#187a55", "#8247b5", "#96700a", "#2585b0"]
SERIES = [*THEME_SERIES, "#e0569b", "#6f9c13", "#8c1c2b", "#7d8a99"]  # ten, as matplotlib has
RULE = "#dedede"
INK = "var(--ink,#000)"
PAPER = "var(--paper,#fff)"

TEXT_CONTRAST = 4.5
LINE_CONTRAST = 3.0

# The luminance of each theme's paper, with a margin for the worse.
_LIGHT_PAPER = 0.92
_DARK_PAPER = 0.015


def contrast(first: Sequence[float], second: Sequence[float]) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


@functools.cache
def themed(colour: str, least_contrast: float) -> str:
    """`least_contrast` against the paper is for colours that the theme does not supply; 1 asks for none."""
    if colour in THEME_SERIES:
        return f"var(--series-{SERIES.index(colour)},{colour})"
    if colour == RULE:
        return f"var(--rule,{RULE})"
    rgb = to_rgb(colour)
    if max(rgb) - min(rgb) < 0.02:
        return _grey(1 - rgb[1], is_text=least_contrast == TEXT_CONTRAST)
    # Black and white trade places in the dark, and other colours keep their contrast with the paper:
    # a pale area stays quiet under text, and white text on navy becomes dark text on light blue.
    natural = (_LIGHT_PAPER + 0.05) / (_luminance(rgb) + 0.05)
    on_light = (
        colour if natural >= least_contrast else _shade(rgb, (_LIGHT_PAPER + 0.05) / least_contrast - 0.05)
    )
    in_the_dark = min(max(natural, least_contrast * 1.3), 8)
    on_dark = _shade(rgb, (_DARK_PAPER + 0.05) * in_the_dark - 0.05, vividness=0.75)
    return f"var(--light,{on_light}) var(--dark,{on_dark})"


def for_both_papers(colour: Any) -> tuple[str, float]:
    """The shade that stands out equally from light and dark paper, and the colour's alpha."""
    return _shade(to_rgb(colour), ((_LIGHT_PAPER + 0.05) * (_DARK_PAPER + 0.05)) ** 0.5 - 0.05), to_rgba(
        colour
    )[3]


def _grey(darkness: float, is_text: bool) -> str:
    if darkness < 0.02:
        return PAPER
    if darkness > 0.85:
        return INK
    if is_text:
        return "var(--muted,#595959)"
    return f"color-mix(in srgb,{INK} {darkness:.0%},{PAPER})"


def _shade(rgb: Sequence[float], luminance: float, vividness: float = 1) -> str:
    """The same hue at another luminance."""
    hue, _, saturation = colorsys.rgb_to_hls(*rgb)

    def at(level: int) -> tuple[float, float, float]:
        return colorsys.hls_to_rgb(hue, level / 255, saturation * vividness)

    return to_hex(at(bisect_left(range(255), luminance, key=lambda level: _luminance(at(level)))))


def _luminance(rgb: Sequence[float]) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
