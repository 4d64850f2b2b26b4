import pytest
from playwright.sync_api import expect

from manual import examples
from sites import Site

EXAMPLES = [*examples("docs/explorer.md"), *examples("docs/widgets.md")]


@pytest.fixture(scope="module")
def manual(tmp_path_factory, host):
    site = Site.create(tmp_path_factory.mktemp("manual"), {e.file: e.text for e in EXAMPLES if e.file})
    site.build()
    return host(site.out, "/notas/")


def test_the_explorer_and_its_link(manual, open_page, explorer_in):
    explorer = explorer_in(open_page(manual + "en/fraud/"))
    assert explorer.threshold == 0.35
    assert (
        explorer.text("sentence") == "Of 4 payments, 2 are flagged: 1 fraud and 1 sale. That misses 1 fraud."
    )
    (link,) = (example.text.strip() for example in EXAMPLES if example.language == "text")
    linked = explorer_in(open_page(manual + "en/fraud/" + link))
    assert linked.counts == [1, 1, 0, 2]
    expect(linked.root.get_by_role("radio", name="ROC")).to_be_checked()


def test_a_readers_own_scores(manual, open_page, explorer_in):
    page = open_page(manual + "en/fraud/")
    page.get_by_role("link", name="your own scores").click()
    page.wait_for_selector(".own-scores[data-status=ready]")
    page.get_by_role("button", name="Try a sample file").click()
    page.get_by_role("button", name="Explore these scores").click()
    assert sum(explorer_in(page).counts) == 2000


def test_a_widget_of_ones_own(manual, open_page):
    page = open_page(manual + "en/sales/")
    expect(page.locator("output")).to_have_text("1,500")
    page.get_by_role("slider").fill("5")
    expect(page.locator("output")).to_have_text("7,500")
    assert page.errors == []
