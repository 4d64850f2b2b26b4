"""The numbers, tables and figures of the decision report. Only aggregates leave this file."""

from matplotlib.axes import Axes

from sitegen.api import Article, Words
from sitegen.thresholds import (
    Decision,
    MinRecall,
    decide,
    decision_explorer,
    plots,
    read_scores,
)

RULE = MinRecall(floor=0.8)

METRICS = {
    "recall": {"en": "Positives caught (recall)", "pt": "Positivos detectados (sensibilidade)"},
    "precision": {"en": "Flags that are right (precision)", "pt": "Sinalizações corretas (precisão)"},
    "fpr": {"en": "Negatives flagged", "pt": "Negativos sinalizados"},
    "share_flagged": {"en": "Cases flagged", "pt": "Casos sinalizados"},
}


def compute(article: Article) -> None:
    scores = read_scores(
        article.path('../../data/churn.csv'),
        label='label',
        score='score',
        split='split',
    )
    decision = decide(scores, RULE)

    # The prose was written for these findings. If new scores change one, rewrite it with the claim.
    article.claim(decision.has_test, "there are separate validation and test rows")
    article.claim(decision.cautions == [], "the report warns of just these cautions")
    article.claim(
        decision.calibration is not None and not decision.calibration.is_poor,
        "the scores are probabilities, with no large gap in calibration",
    )

    article.value("score_column", 'score')
    article.value("label_column", 'label')
    article.value("positive", '1')
    values(article, decision)
    tables(article, decision)
    figures(article, decision)

    explorer = decision_explorer(scores, decision)
    article.claim(not explorer.on_log_odds, "the explorer's scale is the score")
    article.data("explorer", explorer.payload)
    article.value("opening", repr(explorer.opening))


def values(article: Article, decision: Decision) -> None:
    rows, counts = decision.reporting, decision.counts
    article.value("threshold", decision.short_threshold)
    article.value("floor", RULE.floor)
    article.value("rows", rows.rows)
    article.value("prevalence", rows.prevalence)
    article.value("auc", rows.roc_auc)
    article.value("validation_rows", decision.choosing.rows)
    for name in ("tp", "fp", "fn", "recall", "share_flagged", "precision"):
        article.value(name, getattr(counts, name))
    article.value("half", 0.5)
    article.value("half_flagged", rows.at(0.5).share_flagged)
    article.value("half_recall", rows.at(0.5).recall)
    article.value("threshold_low", decision.interval.low)
    article.value("threshold_high", decision.interval.high)
    article.value("ece", decision.calibration.ece)
    article.value("brier", decision.calibration.brier)
    article.value("cost_ratio", decision.calibration.cost_ratio)
    article.value("calibrated_cost_ratio", decision.calibration.calibrated_cost_ratio)


def tables(article: Article, decision: Decision) -> None:
    counts, expected = decision.counts, decision.expected
    article.table(
        "confusion",
        [
            [{"en": "Positive", "pt": "Positivo"}, counts.tp, counts.fn, counts.positives],
            [{"en": "Negative", "pt": "Negativo"}, counts.fp, counts.tn, counts.negatives],
        ],
        columns=[
            {"en": "Outcome", "pt": "Desfecho"},
            {"en": "Flagged", "pt": "Sinalizados"},
            {"en": "Not flagged", "pt": "Não sinalizados"},
            "Total",
        ],
    )
    beside = decision.choosing.at(decision.threshold)
    article.table(
        "metrics",
        [
            [title, getattr(expected, name), expected.interval(name), getattr(beside, name)]
            for name, title in METRICS.items()
        ],
        columns=[
            {"en": "Measure", "pt": "Medida"},
            {"en": "Test", "pt": "Teste"},
            {"en": "95% interval", "pt": "Intervalo de 95%"},
            {"en": "Validation", "pt": "Validação"},
        ],
        formats=[None] + ["percent(1)"] * 3,
    )
    article.table(
        "alternatives",
        [
            [row.threshold, row.counts.share_flagged, row.counts.recall, row.counts.precision, row.smoothed_gain]
            for row in decision.alternatives()
        ],
        columns=[
            {"en": "Threshold", "pt": "Limiar"},
            {"en": "Flagged", "pt": "Sinalizados"},
            {"en": "Recall", "pt": "Sensibilidade"},
            {"en": "Precision", "pt": "Precisão"},
            {"en": "Gain", "pt": "Ganho"},
        ],
        formats=["plain", "percent(1)", "percent(1)", "percent(1)", "number(2)"],
    )


def figures(article: Article, decision: Decision) -> None:
    marks = [decision.short_threshold]

    @article.figure(
        "scores",
        alt={
            "en": "Histograms of the scores of positive and of negative cases, with the threshold marked.",
            "pt": "Histogramas dos escores dos casos positivos e dos negativos, com o limiar marcado.",
        },
    )
    def scores(ax: Axes, t: Words) -> None:
        plots.score_histograms(ax, t, decision.reporting, marks=marks)

    @article.figure(
        "tradeoff",
        alt={
            "en": "Precision, recall and F1 at each threshold, with the one in this report marked.",
            "pt": "Precisão, sensibilidade e F1 em cada limiar, com o deste relatório marcado.",
        },
    )
    def tradeoff(ax: Axes, t: Words) -> None:
        plots.metric_curves(ax, t, decision.choosing, marks=marks, band=decision.interval)

    @article.figure(
        "reliability",
        alt={
            "en": "The observed share of positives against the mean score, in ten bands of score.",
            "pt": "A proporção observada de positivos em função do escore médio, em dez faixas de escore.",
        },
    )
    def reliability(ax: Axes, t: Words) -> None:
        plots.reliability_diagram(ax, t, decision.reporting)
