"""The default look of a figure."""

from typing import Any

from cycler import cycler

from sitegen.figures.colours import RULE, SERIES
from sitegen.model import FIGURE_SIZE

FONT_SIZE = 12
MUTED = "#595959"
# matplotlib ships it, so layout is the same everywhere, and it is as wide as most monospace fonts.
FONT = "DejaVu Sans Mono"
ADVANCE = 0.602  # of each of its characters, in ems

# A dash with no gap looks solid, and tells the lines whose author gave no style from those given "-".
# They get their series' dashes in the SVG; in the property cycle, dashes would fall on guides too.
UNSTYLED = (0, (1000, 0))
DASHES = [(4, 1.8), (1, 1.5), (6, 1.6, 1, 1.6), (9, 2.5), (3, 1.3, 1, 1.3, 1, 1.3)]

STYLE: dict[Any, Any] = {
    "figure.dpi": 72,
    "figure.figsize": FIGURE_SIZE,
    # Ticks are chosen before the layout, for a panel of about the size that it will have.
    "figure.subplot.left": 0.15,
    "figure.subplot.right": 0.97,
    "figure.subplot.bottom": 0.17,
    "figure.subplot.top": 0.9,
    "figure.facecolor": "none",
    "figure.edgecolor": "none",
    "figure.titlesize": FONT_SIZE,
    "figure.labelsize": FONT_SIZE,
    "font.family": FONT,
    "font.size": FONT_SIZE,
    "text.parse_math": False,
    "mathtext.fontset": "custom",
    "mathtext.default": "regular",
    **{f"mathtext.{face}": FONT for face in ("rm", "it", "bf", "bfit", "sf", "tt", "cal")},
    "path.simplify_threshold": 0.2,
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.facecolor": "none",
    "axes.edgecolor": "#808080",
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.labelcolor": MUTED,
    "axes.labelpad": 6,
    "axes.titlesize": FONT_SIZE,
    "axes.titlelocation": "left",
    "axes.titlepad": 9,
    "axes.xmargin": 0.02,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    **{
        f"{axis}tick.{name}": setting
        for axis in "xy"
        for name, setting in {
            "color": "#808080",
            "labelcolor": MUTED,
            "labelsize": FONT_SIZE - 1,
            "major.size": 3,
            "major.width": 0.6,
            "minor.size": 1.8,
            "minor.width": 0.5,
        }.items()
    },
    "lines.linewidth": 1.7,
    "lines.linestyle": UNSTYLED,
    "lines.markersize": 5,
    "lines.solid_capstyle": "butt",
    "patch.linewidth": 0.8,
    "hatch.linewidth": 0.6,
    "boxplot.medianprops.color": "C0",
    "image.cmap": "Blues",
    "legend.frameon": False,
    "legend.facecolor": "white",
    "legend.fontsize": FONT_SIZE - 1,
    "legend.title_fontsize": FONT_SIZE - 1,
    "legend.handlelength": 1.9,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
    "legend.columnspacing": 1.2,
    "legend.borderaxespad": 0.3,
}
