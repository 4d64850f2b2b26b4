"""The state in the URL. Readers store these links, so the keys below must keep their meaning."""

from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

STORED = {
    "threshold": "0.31",
    "view": "roc",
    "model": "logistic",
    "split": "validation",
    "cost-fp": "2.5",
    "cost-fn": "40",
    "min-precision": "0.07",
    "min-recall": "0.9",
    "max-flagged": "0.15",
    "prevalence": "0.02",
    "log": "on",
    "band": "on",
    "published": "on",
    "counts": "on",
    "calibrators": "on",
}


def query(state):
    return "?" + urlencode({f"fig-a.{name}": value for name, value in state.items()})


def test_a_stored_link_opens_with_every_field_set(visit):
    explorer = visit("en/credit/" + query(STORED))
    typed = [
        "threshold",
        "model",
        "split",
        "cost-fp",
        "cost-fn",
        "min-precision",
        "min-recall",
        "max-flagged",
        "prevalence",
    ]
    values = [explorer.field(name).input_value() for name in typed]
    assert values == ["0.310", "logistic", "validation", "2.5", "40", "7", "90", "15", "2"]
    assert explorer.root.locator("[data-field=view]:checked").input_value() == "roc"
    assert explorer.root.locator("[type=checkbox]:not(:checked)").count() == 0


@pytest.mark.parametrize(
    ("link", "threshold", "rule"),
    [
        ("?fig-a.threshold=0.3", 0.3, "by hand"),
        ("?fig-a.view=pr", 0.303, "best F1"),
        ("?fig-a.threshold=0.5&fig-a.rule=cost&fig-a.cost-fp=1&fig-a.cost-fn=4", 0.194, "least cost"),
        ("?fig-a.threshold=0.5&fig-a.rule=capacity&fig-a.max-flagged=0", 0.5, "flag at most"),
        ("?fig-a.threshold=0.3&fig-a.from-a-later-release=on", 0.3, "by hand"),
    ],
)
def test_stored_links_keep_their_meaning_where_a_rule_opens(visit, link, threshold, rule):
    explorer = visit("en/pair/" + link)
    assert (explorer.threshold, explorer.text("summary.rules")) == (threshold, rule)


def test_a_copied_link_outlives_an_edit_to_the_opening_state(visit):
    explorer = visit(permissions=["clipboard-read", "clipboard-write"])
    explorer.root.get_by_role("button", name="Copy link").click()
    expect(explorer.root.locator(".explorer-status")).to_have_text("Copied.")
    link = urlsplit(explorer.page.evaluate("navigator.clipboard.readText()"))
    assert (link.query, link.fragment) == (
        "fig-a.threshold=0.24&fig-a.model=xgboost&fig-a.split=test&fig-a.prevalence=observed"
        "&fig-a.cost-fp=1&fig-a.cost-fn=5",
        "fig-a",
    )
    assert visit("en/pair/?" + link.query).counts == explorer.counts


def test_the_state_survives_the_language_switch(visit, explorer_in):
    explorer = visit("en/credit/" + query(STORED))
    explorer.slider.fill("0.42")
    counts = explorer.counts
    explorer.page.locator(".site-languages [hreflang=pt-BR]").click()
    explorer.page.wait_for_url("**/pt/credit/*")
    assert explorer_in(explorer.page).counts == counts
    assert dict(parse_qsl(urlsplit(explorer.page.url).query)) == dict(
        parse_qsl(query(STORED | {"threshold": "0.42"})[1:])
    )


def test_two_explorers_keep_their_own_state_and_leave_other_keys_alone(visit, explorer_in):
    first = visit("en/pair/?utm=a#fig-b")
    page, second = first.page, explorer_in(first.page, "#fig-b")
    history, chosen = page.evaluate("history.length"), first.threshold
    assert first.text("summary.rules") == "best F1"
    assert second.root.locator(".explorer-tabs label").all_inner_texts() == ["PR", "ROC"]
    assert second.root.locator("details").count() == second.root.locator("details[open]").count() == 1
    second.slider.fill("0.7")
    second.root.get_by_role("button", name="use observed").click()
    assert first.threshold == chosen
    first.slider.fill("0.1")
    page.wait_for_url("**fig-a.threshold=0.1*")
    assert page.evaluate("history.length") == history
    page.reload()
    first, second = (explorer_in(page, figure) for figure in ("#fig-a", "#fig-b"))
    assert (first.threshold, second.threshold, second.text("summary.prevalence")) == (
        0.1,
        0.7,
        "22.1%, observed",
    )
    for explorer in (first, second):
        explorer.root.get_by_role("button", name="Reset").click()
    page.wait_for_url("**/pair/?utm=a#fig-b")


@pytest.mark.parametrize(
    "garbled",
    [
        query(dict.fromkeys([*STORED, "rule"], "<img src=x onerror=alert(1)>")),
        query(dict.fromkeys([*STORED, "rule", "__proto__", "constructor"], "constructor")),
        query(dict.fromkeys(STORED, "")),
        query(
            {"threshold": "7", "cost-fp": "-1", "cost-fn": "1e999", "prevalence": "1", "min-recall": "NaN"}
        ),
        "?fig-a.threshold=%E0%A4%A&fig-a.&=&%&fig-a.view=" + "x" * 5000,
    ],
    ids=["markup", "inherited names", "empty", "out of range", "broken escapes"],
)
def test_garbled_state_is_ignored(visit, garbled):
    clean, opened = (visit("en/credit/" + search).root.inner_html() for search in ("", garbled))
    assert opened == clean


def test_going_back_within_the_page_keeps_the_figures_and_the_open_panels(visit, explorer_in):
    explorer = visit()
    page = explorer.page
    page.evaluate("location.hash = 'fig-a'")
    explorer.unfold("table", "costs")
    explorer.slider.fill("0.42")
    counts = explorer.counts
    page.go_back()
    page.wait_for_url("**/credit/?fig-a.threshold=0.42&fig-a.open=costs%2Ctable")
    page.reload()
    explorer = explorer_in(page)
    assert (explorer.counts, explorer.root.locator("details[open]").count()) == (counts, 2)
    assert explorer.text("costs.current.threshold") == "0.420"


def test_a_link_can_fold_a_panel_that_opens_unfolded(visit, explorer_in):
    explorer = explorer_in(visit("en/pair/?fig-b.open=").page, "#fig-b")
    assert explorer.root.locator("details[open]").count() == 0
