"""Moving the threshold, and what follows it."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix, f1_score, precision_score, recall_score

from browsing import PHONE, settle, touch

VIEWS = ("curves", "scores", "roc", "pr", "cost", "calibration")


def matrix(rows, threshold):
    labels, scores = rows
    return confusion_matrix(labels, scores >= threshold).ravel().tolist()


def area(explorer):
    chart = explorer.root.locator(".explorer-live .explorer-area")
    chart.scroll_into_view_if_needed()
    box = chart.bounding_box()
    return lambda x, y: (box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"])


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        (
            "en",
            "Of every 1,000 clients, 275 are flagged: 135 defaulters and 140 payers. "
            "That misses 86 defaulters.",
        ),
        (
            "pt",
            "De cada 1.000 clientes, o modelo sinaliza 275: 135 inadimplentes e 140 adimplentes. "
            "Deixa passar 86",
        ),
    ],
)
def test_it_opens_simple(visit, committed, code, sentence):
    explorer = visit(f"{code}/credit/")
    labels, scores = committed("test")
    assert explorer.text("sentence").startswith(sentence)
    shown = [explorer.text(name).replace(",", ".") for name in ("precision", "recall", "f1")]
    precision, recall, f1 = (
        score(labels, scores >= 0.24) for score in (precision_score, recall_score, f1_score)
    )
    assert shown == [f"{precision:.1%}", f"{recall:.1%}", f"{f1:.3f}"]
    assert explorer.root.locator("details[open]").count() == 0


def test_keyboard_buttons_and_typing(visit):
    explorer = visit("pt/credit/")
    for key, threshold in [
        ("ArrowRight", 0.241),
        ("Shift+ArrowLeft", 0.231),
        ("PageUp", 0.331),
        ("End", 1),
        ("ArrowUp", 1),
    ]:
        explorer.slider.press(key)
        assert explorer.threshold == threshold
    for typed, threshold in [("0,24", 0.24), ("0.3", 0.3), (",1235", 0.124)]:
        explorer.type("threshold", typed)
        assert explorer.threshold == threshold
    explorer.field("threshold").press("ArrowDown")
    explorer.root.get_by_label("Baixar o limiar").click()
    assert explorer.field("threshold").input_value() == "0,122"
    assert explorer.slider.get_attribute("aria-valuetext").startswith("0,122: precisão de ")
    expect(explorer.root.locator(".explorer-spoken")).to_have_text(explorer.text("sentence"))


@pytest.mark.parametrize("typed", ["24", "-1", "abc", ""])
def test_text_that_is_no_threshold_is_refused_with_advice(visit, typed):
    explorer = visit()
    explorer.type("threshold", typed)
    expect(explorer.field("threshold")).to_have_accessible_description("Type a number from 0 to 1.")
    assert explorer.threshold == 0.24
    explorer.slider.fill("0.3")
    expect(explorer.field("threshold")).to_have_accessible_description("")
    assert explorer.field("threshold").input_value() == "0.300"


def test_dragging_on_the_chart(visit, committed):
    explorer = visit()
    mouse, at = explorer.page.mouse, area(explorer)
    mouse.move(*at(0.1, 0.5))
    mouse.down()
    mouse.move(*at(0.7, 0.2))
    assert explorer.threshold == pytest.approx(0.7, abs=0.002)
    mouse.move(*at(0.242, 0.2))
    assert explorer.threshold == 0.24
    mouse.move(*at(1.2, 0.2))
    mouse.up()
    mouse.move(*at(0.3, 0.5))
    assert explorer.threshold == 1
    explorer.pick("view", "roc")
    tn, fp, fn, tp = matrix(committed("test"), 0.15)
    mouse.click(*area(explorer)(fp / (fp + tn), tp / (tp + fn)))
    assert explorer.threshold == pytest.approx(0.15, abs=0.002)


def test_a_finger_drags_sideways_and_scrolls_upwards(visit):
    explorer = visit(**PHONE)
    page, at = explorer.page, area(explorer)
    touch(page, at(0.4, 0.5))
    assert explorer.threshold == pytest.approx(0.4, abs=0.005)
    touch(page, at(0.2, 0.5), at(0.8, 0.5))
    assert explorer.threshold == pytest.approx(0.8, abs=0.005)
    moved, top = explorer.threshold, page.evaluate("scrollY")
    touch(page, at(0.3, 0.1), at(0.31, 0.9))
    assert page.evaluate("scrollY") > top
    assert explorer.threshold == moved

    explorer.unfold("prevalence")
    for slider in explorer.root.get_by_role("slider").all():
        slider.evaluate("(slider) => slider.scrollIntoView({ block: 'center', behavior: 'instant' })")
        settle(page)
        box, before = slider.bounding_box(), slider.input_value()
        x, y = box["x"] + 0.3 * box["width"], box["y"] + box["height"] / 2
        touch(page, (x, y), (x + 60, y))
        moved, top = slider.input_value(), page.evaluate("scrollY")
        assert moved != before
        touch(page, (x, y), (x + 2, y - 80))
        assert page.evaluate("scrollY") > top
        assert slider.input_value() == moved


def test_every_view_follows_the_threshold(visit):
    explorer = visit()
    pictures = set()
    for view in VIEWS:
        explorer.pick("view", view)
        curves, cursor = explorer.root.locator(".explorer-live .explorer-area > svg").all()
        explorer.slider.fill("0.2")
        before = cursor.inner_html()
        explorer.slider.fill("0.6")
        assert cursor.inner_html() != before
        pictures.add(curves.inner_html())
    assert len(pictures) == len(VIEWS)


def test_overlays_and_the_log_axis(visit):
    explorer = visit()
    chart = explorer.root.locator(".explorer-live .explorer-area")
    explorer.root.get_by_role("checkbox", name="best-F1 band").check()
    assert re.search(r"between 0\.\d+ and 0\.\d+", explorer.text("view.curves"))
    assert chart.locator(".band").bounding_box()["width"] > 0
    explorer.root.get_by_role("checkbox", name="published").check()
    assert chart.locator(".published").count() == 6
    for field, other, own in [("model", "logistic", "xgboost"), ("split", "validation", "test")]:
        explorer.field(field).select_option(other)
        assert chart.locator(".published").count() == 0
        expect(explorer.root.get_by_role("checkbox", name="published")).to_be_disabled()
        explorer.field(field).select_option(own)
    explorer.pick("view", "roc")
    explorer.root.get_by_role("checkbox", name="log axis").check()
    expected = area(explorer)(1 + np.log10(241 / 4673) / 4, 472 / 1327)
    box = chart.locator(".published").last.bounding_box()
    assert (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) == pytest.approx(expected, abs=1)


def test_histograms_show_shares_or_counts(visit, committed):
    explorer = visit("en/credit/?fig-a.view=scores")
    labels, scores = committed("test")
    tallest = np.array([np.histogram(scores[labels == label], 50, (0, 1))[0].max() for label in (1, 0)])

    def heights():
        chart = explorer.root.locator(".explorer-live .explorer-area")
        up, down = (
            chart.locator(bars).evaluate("(e) => e.getBBox().height") for bars in (".positives", ".negatives")
        )
        return pytest.approx(up / down, rel=0.01)

    assert heights() == (tallest[0] / labels.sum()) / (tallest[1] / (1 - labels).sum())
    explorer.root.get_by_role("checkbox", name="counts").check()
    assert heights() == tallest[0] / tallest[1]


def test_the_calibrators_are_drawn_on_request(visit):
    explorer = visit("en/credit/?fig-a.view=calibration")
    maps = explorer.root.locator(".explorer-area :is(.platt, .isotonic)")
    assert maps.count() == 0
    explorer.root.get_by_role("checkbox", name="Platt").check()
    assert [path.bounding_box()["height"] > 100 for path in maps.all()] == [True, True]


def test_every_figure_in_a_frame_belongs_to_one_threshold(visit, committed):
    explorer = visit("en/credit/?fig-a.open=rules", viewport={"width": 360, "height": 400})
    mouse, at = explorer.page.mouse, area(explorer)
    explorer.root.evaluate(
        """(root) => {
            window.painted = [];
            const text = (name) => root.querySelector(`[data-out='${name}']`).textContent;
            const names = ["threshold", "side.threshold", "recall", "tp", "implied", "sentence"];
            const record = () => requestAnimationFrame(() => record(painted.push(names.map(text))));
            record();
        }"""
    )
    mouse.move(*at(0.1, 0.5))
    mouse.down()
    for x in np.linspace(0.1, 0.45, 8):
        mouse.move(*at(x, 0.5))
        settle(explorer.page)
    frames = {tuple(frame) for frame in explorer.page.evaluate("painted")}
    assert len(frames) > 5
    for threshold, in_panel, recall, caught, implied, sentence in frames:
        _, fp, fn, tp = matrix(committed("test"), float(threshold))
        assert (in_panel, recall, caught) == (threshold, f"{tp / (tp + fn):.1%}", f"{tp:,}")
        ratio = float(re.search(r"([\d.]+)×", implied)[1])
        assert ratio == pytest.approx(1 / float(threshold) - 1, abs=0.006)
        assert f" {int((tp + fp) / 6 + 0.5)} are flagged" in sentence


def test_model_and_split(visit, committed):
    explorer = visit()
    explorer.field("model").select_option(label="Logistic regression")
    assert explorer.counts == matrix(committed("test", "logistic"), 0.24)
    explorer.field("split").select_option("validation")
    assert explorer.counts == matrix(committed("validation", "logistic"), 0.24)
    explorer.root.get_by_role("button", name="Reset").click()
    assert explorer.counts == matrix(committed("test"), 0.24)


def test_nothing_undefined_reaches_the_screen(visit, explorer_in):
    first = visit("en/others/")
    for explorer in (
        first,
        explorer_in(first.page, "#fig-b"),
        visit("pt/credit/?fig-a.prevalence=0.0001&fig-a.cost-fn=0"),
    ):
        explorer.unfold()
        for view in explorer.root.locator("[data-field=view]").all():
            view.check()
            for key in ("Home", "End"):
                explorer.slider.press(key)
                html = explorer.root.locator(".explorer-live").inner_html()
                assert not re.search(r"NaN|Infinity|∞|null|(?<!is )undefined|\{\w+\}", html)
        assert (explorer.text("precision"), explorer.text("recall")[:3].replace(",", ".")) == ("—", "0.0")


def test_few_rows_get_a_notice(visit, committed):
    explorer = visit()
    assert explorer.text("notice") == ""
    explorer.slider.fill("0.9")
    flagged = int((committed("test")[1] >= 0.9).sum())
    assert f"Precision rests on only {flagged} clients" in explorer.text("notice")
    assert f"Only {flagged} clients flagged here" in explorer.text("view.curves")
    assert explorer.text("sentence").startswith(f"Of 6,000 clients, {flagged} are flagged")


def test_a_rare_miss_is_not_rounded_to_none(visit, committed):
    explorer = visit()
    labels, scores = committed("test")
    explorer.slider.fill(str(np.ceil(1000 * scores[labels == 1].min()) / 1000))
    assert explorer.counts[2] == 1
    assert explorer.text("sentence").endswith("That misses under 1 defaulter.")


def test_one_case_is_singular_and_default_words_are_neutral(visit, explorer_in):
    explorer = explorer_in(visit("en/others/").page, "#fig-b")
    assert explorer.text("sentence") == "Of 2 cases, none is flagged. That misses 1 positive."
    explorer.slider.fill("0.4")
    assert (
        explorer.text("sentence")
        == "Of 2 cases, 1 is flagged: 1 positive and 0 negatives. That misses no positives."
    )


def test_scores_on_another_scale(visit, explorer_in, committed):
    explorer = visit("en/others/")
    labels, scores = committed("test")
    explorer.type("threshold", "450")
    assert explorer.counts == matrix((labels, np.round(300 + 550 * scores)), 450)
    assert "not probabilities" in explorer.text("implied")
    assert not re.search("Bayes|Calibration|Platt", explorer.root.locator(".explorer-live").text_content())
    mixed = explorer_in(explorer.page, "#fig-c")
    mixed.field("model").select_option(label="<b>points</b>")
    assert 300 < mixed.threshold < 850
    mixed.field("model").select_option("share")
    assert 0 < mixed.threshold < 1


def test_an_authors_words_stay_text(visit, explorer_in):
    explorer = explorer_in(visit("en/others/").page, "#fig-c")
    assert "Of every 1,000 <img src=x onerror=alert(1)> $& <!--<script>, " in explorer.text("sentence")
    assert explorer.root.locator("img").count() == 0
