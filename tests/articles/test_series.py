import pytest

SLUGS = [
    "threshold-is-a-decision",
    "reading-the-confusion-matrix",
    "calibrating-scores",
    "roc-and-pr-under-imbalance",
    "one-look-at-the-test-set",
    "not-every-miss-costs-the-same",
]


@pytest.mark.parametrize("slug", SLUGS)
def test_each_article_has_figures_and_its_prose_links_to_the_others(read, slug):
    page = read(slug)
    assert page.main.findall(".//figure//{*}svg")
    links = [link.get("href") for link in page.main.findall(".//p/a")]
    linked = {other for other in SLUGS if other != slug and any(f"/{other}/" in link for link in links)}
    assert len(linked) >= 3
    assert slug == SLUGS[0] or SLUGS[0] in linked
