"""Rare events, weights, money, groups, a review band, and low scores flagged."""

import csv

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from lending import RARE_THRESHOLD, lender, rare_events

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def matrix(rows, threshold):
    flagged = rows.scores <= threshold if rows.lower_is_positive else rows.scores >= threshold
    return confusion_matrix(rows.labels, flagged, sample_weight=rows.weights).ravel().round().tolist()


def test_on_a_log_axis_every_number_is_a_score(visit, explorer_in):
    page = visit("en/business/", **CLIPBOARD).page
    explorer, rows = explorer_in(page, "#fig-b"), rare_events()["test"]
    assert explorer.text("threshold") == explorer.field("threshold").input_value() == "0.01109"
    assert explorer.counts == matrix(rows, RARE_THRESHOLD)
    assert "a miss costs 89.2×" in explorer.text("implied")
    assert explorer.copied("decision").startswith("Flag every score of 0.01109 or more.")
    assert "fig-b.threshold=0.01109&" in explorer.copied("link")
    explorer.type("threshold", "0.002")
    assert explorer.counts == matrix(rows, 0.002)
    explorer.slider.press("ArrowRight")
    assert explorer.slider.get_attribute("aria-valuetext").startswith("0.0021: ")
    with page.expect_download() as download:
        explorer.root.locator("[data-action=csv]").click()
    _, *lines = csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert [int(line[2]) for line in lines] == [
        (rows.scores[~rows.labels] >= float(line[0])).sum() for line in lines
    ]
    explorer.root.get_by_role("button", name="recommended").click()
    assert explorer.text("threshold") == "0.01109"


def test_a_link_on_log_odds_opens_on_that_score(visit, explorer_in):
    assert explorer_in(visit("en/business/?fig-b.threshold=-1.5").page, "#fig-b").text("threshold") == "0.031"


def test_weights_amounts_and_low_scores(visit):
    explorer, rows = visit("en/business/?fig-a.open=costs", **CLIPBOARD), lender()["test"]
    assert (explorer.threshold, explorer.counts) == (612, matrix(rows, 612))
    assert explorer.text("basis").startswith("Weighted, on test.")
    flagged = rows.scores <= 612
    errors = np.where(rows.labels, 0.6 * rows.fn_amounts * ~flagged, 300 * flagged) @ rows.weights
    assert explorer.text("costs.total") == f"On test, errors cost R${errors:,.0f} in all."
    assert explorer.text("summary.costs") == "false alarm R$300.00, miss 0.6 × amount"
    expect(explorer.root.locator("[data-out=implied]")).to_have_count(0)
    assert explorer.copied("decision").startswith("Flag every score of 612.0 or less.")
    explorer.root.get_by_label("Raise the threshold").click()
    assert explorer.threshold > 612 and explorer.counts == matrix(rows, explorer.threshold)
    assert "the lower it is, the fewer" in explorer.text("view.curves")


def test_the_review_band_is_marked(visit):
    explorer, rows = visit("en/business/"), lender()["test"]
    share = np.average((rows.scores > 580) & (rows.scores <= 640), weights=rows.weights)
    assert (
        explorer.text("review")
        == f"Scores from 580.0 to 640.0 go to review, which takes {share:.1%} of all cases."
    )
    band = explorer.root.locator(".explorer-live rect.review")
    low, high = (float(explorer.slider.get_attribute(end)) for end in ("min", "max"))
    assert [float(band.get_attribute(name)[:-1]) for name in ("x", "width")] == pytest.approx(
        [100 * (580 - low) / (high - low), 100 * 60 / (high - low)], abs=0.01
    )


def test_a_group_that_lacks_an_end_of_the_review_band_shows_none(demo, open_page, explorer_in):
    def without_the_end(route):
        payload = route.fetch().json()
        for model in payload["models"]:
            if model.get("groups"):
                model["review"][0] += 0.25
        route.fulfill(json=payload)

    page = open_page()
    page.route("**/*.json", without_the_end)
    page.goto(demo + "en/business/")
    explorer = explorer_in(page)
    assert "go to review" in explorer.text("review")
    explorer.field("group").select_option("South")
    assert explorer.text("review") == ""


def test_a_group_shows_its_own_rows_at_the_one_threshold(visit, explorer_in):
    explorer, rows = visit("en/business/"), lender()["test"]
    regions = np.array(rows.groups.names)[rows.groups.codes]
    assert explorer.field("group").locator("option").all_inner_texts() == [
        "all groups",
        "North",
        "South",
        "other groups",
    ]
    explorer.field("group").select_option("South")
    assert (explorer.threshold, explorer.counts) == (612, matrix(rows.part(regions == "South"), 612))
    explorer.field("group").select_option(label="other groups")
    explorer.slider.press("ArrowLeft")
    expected = matrix(rows.part(~np.isin(regions, ["North", "South"])), explorer.threshold)
    assert explorer.counts == expected
    explorer.page.wait_for_url(f"**threshold={explorer.threshold:g}&*group=*others*")
    explorer.page.reload()
    assert explorer_in(explorer.page).counts == expected
    expect(explorer.root.get_by_text("steps of at least 10 cases")).to_be_visible()
