import numpy as np
from matplotlib.ticker import PercentFormatter

from sitegen.api import Article


def compute(article: Article) -> None:
    score, default = np.loadtxt(article.path("loans.csv"), delimiter=",", skiprows=1, unpack=True)
    cuts = [0.1, 0.24, 0.5]
    recall = [np.mean(score[default == 1] >= cut) for cut in cuts]

    article.value("tau", cuts[1])
    article.value("recall", recall[1])
    article.claim(recall[1] >= 2 * recall[2], "0.24 catches twice as many as 0.50")
    article.table(
        "cuts",
        zip(cuts, recall),
        columns=["τ", {"en": "recall", "pt": "sensibilidade"}],
        formats=["fixed(2)", "percent"],
    )

    @article.figure(
        "curve", alt={"en": "Recall halves past 0.24.", "pt": "A sensibilidade cai à metade após 0,24."}
    )
    def curve(ax, t):
        ax.plot(cuts, recall, marker="o")
        ax.set(xlabel=t(en="threshold", pt="limiar"), ylabel=t(en="recall", pt="sensibilidade"))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
