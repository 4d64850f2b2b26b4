"""Authoring through the command line."""

import json
import re
from xml.etree import ElementTree

import pytest
import yaml

from sites import REPOSITORY, SETTINGS, article

ATOM = "{http://www.w3.org/2005/Atom}"
HOSTILE = """</script><img src=x onerror="alert(1)"> & $x$ *a* {{ n }} }\\qq"""
EVERYTHING = """\
## A {#sec-a}

$$x$$ {#eq-a}

![F](https://a.example/f.png){#fig-a}

| a |
|---|
| b |

: T {#tbl-a}

::: {.callout-warning}
@eq-a, @fig-a, @tbl-a [@k]^[n]
:::
"""
BOOK = "@book{k, author = {Ana Lima and Rui Sá}, title = {T}}"


def test_one_run_shows_each_fault_with_its_line_a_pointer_and_the_near_name(make_site):
    site = make_site(
        {
            "content/site.yaml": SETTINGS + "macros:\n  risk: \\mathcl{R}\n",
            "content/references.bib": f"{BOOK}\n@book{{k, title = {{U}}}}\n@book{{bare, year = 2001}}\n",
            "content/a/index.pt.md": article("Ação\n\n- é $\\alpah$ [@bare; @k]", title="O $\\tua$"),
        }
    )
    output = site.faults()
    assert (
        "content/a/index.pt.md:6: unknown TeX command \\alpah; did you mean '\\alpha'?\n"
        "     6 | - é $\\alpah$ [@bare; @k]\n"
        "       |      ^\n"
    ) in output
    assert "content/a/index.pt.md:2: unknown TeX command \\tua; did you mean '\\tau'?" in output
    assert "content/site.yaml:6: in the macro 'risk': unknown TeX command \\mathcl" in output
    assert "content/references.bib:2: the key 'k' is also on line 1" in output
    assert "content/references.bib:3: in 'bare': it has no title" in output
    assert "citation key" not in output


def test_a_page_macro_overrides_a_site_macro_on_that_page_only(make_site):
    site = make_site(
        {
            "content/site.yaml": SETTINGS + "macros:\n  cut: \\tau\n  half: \\frac{#1}{2}\n",
            "content/a/index.en.md": article("$\\half{\\cut}$", front="macros:\n  cut: \\theta\n"),
            "content/b/index.en.md": article("$\\half{\\cut}$"),
        }
    )
    site.build()
    assert "<mfrac><mi>θ</mi><mn>2</mn></mfrac>" in site.read("en/a/index.html")
    assert "<mfrac><mi>τ</mi><mn>2</mn></mfrac>" in site.read("en/b/index.html")


def test_math_in_titles_is_typeset_on_pages_and_plain_elsewhere(make_site):
    body = "## Escolher $\\beta$\n\n## B\n\n## C"
    front = "description: Sobre $F_1$\ndate: 2026-03-01\n"
    site = make_site({"content/a/index.pt.md": article(body, title="O limiar $\\tau$", front=front)})
    site.build()
    page = site.read("pt/a/index.html")
    assert re.search("<title>O limiar τ", page)
    assert 'property="og:title" content="O limiar τ"' in page
    assert 'content="Sobre F₁"' in page
    assert page.count(r'Escolher <math data-tex="\beta"><mi>β</mi></math>') >= 2
    assert r'O limiar <math data-tex="\tau"><mi>τ</mi></math>' in site.read("pt/index.html")
    assert ElementTree.parse(site.out / "pt/feed.xml").findtext(f"{ATOM}entry/{ATOM}title") == "O limiar τ"


def test_a_link_to_an_article_without_a_translation_says_so(make_site):
    site = make_site(
        {"content/a/index.en.md": article(), "content/b/index.pt.md": article("[veja](../a/index.pt.md)")}
    )
    site.build()
    link = '<a href="../../en/a/" hreflang="en">veja</a> <span class="link-language">(em inglês)</span>'
    assert link in site.read("pt/b/index.html")
    assert not re.search(r'<link[^>]*hreflang="pt', site.read("en/a/index.html"))


def test_no_generated_word_stays_english_in_portuguese(parse):
    text = EVERYTHING.replace("@k", "@joao") + "\n| a |\n|---|\n"
    english, portuguese = (
        set(re.findall(r"[A-Za-z]{3,}", re.sub(r'<[^>]*?(?:aria-label="([^"]*)"[^>]*)?>', r" \1 ", html)))
        for html in (parse(text, code).html for code in ("en", "pt"))
    )
    assert {"Equation", "Warning", "Footnotes", "References", "and"} <= english
    assert english & portuguese == {"Gon", "alves", "ller", "amp", "mais", "example"}


def test_a_third_language_is_a_catalogue_and_a_line(make_site):
    catalogue = yaml.safe_load((REPOSITORY / "sitegen/locales/en.yaml").read_bytes())
    catalogue["language"] = {"tag": "de", "name": "Deutsch"}
    catalogue["reference"]["equation"] = "Gleichung {number}"
    site = make_site(
        {
            "content/site.yaml": "title: N\nlanguages: [en, de]\nsearch: false\n",
            "locales/de.yaml": yaml.safe_dump(catalogue, allow_unicode=True),
            "content/references.bib": BOOK,
            "content/a/compute.py": "def compute(article):\n    article.value('x', 1234.5)\n",
            "content/a/index.en.md": article(EVERYTHING + "{{ x | fixed(1) }} 6,000.5"),
            "content/a/index.de.md": article(
                EVERYTHING + "{{ x | fixed(1) }} 6.000,5", front="date: 2026-03-01\n"
            ),
        }
    )
    site.build("--strict")
    page = site.read("de/a/index.html")
    assert all(text in page for text in ('lang="de"', "Gleichung 1", "1.234,5", "1. März 2026"))


def test_a_site_may_have_one_language(make_site):
    settings = "title: N\nlanguages: [pt]\nsearch: false\n"
    site = make_site({"content/site.yaml": settings, "content/a/index.pt.md": article("$$x$$ {#eq-a} @eq-a")})
    site.build("--strict")
    assert "Equação\u00a01" in site.read("pt/a/index.html")
    assert not (site.out / "en").exists()


def test_computed_strings_titles_and_bibtex_fields_stay_text(make_site, host, open_page):
    tag = '<img src=x onerror="alert(1)">'
    entry = f"@misc{{k, author={{{{{tag}}}}}, title={{On {tag}}}, url={{javascript:x}}}}"
    body = "## {{ s }}\n\n{{ s }}\n\n$\\val{s}$\n\n![{{ s }}](https://a.example/f.png)\n\n[@k]"
    site = make_site(
        {
            "content/references.bib": entry,
            "content/a/compute.py": f"def compute(article):\n    article.value('s', {HOSTILE!r})\n",
            "content/a/index.en.md": article(body, title=f"'{tag} {{{{ s }}}}'", front="date: 2026-03-01\n"),
        }
    )
    site.build()
    page = open_page()
    page.route("https://**", lambda route: route.abort())
    page.goto(host(site.out, "/notas/") + "en/a/")
    title = f"{tag} {HOSTILE}"
    assert page.locator("[onerror], [href^=javascript]").count() == 0
    assert page.text_content("h1") == title
    assert page.text_content(".prose > p") == HOSTILE
    assert page.text_content(".prose math").replace("\u00a0", " ") == HOSTILE
    assert page.get_attribute(".prose img", "alt") == HOSTILE
    assert page.text_content(".references li").count(tag) == 2
    assert page.get_attribute("[property='og:title']", "content") == title
    assert json.loads(page.text_content("[type='application/ld+json']"))["headline"] == title
    assert ElementTree.parse(site.out / "en/feed.xml").findtext(f"{ATOM}entry/{ATOM}title") == title


@pytest.mark.parametrize(
    "expression",
    ["7 * 7", "tau.__class__", "open('x', 'w')", "tau | attr('real')", "tau | fixed(1 + 1)", "n[0]", "'a'"],
)
def test_an_expression_is_never_run(parse, expression):
    for text in f"{{{{ {expression} }}}}", f"$\\val{{{expression}}}$":
        assert len(parse(text).faults) == 1


def test_names_pasted_with_no_break_spaces_are_split(make_site):
    site = make_site(
        {
            "content/references.bib": BOOK.replace(" and ", "\u00a0and\u00a0"),
            "content/a/index.en.md": article("[@k]"),
        }
    )
    site.build()
    assert "Lima and Sá, n.d." in site.read("en/a/index.html")


def test_wide_equations_and_tables_scroll_by_themselves_on_a_phone(make_site, host, open_page):
    wide = "+".join(f"x_{{{term}}}" for term in range(30))
    table = "| heading " * 12 + "\n" + "|---" * 12 + "\n" + "| 1,000 " * 12
    body = f"$${wide}$$ {{#eq-a}}\n\n\\begin{{align}} a &= {wide} \\\\ b &= c \\end{{align}}\n\n{table}"
    site = make_site({"content/a/index.en.md": article(body)})
    site.build()
    page = open_page(host(site.out, "/notas/") + "en/a/", viewport={"width": 360, "height": 800})
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    single, rows, grid = page.locator(".equation-body, .table-scroll").all()
    number, row_number = page.locator(".equation-number").all()[:2]
    assert single.bounding_box()["x"] + single.bounding_box()["width"] <= number.bounding_box()["x"]
    for box in number.bounding_box(), row_number.bounding_box():
        assert box["x"] + box["width"] <= 360
    assert single.locator("math mi").first.bounding_box()["x"] >= 0
    for scroller in single, rows, grid:
        assert scroller.evaluate("box => { box.scrollLeft = 1e5; return box.scrollLeft }") > 100
    last = rows.locator("msub").last.bounding_box()
    assert last["x"] + last["width"] <= row_number.bounding_box()["x"]


def test_files_that_would_be_passed_over_are_reported(make_site):
    site = make_site(
        {
            "content/a/index.en.md": article("As @key says."),
            "content/a/notes.md": "Kept beside an article.",
            "content/a/refs.bib": "@book{key, title = {T}}",
            "content/b/post.qmd": article(),
            "content/feed.xml/index.en.md": article(),
        }
    )
    output = site.faults("check")
    assert "content/a/refs.bib: is not read" in output
    assert "content/b/post.qmd: is not built" in output
    assert "content/feed.xml/index.en.md: has the address /en/feed.xml" in output
    assert "notes.md" not in output


def test_a_link_cannot_publish_a_draft_or_name_a_drive(make_site):
    site = make_site(
        {
            "content/a/index.en.md": article("[b](../b/INDEX.EN.MD)\n![c](C:/plots/c.png)"),
            "content/b/INDEX.EN.MD": article(front="draft: true\n"),
        }
    )
    output = site.faults()
    assert "index.en.md:4: content/b/INDEX.EN.MD belongs to a draft" in output
    assert "index.en.md:5: readers cannot reach C:/plots/c.png" in output


def test_names_that_are_not_parted_by_and_are_faults(make_site):
    several = [
        "Silva, A.; Souza, B.",
        "Ana Silva e Bia Souza",
        "Silva, A. e Souza, B.",
        r"Ana Silva \& Bia Souza",
    ]
    single = [
        "Costa e Silva, Artur",
        "Artur da Costa e Silva",
        "{Ministério da Ciência e Tecnologia Nacional}",
    ]
    entries = [
        f"@book{{k{n}, title = {{T}}, author = {{{names}}}}}" for n, names in enumerate(several + single)
    ]
    cited = " ".join(f"@k{n}" for n in range(len(entries)))
    site = make_site({"content/a/index.en.md": article(cited), "content/references.bib": "\n".join(entries)})
    output = site.faults()
    assert [f"in 'k{n}': part the names" in output for n in range(len(entries))] == [True] * 4 + [False] * 3


def test_a_base_url_copied_from_the_browser_loses_its_file_name(make_site):
    site = make_site({"content/a/index.en.md": article()})
    site.build("--base-url", "https://ana.example/n/index.html")
    assert 'href="https://ana.example/n/en/a/"' in site.read("en/a/index.html")


def test_a_regional_language_code_gets_the_short_one(make_site):
    site = make_site({"content/site.yaml": "title: T\nlanguages: [pt-BR]\n"})
    assert "or write 'pt'" in site.faults()


def test_a_comment_reaches_no_published_file(make_site):
    front = "description: Short <!-- SECRET -->\ndate: 2026-03-01\n"
    body = "## A <!-- SECRET -->\n\nHi <!-- SECRET -->\n\n<div><!-- SECRET --></div>\n\n## B"
    site = make_site({"content/a/index.en.md": article(body, title="Costs <!-- SECRET -->", front=front)})
    site.build()
    assert "<h1>Costs</h1>" in site.read("en/a/index.html")
    files = [file for file in site.out.rglob("*") if file.is_file()]
    assert site.out / "en/feed.xml" in files
    assert not [file for file in files if b"SECRET" in file.read_bytes()]


def test_a_quarto_post_includes_files_and_keeps_its_code_and_drafts_private(make_site):
    body = (
        "{{< include _part.qmd >}}\n\n{{< include ../draft/index.qmd >}}\n\n"
        "See [the next](../draft/index.qmd) and @twice.\n\n```{r}\nSECRET\n```\n"
    )
    site = make_site(
        {
            "content/a/index.qmd": article(body, front="execute: {echo: false}\nbibliography: a.bib\n"),
            "content/a/_part.qmd": "## A part\n\n```{python}\nSECRET\n```\nIt is `{python} x`.",
            "content/a/a.bib": "@book{twice, title={One}}\n@book{twice, title={Two}}",
            "content/draft/index.qmd": article("SECRET", front="draft: true\n"),
        }
    )
    report = site.run("build").output
    assert "index.qmd:6: a cell in an included file" in report and "a.bib:2: the key 'twice'" in report
    assert "index.qmd:6: an expression in an included file" in report and report.count("stays private") == 2
    page = site.read("en/a/index.html")
    assert "A part" in page and "<span>the next</span>" in page and "Two" in page and "SECRET" not in page
    site.write("content/a/_part.qmd", "Rewritten.")
    site.run("build")
    assert "Rewritten." in site.read("en/a/index.html")


def test_a_quarto_post_publishes_with_braces_and_shortcodes_that_name_no_value(make_site):
    front = 'description: "{{< fa book >}} A prompt"\n'
    site = make_site({"content/a/index.qmd": article("Ask {{ question }} and {{a b}}.", front=front)})
    report = site.build()
    assert "index.qmd:3: an icon shows as its name" in report and "index.qmd:5: no code has given" in report
    assert "Ask {{ question }} and {{a b}}." in site.read("en/a/index.html")
