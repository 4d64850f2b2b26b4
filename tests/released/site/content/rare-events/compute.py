"""The numbers, tables and figures of the decision report. Only aggregates leave this file."""

from matplotlib.axes import Axes

from sitegen.api import Article, Words
from sitegen.thresholds import (
    Decision,
    LeastCost,
    bayes_threshold,
    decide,
    decision_explorer,
    plots,
    read_scores,
)

RULE = LeastCost(cost_fp=5.0, cost_fn=400.0)

METRICS = {
    "recall": {"en": "Positives caught (recall)", "pt": "Positivos detectados (sensibilidade)"},
    "precision": {"en": "Flags that are right (precision)", "pt": "Sinalizações corretas (precisão)"},
    "fpr": {"en": "Negatives flagged", "pt": "Negativos sinalizados"},
    "share_flagged": {"en": "Cases flagged", "pt": "Casos sinalizados"},
}


def compute(article: Article) -> None:
    # The .gitignore beside it keeps this file out of git: a build on another machine needs a copy.
    scores = read_scores(article.path('scores.csv'))
    decision = decide(scores, RULE)

    # The prose was written for these findings. If new scores change one, rewrite it with the claim.
    article.claim(decision.has_test, "there are separate validation and test rows")
    article.claim(decision.cautions == [], "the report warns of just these cautions")
    article.claim(
        decision.calibration is not None and not decision.calibration.is_poor,
        "the scores are probabilities, with no large gap in calibration",
    )
    article.claim(
        decision.calibration is not None and decision.calibration.bins[0].count > 0.8 * decision.reporting.rows,
        "most cases fall in the lowest band of scores",
    )

    article.value("score_column", 'score')
    article.value("label_column", 'label')
    article.value("positive", '1')
    values(article, decision)
    tables(article, decision)
    figures(article, decision)

    explorer = decision_explorer(scores, decision)
    article.claim(explorer.on_log_odds, "the explorer's scale is the log-odds")
    article.data("explorer", explorer.payload)
    article.value("opening", repr(explorer.opening))


def values(article: Article, decision: Decision) -> None:
    rows, counts = decision.reporting, decision.counts
    article.value("threshold", decision.short_threshold)
    article.value("cost_fp", RULE.cost_fp)
    article.value("cost_fn", RULE.cost_fn)
    article.value("rows", rows.rows)
    article.value("prevalence", rows.prevalence)
    article.value("auc", rows.roc_auc)
    article.value("validation_rows", decision.choosing.rows)
    for name in ("tp", "fp", "fn", "recall", "share_flagged", "precision"):
        article.value(name, getattr(counts, name))
    article.value("half", 0.5)
    article.value("half_flagged", rows.at(0.5).share_flagged)
    article.value("half_recall", rows.at(0.5).recall)
    article.value("half_cost", rows.at(0.5).cost(RULE.cost_fp, RULE.cost_fn))
    article.value("threshold_low", decision.interval.low)
    article.value("threshold_high", decision.interval.high)
    article.value("cost", counts.cost(RULE.cost_fp, RULE.cost_fn))
    article.value("least_gain", RULE.cost_fp / RULE.cost_fn)
    article.value("cost_none", RULE.cost_fn * rows.prevalence)
    article.value("cost_all", RULE.cost_fp * (1 - rows.prevalence))
    bayes = bayes_threshold(RULE.cost_fp, RULE.cost_fn)
    article.value("bayes", bayes)
    article.value("cost_bayes", rows.at(bayes).cost(RULE.cost_fp, RULE.cost_fn))
    article.value("ece", decision.calibration.ece)
    article.value("brier", decision.calibration.brier)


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
        formats=["plain", "percent(2)", "percent(1)", "percent(2)", "number(2)"],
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
            "en": "The cost per case at each threshold, with the chosen one marked.",
            "pt": "O custo por caso em cada limiar, com o escolhido marcado.",
        },
    )
    def tradeoff(ax: Axes, t: Words) -> None:
        plots.cost_curve(ax, t, decision.choosing, RULE.cost_fp, RULE.cost_fn, marks=marks)

    @article.figure(
        "reliability",
        alt={
            "en": "The observed share of positives against the mean score, in ten bands of score.",
            "pt": "A proporção observada de positivos em função do escore médio, em dez faixas de escore.",
        },
    )
    def reliability(ax: Axes, t: Words) -> None:
        plots.reliability_diagram(ax, t, decision.reporting)
