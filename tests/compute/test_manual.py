import pytest

from manual import examples


@pytest.mark.slow
def test_the_example_builds_and_freezes_as_the_manual_says(make_site):
    blocks = examples("docs/computing.md")
    files = {block.file: block.text for block in blocks if block.file}
    site = make_site(files)
    site.build()
    page = site.read("pt/loans/index.html")
    assert "Com o limiar 0,24, a sensibilidade é de 100%" in page
    assert "A sensibilidade cai à metade após 0,24." in page
    assert ">0,50</td>" in page

    changed, absent = (block.text for block in blocks if block.language == "text")
    site.write("content/loans/loans.csv", files["content/loans/loans.csv"] + "0.01,0\n")
    assert changed in site.build()
    page = site.read("pt/loans/index.html")
    (site.root / "content/loans/loans.csv").unlink()
    assert absent in site.build()
    assert site.read("pt/loans/index.html") == page
