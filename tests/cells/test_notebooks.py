import base64
import io
import json
import re

import pandas as pd
import polars as pl
import pytest
from PIL import Image

from sitegen.load.notebooks import MAX_BYTES
from sitegen.outputs.html_tables import frame_in_html
from sites import Site, article


def png(width, height):
    Image.new("RGB", (width, height)).save(stream := io.BytesIO(), "png")
    return {"image/png": base64.b64encode(stream.getvalue()).decode()}


def prose(text, kind="markdown", **more):
    return {"cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True), **more}


def code(text, *outputs, tags=()):
    return {"cell_type": "code", "metadata": {"tags": list(tags)}, "source": text, "outputs": list(outputs)}


def shown(data):
    return {"output_type": "display_data", "data": data, "metadata": {}}


def stream(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": text}


def notebook(*cells, **metadata):
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells})


GROUPED = (
    pd.DataFrame({"a": list("xxy"), "b": list("pqp"), "n": [1, 2, 3]}).groupby(["a", "b"]).agg(["min", "max"])
)
SAVED = notebook(
    prose("[A badge](https://example.org)\n\n```sh\n# not a title\n```"),
    prose("# It's a title\n\n![One](attachment:image.png)", attachments={"image.png": png(3, 2)}),
    prose("![Two](attachment:image.png)\n\n```\nnever closed", attachments={"image.png": png(5, 4)}),
    code("open('ran', 'w')", stream("10%\r"), stream("\x1b[32m100%\x1b[0m\n")),
    code(
        "#| label: fig-plot\n#| fig-cap: A plot.\nplot()",
        shown({"text/plain": "[<matplotlib.lines.Line2D at 0x1>]"}),
        shown({"text/plain": "<Figure size 640x480 with 1 Axes>", **png(64, 48)}),
    ),
    code("#| label: tbl-sums\nsums", shown({"text/html": GROUPED._repr_html_()})),
    code("secret_input()") | {"metadata": {"hide_input": True}},
    code("long", shown({"text/html": pl.DataFrame({"n": range(2000)})._repr_html_()})),
    code(
        "secret_call()",
        stream("/home/secret/1.py:1: UserWarning: old\n  secret_call()\n", "stderr"),
        {"output_type": "error", "ename": "KeyError", "evalue": "'k'", "traceback": ["secret_call()"]},
        tags=["remove_input"],
    ),
    code("#| hide\nsecret = 1", stream("secret")),
    code(
        "slider", shown({"application/vnd.jupyter.widget-view+json": {}, "text/plain": "IntSlider(value=0)"})
    ),
)
TRANSLATION = "![Um](attachment:image.png)\n\n```{python}\n#| label: fig-plot\n#| fig-cap: Um gráfico.\n```"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    front = prose(
        "---\ntitle: Run\noutput: html_document\nimage: lost.png\nexecute: {enabled: true}\n---", "raw"
    )
    files = {
        "content/saved/index.en.ipynb": SAVED,
        "content/saved/index.pt.md": article(TRANSLATION),
        "content/run/index.ipynb": notebook(front, code("6 * 7", shown({"text/plain": "stale"}))),
        "content/fast/index.ipynb": notebook(
            prose('# "Fast: a post"\n> It\'s quick.\n\n- toc:true\n- hide: false\n- author: An Author\n'),
            prose(r"[Saved](/saved/index.en.ipynb) for \\$5, or [gone](../gone/)"),
            code("#collapse-hide\nfolded = 1"),
            code("# default_exp core"),
            code("fit()", shown({"text/html": "", "text/plain": "<IPython.core.display.HTML object>"})),
            prose("> youtube: https://youtu.be/abc"),
        ),
        "content/colab/index.ipynb": notebook(
            prose("#Colab\n##Part\n```\n#code\n```"), prose("#hide\nsecret"), colab={}
        ),
        "content/r/index.ipynb": notebook(
            prose("# R"), code("#| whimsy: 3\nx <- 1"), kernelspec={"language": "R"}
        ),
    }
    site = Site.create(tmp_path_factory.mktemp("notebooks"), files)
    site.said, site.page = site.build(), site.read("en/saved/index.html")
    return site


def test_a_notebook_publishes_what_it_saved_and_runs_nothing(site):
    assert re.search("<h1>It(.|&#39;)s a title</h1>", site.page) and site.page.count("<h1") == 1
    assert re.findall("<samp>(.*?)</samp>", site.page) == ["100%", "UserWarning: old", "KeyError: 'k'"]
    assert re.findall(r'<img [^>]*width="(\d+)"', site.page) == ["3", "5", "64"]
    assert "secret" not in site.page
    assert not (site.root / "content/saved/ran").exists()
    assert "index.en.ipynb: cell 11, line 1: an output of this cell is left out" in site.said
    assert "index.en.ipynb: cell 3, line 4: this cell ends inside a block of code" in site.said


def test_colabs_headings_need_no_space(site):
    page = site.read("en/colab/index.html")
    assert "<h1>Colab</h1>" in page and " Part</h2>" in page and "#code" in page
    assert "secret" not in page


def test_saved_frames_become_our_tables(site):
    grouped, long = re.findall("<table>.*?</table>", site.page, re.DOTALL)
    rows = [re.findall(r"<t[dh][^>]*>([^<]*)", row) for row in grouped.split("<tr>")[1:]]
    assert rows == [
        ["a", "b", "n min", "n max"],
        ["x", "p", "1", "1"],
        ["", "q", "2", "2"],
        ["y", "p", "3", "3"],
    ]
    assert ">1999<" in long and "2,000 rows × 1 " in site.page


def test_a_last_column_with_no_second_title_leaves_the_other_titles_whole():
    titles = pd.MultiIndex.from_tuples([("n", "min"), ("n", "max"), ("total", "")])
    table = frame_in_html(pd.DataFrame([[1, 2, 3]], columns=titles)._repr_html_()).table
    assert table.header == ["", "n min", "n max", "total"]


def test_a_translation_places_outputs_by_label(site):
    page = site.read("pt/saved/index.html")
    assert re.findall(r'<img [^>]*width="(\d+)"', page) == ["3", "64"]
    assert "Figura 1.</span> Um gráfico." in page


def test_a_notebook_runs_when_asked_and_keeps_its_language(site):
    assert "<samp>42</samp>" in site.read("en/run/index.html")
    assert "run/index.ipynb: cell 1, line 4: there is no file content/run/lost.png" in site.said
    assert 'class="language-r"' in site.read("en/r/index.html")


def test_fastpages_front_matter_and_links_from_the_top_are_read(site):
    page = site.read("en/fast/index.html")
    assert "<h1>Fast: a post</h1>" in page and "An Author" in page and "badges" not in page
    assert '<a href="../../en/saved/">Saved</a> for $5,' in page
    assert '<details class="cell-fold">' in page and "collapse" not in page
    assert "default_exp" not in page and "IPython" not in page
    assert '<iframe src="https://www.youtube-nocookie.com/embed/abc"' in page
    assert "fast/index.ipynb: cell 2, line 1: the link '../gone/' leads to no published page" in site.said


@pytest.mark.slow
def test_faults_name_the_cell_and_line_and_bad_files_are_refused(make_site):
    title = prose("# Title")
    cases = {
        "prose": (notebook(title, code("1"), prose("One.\n\nSee @fig-none.")), "cell 3, line 3: "),
        "front": (notebook(prose("---\ntitle: A\ndarft: true\n---", "raw")), "cell 1, line 3: unknown key"),
        "raised": (
            notebook(prose("---\ntitle: A\nexecute: {enabled: true}\n---"), code("x = 1\n1 / 0")),
            "cell 2, line 2: ZeroDivisionError",
        ),
        "attached": (
            notebook(title, prose("![A](attachment:a.png)")),
            "cell 2, line 1: no notebook here has",
        ),
        "untitled": (notebook(code("1")), "this notebook has no title, so its folder's name stands in"),
        "cut": (notebook(title)[:-9], "this is not a valid notebook (Unterminated string"),
        "shape": (
            notebook(title, {"cell_type": "code", "source": 3}),
            "this is not a valid notebook (Expected",
        ),
        "list": ("[]", "this is not a valid notebook"),
        "vast": ("", "larger than the limit of 100 MB"),
    }
    site = make_site({f"content/{slug}/index.ipynb": text for slug, (text, _) in cases.items()})
    with open(site.root / "content/vast/index.ipynb", "wb") as vast:
        vast.truncate(MAX_BYTES + 1)
    report = site.faults()
    for slug, (_, fault) in cases.items():
        assert f"content/{slug}/index.ipynb: {fault}" in report


def test_a_notebook_of_version_3_is_published_with_its_outputs(make_site):
    outputs = [
        {"output_type": "stream", "stream": "stdout", "text": ["printed\n"]},
        {"output_type": "pyout", "prompt_number": 1, "metadata": {}, "text": ["42"]},
        {"output_type": "display_data", "metadata": {}, "png": png(3, 2)["image/png"]},
    ]
    cells = [
        {"cell_type": "heading", "level": 1, "metadata": {}, "source": ["From 2014"]},
        {"cell_type": "code", "language": "python", "metadata": {}, "input": ["answer"], "outputs": outputs},
    ]
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": cells}]}
    site = make_site({"content/a/index.ipynb": json.dumps(old)})
    site.run("build")
    page = site.read("en/a/index.html")
    assert "<title>From 2014" in page and "answer" in page and 'width="3" height="2"' in page
    assert re.findall("<samp>(.*?)</samp>", page) == ["printed", "42"]
