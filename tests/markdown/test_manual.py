import re

import pytest

from manual import examples
from sites import REPOSITORY, article

PAGE = "docs/writing.md"


def test_the_examples_make_a_site_that_passes_check(make_site):
    files = {example.file: example.text for example in examples(PAGE) if example.file}
    site = make_site(files)
    site.build("--strict")
    assert "60,1%" in site.read("pt/costs/index.html")


@pytest.mark.slow
def test_each_row_of_the_markdown_table_builds(make_site):
    text = (REPOSITORY / PAGE).read_text(encoding="utf-8")
    table = text.partition("\n## Markdown\n")[2].partition("\n### HTML")[0]
    cells = re.findall(r"^\| (`.*?`) \| ", table, re.MULTILINE)
    snippets = [code for cell in cells for code in re.findall("`(.*?)`", cell)]
    assert len(snippets) > 35
    body = "\n\n".join(snippets).replace("\\|", "|").replace(" ⏎ ", "\n")
    files = {example.file: example.text for example in examples(PAGE) if example.file}
    files["content/costs/compute.py"] += (
        "    article.figure('curve')(lambda ax, t: ax.plot([0, 1]))\n    article.table('grid', {'a': [1]})\n"
    )
    site = make_site(
        {
            **files,
            "content/costs/index.en.md": article(body),
            "content/costs/photo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3"/>',
            "content/other/index.en.md": article("## A {#sec-a}"),
        }
    )
    site.build()
    assert "Figure 2." in site.read("en/costs/index.html")
