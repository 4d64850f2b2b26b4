"""A colour that matplotlib wrote, as CSS that follows the page's light, dark or print theme."""

import colorsys
import functools
from collections.abc import Sequence

from matplotlib.colors import to_hex, to_rgb

# Each is also the fallback for a page without the theme's variables.
SERIES = ["#1f5fb0", "#c2500f", "#187a55", "#8247b5", "#96700a", "#2585b0"]
RULE = "#dedede"
INK = "var(--ink,#000)"
PAPER = "var(--paper,#fff)"

TEXT_CONTRAST = 4.5
LINE_CONTRAST = 3.0

# A shade worse than any theme's paper should be.
_LIGHT_PAPER = (0.96, 0.96, 0.96)
_DARK_PAPER = (0.13, 0.13, 0.13)


def contrast(first: Sequence[float], second: Sequence[float]) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


@functools.cache
def themed(colour: str, least_contrast: float) -> str:
    """`least_contrast` against the paper is for colours that the theme does not supply; 1 asks for none."""
    if colour in SERIES:
        return f"var(--series-{SERIES.index(colour)},{colour})"
    if colour == RULE:
        return f"var(--rule,{RULE})"
    rgb = to_rgb(colour)
    if max(rgb) - min(rgb) < 0.02:
        return _grey(1 - rgb[1], is_text=least_contrast >= TEXT_CONTRAST)
    # Black and white trade places in the dark, so other colours mirror their lightness too: pale areas
    # stay quiet under text, and white text on navy becomes dark text on light blue.
    hue, lightness, saturation = colorsys.rgb_to_hls(*rgb)
    on_light = _with_contrast((hue, lightness, saturation), _LIGHT_PAPER, least_contrast)
    mirrored = (hue, 0.1 + 0.85 * (1 - lightness), saturation * 0.75)
    on_dark = _with_contrast(
        mirrored, _DARK_PAPER, max(least_contrast, min(contrast(rgb, _LIGHT_PAPER), TEXT_CONTRAST))
    )
    return f"light-dark({on_light},{on_dark})"


def _grey(darkness: float, is_text: bool) -> str:
    if darkness < 0.02:
        return PAPER
    if darkness > 0.85:
        return INK
    if is_text:
        return "var(--muted,#595959)"
    return f"color-mix(in srgb,{INK} {darkness:.0%},{PAPER})"


def _with_contrast(hls: tuple[float, float, float], paper: Sequence[float], least: float) -> str:
    hue, lightness, saturation = hls
    step = -0.01 if paper is _LIGHT_PAPER else 0.01
    while contrast(rgb := colorsys.hls_to_rgb(hue, lightness, saturation), paper) < least:
        lightness += step
    return to_hex(rgb)


def _luminance(rgb: Sequence[float]) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
