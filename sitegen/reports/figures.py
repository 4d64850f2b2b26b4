"""A report's figures. Each shows counts at the explorer's cuts only."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sitegen.api import Article, Words
from sitegen.reports.evidence import Evidence, marks_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_figures(article: Article, evidence: Evidence, is_shown: Callable[[str], bool]) -> None:
    from sitegen.thresholds import plots  # matplotlib, which starting a report does not need

    decision, cuts = evidence.decision, evidence.cuts

    def scores(ax: "Axes", t: Words) -> None:
        plots.score_histograms(
            ax, t, decision.reporting, marks=marks_of(evidence.analysis.decision), cuts=cuts
        )

    def tradeoff(ax: "Axes", t: Words) -> None:
        rows, costs, marks = decision.choosing, decision.costs, [evidence.threshold]
        if costs:
            plots.cost_curve(ax, t, rows, costs.cost_fp, costs.cost_fn, marks=marks, cuts=cuts)
        else:
            plots.metric_curves(ax, t, rows, marks=marks, cuts=cuts)

    def reliability(ax: "Axes", t: Words) -> None:
        plots.reliability_of_bins(ax, t, decision.reporting, evidence.bins)

    for plot in scores, tradeoff, reliability:
        if is_shown(plot.__name__):
            article.figure(plot.__name__)(plot)
