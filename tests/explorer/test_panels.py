"""Costs, rules, prevalence, and what a reader takes away."""

import csv

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from statsmodels.stats.proportion import proportion_confint

GRID = np.arange(1001) / 1000


def counts(rows):
    """TP, FP and FN at each step."""
    labels, scores = rows
    tp, fp = ((scores[labels == label, None] >= GRID).sum(axis=0) for label in (1, 0))
    return tp, fp, tp[0] - tp


def highest_best(merit):
    return int(np.flatnonzero(merit == merit.max())[-1])


def test_costs_give_thresholds_and_savings(visit, committed):
    explorer = visit("pt/credit/")
    explorer.unfold("costs")
    explorer.type("cost-fp", "150")
    explorer.type("cost-fn", "1.500")
    validation, test = (
        150 * fp + 1500 * fn for _, fp, fn in map(counts, map(committed, ("validation", "test")))
    )
    for name, step in {"bayes": 91, "cheapest": highest_best(-validation), "current": 240}.items():
        assert explorer.text(f"costs.{name}.threshold") == f"0,{step:03}"
        assert explorer.text(f"costs.{name}.cost") == f"{test[step] / 6:,.0f}".replace(",", ".")
        assert explorer.text(f"costs.{name}.saving") == f"{1 - test[step] / test[500]:.1%}".replace(".", ",")
    assert "superar 0,100" in explorer.text("gain")
    explorer.root.locator("[data-use=bayes]").click()
    assert (explorer.threshold, explorer.text("ratio.raw")) == (0.091, "9,99")


def test_a_miscalibrated_model_gets_its_own_bayes_threshold(visit, committed):
    explorer = visit("en/credit/?fig-a.model=logistic&fig-a.cost-fn=4")
    explorer.unfold("costs")
    labels, scores = committed("validation", "logistic")
    fit = LogisticRegression(C=1e9).fit(np.log(scores / (1 - scores))[:, None], labels)
    odds = np.exp((np.log(1 / 4) - fit.intercept_[0]) / fit.coef_[0, 0])
    assert explorer.text("costs.bayes.threshold") == "0.200"
    explorer.root.locator("[data-use=calibrated]").click()
    assert explorer.threshold == pytest.approx(odds / (1 + odds), abs=0.002)


def test_the_cost_view_takes_costs_and_gives_the_saving(visit, committed):
    explorer = visit("en/credit/?fig-a.view=cost")
    _, fp, fn = counts(committed("test"))
    field = explorer.root.locator(".explorer-toggles").get_by_label("Cost of a miss")
    for miss, word in [(10, "less"), (1, "more")]:
        field.fill(f"$ {miss}")
        field.press("Enter")
        cost = fp + miss * fn
        assert explorer.text("view.cost") == (
            f"Errors cost {cost[240] / 6:,.0f} per 1,000 clients, "
            f"which is {abs(1 - cost[240] / cost[500]):.1%} {word} than at 0.50."
        )


def test_the_implied_ratio_names_the_dearer_error(visit):
    explorer = visit()
    assert "a miss costs 3.17× as much as a false alarm" in explorer.text("implied")
    explorer.slider.fill("0.8")
    assert "a false alarm costs 4.00× as much as a miss" in explorer.text("implied")


def test_more_metrics_are_scikit_learns(visit, committed):
    explorer = visit()
    explorer.unfold("metrics")
    for side, (labels, scores) in enumerate(map(committed, ("validation", "test"))):
        flagged = scores >= 0.24
        expected = {
            "specificity": f"{recall_score(labels, flagged, pos_label=0):.1%}",
            "npv": f"{precision_score(labels, flagged, pos_label=0):.1%}",
            "accuracy": f"{metrics.accuracy_score(labels, flagged):.1%}",
            "balanced": f"{metrics.balanced_accuracy_score(labels, flagged):.1%}",
            "mcc": f"{metrics.matthews_corrcoef(labels, flagged):.3f}",
            "lift": f"{precision_score(labels, flagged) / labels.mean():.2f}",
            "auc": f"{metrics.roc_auc_score(labels, scores):.3f}",
            "average_precision": f"{metrics.average_precision_score(labels, scores):.3f}",
            "brier": f"{metrics.brier_score_loss(labels, scores):.3f}",
        }
        assert {name: explorer.text(f"metrics.{side}.{name}") for name in expected} == expected


def test_two_zero_costs_get_a_message(visit):
    explorer = visit()
    explorer.unfold("costs")
    explorer.type("cost-fp", "0")
    explorer.type("cost-fn", "0")
    assert "Both costs are zero" in explorer.text("gain")
    explorer.pick("view", "cost")
    assert "Both costs are zero" in explorer.text("view.cost")
    expect(explorer.root.locator("[data-use=bayes]")).to_be_disabled()


def test_a_rule_chooses_on_validation_and_reports_on_test(visit, committed):
    explorer = visit()
    explorer.unfold("rules")
    tp, fp, fn = counts(committed("validation"))
    merits = {
        "f1": tp / (2 * tp + fp + fn),
        "cost": -(fp + 5 * fn),
        "precision": tp * (10 * tp >= 6 * (tp + fp)),
        "recall": 10 * tp >= 8 * (tp + fn),
        "capacity": tp * (tp + fp <= 960),
    }
    for rule, merit in merits.items():
        explorer.pick("rule", rule)
        assert explorer.threshold == GRID[highest_best(merit)]
        for side, (labels, scores) in enumerate(map(committed, ("validation", "test"))):
            assert (
                explorer.text(f"side.{side}.recall")
                == f"{recall_score(labels, scores >= explorer.threshold):.1%}"
            )
    explorer.type("min-recall", "90")
    assert explorer.threshold == GRID[highest_best(10 * tp >= 9 * (tp + fn))]
    explorer.field("model").select_option("logistic")
    tp, fp, fn = counts(committed("validation", "logistic"))
    assert explorer.threshold == GRID[highest_best(10 * tp >= 9 * (tp + fn))]
    explorer.slider.fill("0.3")
    assert explorer.text("summary.rules") == "by hand"


def test_the_least_cost_keeps_within_the_authors_limits(visit, explorer_in, committed):
    explorer = explorer_in(
        visit("en/stills/", permissions=["clipboard-read", "clipboard-write"]).page, "#fig-e"
    )
    explorer.unfold("costs", "rules")
    tp, fp, fn = counts(committed("validation"))
    for cap in (10, 20):
        explorer.type("max-flagged", str(cap))
        best = GRID[highest_best(np.where(tp + fp <= 48 * cap, -(fp + 5 * fn), -np.inf))]
        assert (explorer.threshold, explorer.text("costs.cheapest.threshold")) == (best, f"{best:.3f}")
    assert "Rule: least cost within limits, flag at most 20.0%, chosen" in explorer.copied("decision")
    assert "fig-e.max-flagged=0.2" in explorer.copied("link")
    explorer.slider.fill("0.24")
    assert explorer.text("notice") == "On test, the limit of 20.0% is missed: the share flagged is 27.5%."


def test_a_rule_that_cannot_be_met_says_so(visit):
    explorer = visit()
    explorer.unfold("rules")
    explorer.type("max-flagged", "0")
    assert "No threshold meets this rule" in explorer.text("unmet")
    assert explorer.text("notice") == explorer.text("unmet")
    assert explorer.threshold == 0.24


def test_prevalence_moves_precision_and_the_implied_ratio_but_not_recall(visit, committed):
    explorer = visit()
    explorer.unfold("prevalence")
    observed, recall = explorer.counts, explorer.text("recall")
    explorer.type("prevalence", "2")
    labels, scores = committed("test")
    weights = np.where(labels, 0.02 / labels.mean(), 0.98 / (1 - labels.mean()))
    assert (
        explorer.text("precision") == f"{precision_score(labels, scores >= 0.24, sample_weight=weights):.1%}"
    )
    assert explorer.text("recall") == recall
    base = committed("validation")[0].mean()
    odds = 0.24 / 0.76 * (0.02 / 0.98) / (base / (1 - base))
    assert f"{1 / odds:.3g}×" in explorer.text("implied")
    assert "expected at a prevalence of 2.0%" in explorer.text("basis")
    explorer.root.locator("[type=range][data-field=prevalence]").fill("-1")
    assert explorer.field("prevalence").input_value() == "10"
    explorer.root.get_by_role("button", name="use observed").click()
    assert explorer.counts == observed


def test_the_table_gives_true_positives_gained_per_extra_false_positive(visit, committed):
    explorer = visit()
    explorer.unfold("table")
    tp, fp, _ = counts(committed("test"))
    row = [explorer.text(f"table.7.{column}") for column in (0, 1, 2, 5)]
    assert row == ["0.3", str(tp[300]), str(fp[300]), f"{(tp[300] - tp[400]) / (fp[300] - fp[400]):.3f}"]
    assert explorer.text("table.1.3").startswith("*")


@pytest.mark.parametrize(("code", "separator", "name"), [("en", ",", "threshold"), ("pt", ";", "limiar")])
def test_the_operating_table_downloads(visit, committed, code, separator, name):
    explorer = visit(f"{code}/credit/")
    with explorer.page.expect_download() as download:
        explorer.root.locator("[data-action=csv]").click()
    text = download.value.path().read_text(encoding="utf-8-sig")
    header, *rows = csv.reader(text.splitlines(), delimiter=separator)
    assert header[0] == name and {len(row) for row in rows} == {len(header)}
    assert [float(row[0].replace(",", ".")) for row in rows] == GRID.tolist()
    assert [[int(cell) for cell in row[1:4]] for row in rows] == np.transpose(
        counts(committed("test"))
    ).tolist()
    assert rows[-1][5] == ""
    tp, fp, fn = map(int, rows[240][1:4])
    ends = [end for total in (tp + fp, tp + fn) for end in proportion_confint(tp, total, method="wilson")]
    assert [float(cell.replace(",", ".")) for cell in rows[240][12:16]] == pytest.approx(ends, abs=1e-6)
    assert [float(cell.replace(",", ".")) for cell in rows[240][-3:]] == pytest.approx(
        [1, 5, 1327 / 6000], abs=1e-6
    )


def test_the_decision_is_copied_as_a_sentence(visit, committed):
    explorer = visit("en/credit/?fig-a.rule=recall", permissions=["clipboard-read", "clipboard-write"])
    explorer.root.get_by_role("button", name="Copy decision").click()
    expect(explorer.root.locator(".explorer-status")).to_have_text("Copied.")
    labels, scores = committed("test")
    _, fp, fn, tp = confusion_matrix(labels, scores >= explorer.threshold).ravel()
    (a, b), (c, d) = (100 * np.array(proportion_confint(tp, n, method="wilson")) for n in (tp + fp, tp + fn))
    assert (
        explorer.page.evaluate("navigator.clipboard.readText()")
        == (
            f"Flag every score (xgboost) of {explorer.threshold:.3f} or more. "
            "Rule: recall at least 80.0%, chosen on validation. "
            f"On test, precision is {tp / (tp + fp):.1%} (95% interval: {a:.1f}–{b:.1f}%) "
            f"and recall is {tp / (tp + fn):.1%} (95% interval: {c:.1f}–{d:.1f}%). "
            f"{explorer.text('sentence')} "
            f"Costs: false alarm 1, miss 5; errors cost {(fp + 5 * fn) / 6:.0f} per 1,000 clients. "
            f"Prevalence: 22.1%, observed. {explorer.text('notice')}"
        ).strip()
    )


def test_without_a_clipboard_the_text_is_shown(visit):
    explorer = visit()
    explorer.page.evaluate("delete Navigator.prototype.clipboard")
    explorer.root.get_by_role("button", name="Copy link").click()
    expect(explorer.root.locator(".explorer-status")).to_contain_text(
        "/notas/en/credit/?fig-a.threshold=0.24"
    )


def test_enter_selects_a_rule_whose_limit_is_unchanged(visit):
    explorer = visit("en/credit/?fig-a.open=rules")
    explorer.field("min-recall").press("Enter")
    assert explorer.text("summary.rules") == "recall at least"


def test_refused_text_keeps_its_advice_until_it_is_mended(visit):
    explorer = visit("en/credit/?fig-a.open=costs")
    explorer.type("cost-fp", "12O")
    explorer.type("cost-fn", "900")
    explorer.slider.fill("0.3")
    expect(explorer.field("cost-fp")).to_have_value("12O")
    expect(explorer.field("cost-fp")).to_have_accessible_description(
        "Type a number from 0 to 1,000,000,000,000."
    )
    explorer.type("cost-fp", "120")
    expect(explorer.field("cost-fp")).to_have_accessible_description("")
    assert explorer.text("costs.calibrated.threshold") == "0.115"


def test_a_floor_met_by_few_or_missed_on_test_is_said_to_be_so(visit, committed):
    explorer = visit("en/credit/?fig-a.open=rules")
    (tp, fp, _), (test_tp, test_fp, _) = map(counts, map(committed, ("validation", "test")))
    said = set()
    for floor in (50, 60, 65, 70, 80, 100):
        explorer.type("min-precision", str(floor))
        step, notice = round(1000 * explorer.threshold), explorer.text("notice")
        thin, missed = tp[step] + fp[step] < 30, 100 * test_tp[step] < floor * (test_tp + test_fp)[step]
        assert (f"On validation, this floor is met by only {tp[step] + fp[step]} client" in notice) == thin
        assert (f"On test, the limit of {floor}.0% is missed" in notice) == missed
        said |= {("thin", thin), ("missed", missed)}
    assert len(said) == 4


def test_terms_are_explained_where_they_appear(visit):
    explorer = visit()
    for view, gloss in {"cost": "Bayes is the threshold", "calibration": "Platt by a smooth curve"}.items():
        shown = explorer.root.get_by_text(gloss).filter(visible=True)
        expect(shown).to_have_count(0)
        explorer.pick("view", view)
        expect(shown).to_have_count(1)


def test_a_part_that_fails_to_load_says_so_and_the_rest_works(demo, open_page):
    page = open_page()
    page.route("**/more.js", lambda route: route.abort())
    page.goto(demo + "en/credit/")
    page.get_by_role("radio", name="ROC").click()
    expect(page.get_by_text("This part could not load")).to_be_visible()
    page.locator(".explorer-slider").fill("0.5")
    expect(page.locator("[data-out=recall]")).to_have_text("35.6%")
