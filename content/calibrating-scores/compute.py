"""Whether each model's scores are probabilities, two repairs, and a move to another base rate."""

import math
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from _shared.credit import COST_FN, COST_FP, Credit, Model
from _shared.reporting import TEST, defined, legend_above, values
from sitegen.api import Article, Text, Words
from sitegen.thresholds import (
    Isotonic,
    Platt,
    Sweep,
    bayes_threshold,
    brier,
    ece,
    implied_cost_ratio,
    isotonic,
    log_loss,
    platt,
    plots,
    project,
    reliability,
    shift_odds,
    sweep,
)

BAYES = bayes_threshold(COST_FP, COST_FN)
SIMULATIONS = 200
NEW_PREVALENCE = 0.05
ISOTONIC = {"en": "isotonic", "pt": "isotônica"}


@dataclass(frozen=True)
class Calibrated:
    """A model's two maps, fitted on validation, and its test scores before and after each."""

    name: Text
    platt: Platt
    isotonic: Isotonic
    raw: Sweep
    after_platt: Sweep
    after_isotonic: Sweep


def calibrate(name: Text, model: Model) -> Calibrated:
    maps = platt(model.validation), isotonic(model.validation)
    test = model.splits["test"]
    return Calibrated(name, *maps, model.test, *(sweep(test.labels, to(test.scores)) for to in maps))


def cost(scores: Sweep) -> float:
    return scores.at(BAYES).cost(COST_FP, COST_FN)


def compute(article: Article) -> None:
    credit = Credit(article)
    trees = calibrate("XGBoost", credit.xgboost)
    logistic = calibrate({"en": "Logistic", "pt": "Logística"}, credit.logistic)
    the_damage(article, trees, logistic)
    diagrams(article, trees.raw, logistic.raw)
    noise_floor(article, credit.xgboost)
    repairs(article, trees, logistic)
    maps(article, logistic)
    cost_ratios(article, credit, trees, logistic)
    base_rate(article, trees, logistic)


def the_damage(article: Article, trees: Calibrated, logistic: Calibrated) -> None:
    everyone = trees.raw.at(0).cost(COST_FP, COST_FN)
    values(article, cost_fp=COST_FP, cost_fn=COST_FN, bayes=BAYES, cost_everyone=everyone)
    values(article, trees_flagged=trees.raw.at(BAYES).share_flagged, trees_cost=cost(trees.raw))
    values(article, logistic_flagged=logistic.raw.at(BAYES).share_flagged, logistic_cost=cost(logistic.raw))
    article.value("repaired_cost", cost(logistic.after_isotonic))
    article.claim(0.9 < cost(logistic.raw) / everyone < 1, "it is little better than flagging everyone")
    article.claim(logistic.raw.roc_auc < trees.raw.roc_auc, "the logistic regression ranks worse")
    closed = (cost(logistic.raw) - cost(logistic.after_isotonic)) / (cost(logistic.raw) - cost(trees.raw))
    article.claim(0.5 < closed < 1, "calibration closes most of the gap, and not all")


def diagrams(article: Article, trees: Sweep, logistic: Sweep) -> None:
    bins = reliability(trees)
    values(article, test_rows=trees.rows, bins=len(bins), top_bin=bins[-1].count)
    article.claim(
        all(defined(b.interval).low < defined(b.mean_score) < defined(b.interval).high for b in bins),
        "each of the trees' intervals touches the diagonal",
    )
    article.claim(bins[0].count + bins[1].count > trees.rows / 2, "most clients are in the first two bins")
    bins = reliability(logistic)
    fullest = max(bins, key=lambda b: b.count)
    values(article, bin_rows=fullest.count, bin_score=fullest.mean_score, bin_rate=fullest.rate)
    article.claim(
        all(defined(b.rate) < defined(b.mean_score) for b in bins), "every bin is under the diagonal"
    )

    @article.figure(
        "trees",
        alt={
            "en": "The observed default rate of each bin lies close to the diagonal. "
            "The intervals widen as the bins empty.",
            "pt": "A taxa de inadimplência de cada faixa fica perto da diagonal. "
            "Os intervalos se alargam nas faixas mais vazias.",
        },
    )
    def near(ax: Axes, t: Words) -> None:
        plots.reliability_diagram(ax, t, trees)

    @article.figure(
        "logistic",
        alt={
            "en": "The observed default rate sags far below the diagonal, most of all at middling scores.",
            "pt": "A taxa de inadimplência fica muito abaixo da diagonal, sobretudo nos escores médios.",
        },
    )
    def far(ax: Axes, t: Words) -> None:
        plots.reliability_diagram(ax, t, logistic)


def noise_floor(article: Article, model: Model) -> None:
    """The ECE of scores that are right by construction: each outcome is drawn from its own score."""
    scores, random = model.splits["test"].scores, np.random.default_rng(0)
    errors = [ece(sweep(random.random(len(scores)) < scores, scores)) for _ in range(SIMULATIONS)]
    low, high = np.quantile(errors, [0.025, 0.975])
    values(article, simulations=SIMULATIONS, noise=np.mean(errors), noise_low=low, noise_high=high)
    article.claim(low < ece(model.test) < high, "the trees' ECE is within what chance gives")


def repairs(article: Article, trees: Calibrated, logistic: Calibrated) -> None:
    rows = [
        [name, brier(scores), log_loss(scores), ece(scores), cost(scores)]
        for model in (trees, logistic)
        for name, scores in (
            (model.name, model.raw),
            ("+\N{NO-BREAK SPACE}Platt", model.after_platt),
            ({code: f"+\N{NO-BREAK SPACE}{word}" for code, word in ISOTONIC.items()}, model.after_isotonic),
        )
    ]
    article.table(
        "repairs",
        rows,
        columns=[
            {"en": "Scores", "pt": "Escores"},
            "Brier",
            {"en": "Log loss", "pt": "Perda log."},
            "ECE",
            {"en": "Cost", "pt": "Custo"},
        ],
        formats=[None, "fixed(4)", "fixed(3)", "fixed(3)", "integer"],
    )
    values(article, trees_ece=ece(trees.raw), logistic_ece=ece(logistic.raw))
    values(article, prevalence=trees.raw.prevalence, trees_auc=trees.raw.roc_auc)
    article.value("logistic_auc", logistic.raw.roc_auc)
    article.value("constant_brier", constant := trees.raw.prevalence * (1 - trees.raw.prevalence))
    article.claim(brier(logistic.raw) > constant, "the raw logistic scores lose to a constant")
    article.claim(abs(brier(trees.after_platt) - brier(trees.raw)) < 1e-4, "Platt leaves the trees alone")
    article.claim(brier(trees.after_isotonic) > brier(trees.raw), "isotonic makes the trees slightly worse")
    article.claim(
        all(
            m(logistic.after_isotonic) < m(logistic.after_platt) < m(logistic.raw)
            for m in (brier, log_loss, ece, cost)
        ),
        "both maps help the logistic regression on every measure, and isotonic more",
    )
    article.claim(abs(ece(logistic.after_isotonic) - ece(trees.raw)) < 0.003, "their ECEs end up alike")
    article.claim(brier(logistic.after_isotonic) > brier(trees.raw), "the trees keep the better Brier score")
    steps = trees.isotonic.probabilities
    article.claim((steps[0], steps[-1]) == (0, 1), "the staircase ends at exactly zero and one")
    mapped = trees.after_isotonic
    article.value("certain_and_wrong", wrong := mapped.at(1).fp + mapped.at(math.ulp(0)).fn)
    article.claim(wrong > 1, "isotonic is certain, and wrong, about some test clients")


def maps(article: Article, logistic: Calibrated) -> None:
    bins = reliability(logistic.raw)

    @article.figure(
        "maps",
        alt={
            "en": "The isotonic staircase stays level over the lower scores and then climbs steeply, through "
            "the test rates. Platt's smooth curve misses that bend.",
            "pt": "A escada isotônica fica plana nos escores mais baixos e depois sobe depressa, "
            "acompanhando as taxas do teste. A curva suave de Platt não faz essa dobra.",
        },
    )
    def figure(ax: Axes, t: Words) -> None:
        grid = np.linspace(0, 1, 101)
        ax.plot(logistic.isotonic.scores, logistic.isotonic.probabilities, label=t(**ISOTONIC))
        ax.plot(grid, logistic.platt(grid), label="Platt")
        scores, rates = np.array([(b.mean_score, b.rate) for b in bins]).T
        ax.plot(scores, rates, "o", color="black", label=t(**TEST).lower())
        ax.set(xlim=(0, 1), ylim=(0, 1.02), xlabel=t(en="raw score", pt="escore bruto"))
        ax.set_ylabel(t(en="probability of default", pt="prob. de inadimplência"))
        legend_above(ax)


def cost_ratios(article: Article, credit: Credit, trees: Calibrated, logistic: Calibrated) -> None:
    tau, ours, theirs = credit.published.threshold, credit.xgboost.best_f1, credit.logistic.best_f1
    article.table(
        "ratios",
        [
            [m.name, cut, implied_cost_ratio(cut), m.platt.cost_ratio(cut), m.isotonic.cost_ratio(cut)]
            for m, cut in ((trees, tau), (trees, ours.threshold), (logistic, theirs.threshold))
        ],
        columns=[
            {"en": "Model", "pt": "Modelo"},
            "τ",
            {"en": "Raw", "pt": "Bruta"},
            "Platt",
            {"en": "Isotonic", "pt": "Isotônica"},
        ],
        formats=[None, "fixed(2)", "fixed(1)", "fixed(1)", "fixed(1)"],
    )
    low, high = credit.published.calibrated_cost_ratios
    values(article, tau=tau, published_low=low, published_high=high, logistic_tau=theirs.threshold)
    article.value("logistic_ratio", raw := defined(implied_cost_ratio(theirs.threshold)))
    ratios = [defined(mapped.cost_ratio(tau)) for mapped in (trees.platt, trees.isotonic)]
    article.claim(all(round(ratio) == 3 for ratio in ratios), "0.24 still means about three to one")
    article.claim(all(low - 0.1 < ratio < high + 0.1 for ratio in ratios), "much as was published")
    article.claim(trees.isotonic(tau) == trees.isotonic(ours.threshold), "both cuts fall on one step")
    ratios = [defined(mapped.cost_ratio(theirs.threshold)) for mapped in (logistic.platt, logistic.isotonic)]
    gap = abs(defined(trees.platt.cost_ratio(ours.threshold)) - ratios[0])
    article.claim(gap < 0.25, "the two models' best cuts express nearly the same policy")
    article.claim(raw < 1, "read raw, the logistic cut makes a miss the cheaper mistake")
    article.claim(all(2.4 < ratio < 3.2 for ratio in ratios), "calibrated, it is two and a half to three")


def base_rate(article: Article, trees: Calibrated, logistic: Calibrated) -> None:
    test, old = trees.raw, trees.raw.prevalence

    @article.explore(
        "portfolio",
        rate=[0.01, 0.02, NEW_PREVALENCE, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5],
        start={"rate": NEW_PREVALENCE},
        formats={"rate": "percent"},
        labels={"rate": {"en": "default rate", "pt": "taxa de inadimplência"}},
    )
    def portfolio(rate: float) -> dict[str, float]:
        moved = shift_odds(BAYES, old=rate, new=old)
        kept_cost, moved_cost, idle_cost = (
            project(test.at(cut), rate).cost(COST_FP, COST_FN) for cut in (BAYES, moved, math.inf)
        )
        costs = {"kept_cost": kept_cost, "moved_cost": moved_cost, "idle_cost": idle_cost}
        return {"shifted": shift_odds(BAYES, old, rate), "moved_tau": moved, **costs}

    rare = portfolio(NEW_PREVALENCE)
    article.value("new_prevalence", NEW_PREVALENCE)
    article.claim(
        rare["moved_cost"] < rare["idle_cost"] < rare["kept_cost"],
        "the old cut is worse than flagging nobody",
    )
    log_odds = math.log(old / (1 - old))
    values(article, slope=logistic.platt.slope, intercept=logistic.platt.intercept, log_odds=log_odds)
    article.claim(
        abs(logistic.platt.slope - 1) < 0.05 and abs(logistic.platt.intercept - log_odds) < 0.05,
        "Platt's map nearly equals the odds correction for the class weights",
    )
