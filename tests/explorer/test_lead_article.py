import pytest
from sklearn.metrics import confusion_matrix


@pytest.mark.parametrize("code", ["en", "pt"])
def test_the_slider_gives_scikit_learns_counts(own_site, host, open_page, explorer_in, committed, code):
    page = open_page(f"{host(own_site)}{code}/threshold-is-a-decision/")
    explorer = explorer_in(page)
    labels, scores = committed("test")
    for threshold in ("0.5", "0.24", "0", "0.001", "0.3", "0.617", "1"):
        explorer.slider.fill(threshold)
        assert explorer.counts == confusion_matrix(labels, scores >= float(threshold)).ravel().tolist()
    explorer.root.locator("[data-mark='0.24']").click()
    assert explorer.threshold == 0.24
    assert {"en": "3.17", "pt": "3,17"}[code] in explorer.text("implied")
    explorer.root.locator("[data-mark='0.5']").click()
    assert explorer.threshold == 0.5
    assert page.errors == []
