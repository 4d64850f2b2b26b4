"""The standard plots. Each takes the `ax` and `t` of `@article.figure`, and speaks the page's language."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Protocol

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, PercentFormatter
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike

from sitegen.i18n.language import Language
from sitegen.thresholds.array_checks import Floats
from sitegen.thresholds.calibration import Bin, reliability
from sitegen.thresholds.counts import Counts
from sitegen.thresholds.intervals import Interval
from sitegen.thresholds.resampling import Bootstrap
from sitegen.thresholds.sweeping import Sweep

POINTS = 200  # a curve's weight does not grow with the rows
DASHES = ("-", "--", "-.", ":")  # colour is never the only cue
MARKERS = ("o", "s", "^", "D")
GUIDE = "0.5"
CROWDED = 0.1  # of the axis
MAX_DECADES = 6
CHARACTERS_ACROSS = 40  # of small type, over a plot

Cuts = Sequence[float] | None  # the only thresholds at which a figure may show counts; None for any
Sweeps = Sweep | Mapping[str, Sweep]  # one, or several by the name to show


class Translate(Protocol):
    @property
    def language(self) -> Language: ...


def metric_curves(
    ax: Axes,
    t: Translate,
    sweep: Sweep,
    *,
    marks: Sequence[float] = (),
    band: Interval | None = None,
    cuts: Cuts = None,
) -> None:
    """Precision, recall and F1 against the threshold; `band` shades a range of thresholds."""
    counts = _across(sweep, marks, cuts)
    for metric, dash in zip(("precision", "recall", "f1"), ("-", "--", ":"), strict=True):
        ax.plot(counts.thresholds, getattr(counts, metric), dash, label=_word(t, metric))
    if band:
        ax.axvspan(*band, color=GUIDE, alpha=0.15, linewidth=0)
    ax.set_ylim(0, 1.02)
    _threshold_axis(ax, t, sweep, marks, cuts, "threshold")
    _legend(ax)


def cost_curve(
    ax: Axes,
    t: Translate,
    sweep: Sweep,
    cost_fp: float,
    cost_fn: float,
    *,
    marks: Sequence[float] = (),
    cuts: Cuts = None,
) -> None:
    """The expected cost per row against the threshold."""
    counts = _across(sweep, marks, cuts)
    costs = counts.cost(cost_fp, cost_fn)
    ax.plot(counts.thresholds, costs)
    # The dearer end can cost so much that the minimum would look flat.
    worth_seeing = max(3 * min(costs[0], costs[-1]), *sweep.at_each(marks).cost(cost_fp, cost_fn), 0)
    ax.set_ylim(0, 1.05 * (min(costs.max(), worth_seeing) or costs.max() or 1))
    ax.set_ylabel(_word(t, "cost"))
    _threshold_axis(ax, t, sweep, marks, cuts, "threshold")


def score_histograms(
    ax: Axes,
    t: Translate,
    sweep: Sweep,
    *,
    marks: Sequence[float] = (),
    bins: int = 25,
    positive: str | None = None,
    negative: str | None = None,
    cuts: Cuts = None,
) -> None:
    """The scores of each class as shares of that class, so that a rare one shows."""
    even = _steps(sweep, bins, marks, cuts)
    edges = np.unique([even[0], *_nearest(even[1:-1], cuts).clip(even[0], even[-1]), even[-1]])
    # A bar that had to be wider is lower, and so keeps its area.
    widths = np.diff(np.interp(edges, even, np.arange(len(even))))
    counts = sweep.at_each([-np.inf, *edges[1:-1], np.inf])
    negatives, positives = (abs(np.diff(shares)) / widths for shares in (counts.fpr, counts.recall))
    ax.stairs(negatives, edges, fill=True, color=GUIDE, alpha=0.45, label=negative or _word(t, "negatives"))
    ax.stairs(positives, edges, color="C1", linewidth=2, label=positive or _word(t, "positives"))
    ax.set_ylabel(_word(t, "share_of_class"))
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _threshold_axis(ax, t, sweep, marks, cuts, "score")
    _legend(ax)


def roc(ax: Axes, t: Translate, sweeps: Sweeps, *, marks: Sequence[float] = (), log: bool = False) -> None:
    """Recall against the false-positive rate; `log` spreads out the low rates."""
    named = _named(sweeps)
    for (name, sweep), dash in zip(named.items(), cycle(DASHES)):
        counts = _along(sweep, marks)
        (line,) = ax.plot(np.append(counts.fpr, 0), np.append(counts.recall, 0), dash, label=name)
        marked = sweep.at_each(marks)
        _dots(ax, t, marked, marked.fpr, marked.recall, line.get_color(), (7, -13))
    lowest = 10 ** -math.ceil(math.log10(1 + max(sweep.negatives for sweep in named.values()))) if log else 0
    chance = np.geomspace(lowest, 1, 40) if log else np.array([0, 1])
    ax.plot(chance, chance, ":", color=GUIDE, linewidth=1)
    if log:
        _log_axis(ax, t)
    ax.set(xlim=(lowest, 1), ylim=(0, 1.02), xlabel=_word(t, "fpr"), ylabel=_word(t, "recall"))
    _legend(ax)


def precision_recall(ax: Axes, t: Translate, sweeps: Sweeps, *, marks: Sequence[float] = ()) -> None:
    """Precision against recall, over the level of chance: the prevalence."""
    named = _named(sweeps)
    for (name, sweep), dash in zip(named.items(), cycle(DASHES)):
        counts = _along(sweep, marks)
        (line,) = ax.plot(counts.recall, counts.precision, dash, label=name)
        marked = sweep.at_each(marks)
        _dots(ax, t, marked, marked.recall, marked.precision, line.get_color(), (7, 5))
    for prevalence in sorted({sweep.prevalence for sweep in named.values()}):
        ax.axhline(prevalence, linestyle=":", color=GUIDE, linewidth=1)
    ax.set(xlim=(0, 1), ylim=(0, 1.02), xlabel=_word(t, "recall"), ylabel=_word(t, "precision"))
    _legend(ax)


def reliability_diagram(
    ax: Axes, t: Translate, sweeps: Sweeps, *, bins: int = 10, equal_counts: bool = False
) -> None:
    """The observed rate against the mean score, with 95% intervals; for one sweep, with each bin's count."""
    named = _named(sweeps)
    _diagonal(ax, next(iter(named.values())))
    for (name, sweep), marker in zip(named.items(), cycle(MARKERS)):
        found = reliability(sweep, bins, equal_counts=equal_counts)
        _bin_points(ax, found, marker, name)
        if len(named) == 1 and not equal_counts:
            _bin_counts(ax, t, found)
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel=_word(t, "mean_score"), ylabel=_word(t, "observed_rate"))
    _legend(ax)


def reliability_of_bins(ax: Axes, t: Translate, sweep: Sweep, bins: Sequence[Bin]) -> None:
    """The same for bins of any widths. Where all the rates are small, it shows only their corner."""
    _diagonal(ax, sweep)
    _bin_points(ax, bins, MARKERS[0], "")
    reach = min(1, 1.1 * max(max(b.predicted or 0, b.interval.high) for b in bins if b.interval))
    ax.set(xlim=sorted((sweep.chance(0), sweep.chance(reach))), ylim=(0, reach))
    ax.set(xlabel=_word(t, "mean_score"), ylabel=_word(t, "observed_rate"))


def bootstrap_thresholds(ax: Axes, t: Translate, result: Bootstrap, *, marks: Sequence[float] = ()) -> None:
    """Where the choice fell across the resamples, with its 95% interval shaded."""
    distinct = np.unique(result.thresholds)
    step = float(np.diff(distinct).min()) if len(distinct) > 1 else 0
    steps = round(np.ptp(distinct) / step) if step else math.inf
    # Choices on a grid get one bar for each step; bars of any other width would alternate in height.
    edges = (distinct[0] + step * (np.arange(steps + 2) - 0.5)).tolist() if steps <= 60 else 30
    if interval := result.interval():
        ax.axvspan(*interval, color=GUIDE, alpha=0.15, linewidth=0)
    ax.stairs(*np.histogram(result.thresholds, edges), fill=True, color="C0")
    ax.set(xlabel=_word(t, "chosen_threshold"), ylabel=_word(t, "resamples"))
    _mark_lines(ax, t, marks)


def _word(t: Translate, key: str) -> str:
    return t.language.text(f"plots.{key}")


def _number(t: Translate, value: float) -> str:
    if not value or 1e-9 <= abs(value) < 1e12:
        # A threshold that was rounded to be typed keeps its digits.
        return t.language.number(value, 6 if float(f"{value:.6g}") == value else 4)
    return f"{value:.4g}".replace(".", t.language.decimal_mark).replace("-", "−")


def _diagonal(ax: Axes, sweep: Sweep) -> None:
    ax.plot([sweep.chance(0), sweep.chance(1)], [0, 1], ":", color=GUIDE, linewidth=1)


def _bin_points(ax: Axes, bins: Sequence[Bin], marker: str, name: str) -> None:
    scores, rates, lows, highs = np.array([(b.mean_score, b.rate, *b.interval) for b in bins if b.interval]).T
    (line,) = ax.plot(scores, rates, marker=marker, markersize=4, linewidth=1.2, label=name, clip_on=False)
    ax.vlines(scores, lows, highs, color=line.get_color(), linewidth=1.2)


def _bin_counts(ax: Axes, t: Translate, bins: list[Bin]) -> None:
    """Over the top edge, clear of the data; on as many alternating lines as the counts need."""
    labels = [t.language.integer(b.count) for b in bins]
    lines = math.ceil((max(map(len, labels)) + 1) * len(bins) / CHARACTERS_ACROSS)
    for place, (b, label) in enumerate(zip(bins, labels, strict=True)):
        if place % 2 == 0:
            ax.axvspan(b.low, b.high, color=GUIDE, alpha=0.07, linewidth=0)
        ax.annotate(
            label,
            ((b.low + b.high) / 2, 1),
            (0, 6 + 12 * (place % lines)),
            textcoords="offset points",
            ha="center",
            fontsize="small",
        )


def _named(sweeps: Sweeps) -> Mapping[str, Sweep]:
    return {"": sweeps} if isinstance(sweeps, Sweep) else sweeps


def _log_start(sweep: Sweep, marks: Sequence[float]) -> float | None:
    """Where a log axis starts, if most scores and the marks crowd near zero, as those of rare events do."""
    low, high = sweep.span
    if low < 0 or not len(marks) or not 0 < min(marks) < CROWDED * high:
        return None
    if _share_above(sweep, [CROWDED * high])[0] > 0.25:
        return None
    decades = 10.0 ** (math.floor(math.log10(min(marks))) - np.arange(1, MAX_DECADES))
    above = _share_above(sweep, decades)
    return float(decades[(above >= 0.98 * above[-1]).argmax()])


def _share_above(sweep: Sweep, scores: ArrayLike) -> Floats:
    flagged = sweep.at_each(scores).share_flagged
    return 1 - flagged if sweep.lower_is_positive else flagged


def _nearest(thresholds: Floats, cuts: Cuts) -> Floats:
    if cuts is None:
        return thresholds
    allowed = np.sort(cuts)
    return allowed[np.searchsorted((allowed[1:] + allowed[:-1]) / 2, thresholds)]


def _steps(sweep: Sweep, count: int, marks: Sequence[float], cuts: Cuts) -> Floats:
    low, high = sweep.span
    if cuts is not None:  # either end of the span may be one row's score
        low, *_, high = MaxNLocator(10).tick_values(low, high)
    if start := _log_start(sweep, marks):
        return np.geomspace(start, high, count + 1)
    return low + ((high - low) or 1) * np.arange(count + 1) / count


def _across(sweep: Sweep, marks: Sequence[float], cuts: Cuts) -> Counts:
    """At even steps of the threshold."""
    return sweep.at_each(np.union1d(_nearest(_steps(sweep, POINTS, marks, cuts), cuts), marks))


def _along(sweep: Sweep, marks: Sequence[float]) -> Counts:
    """At even steps along the ROC curve, and finer ones among the highest scores."""
    even = np.searchsorted(-(sweep.recall + sweep.fpr), np.linspace(-2, 0, POINTS))
    top = len(sweep) - np.geomspace(1, len(sweep), POINTS // 2).astype(np.int64)
    index = np.concatenate([even - 1, even, top]) if len(sweep) <= 2 * POINTS else np.append(even, top)
    return sweep.at_each(np.union1d(sweep.thresholds.take(index, mode="clip"), marks)[:: sweep.direction])


def _threshold_axis(
    ax: Axes, t: Translate, sweep: Sweep, marks: Sequence[float], cuts: Cuts, title: str
) -> None:
    shown, label = np.append(_steps(sweep, 1, marks, cuts), marks), _word(t, title)
    if _log_start(sweep, marks):
        _log_axis(ax, t)
        label = t.language.text("plots.log_scale", title=label)
    ax.set(xlim=(shown.min(), shown.max()), xlabel=label)
    _mark_lines(ax, t, marks)


def _log_axis(ax: Axes, t: Translate) -> None:
    ax.set_xscale("log")
    ax.tick_params(axis="x", pad=7)  # the first label is wide enough to touch the other axis's zero
    ax.xaxis.set_major_locator(LogLocator(numticks=6))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _number(t, value)))


def _mark_lines(ax: Axes, t: Translate, marks: Sequence[float]) -> None:
    for mark in marks:
        ax.axvline(mark, color="black", linewidth=0.8)
    places = [_across_axes(ax, mark) for mark in marks]
    for mark, place in zip(marks, places, strict=True):
        # Labels of close marks lean away from each other.
        near = [other - place for other in places if 0 < abs(other - place) < 0.13]
        ax.annotate(
            _number(t, mark),
            (mark, 1),
            (0, 3),
            xycoords=ax.get_xaxis_transform(),
            textcoords="offset points",
            ha="center" if not near else "right" if near[0] > 0 else "left",
            fontsize="small",
        )


def _across_axes(ax: Axes, x: float) -> float:
    """From 0 at the left edge to 1 at the right."""
    left, place, right = ax.xaxis.get_transform().transform([ax.get_xlim()[0], x, ax.get_xlim()[1]])
    return float((place - left) / (right - left))


def _dots(
    ax: Axes, t: Translate, at: Counts, x: Floats, y: Floats, colour: ColorType, offset: tuple[int, int]
) -> None:
    ax.plot(x, y, "o", color=colour, clip_on=False)
    for threshold, *point in zip(at.thresholds, x, y, strict=True):
        label = f"τ = {_number(t, threshold)}"
        side, shift = ("right", (4, -16)) if point[0] > 0.85 else ("left", offset)  # inside the right edge
        ax.annotate(label, (point[0], point[1]), shift, textcoords="offset points", fontsize="small", ha=side)


def _legend(ax: Axes) -> None:
    """Above the plot and its marks, where it hides no data."""
    if labels := ax.get_legend_handles_labels()[1]:
        fits = sum(len(label) + 4 for label in labels) <= 42
        ax.legend(
            loc="lower center",
            bbox_to_anchor=(0.5, 1.06),
            ncols=len(labels) if fits else 1,
            frameon=False,
            fontsize="small",
            handlelength=1.6,
            handletextpad=0.5,
            columnspacing=1.2,
        )
