"""The explorer for every reader: assistive technology, small screens, print, and no script."""

import re

import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from browsing import settle
from sitegen.i18n.catalogues import load_language
from sites import REPOSITORY

AXE = REPOSITORY / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 360, "height": 740}
DESK = {"width": 1280, "height": 800}


def violations(page, parts=".explorer"):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    return page.evaluate(
        """async (parts) => {
            const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
            const { violations } = await axe.run(parts, { runOnly: tags, resultTypes: ["violations"] });
            return violations.flatMap((found) => found.nodes.map((node) => `${found.id}: ${node.html}`));
        }""",
        parts,
    )


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize(("code", "scheme", "viewport"), [("pt", "dark", PHONE), ("en", "light", DESK)])
def test_every_view_and_panel_passes_axe_and_fits(visit, code, scheme, viewport):
    explorer = visit(
        f"{code}/credit/?fig-a.published=on&fig-a.threshold=0.88", color_scheme=scheme, viewport=viewport
    )
    for view in explorer.root.locator("[data-field=view]").all():
        view.check()
        assert violations(explorer.page, ".explorer-views, .explorer-chart, .explorer-controls") == []
        assert not overflows(explorer.page)
    explorer.unfold()
    explorer.type("max-flagged", "0")
    explorer.type("cost-fp", "x")
    explorer.page.evaluate("scrollTo(0, 0)")  # or the slider, which sticks, covers whatever is under it
    assert violations(explorer.page) == []
    assert not overflows(explorer.page)


@pytest.mark.parametrize("viewport", [PHONE, DESK], ids=["phone", "desk"])
@pytest.mark.parametrize(
    "path",
    ["pt/credit/", "en/credit/?fig-a.view=pr&fig-a.prevalence=0.02&fig-a.threshold=0.87", "pt/pair/"],
)
def test_nothing_moves_when_the_data_comes(demo, open_page, path, viewport):
    page = open_page(viewport=viewport)
    page.route("**/*.json", lambda route: None)
    page.goto(demo + path, wait_until="domcontentloaded")

    def places():
        settle(page)
        parts = page.locator(".explorer-live > *, figcaption")
        return parts.evaluate_all("(parts) => parts.map((part) => part.getBoundingClientRect().top)")

    page.wait_for_function(
        "document.styleSheets.length === document.querySelectorAll('[rel=stylesheet]').length"
    )
    before = places()
    assert page.locator(".explorer[data-status]").count() == 0
    page.unroute("**/*.json")  # which lets them go on
    expect(page.locator(".explorer:not([data-status=ready])")).to_have_count(0)
    assert places() == before


def test_a_sentence_that_outgrows_its_room_covers_nothing(visit):
    explorer = visit(viewport=PHONE)
    explorer.root.locator("[data-out=sentence]").evaluate("(text) => text.append(...Array(40).fill(' more'))")
    settle(explorer.page)
    sentence, strip = (
        explorer.root.locator(part).bounding_box() for part in ("[data-out=sentence]", ".explorer-strip")
    )
    assert sentence["y"] + sentence["height"] <= strip["y"]


@pytest.mark.parametrize("cause", ["no script", "print", "no data", "garbled data", "no module"])
def test_a_static_chart_and_table_stand_in(demo, open_page, committed, cause):
    page = open_page(viewport=PHONE, java_script_enabled=cause != "no script")
    if cause in ("no data", "garbled data"):
        page.route(
            "**/*.json", lambda route: route.fulfill(status=404 if cause == "no data" else 200, body="{}")
        )
    if cause == "no module":
        page.route("**/threshold-explorer*.js", lambda route: route.abort())
    page.goto(demo + "pt/credit/")
    if cause == "print":
        page.wait_for_selector("[data-status=ready]")
        expect(page.locator(".explorer-static")).to_be_hidden()
        page.emulate_media(media="print")
    expect(page.get_by_role("img", name="Precisão, sensibilidade e F1 em cada limiar.")).to_be_visible()
    expect(page.locator(".explorer-slider")).to_be_hidden()
    labels, scores = committed("test")
    rows = [row.locator("> *").all_text_contents() for row in page.locator(".explorer-static tbody tr").all()]
    assert " ".join(page.locator(".explorer-lead").first.inner_text().split()) == (
        "Com o limiar em 0,240: De cada 1.000 clientes, o modelo sinaliza 275: "
        "135 inadimplentes e 140 adimplentes. Deixa passar 86 inadimplentes. "
        "Em teste, a precisão é 49,1% e a sensibilidade, 61,0%."
    )
    assert {"0,240", "0,500", "0,900"} <= {row[0] for row in rows}
    for threshold, *cells in rows:
        tn, fp, fn, tp = confusion_matrix(labels, scores >= float(threshold.replace(",", "."))).ravel()
        assert [int(cell.replace(".", "")) for cell in cells[3:]] == [tp, fp, fn, tn]
    expect(page.get_by_text("O explorador não carregou")).to_be_visible(visible=cause.endswith("data"))
    if cause == "no data":
        assert violations(page) == []
        assert not overflows(page)


def test_a_printed_page_tells_what_the_reader_set(visit):
    explorer = visit("en/credit/?fig-a.open=costs")
    explorer.page.pdf()
    assert explorer.root.locator(".explorer-printed").text_content() == ""
    explorer.slider.fill("0.4")
    explorer.page.pdf()
    explorer.page.emulate_media(media="print")
    expect(explorer.root.get_by_text("As set on screen: Flag every score (xgboost) of 0.400")).to_be_visible()


def test_no_english_stays_on_a_portuguese_page(visit):
    english, portuguese = (load_language(code).section("explorer") for code in ("en", "pt"))
    assert english.keys() == portuguese.keys()

    def words(text):
        return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{\w+\}", "", text).lower()))

    only_english = words(" ".join(english.values())) - words(" ".join(portuguese.values()))
    explorer = visit("pt/credit/")
    explorer.unfold()
    for view in explorer.root.locator("[data-field=view]").all():
        view.check()
        shown = explorer.root.locator(".explorer-live").evaluate(
            """(live) => [live.innerText, ...[...live.querySelectorAll("*")].flatMap((element) =>
                [element.ariaLabel, element.ariaValueText, element.title,
                 element.tagName === "text" && element.textContent],
            )].filter(Boolean).join(" ")"""
        )
        assert "limiar" in words(shown)
        assert not words(shown) & only_english


CRAMPED = """(root) => {
    const found = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode;
        const cell = node.parentElement.closest("th, td, dd, dt, button, label");
        if (!cell?.checkVisibility({ visibilityProperty: true })) continue;
        if (node.parentElement.closest(".explorer-unseen, .explorer-total, [for$=threshold]")) continue;
        for (const word of node.data.matchAll(/[^\\s\\xad-]+/g)) {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].filter((r) => r.width > 1).map((r) => r.top));
            const [own, room] = [range, cell].map((part) => part.getBoundingClientRect());
            const broken = lines.size > 1 && node.data[word.index - 1] !== "\\xad";
            if (broken || own.right > room.right + 1 || own.left < room.left - 1) found.push(word[0]);
        }
    }
    const fields = [...root.querySelectorAll("[type=text]")];
    return [...found, ...fields.filter((f) => f.scrollWidth > f.clientWidth).map((f) => f.value)];
}"""


@pytest.mark.parametrize("width", [320, 768])
@pytest.mark.parametrize("slug", ["credit", "business"])
def test_no_word_breaks_or_crosses_its_cell(visit, explorer_in, slug, width):
    state = "?fig-a.view=cost&fig-a.cost-fp=1250.75&fig-a.cost-fn=1250.75&fig-a.min-recall=0.995"
    page = visit(f"pt/{slug}/{state}", viewport={"width": width, "height": 740}).page
    for figure in page.locator("figure").evaluate_all("(figures) => figures.map(({ id }) => id)"):
        explorer = explorer_in(page, f"#{figure}")
        explorer.unfold()
        assert explorer.root.evaluate(CRAMPED) == []
        assert len({tab.bounding_box()["y"] for tab in explorer.root.locator("[data-field=view]").all()}) == 1
    assert not overflows(page)
