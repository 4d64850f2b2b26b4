"""The counts behind each rate, three ways to choose a cut, and what each step down buys."""

from itertools import pairwise, takewhile

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from _shared.credit import DECIMALS, Credit
from _shared.reporting import (
    PRECISION,
    TEST,
    VALIDATION,
    defined,
    legend_above,
    note,
    values,
)
from sitegen.api import Article, Words
from sitegen.thresholds import MinPrecision, MinRecall, bayes_threshold, choose, operating_table, wilson

EXTREME = 0.9
SMALL_ROWS, SMALL_PREVALENCE, SMALL_RECALL = 2000, 0.05, 0.9  # an illustration, not data
PRECISION_FLOOR, RECALL_FLOOR = 0.6, 0.8
CUTS = [0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1]
MISS_IN_ALARMS = 3


def compute(article: Article) -> None:
    credit = Credit(article)
    four_cells(article, credit)
    few_rows(article, credit)
    ten_to_one(article, credit)
    floors(article, credit)
    steps_down(article, credit)


def four_cells(article: Article, credit: Credit) -> None:
    tau = credit.published.threshold
    cut = credit.xgboost.test.at(tau)
    values(article, tau=tau, test_rows=cut.rows, tp=cut.tp, fp=cut.fp, fn=cut.fn, tn=cut.tn)
    values(article, flagged=cut.flagged, defaulters=cut.positives, good_payers=cut.negatives)
    values(article, precision=cut.precision, recall=cut.recall, fpr=cut.fpr)
    values(article, accuracy=cut.accuracy, idle_accuracy=1 - cut.prevalence)
    article.claim(cut.accuracy < 1 - cut.prevalence, "flagging nobody is more accurate")
    article.claim(abs(defined(cut.precision) - 0.5) < 0.02, "about half of the flags are false alarms")
    article.claim(cut.fpr < 1 / 5, "fewer than one good payer in five is flagged")
    article.table(
        "matrix",
        [
            [{"en": "Defaulted", "pt": "Não pagou"}, cut.tp, cut.fn, cut.positives],
            [{"en": "Paid", "pt": "Pagou"}, cut.fp, cut.tn, cut.negatives],
            ["Total", cut.flagged, cut.rows - cut.flagged, cut.rows],
        ],
        columns=[
            {"en": "Client", "pt": "Cliente"},
            {"en": "Flagged", "pt": "Sinalizado"},
            {"en": "Passed", "pt": "Liberado"},
            "Total",
        ],
        formats=[None, "integer", "integer", "integer"],
    )


def few_rows(article: Article, credit: Credit) -> None:
    test = credit.xgboost.test
    positives = round(SMALL_ROWS * SMALL_PREVALENCE)
    small = defined(wilson(round(SMALL_RECALL * positives), positives))
    values(article, small_rows=SMALL_ROWS, small_prevalence=SMALL_PREVALENCE, small_positives=positives)
    values(article, small_recall=SMALL_RECALL, small_low=small.low, small_high=small.high)
    ours = defined(test.at(credit.published.threshold).interval("recall"))
    values(article, recall_low=ours.low, recall_high=ours.high)
    article.claim(ours.high - ours.low < small.high - small.low, "our recall is better known")
    top = test.at(EXTREME)
    values(article, extreme=EXTREME, extreme_precision=top.precision, extreme_flagged=top.flagged)
    article.value("extreme_low", defined(top.interval("precision")).low)
    article.claim(top.flagged > 0 and top.fp == 0, "everyone flagged at the extreme cut defaulted")
    article.claim(defined(top.interval("precision")).low < 0.5, "most flags there could be false alarms")

    grid = test.at_each(np.arange(round(EXTREME * 100) + 1) / 100)
    article.claim((np.diff(grid.precision) < 0).any(), "precision sometimes falls as the cut rises")
    lows, highs = np.array([defined(grid[i].interval("precision")) for i in range(len(grid))]).T

    @article.figure(
        "precision",
        alt={
            "en": "Precision climbs with the threshold. Its interval is a thin ribbon over most of the range "
            "and flares at the highest thresholds, where few clients are flagged.",
            "pt": "A precisão cresce com o limiar. O intervalo é uma fita estreita em quase toda a escala e "
            "se abre nos limiares mais altos, em que poucos clientes são sinalizados.",
        },
    )
    def precision(ax: Axes, t: Words) -> None:
        ax.fill_between(grid.thresholds, lows, highs, color="C0", alpha=0.2, linewidth=0)
        ax.plot(grid.thresholds, grid.precision)
        for tau in (credit.published.threshold, 0.5, 0.8, EXTREME):
            cut = test.at(tau)
            point = (tau, defined(cut.precision))
            ax.plot(*point, "o", color="C0", clip_on=False)
            note(
                ax,
                f"{t.language.integer(cut.tp)}/{t.language.integer(cut.flagged)}",
                point,
                (-9, 14),
                "right",
            )
        ax.set(xlim=(0, 1), ylim=(0, 1.14), xlabel=t(en="threshold τ", pt="limiar τ"))
        ax.set_ylabel(t(**PRECISION).lower())
        ax.yaxis.set_major_formatter(PercentFormatter(1))


def ten_to_one(article: Article, credit: Credit) -> None:
    tau = bayes_threshold(1, 10)
    cut = credit.xgboost.test.at(tau)
    values(article, bayes=tau, bayes_flagged=cut.share_flagged, bayes_recall=cut.recall)
    article.value("bayes_precision", cut.precision)


def floors(article: Article, credit: Credit) -> None:
    validation, test = credit.xgboost.validation, credit.xgboost.test
    precise = choose(validation, MinPrecision(PRECISION_FLOOR), decimals=DECIMALS)
    thorough = choose(validation, MinRecall(RECALL_FLOOR), decimals=DECIMALS)
    precise_test, thorough_test = test.at(precise.threshold), test.at(thorough.threshold)
    values(article, precision_floor=PRECISION_FLOOR, precise_tau=precise.threshold)
    values(article, precise_promised=precise.counts.precision, precise_delivered=precise_test.precision)
    values(article, recall_floor=RECALL_FLOOR, thorough_tau=thorough.threshold)
    values(article, thorough_promised=thorough.counts.recall, thorough_delivered=thorough_test.recall)
    values(article, precise_recall=precise_test.recall, thorough_precision=thorough_test.precision)
    grid = validation.grid(DECIMALS)
    lowest = grid.thresholds[grid.precision >= PRECISION_FLOOR].min()
    article.claim(precise.threshold == lowest, "the precision floor takes the lowest cut that meets it")
    article.claim(defined(precise_test.precision) < PRECISION_FLOOR, "the precision floor breaks on test")
    article.claim(0 < thorough_test.recall - RECALL_FLOOR < 0.01, "the recall floor barely holds on test")
    low, high = defined(precise_test.interval("precision"))
    article.claim(low < PRECISION_FLOOR < high, "the shortfall is within sampling noise")


def steps_down(article: Article, credit: Credit) -> None:
    validation = operating_table(credit.xgboost.validation, CUTS)
    test = operating_table(credit.xgboost.test, CUTS)
    article.table(
        "operating",
        [
            [row.threshold, row.counts.tp, row.counts.fp, row.gain, row.smoothed_gain, other.smoothed_gain]
            for row, other in zip(validation, test, strict=True)
        ],
        columns=[
            "τ",
            {"en": "TP", "pt": "VP"},
            "FP",
            {"en": "Gain", "pt": "Ganho"},
            {"en": "Smoothed", "pt": "Suavizado"},
            TEST,
        ],
        formats=["fixed(2)", "integer", "integer", "fixed(2)", "fixed(2)", "fixed(2)"],
    )
    bar = 1 / MISS_IN_ALARMS
    stop, test_stop = (
        list(takewhile(lambda row: defined(row.smoothed_gain) > bar, table))[-1].threshold
        for table in (validation, test)
    )
    values(article, validation_rows=credit.xgboost.validation.rows, bar=bar, stop=stop, test_stop=test_stop)
    article.value("three_to_one", bayes_threshold(1, MISS_IN_ALARMS))
    article.claim(len(validation) == 10, "the table has ten rows")
    article.claim(CUTS.index(test_stop) == CUTS.index(stop) + 1, "test stops one row lower")

    dip, rise = next((a, b) for a, b in pairwise(validation) if defined(a.gain) < defined(b.gain))
    values(article, dip_tau=dip.threshold, dip_gain=dip.gain, rise_tau=rise.threshold, rise_gain=rise.gain)
    values(article, rise_tp=rise.counts.tp - dip.counts.tp, rise_fp=rise.counts.fp - dip.counts.fp)
    article.claim(defined(dip.gain) < bar < defined(rise.gain), "one raw step fails the bar, the next passes")
    article.claim((np.diff([defined(row.gain) for row in test]) < 0).all(), "the test rows show no such dip")

    @article.figure(
        "gains",
        alt={
            "en": "The gain of each step falls as the threshold is lowered. Validation and test follow the "
            "same trend, and cross the break-even line at neighbouring steps.",
            "pt": "O ganho de cada passo cai à medida que o limiar baixa. Validação e teste seguem a mesma "
            "tendência e cruzam a linha de empate em passos vizinhos.",
        },
    )
    def gains(ax: Axes, t: Words) -> None:
        for table, name, marker in ((validation, VALIDATION, "o"), (test, TEST, "s")):
            ax.plot(CUTS, [defined(row.gain) for row in table], marker=marker, label=t(**name).lower())
        ax.axhline(bar, color="0.5", linewidth=1, linestyle=":")
        note(ax, t(en="break-even at 3 to 1", pt="empate a 3 para 1"), (CUTS[0], bar), (0, -10), "right")
        ax.set(yscale="log", xlabel=t(en="step down to τ", pt="passo até o limiar τ"))
        ax.set_ylabel(t(en="gain, ΔTP/ΔFP", pt="ganho, ΔVP/ΔFP"))
        ticks = [0.1, 0.2, 0.5, 1, 2, 5]
        ax.set_yticks(ticks, [t.language.number(tick) for tick in ticks])
        ax.minorticks_off()
        legend_above(ax)
