import math

from matplotlib.axes import Axes

from sitegen.api import Article, Words

RATE = 0.08


def compute(article: Article) -> None:
    doubling = math.log(2) / math.log(1 + RATE)
    rule_of_72 = 72 / (100 * RATE)
    article.value("rate", RATE)
    article.value("doubling", doubling)
    article.claim(abs(doubling - rule_of_72) < 1 / 12, "the rule of 72 is off by less than a month")

    @article.figure(
        "growth",
        alt={
            "en": "A balance curves upwards and crosses twice its first value.",
            "pt": "Um saldo cresce em curva e cruza o dobro do valor inicial.",
        },
    )
    def growth(ax: Axes, t: Words) -> None:
        years = range(16)
        ax.plot(years, [(1 + RATE) ** year for year in years])
        ax.plot(doubling, 2, "o")
        ax.set_xlabel(t(en="years", pt="anos"))
        ax.set_ylabel(t(en="balance", pt="saldo"))
