"""What the sixth article says, against plain pandas, brute force and statsmodels."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

SLUG = "not-every-miss-costs-the-same"
GRID = np.arange(1, 100) / 100
MILLION = 1e6


def losses(rows, cut, margin=6000, loss_rate=0.5, balance=None):
    flagged, balance = rows.xgboost >= cut, rows.balance if balance is None else balance
    return np.where(rows.default, ~flagged * loss_rate * balance, flagged * margin)


def policies(validation, held_out, margin=6000, loss_rate=0.5):
    """The cuts of one threshold for all, of one chosen with the amounts, and of each client."""
    average = validation.balance[validation.default == 1].mean()
    singles = (
        min(GRID[::-1], key=lambda cut: losses(validation, cut, margin, loss_rate, balance).sum())
        for balance in (average, None)
    )
    return *singles, margin / (margin + loss_rate * held_out.balance)


def total(values):
    """With the ends of its 95% interval: a gamma's, with one more case as extreme as any on that side."""
    ends = []
    for tail, more in ((0.025, min(values.min(), 0)), (0.975, max(values.max(), 0))):
        terms = np.append(values - values.mean(), more)
        spread = np.linalg.norm(terms)
        ends.append(stats.pearson3.ppf(tail, 2 * np.sum((terms / spread) ** 3), values.sum() + more, spread))
    return np.array([values.sum(), *ends])


def test_the_three_policies_in_money(read, validation, held_out):
    page, cuts = read(SLUG), policies(validation, held_out)
    lost = [losses(held_out, cut) for cut in cuts]
    for row, cut, each in zip(page.table("tbl-money"), cuts, lost, strict=True):
        flagged, *figures = (float(number) for cell in row[1:] for number in cell.split("–"))
        assert flagged == (held_out.xgboost >= cut).sum()
        assert figures == pytest.approx(total(each) / MILLION, abs=0.051)
    modest, large = (total(lost[0] - each) / MILLION for each in lost[1:])
    assert page.says(f"{cuts[0]:.2f}", f"{cuts[1]:.2f}", f"{modest[0]:.1f}", f"{modest[2]:.1f}")
    assert page.says(*(f"{each:.1f}" for each in large), f"{large[0] * MILLION / lost[0].sum():.0%}")


def test_the_slider_chooses_each_policy_afresh(own_site, host, open_page, validation, held_out):
    for_all, _, per_client = (
        losses(held_out, cut, 2000, 0.8) for cut in policies(validation, held_out, 2000, 0.8)
    )
    saving, low, high = total(for_all - per_client) / MILLION
    page = open_page(f"{host(own_site)}en/{SLUG}/?assumptions.margin=2000&assumptions.loss_rate=0.8")
    prose = page.wait_for_selector("#fig-what-if figcaption:has-text('80%')").text_content()
    assert f"saves {saving:.1f} million" in prose
    assert f"{low:.1f} to {high:.1f} million" in prose


def cheapest_band(validation, cap):
    """Tries every band within the cap."""
    rows = validation.sort_values("xgboost")
    passed = np.append(0, losses(rows, 2).cumsum())
    flagged = np.append(losses(rows, 0)[::-1].cumsum()[::-1], 0)
    scores = np.append(rows.xgboost, np.inf)
    is_cut = np.append(True, np.diff(scores) > 0)
    bands = []
    for width in range(1, int(cap * len(rows)) + 1):
        costs = np.where(is_cut[:-width] & is_cut[width:], passed[:-width] + flagged[width:], np.inf)
        bands.append((costs.min() + 1000 * width, scores[costs.argmin()], scores[costs.argmin() + width]))
    return min(bands)[1:]


def test_what_a_hundred_reviews_buy(read, validation, held_out):
    rows, single = read(SLUG).table("tbl-reviews"), losses(held_out, policies(validation, held_out)[1])
    for row, cap in zip(rows, (0.02, 0.05, 0.1, 0.2), strict=True):
        low, high = cheapest_band(validation, cap)
        reviewed = held_out.xgboost.between(low, high, inclusive="left")
        saved = (single - np.where(reviewed, 1000, losses(held_out, high))).sum()
        assert row[:2] == [f"{cap:.0%}", f"{low:.2f}–{high:.2f}"]
        # Equally cheap bands may end a client or two apart.
        assert int(row[2]) == pytest.approx(reviewed.sum(), abs=3)
        assert int(row[3]) == pytest.approx(saved / reviewed.sum() / 10, rel=0.03)


def test_only_the_share_flagged_differs_by_age_beyond_chance(read, validation, held_out):
    page, defaults = read(SLUG), held_out.default == 1
    flagged = held_out.xgboost >= policies(validation, held_out)[1]
    rates = {
        "flagged": flagged,
        "fpr": flagged[~defaults],
        "recall": flagged[defaults],
        "precision": defaults[flagged],
    }
    by_age = [rates[name].groupby(held_out.age).mean()[["30-39", "50+"]] for name in ("flagged", "fpr")]
    assert page.says(*(f"{share:.0%}" for shares in by_age for share in shares))
    chances = {}
    for name, hits in rates.items():
        for age in held_out.age.unique():
            table = stats.contingency.crosstab(held_out.age[hits.index] == age, hits).count
            chances[age, name] = stats.fisher_exact(table).pvalue
    is_clear, *_ = multipletests(list(chances.values()), method="holm")
    assert {key for key, clear in zip(chances, is_clear, strict=True) if clear} == {
        ("30-39", "flagged"),
        ("50+", "flagged"),
    }
    assert page.says(len(chances))
