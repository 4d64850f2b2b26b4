import unicodedata

import pytest

from sitegen.load.dates import read_date
from sites import SETTINGS, article, snapshot

PAGE = "content/a/index.en.md"


def test_scalars_stay_as_typed(make_site):
    site = make_site({PAGE: article(title="1.10", front="tags: [no, on, sim]\n")})
    site.write("templates/article.html", "{{ page.title.plain }} {{ page.tags | join('/') }}")
    site.build()
    assert site.read("en/a/index.html") == "1.10 no/on/sim"


MARCH = "2026-03-01 [] []"
SPELLINGS = [
    ("date: 2026-03-01", MARCH),
    ("Date: 2026-3-1", MARCH),
    ("date: 2026/03/01 # first draft", MARCH),
    ("date: 2026-03-01T23:30:00-03:00", MARCH),
    ("date: 2026-03-01 23:30:00 +0100", MARCH),
    ("date: March 1st, 2026", MARCH),
    ("date: Sun, 1 Mar. 2026 10:00 PM", MARCH),
    ("date: March 2026", MARCH),
    ("date: 03/01/2026", MARCH),
    ("date: 25.03.2026", "2026-03-25 [] []"),
    ("lang: pt\ndate: domingo, 1º de março de 2026", MARCH),
    ("date: last-modified", "None [] []"),
    ("date:\xa02026-03-01\ntags:\n\xa0\xa0-\xa0a", "2026-03-01 a []"),
    ("date:\ntags: a, b", "None a|b []"),
    ("categories: [a, b]\ntags: [b, c]", "None b|c|a []"),
    ("authors: Silva, Ana; Bia", "None [] Silva, Ana|Bia"),
    ("author: Ana Silva, Data Team", "None [] Ana Silva, Data Team"),
    (
        "author:\n- name: Ana\n  orcid: 1\n- name: {given: Bia, family: Lima}\n- Caio",
        "None [] Ana|Bia Lima|Caio",
    ),
    ("author: {name: Ana, affiliations: [{name: USP}]}", "None [] Ana"),
]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "America/Sao_Paulo"])
@pytest.mark.slow
def test_spellings_of_fields(make_site, monkeypatch, zone):
    monkeypatch.setenv("TZ", zone)
    site = make_site(
        {f"content/p{n}/index.qmd": article(front=f"{s}\n") for n, (s, _) in enumerate(SPELLINGS)}
    )
    template = "{{ page.date }} {{ page.tags | join('|') or [] }} {{ page.authors | join('|') or [] }}"
    site.write("templates/article.html", template)
    site.build()
    shown = [next(site.out.glob(f"*/p{n}/index.html")).read_text("utf-8") for n in range(len(SPELLINGS))]
    assert shown == [expected for _, expected in SPELLINGS]


QUARTO = """\
subtitle: A *second* line
description: What it is about.
date-modified: 2026-04-02
toc: true
jupyter: python3
execute: {cache: true}
format:
  pdf: {toc: true}
  html: {toc: false, number-sections: false, theme: cosmo, bibliography: refs.bib}
"""


def test_a_quarto_post_is_honoured_and_the_rest_named_once(make_site):
    site = make_site(
        {
            "content/posts/a/index.qmd": article(
                "## One\n\n@own and @all\n\n## Two", "Notes  # checked", QUARTO
            ),
            "content/posts/a/refs.bib": "@book{own, author={Ana Lima}, title={T}, year=2001}",
            "content/references.bib": "@book{all, author={Bia Reis}, title={U}, year=2002}",
            "content/posts/b/index.md": article(front="layout: post\njupyter: python3\nsubtitle: Only\n"),
            "content/posts/c/index.md": article(front="published: false\n"),
        }
    )
    (line,) = [line for line in site.build("--strict").splitlines() if "Passed over" in line]
    assert line.endswith(": cache, jupyter, layout: post, theme")
    html = site.read("en/posts/a/index.html")
    shown = ("<h1>Notes</h1>", "A <em>second</em> line", "What it is about.", "April 2, 2026", "Lima", "Reis")
    assert all(text in html for text in shown)
    assert "section-number" not in html and 'class="contents"' not in html
    assert '<meta name="description" content="Only">' in site.read("en/posts/b/index.html")
    assert not (site.out / "en/posts/c").exists()
    site.write("content/posts/a/refs.bib", "@book{own, author={Ana Souza}, title={T}, year=2001}")
    site.build()
    assert "Souza" in site.read("en/posts/a/index.html")


def test_a_quarto_post_may_have_keys_of_its_own_but_none_misspelt(make_site):
    site = make_site({"content/a/index.qmd": article(front="last-modified: x\npaper-urls: [a]\n")})
    report = site.build()
    assert "index.qmd:3: the key 'last-modified' does nothing; did you mean 'date-modified'?" in report
    assert "index.qmd:4: the key 'paper-urls' does nothing" in report
    keys = ["darft", "isDraft", "publish", "catagories", "hidden"]
    site.write("content/a/index.qmd", article(front="".join(f"{key}: true\n" for key in keys)))
    report = site.faults()
    assert all(f"index.qmd:{line}: unknown key '{key}'" in report for line, key in enumerate(keys, 3))


def test_a_folder_s_metadata_gives_defaults(make_site):
    site = make_site(
        {
            "content/posts/_metadata.yml": "author: Ana\ndraft: true\nimage: a.svg\ntitle-block-banner: true",
            "content/posts/a.svg": "<svg/>",
            "content/posts/a/index.qmd": article(),
            "content/posts/b/index.qmd": article(front="published: true\nauthors: [Bia]\n"),
        }
    )
    site.build("--strict")
    html = site.read("en/posts/b/index.html")
    assert "Bia" in html and "Ana" not in html and "/assets/a." in html
    assert not (site.out / "en/posts/a").exists()
    site.write("content/posts/_metadata.yml", "author: Ana")
    site.build()
    assert "Ana" in site.read("en/posts/a/index.html")


def test_a_draft_in_one_language_asks_about_the_other(make_site):
    site = make_site({PAGE: article(front="draft: true\n"), "content/a/index.pt.md": article()})
    assert (
        f"content/a/index.pt.md:2: {PAGE} is a draft; write 'draft: true' or 'draft: false'" in site.faults()
    )
    site.write("content/a/index.pt.md", article(front="draft: false\n"))
    site.build()
    assert (site.out / "pt/a").exists() and not (site.out / "en/a").exists()
    site.write("content/a/index.qmd", article(front="lang: pt\ndraft: false\n"))
    assert "the same article in the same language" in site.faults()


BAD_PAGES = [
    (article(title=r'"O $\tau$ e $\beta$"'), 2, "single quotes"),
    (article(title=r'"O $\sigma$"'), 2, "single quotes"),
    (article(title="Limiar: uma decisão"), 2, "title: 'Limiar: uma decisão'"),
    (article(title="Nota #2"), 2, "'Nota #2'"),
    (article(title="Issue # 2"), 2, "'Issue # 2'"),
    (article(title="The # of cases"), 2, "'The # of cases'"),
    (article(front="authors: Ana Souza, Bia Lima\n"), 3, "[Ana Souza, Bia Lima]"),
    (article(front="darft: true\n"), 3, "did you mean 'draft'"),
    (article(front="format: {html: {toc-dept: 2}}\n"), 3, "did you mean 'toc-depth'"),
    (article(front="execute: {ehco: false}\n"), 3, "did you mean 'echo'"),
    (article(front="headless: true\n"), 3, "'draft: true'"),
    (article(front="layout: pgae\n"), 3, "did you mean 'page'"),
    (article(front="lang: pt\n"), 3, "name says 'en'"),
    (article(front="author: {url: x}\n"), 3, "needs a line 'name"),
    (article(front="bibliography: refs.bib\n"), 3, "no file"),
    (article(front="bibliography: refs.json\n"), 3, "not BibTeX"),
    (article(front="date: around March 2026\n"), 3, "year-month-day"),
    (article(title="["), 2, "invalid YAML"),
    (article(title="\x1b[32mGreen"), 2, "U+001B"),
    (article(title="[draft]"), 2, "single quotes"),
    (article(title="!important note"), 2, "single quotes"),
    (article(title="&more to come"), 2, "single quotes"),
    (article(title="*Really*"), 2, "single quotes"),
    (article(front="title: Again\n"), 3, "already set on line 2"),
    (article(front="descripton: x\n"), 3, "did you mean 'description'"),
    (article(front="date: 03/04/2026\n"), 3, "year-month-day"),
    (article(front="date: 2026-02-30\n"), 3, "no such day"),
    (article(front="draft: maybe\n"), 3, "true or false"),
    (article(front="order: first\n"), 3, "whole number"),
    (article(front="image: missing.png\n"), 3, "no file"),
    (article(front="tags: " + "[" * 50_000 + "\n"), 3, "nested more than"),
    (article(front="tags: [&a [x, x, x, x], &b [" + "*a, " * 300 + "]]\n"), 3, "aliases repeat"),
    ("---\ndate: 2026-01-01\n---\nText", 1, "title"),
    ("---\ntitle:Joined\n---\nText", 2, "space after the colon"),
    (
        article("```\n<<<<<<< shown\n```\n<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> b"),
        7,
        "git has left a conflict",
    ),
    ("# Heading only", 1, "start the file"),
    ("---\ntitle: Open\n\nText", 1, "does not end"),
    (article("Decisão").encode("cp1252"), 4, "UTF-8"),
    (article().encode("utf-16"), 1, "UTF-8"),
]


def test_one_run_reports_each_bad_page_with_its_line_and_the_fix(make_site):
    site = make_site({f"content/p{n}/index.en.md": text for n, (text, _, _) in enumerate(BAD_PAGES)})
    lines = site.faults().splitlines()
    for n, (_, line, advice) in enumerate(BAD_PAGES):
        (fault,) = [text for text in lines if text.startswith(f"content/p{n}/")]
        assert fault.startswith(f"content/p{n}/index.en.md:{line}: ") and advice in fault
    assert not site.out.exists()


def test_a_fault_shows_its_line_and_the_body_is_still_read(make_site):
    output = make_site({PAGE: article("See @eq-none.", front="date: soon\n")}).faults()
    assert "     3 | date: soon\n       | ^" in output
    assert f"{PAGE}:5: " in output


def test_an_oversized_page_is_refused(make_site):
    assert "limit of 20 MB" in make_site({PAGE: article("x" * 20_000_001)}).faults()


def test_the_way_a_file_is_saved_changes_nothing(make_site):
    def built(name_form, save):
        files = {
            "content/site.yaml": SETTINGS.replace("Notes", "Anotações"),
            "content/decisão final/index.pt.md": article(
                "## Calibração\n\n![Ação](<gráfico um.svg>)", "Decisão"
            ),
            "content/b/index.pt.md": article("[Veja](<../decisão final/index.pt.md#calibracao>)"),
        }
        files = {name: save(text) for name, text in files.items()}
        files["content/decisão final/gráfico um.svg"] = '<svg viewBox="0 0 4 3"/>'
        site = make_site({unicodedata.normalize(name_form, name): text for name, text in files.items()})
        site.build("--strict")
        return snapshot(site.out)

    clean = built("NFC", str)
    assert b'href="../../pt/decis%C3%A3o%20final/#calibracao"' in clean["pt/b/index.html"]
    assert (
        built("NFD", lambda text: "\ufeff" + unicodedata.normalize("NFD", text).replace("\n", "\r\n"))
        == clean
    )


@pytest.mark.parametrize(
    "settings, fault",
    [
        ("title: A\nlanguage: [en]\n", "2: unknown key 'language'; did you mean 'languages'?"),
        ("title: A\nlanguages: [en, fr]\n", "2: no catalogue for the language 'fr'"),
        ("title: A\nlanguages: [../x]\n", "2: '../x' is not a language code"),
        ("title: A\nbase_url: ana.example\n", "2: 'ana.example' is not a site's address"),
        ("title:\n  en: A\n", "2: 'title' has no text for 'pt'"),
        ("title:\n  en: A\n  pt:\n", "2: the site needs a line 'title: …', with text for each language"),
        ("title: A\ncompute_timeout: 0\n", "2: 'compute_timeout' is a number of seconds"),
        ("", "1: the site needs a line 'title"),
    ],
)
def test_bad_settings(make_site, settings, fault):
    assert f"content/site.yaml:{fault}" in make_site({"content/site.yaml": settings}).faults()


def test_a_date_in_words_is_read_under_a_language_code_of_the_sites_own():
    assert str(read_date("March 1, 2026", ("cn", "en"), month_first=False)) == "2026-03-01"
