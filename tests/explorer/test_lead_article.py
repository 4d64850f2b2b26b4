import pytest
from sklearn.metrics import confusion_matrix


@pytest.fixture
def lead(own_site, host, open_page, explorer_in):
    return lambda code, **options: explorer_in(
        open_page(f"{host(own_site)}{code}/threshold-is-a-decision/", **options)
    )


@pytest.mark.parametrize("code", ["en", "pt"])
def test_the_slider_gives_scikit_learns_counts(lead, committed, code):
    explorer = lead(code)
    labels, scores = committed("test")
    for threshold in ("0.5", "0.24", "0", "0.001", "0.3", "0.617", "1"):
        explorer.slider.fill(threshold)
        assert explorer.counts == confusion_matrix(labels, scores >= float(threshold)).ravel().tolist()
    explorer.root.locator("[data-mark='0.24']").click()
    assert explorer.threshold == 0.24
    assert {"en": "3.17", "pt": "3,17"}[code] in explorer.text("implied")
    explorer.root.locator("[data-mark='0.5']").click()
    assert explorer.threshold == 0.5
    assert explorer.page.errors == []


@pytest.mark.parametrize(("code", "width"), [("en", 360), ("pt", 360), ("pt", 1280)])
def test_the_slider_stays_under_the_finger(lead, code, width):
    explorer = lead(code, viewport={"width": width, "height": 740})
    heights = explorer.slider.evaluate(
        """async (slider) => (await document.fonts.ready) && Array.from({ length: 101 }, (_, step) => {
            slider.value = step / 100;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
            const root = slider.closest(".explorer");
            const slots = [...root.querySelectorAll(".explorer-slot")];
            const outgrown = slots.some((s) => s.firstChild.firstChild.offsetHeight > s.offsetHeight);
            return root.offsetHeight + outgrown;
        })"""
    )
    assert explorer.threshold == 1
    assert set(heights) == {explorer.root.evaluate("(root) => root.offsetHeight")}
