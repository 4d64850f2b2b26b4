"""What print and a reader without JavaScript get."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, f1_score, precision_score, recall_score

X_AXIS = """(area) => [...area.querySelectorAll("text[dy='17'], .cursor")].map((part) =>
    [part.textContent, parseFloat(part.getAttribute("x") ?? part.getAttribute("x1"))])"""


@pytest.mark.parametrize(("slug", "figures"), [("stills", "abcde"), ("business", "abc"), ("others", "abc")])
def test_it_is_the_state_that_the_explorer_opens_on(visit, explorer_in, slug, figures):
    page = visit(f"en/{slug}/").page
    for figure in figures:
        explorer = explorer_in(page, f"#fig-{figure}")
        still = explorer.root.locator(".explorer-static")
        live = [explorer.text(name).lstrip("≈") for name in ("threshold", "f1", "tp", "fp", "fn", "tn")]
        threshold, _, _, *rest = still.locator("tr[aria-current] > *").all_text_contents()
        assert [threshold, *rest] == live
        assert explorer.text("sentence") in " ".join(still.text_content().split())
        chart = explorer.root.locator(".explorer-live .explorer-area").get_attribute("aria-label")
        assert chart.startswith(still.locator("svg[role=img]").get_attribute("aria-label"))
        drawn, printed = (area.evaluate(X_AXIS) for area in explorer.root.locator(".explorer-area").all())
        assert printed == drawn and len(drawn) > 3


def test_every_cell_of_the_roc_articles_table(own_site, host, open_page, committed):
    page = open_page(f"{host(own_site)}en/roc-and-pr-under-imbalance/", java_script_enabled=False)
    still = page.locator(".explorer-static")
    assert still.locator("[role=img]").get_attribute("aria-label") == "Precision-recall curve."
    assert "precision is 6.5%" in still.inner_text() and "prevalence of 2%" in still.inner_text()
    labels, scores = committed("test")
    weights = np.where(labels, 0.02 / labels.mean(), 0.98 / (1 - labels.mean()))
    rows = [row.locator("> *").all_text_contents() for row in still.locator("tbody tr").all()]
    assert len(rows) == 10
    for threshold, *cells in rows:
        flagged = scores >= float(threshold)
        precision, recall, f1 = (
            score(labels, flagged, sample_weight=weights)
            for score in (precision_score, recall_score, f1_score)
        )
        tn, fp, fn, tp = confusion_matrix(labels, flagged, sample_weight=weights).ravel()
        shares = [f"{'*' * int(flagged.sum() < 30)}{precision:.1%}", f"{recall:.1%}", f"{f1:.3f}"]
        assert cells == [*shares, *(f"{count:,.0f}" for count in (tp, fp, fn, tn))]
    dot = still.locator("circle")
    assert float(dot.get_attribute("cy")[:-1]) == pytest.approx(100 - 6.5, abs=0.05)
