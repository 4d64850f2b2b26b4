"""From costs to a threshold and back, and the published experiment beside our replication."""

import numpy as np
from matplotlib.axes import Axes

from _shared.credit import COST_FN, COST_FP, DECIMALS, RESAMPLES, Credit
from _shared.reporting import AVERAGE_PRECISION, INTERVAL, RECALL, defined, legend_above, values
from sitegen.api import Article, Words
from sitegen.thresholds import Confusion, bayes_threshold, ece, implied_cost_ratio

HABIT = 0.5
TAIL = 0.025  # on each side of a 95% interval
PUBLISHED = {"en": "Published", "pt": "Publicado"}
F1 = {"en": "F1", "pt": "F1"}
OURS = {"en": "Ours", "pt": "Nosso"}


def compute(article: Article) -> None:
    credit = Credit(article)
    two_thresholds(article, credit)
    costs(article, credit)
    replication(article, credit)
    half_of_f1(article, credit)
    article.data("explorer", credit.explorer())


def two_thresholds(article: Article, credit: Credit) -> None:
    test, tau = credit.xgboost.test, credit.published.threshold
    high, low = test.at(HABIT), test.at(tau)
    values(article, habit=HABIT, tau=tau, test_rows=test.rows, defaulters=test.positives)
    values(article, caught_high=high.tp, alarms_high=high.fp, recall_high=high.recall)
    values(article, caught_low=low.tp, alarms_low=low.fp, recall_low=low.recall)
    article.claim(3 < low.fp / high.fp < 4, "the lower cut more than triples the false alarms")
    article.claim(defined(high.precision) > defined(low.precision), "precision rises toward 0.5")
    article.claim(high.recall < 0.5, "0.5 lets most defaulters through")
    article.claim(high.accuracy > low.accuracy, "accuracy prefers 0.5")


def costs(article: Article, credit: Credit) -> None:
    tau = credit.published.threshold
    ratio = defined(implied_cost_ratio(tau))
    values(article, cost_fp=COST_FP, cost_fn=COST_FN, bayes=bayes_threshold(COST_FP, COST_FN))
    values(article, ratio=ratio, ece=ece(credit.xgboost.test), logistic_ece=ece(credit.logistic.test))
    article.claim(round(ratio) == 3, "0.24 prices a miss at about three false alarms")
    article.claim(ece(credit.xgboost.test) < 0.02, "the trees are close to calibrated")
    article.claim(ece(credit.logistic.test) > 0.2, "the logistic regression is far from calibrated")

    @article.explore(
        "costs",
        alarm=[100, COST_FP, 400],
        miss=[200, 400, 600, COST_FN, 1200, 1600, 2000],
        start={"alarm": COST_FP, "miss": COST_FN},
        labels={
            "alarm": {"en": "cost of a false alarm", "pt": "custo do alarme falso"},
            "miss": {"en": "cost of a miss", "pt": "custo da omissão"},
        },
        alt={
            "en": "The expected cost of flagging falls with the probability of default and that of passing "
            "rises. The two lines cross at the threshold.",
            "pt": "O custo esperado de sinalizar cai com a probabilidade de inadimplência, e o de liberar "
            "sobe. As duas retas se cruzam no limiar.",
        },
        size=(5, 3),
    )
    def actions(ax: Axes, t: Words, alarm: int, miss: int) -> dict[str, float]:
        crossing = bayes_threshold(alarm, miss)
        height = crossing * miss
        ax.plot([0, 1], [0, miss], label=t(en="pass", pt="liberar"))
        ax.plot([0, 1], [alarm, 0], label=t(en="flag", pt="sinalizar"))
        ax.fill_between([0, crossing, 1], [0, height, 0], color="0.5", alpha=0.15, linewidth=0)
        ax.plot([crossing, crossing], [0, height], color="black", linewidth=0.8)
        ax.plot(crossing, height, "o", color="black")
        ax.set(xlim=(0, 1), ylim=(0, COST_FN), ylabel=t(en="expected cost", pt="custo esperado"))
        ax.set_xlabel(t(en="probability of default", pt="probabilidade de inadimplência"))
        legend_above(ax)
        cut, usual = credit.xgboost.test.at(crossing), credit.xgboost.test.at(HABIT)
        return {
            "cut": crossing,
            "flagged": cut.share_flagged,
            "cost": cut.cost(alarm, miss),
            "usual_cost": usual.cost(alarm, miss),
        }


def at(measure: dict[str, str], threshold: float) -> dict[str, str]:
    cut = f"{threshold:.2f}"
    return {"en": f"{measure['en']} at {cut}", "pt": f"{measure['pt']} em {cut.replace('.', ',')}"}


def replication(article: Article, credit: Credit) -> None:
    published, model, data = credit.published, credit.xgboost, credit.provenance
    ours, test = model.best_f1, model.test
    values(article, clients=data.clients, prevalence=data.defaults / data.clients)
    values(article, training_rows=data.training_rows, validation_rows=model.validation.rows)
    values(article, our_tau=ours.threshold, our_ratio=implied_cost_ratio(ours.threshold))
    values(article, our_test_f1=test.at(ours.threshold).f1, step=10**-DECIMALS, seeds=len(credit.seeds))
    values(article, seed_low=credit.seeds["threshold"].min(), seed_high=credit.seeds["threshold"].max())
    article.value("seed_f1_range", np.ptp(credit.seeds["f1"]))

    theirs, at_tau = published.test.at_threshold, test.at(published.threshold)
    half = next(point for point in published.test.points if point.threshold == HABIT)
    their_half = Confusion(half.tp, half.fp, theirs.positives - half.tp, theirs.negatives - half.fp)
    article.table(
        "validation",
        [
            [PUBLISHED, published.threshold, published.threshold_interval, published.validation.f1],
            [OURS, ours.threshold, model.resampled_best_f1.interval(), ours.counts.f1],
        ],
        columns=[{"en": "Model", "pt": "Modelo"}, "τ", INTERVAL, "F1"],
        formats=[None, "fixed(2)", "fixed(2)", "fixed(3)"],
    )
    article.table(
        "test",
        [
            ["AUC", published.test.roc_auc, test.roc_auc],
            [AVERAGE_PRECISION, published.test.average_precision, test.average_precision],
            ["ECE", published.test.ece, ece(test)],
            [at(F1, published.threshold), theirs.f1, at_tau.f1],
            [at(RECALL, published.threshold), theirs.recall, at_tau.recall],
            [at(RECALL, HABIT), their_half.recall, test.at(HABIT).recall],
        ],
        columns=[{"en": "Measure", "pt": "Medida"}, PUBLISHED, OURS],
        formats=[None, "fixed(3)", "fixed(3)"],
    )
    values(article, published_auc=published.validation.roc_auc, our_auc=model.validation.roc_auc)
    article.claim(abs(test.roc_auc - published.test.roc_auc) < 0.002, "the two models rank almost alike")
    article.claim(abs(at_tau.f1 - theirs.f1) < 0.01, "at 0.24 the two models give nearly the same F1")
    article.claim(abs(at_tau.recall - theirs.recall) < 0.02, "and nearly the same recall")
    seeds = credit.seeds
    article.claim(
        np.ptp(seeds["f1"]) < 0.01 < np.ptp(seeds["threshold"]), "seeds move the cut, hardly the F1"
    )
    low, high = published.threshold_interval
    article.claim(low < ours.threshold < high, "our threshold lies inside the published interval")


def half_of_f1(article: Article, credit: Credit) -> None:
    published, model = credit.published, credit.xgboost
    ours, resampled = model.best_f1, model.resampled_best_f1
    predicted, band = ours.counts.f1 / 2, defined(resampled.interval())
    below = np.mean(resampled.thresholds < band.low)
    values(article, best_f1=ours.counts.f1, predicted=predicted, low=band.low, high=band.high)
    values(article, resamples=RESAMPLES, below=below, tail=TAIL)
    low, high = published.threshold_interval
    values(article, published_low=low, published_high=high, logistic_tau=credit.logistic.best_f1.threshold)
    article.claim(round(published.validation.f1 / 2, 2) == round(predicted, 2), "both predict the same cut")
    article.claim(published.threshold < predicted < ours.threshold, "it falls between the two estimates")
    article.claim(low < predicted < high, "the prediction lies inside the published interval")
    article.claim(predicted < band.low, "our own interval leaves the prediction out")
    article.claim(0.9 * TAIL < below < TAIL, "the lower end only just stands where it does")
    article.claim(credit.logistic.best_f1.threshold > 0.5, "the logistic regression's best cut exceeds 0.5")

    @article.figure(
        "half",
        alt={
            "en": "Validation F1 against the threshold is a hill with a broad top. "
            "The line F1 = 2τ crosses it just left of its highest point.",
            "pt": "O F1 de validação em função do limiar é um morro de topo largo. "
            "A reta F1 = 2τ o cruza pouco à esquerda do ponto mais alto.",
        },
    )
    def half(ax: Axes, t: Words) -> None:
        grid = model.validation.grid(DECIMALS)
        ax.axvspan(*band, color="0.5", alpha=0.15, linewidth=0)
        ax.plot(grid.thresholds, grid.f1, label=t(en="validation F1", pt="F1 de validação"))
        ax.plot([0, 0.5], [0, 1], label="2τ")
        ax.plot(ours.threshold, ours.counts.f1, "o", color="C0")
        ax.set(xlim=(0, 0.7), ylim=(0.3, 0.62), xlabel=t(en="threshold τ", pt="limiar τ"), ylabel="F1")
        legend_above(ax)
