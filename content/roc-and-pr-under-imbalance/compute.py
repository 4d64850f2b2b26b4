"""What prevalence does to precision and leaves alone in ROC, and which part of a curve a decision uses."""

from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from _shared.credit import LOGISTIC, Credit
from _shared.reporting import AVERAGE_PRECISION, PRECISION, RECALL, legend_above, note, values
from sitegen.api import Article, Words
from sitegen.thresholds import Confusion, Sweep, plots, project, sweep

RARE, BALANCED = 0.02, 0.5
DETECTOR = Confusion(tp=90, fp=5, fn=10, tn=95)  # an illustration, not data
COPIES = 10
BUDGET, LOOSE, TINY = 0.05, 0.5, 0.001  # false-positive rates
CONSTRUCTED_ROWS = 20_000
STEADY_SHIFT, OBVIOUS_SHIFT, FAINT_SHIFT, OBVIOUS_SHARE = 1.4, 3.5, 0.5, 0.35


def compute(article: Article) -> None:
    credit = Credit(article)
    one_detector(article)
    any_detector(article)
    copied_negatives(article, credit)
    other_prevalences(article, credit)
    crossing_curves(article)
    low_rates(article, credit)
    article.data("explorer", credit.explorer())


def one_detector(article: Article) -> None:
    rare, balanced = project(DETECTOR, RARE), project(DETECTOR, BALANCED)
    values(article, recall=DETECTOR.recall, fpr=DETECTOR.fpr, rare=RARE, balanced=BALANCED)
    values(article, rare_precision=rare.precision, balanced_precision=balanced.precision)
    scale = 1000 / DETECTOR.rows
    values(article, cases=scale * rare.rows, positives=scale * rare.positives, tp=scale * rare.tp)
    values(article, negatives=scale * rare.negatives, fp=scale * rare.fp)
    article.claim(0.7 < 1 - rare.precision < 0.75, "nearly three alarms in four are false")


def any_detector(article: Article) -> None:
    @article.explore(
        "detector",
        share=[0.001, 0.002, 0.005, 0.01, RARE, 0.05, 0.1, 0.2, BALANCED],
        rate=[0.001, 0.002, 0.005, 0.01, 0.02, DETECTOR.fpr, 0.1],
        start={"share": RARE, "rate": DETECTOR.fpr},
        formats={"share": "percent(1)", "rate": "percent(1)"},
        labels={
            "share": {"en": "prevalence", "pt": "prevalência"},
            "rate": {"en": "false-positive rate", "pt": "taxa de falsos positivos"},
        },
    )
    def detector(share: float, rate: float) -> dict[str, float]:
        true, false = share * DETECTOR.recall, (1 - share) * rate
        return {"true": true, "false": false, "precision": true / (true + false)}


def copied_negatives(article: Article, credit: Credit) -> None:
    test, rows = credit.xgboost.test, credit.xgboost.splits["test"]
    copies = np.where(rows.labels, 1, COPIES)
    diluted = sweep(rows.labels.repeat(copies), rows.scores.repeat(copies))
    values(article, auc=test.roc_auc, prevalence=test.prevalence, average_precision=test.average_precision)
    values(article, copies=COPIES, diluted_prevalence=diluted.prevalence, diluted_auc=diluted.roc_auc)
    article.value("diluted_average_precision", diluted.average_precision)
    article.claim(np.isclose(diluted.roc_auc, test.roc_auc), "copying the negatives leaves the AUC alone")


def other_prevalences(article: Article, credit: Credit) -> None:
    test, tau = credit.xgboost.test, credit.published.threshold
    cut = test.at(tau)
    values(article, tau=tau, our_recall=cut.recall, our_fpr=cut.fpr, our_precision=cut.precision)
    values(article, our_rare=project(cut, RARE).precision, our_balanced=project(cut, BALANCED).precision)
    curve = test.at_each(np.arange(161) / 200)
    article.value("curve_end", curve.thresholds[-1])

    @article.figure(
        "prevalences",
        alt={
            "en": "Three precision-recall curves from the same scores. The rarer the defaulters, the lower "
            "the curve. The marked threshold has the same recall on all three.",
            "pt": "Três curvas de precisão e sensibilidade dos mesmos escores. Quanto mais raros os "
            "inadimplentes, mais baixa a curva. O limiar marcado tem a mesma sensibilidade nas três.",
        },
    )
    def prevalences(ax: Axes, t: Words) -> None:
        for prevalence in (BALANCED, test.prevalence, RARE):
            label = f"π = {t.language.percent(prevalence)}"
            (line,) = ax.plot(curve.recall, project(curve, prevalence).precision, label=label)
            ax.plot(cut.recall, project(cut, prevalence).precision, "o", color=line.get_color())
        top = (cut.recall, project(cut, BALANCED).precision)
        note(ax, f"τ = {t.language.fixed(tau, 2)}", top, (4, 12), "left")
        ax.set(xlim=(0, 1), ylim=(0, 1), xlabel=t(**RECALL).lower(), ylabel=t(**PRECISION).lower())
        legend_above(ax)


def bell(rows: int, centre: float) -> NDArray[np.float64]:
    """Evenly spaced quantiles of a normal distribution: a sample with no luck in it."""
    normal = NormalDist(centre)
    return np.array([normal.inv_cdf((row + 0.5) / rows) for row in range(rows)])


def crossing_curves(article: Article) -> None:
    positives = round(CONSTRUCTED_ROWS * RARE)
    obvious = round(positives * OBVIOUS_SHARE)
    labels, negatives = np.arange(CONSTRUCTED_ROWS) < positives, bell(CONSTRUCTED_ROWS - positives, 0)
    steady = sweep(labels, np.concatenate([bell(positives, STEADY_SHIFT), negatives]))
    mixture = [bell(obvious, OBVIOUS_SHIFT), bell(positives - obvious, FAINT_SHIFT)]
    sharp = sweep(labels, np.concatenate([*mixture, negatives]))
    models = {"A": steady, "B": sharp}
    article.table(
        "constructed",
        [[name, model.roc_auc, model.average_precision] for name, model in models.items()],
        columns=[{"en": "Model", "pt": "Modelo"}, "AUC", AVERAGE_PRECISION],
        formats=[None, "fixed(3)", "fixed(3)"],
    )
    rates = np.arange(1, 900) / 1000
    steady_leads = np.array([recall_within(steady, rate) > recall_within(sharp, rate) for rate in rates])
    crossing = rates[steady_leads.argmax()]
    values(article, steady_shift=STEADY_SHIFT, obvious_shift=OBVIOUS_SHIFT, faint_shift=FAINT_SHIFT)
    values(article, obvious_share=OBVIOUS_SHARE, crossing=crossing)
    article.claim(steady.roc_auc > sharp.roc_auc, "AUC prefers A")
    article.claim(sharp.average_precision > steady.average_precision, "average precision prefers B")
    article.claim(crossing > 0.02 and steady_leads[rates > crossing + 0.01].all(), "B leads, and then A")

    def named(t: Words) -> dict[str, Sweep]:
        return {t(en=f"{name}, constructed", pt=f"{name}, construído"): m for name, m in models.items()}

    @article.figure(
        "crossing_roc",
        alt={
            "en": "Two ROC curves. B is higher only near the left edge, and A everywhere else.",
            "pt": "Duas curvas ROC. A de B só é mais alta junto à borda esquerda; no resto, vence a de A.",
        },
    )
    def roc(ax: Axes, t: Words) -> None:
        plots.roc(ax, t, named(t))

    @article.figure(
        "crossing_pr",
        alt={
            "en": "Two precision-recall curves. B is far higher at low recall, and A slightly higher after.",
            "pt": "Duas curvas PR. Com sensibilidade baixa, B fica muito acima; depois, A vence por pouco.",
        },
    )
    def precision_recall(ax: Axes, t: Words) -> None:
        plots.precision_recall(ax, t, named(t))


def recall_within(model: Sweep, fpr: float) -> float:
    return float(model.recall[model.fpr <= fpr].max(initial=0))


def low_rates(article: Article, credit: Credit) -> None:
    trees, logistic = credit.xgboost.test, credit.logistic.test
    values(article, budget=BUDGET, loose=LOOSE, tiny=TINY, tiny_rows=TINY * trees.negatives)
    values(article, logistic_auc=logistic.roc_auc, beyond_budget=1 - BUDGET)
    for name, model in (("trees", trees), ("logistic", logistic)):
        article.value(f"{name}_at_budget", recall_within(model, BUDGET))
        article.value(f"{name}_at_loose", recall_within(model, LOOSE))
        article.value(f"{name}_partial", model.partial_auc(BUDGET) / BUDGET)
        article.value(f"{name}_standardized", model.partial_auc(BUDGET, standardized=True))
    article.claim(trees.roc_auc - logistic.roc_auc > 0.05, "by AUC the trees are well ahead")
    article.value("chance_partial", BUDGET / 2)
    inside = trees.partial_auc(BUDGET) - logistic.partial_auc(BUDGET)
    values(article, gap_within=inside / BUDGET, gap_overall=trees.roc_auc - logistic.roc_auc)
    near, far = (recall_within(trees, rate) - recall_within(logistic, rate) for rate in (BUDGET, LOOSE))
    article.value("extra_caught", near * trees.positives)
    article.claim(0 < near < 0.03 and far > 3 * near, "the trees lead by little there, and by far more later")

    @article.figure(
        "log",
        alt={
            "en": "ROC curves of XGBoost and the logistic regression on a logarithmic axis. They run close "
            "together at low false-positive rates and part at higher ones.",
            "pt": "Curvas ROC do XGBoost e da regressão logística em eixo logarítmico. Elas andam juntas nas "
            "taxas de falsos positivos baixas e se afastam nas mais altas.",
        },
    )
    def log(ax: Axes, t: Words) -> None:
        plots.roc(ax, t, {"XGBoost": trees, t(**LOGISTIC): logistic}, log=True)
        ax.axvspan(TINY, BUDGET, color="0.5", alpha=0.15, linewidth=0)
        note(ax, t(en="within budget", pt="dentro do teto"), (BUDGET, 0.93), (-6, 0), "right")
        ax.set_xlim(TINY, 1)
