"""What goes wrong in cells is named at its line, all in one build."""

import pytest

from sites import Site, article


def cell(*lines):
    return "\n".join(["```{python}", *lines, "```\n"])


# The English body, the Portuguese one, and the fault. A body starts on line 4.
CASES = {
    "raised": (
        cell("#| echo: false", "", "def f():", "    1 / 0") + cell("f()"),
        None,
        "en.md:8: ZeroDivision",
    ),
    "syntax": (cell("x = 1", "y = (]"), None, "en.md:6: SyntaxError"),
    "inline": (cell("x = 1") + "\nIt is\n`{python} y`.", None, "en.md:9: NameError"),
    "reworded": (cell("print(t(en='a', pt='b').upper())"), "Texto.", "en.md:5: 'A' was cut or changed"),
    "column": (
        cell("import pandas as pd", "pd.Series([t(en='January', pt='janeiro')]).str[1:3]"),
        "Texto.",
        "en.md:6: .str would cut or change what t(…) gave",
    ),
    "misspelt": (
        cell("#| ecoh: false", "x = 1"),
        None,
        "en.md:5: unknown option 'ecoh'; did you mean 'echo'",
    ),
    "colonless": (cell("#| echo false", "x = 1"), None, "en.md:5: write each option as"),
    "choice": (cell("#| echo: maybe", "x = 1"), None, "en.md:5: 'echo' must be true or false"),
    "late": (cell("#| eval: false", "x = 1", "#| echo: false"), None, "en.md:7: this option hides nothing"),
    "data": (
        cell("article.data('d', [t(en='a', pt='b')])"),
        "Texto.",
        "en.md:5: all languages share this data",
    ),
    "twice": (
        cell("#| label: a", "#| eval: false", "1") * 2,
        None,
        "en.md:9: the label 'a' is also on line 4",
    ),
    "differs": (
        cell("#| label: a", "x = 1", "print('one')"),
        cell("#| label: a", "x = 1", "print('um')"),
        "pt.md:7: this code differs from the same cell's in content/differs/index.en.md; the code runs once "
        'for all languages, so write words that differ as t(en="…", pt="…")',
    ),
    "extra": (cell("x = 1"), cell("x = 2"), "pt.md:4: content/extra/index.en.md has no cell with this code"),
    "label": (
        cell("#| label: sales", "1"),
        cell("#| label: sale"),
        "pt.md:4: no cell in content/label/index.en",
    ),
    "which": (
        "\n".join([cell("x = 1"), "`{python} x`\n", cell("x = 2"), "`{python} x`"]),
        "`{python} x`",
        "pt.md:4: content/which/index.en.md has this code in 2 places",
    ),
    "lacks": (cell("#| label: tbl-a", "1"), "Texto.", "pt.md: lacks 'tbl-a' of content/lacks/index.en.md"),
    "codeless": (
        cell("#| label: sales"),
        None,
        "en.md:4: no published page of this article has code for 'sales'",
    ),
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    files = {
        f"content/{slug}/index.{code}.md": article(body)
        for slug, (english, portuguese, _) in CASES.items()
        for code, body in (("en", english), ("pt", portuguese))
        if body
    }
    return Site.create(tmp_path_factory.mktemp("mistakes"), files).faults()


@pytest.mark.parametrize("slug", CASES)
@pytest.mark.slow
def test_the_fault_names_its_line(report, slug):
    assert f"content/{slug}/index.{CASES[slug][2]}" in report


def test_what_is_not_run_is_shown_and_its_labels_still_resolve(make_site):
    body = cell("#| label: fig-a", "#| fig-cap: Sales.", "open('ran', 'w')") + "See @fig-a and `{python} x`."
    site = make_site({"content/a/index.en.md": article(body, front="execute: {eval: false}\n")})
    assert "index.en.md:10: this expression is not run" in site.build()
    assert "Figure 1.</span> Sales." in site.read("en/a/index.html")
    assert not (site.root / "content/a/ran").exists()


def test_a_translation_hides_what_the_originals_defaults_hide(make_site):
    body = "<details>\n" + cell("secret = 1") + "</details>"
    site = make_site(
        {
            "content/a/index.en.md": article(body, front="execute: {eval: false, echo: false}\n"),
            "content/a/index.pt.md": article(body),
        }
    )
    site.build()
    assert "secret" not in site.read("pt/a/index.html")
