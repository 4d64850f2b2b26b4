import pytest

from manual import examples
from sites import Site, sitegen


@pytest.mark.slow
def test_the_tutorial_the_reference_and_a_new_article_build_strictly(tmp_path):
    assert sitegen("new", "site", tmp_path / "notes").returncode == 0
    site = Site(tmp_path / "notes")
    for block in (*examples("docs/tutorial.md"), *examples("docs/cells.md")):
        if block.file:
            site.write(block.file, block.text)
    site.write("content/chart/index.pt.md", (site.root / "content/chart/index.en.md").read_bytes())
    assert site.run("new", "article", "fresh").returncode == 0
    site.build("--strict")

    assert "We sold 8,120 cups, and sales grew by 37.3%, as " in site.read("en/coffee/index.html")
    coffee = site.read("pt/coffee/index.html")
    assert "Vendemos 8.120 xícaras, e as vendas cresceram 37,3%" in coffee and ">semana</th>" in coffee
    assert ">melhor: 3,0<" in site.read("pt/sales/index.html")
    assert 'data-kind="plotly"' in site.read("en/chart/index.html")
    fresh = site.read("pt/fresh/index.html")
    assert ">semana<" in fresh and "média de 18,2." in fresh

    site.write("content/coffee/cups.csv", "week,cups\n1,1180\n2,900\n")
    assert "index.en.md:14: this claim is false: sales grew" in site.faults()


def test_the_quarto_post_publishes_without_running(make_site):
    site = make_site({block.file: block.text for block in examples("docs/moving.md") if block.file})
    site.build()
    page = site.read("en/posts/doubling/index.html")
    assert "Your Name" in page and 'class="cell-fold"' in page and "<samp>" not in page
    assert "en/posts/doubling/" in site.read("posts/doubling/index.html")
