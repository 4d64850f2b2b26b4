"""How much choosing and reporting on the same rows flatters, the remedy, and how far the choice wanders."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from _shared.credit import DECIMALS, Credit
from _shared.reporting import defined, legend_above, note, values
from sitegen.api import Article, Text, Words
from sitegen.thresholds import (
    Confusion,
    MaxF1,
    Split,
    Sweep,
    bootstrap,
    choose,
    cross_validate,
    implied_cost_ratio,
    sweep,
)

SIZES = [100, 200, 500, 1000, 2000, 5000]
RESAMPLES = 2000
SHORT, FOLDS, SHORT_SAMPLES = 200, 5, 500


def compute(article: Article) -> None:
    credit = Credit(article)
    splits = credit.xgboost.splits.values()
    pool = Split(np.concatenate([s.labels for s in splits]), np.concatenate([s.scores for s in splits]))
    the_temptation(article, credit)
    optimism(article, pool.sweep)
    one_short_sample(article, next(short_samples(pool)))
    many_short_samples(article, pool)
    wandering(article, credit)
    what_moves(article, credit)


def the_temptation(article: Article, credit: Credit) -> None:
    model = credit.xgboost
    honest = model.test.at(model.best_f1.threshold)
    peeked = choose(model.test, MaxF1(), decimals=DECIMALS)
    values(article, our_tau=model.best_f1.threshold, validation_f1=model.best_f1.counts.f1)
    values(article, honest_f1=honest.f1, peeked_tau=peeked.threshold, peeked_f1=peeked.counts.f1)
    values(article, tp=honest.tp, fp=honest.fp, fn=honest.fn, tn=honest.tn)
    low, high = defined(honest.interval("f1"))
    values(article, f1_low=low, f1_high=high, step=10**-DECIMALS)
    article.claim(peeked.threshold == credit.published.threshold, "the test set prefers the published cut")
    article.claim(honest.f1 < peeked.counts.f1 < high, "the peeked F1 is higher, and inside the interval")
    article.claim(honest.f1 < model.best_f1.counts.f1, "F1 fell from validation to test")


def optimism(article: Article, population: Sweep) -> None:
    runs = [bootstrap(population, MaxF1(), resamples=RESAMPLES, decimals=DECIMALS, size=n) for n in SIZES]
    reported = np.array([run.apparent.f1.mean() for run in runs])
    delivered = np.array([run.actual.f1.mean() for run in runs])
    gaps = reported - delivered
    ceiling = choose(population, MaxF1(), decimals=DECIMALS).counts.f1
    article.table(
        "optimism",
        zip(SIZES, gaps, (run.interval() for run in runs), strict=True),
        columns=[
            {"en": "Clients", "pt": "Clientes"},
            {"en": "Optimism", "pt": "Otimismo"},
            {"en": "Chosen τ", "pt": "τ escolhido"},
        ],
        formats=["integer", "fixed(3)", "fixed(2)"],
    )
    values(article, pool_rows=population.rows, resamples=RESAMPLES, ceiling=ceiling)
    values(article, smallest=SIZES[0], small_reported=reported[0], small_delivered=delivered[0])
    values(article, largest=SIZES[-1], large_gap=gaps[-1], small_positives=SIZES[0] * population.prevalence)
    article.value("small_flattered", np.mean(runs[0].apparent.f1 > runs[0].actual.f1))
    article.claim((gaps > 0).all() and (np.diff(gaps) < 0).all(), "optimism shrinks with size, and stays")
    article.claim(round(population.rows / SIZES[-1]) == 2, "the population is about twice the largest sample")
    article.claim(reported[0] > ceiling, "small samples report more than any threshold can deliver")
    article.claim(
        reported[0] == reported.max() and delivered[0] == delivered.min(),
        "the smallest samples report the most and deliver the least",
    )

    @article.figure(
        "optimism",
        alt={
            "en": "Reported F1 starts far above the best possible value and delivered F1 far below it. "
            "The two close in on it as the sample grows.",
            "pt": "O F1 relatado começa bem acima do melhor valor possível, e o F1 real, bem abaixo. "
            "Os dois se aproximam dele à medida que a amostra cresce.",
        },
    )
    def figure(ax: Axes, t: Words) -> None:
        ax.fill_between(SIZES, delivered, reported, color="0.5", alpha=0.15, linewidth=0)
        ax.plot(SIZES, delivered, marker="o", label=t(en="delivered", pt="real"))
        ax.plot(SIZES, reported, marker="s", label=t(en="reported", pt="relatado"))
        ax.axhline(ceiling, color="black", linewidth=1, linestyle=":")
        note(ax, t(en="best possible", pt="melhor possível"), (SIZES[0], ceiling), (3, 8), "left")
        ax.set(xscale="log", xlabel=t(en="clients in the sample", pt="clientes na amostra"))
        ax.set_ylabel(t(en="mean F1", pt="F1 médio"))
        ax.set_xticks(SIZES, [t.language.integer(size) for size in SIZES])
        ax.minorticks_off()
        legend_above(ax)


def short_samples(pool: Split) -> Iterator[Sweep]:
    for rows in np.random.default_rng(0).integers(len(pool.labels), size=(SHORT_SAMPLES, SHORT)):
        yield sweep(pool.labels[rows], pool.scores[rows])


def one_short_sample(article: Article, sample: Sweep) -> None:
    folded = cross_validate(sample, MaxF1(), folds=FOLDS, decimals=DECIMALS)

    def row(name: Text, tau: float | None, counts: Confusion) -> list[object]:
        return [name, tau, counts.tp, counts.fp, counts.fn, counts.tn, counts.f1]

    folds = enumerate(zip(folded.thresholds, folded.folds, strict=True), 1)
    article.table(
        "folds",
        [*(row(str(number), *fold) for number, fold in folds), row("Total", None, folded.pooled)],
        columns=[
            {"en": "Fold", "pt": "Parte"},
            "τ",
            {"en": "TP", "pt": "VP"},
            "FP",
            "FN",
            {"en": "TN", "pt": "VN"},
            "F1",
        ],
        formats=[None, "fixed(2)", "integer", "integer", "integer", "integer", "fixed(2)"],
    )
    values(article, short=SHORT, folds=FOLDS, short_positives=sample.positives)


def many_short_samples(article: Article, pool: Split) -> None:
    found = []
    for sample in short_samples(pool):
        choice = choose(sample, MaxF1(), decimals=DECIMALS)
        folded = cross_validate(sample, MaxF1(), folds=FOLDS, decimals=DECIMALS)
        found.append((choice.counts.f1, folded.pooled.f1, pool.sweep.at(choice.threshold).f1))
    in_sample, pooled, delivered = np.array(found).T
    values(article, short_samples=SHORT_SAMPLES, mean_in_sample=in_sample.mean(), mean_pooled=pooled.mean())
    values(article, mean_delivered=delivered.mean(), pooled_spread=pooled.std(ddof=1))
    bias, remaining = np.mean(in_sample - delivered), np.mean(pooled - delivered)
    article.claim(abs(remaining) < bias / 4, "pooled folds remove nearly all of the bias")
    article.claim(pooled.std(ddof=1) > bias, "the noise that remains is larger than the bias removed")


def wandering(article: Article, credit: Credit) -> None:
    model, seeds = credit.xgboost, credit.seeds
    resampled = model.resampled_best_f1
    band, (published_low, published_high) = defined(resampled.interval()), credit.published.threshold_interval
    values(article, validation_rows=model.validation.rows, low=band.low, high=band.high)
    values(article, lowest=resampled.thresholds.min(), highest=resampled.thresholds.max())
    values(article, published_low=published_low, published_high=published_high, seeds=len(seeds))
    values(article, seed_low=seeds["threshold"].min(), seed_high=seeds["threshold"].max())
    values(article, seed_f1_low=seeds["f1"].min(), seed_f1_high=seeds["f1"].max())
    article.claim(band.high - band.low <= published_high - published_low, "the published interval is safer")
    article.claim(seeds["f1"].argmax() == 0, "our seed, the first, has the best validation F1 of all")
    article.claim(
        np.mean(resampled.thresholds >= model.best_f1.threshold) > 0.95,
        "nearly all resamples choose our cut or a higher one",
    )

    @article.figure(
        "wandering",
        alt={
            "en": "Two bar charts of the best threshold. Resamples pile up at our own cut and just above it, "
            "with a few far below. Training seeds spread to both sides.",
            "pt": "Dois gráficos de barras do melhor limiar. As reamostragens se concentram no nosso corte e "
            "logo acima dele, com umas poucas bem abaixo. As sementes se espalham para os dois lados.",
        },
        size=(5, 4.2),
        rows=2,
    )
    def figure(axes: NDArray[np.object_], t: Words) -> None:
        titles = (
            t(en="resamples of validation", pt="reamostragens da validação"),
            t(en="training seeds", pt="sementes de treino"),
        )
        limits = resampled.thresholds.min() - 0.01, resampled.thresholds.max() + 0.01
        for ax, cuts, title in zip(axes, (resampled.thresholds, seeds["threshold"]), titles, strict=True):
            ax.bar(*np.unique(cuts, return_counts=True), width=0.008)
            ax.set(xlim=limits, title=title, xticks=[0.2, 0.25, 0.3, 0.35])
        axes[1].set_xlabel(t(en="best-F1 threshold τ", pt="limiar τ de melhor F1"))
        axes[1].yaxis.get_major_locator().set_params(integer=True)


def what_moves(article: Article, credit: Credit) -> None:
    test = credit.xgboost.test
    low, high = credit.published.threshold_interval
    plateau = test.at_each(np.arange(round(low * 100), round(high * 100) + 1) / 100)
    values(article, plateau_low=plateau.f1.min(), plateau_high=plateau.f1.max())
    values(article, flagged_most=test.at(low).flagged, flagged_least=test.at(high).flagged)
    values(article, ratio_most=implied_cost_ratio(low), ratio_least=implied_cost_ratio(high))
    article.claim(np.ptp(plateau.f1) < 0.025, "F1 hardly changes across the published interval")
