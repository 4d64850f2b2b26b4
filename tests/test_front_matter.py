import unicodedata

import pytest

from sites import SETTINGS, article, snapshot

PAGE = "content/a/index.en.md"


def test_scalars_stay_as_typed(make_site):
    site = make_site({PAGE: article(title="1.10", front="tags: [no, on, sim]\n")})
    site.write("templates/article.html", "{{ page.title.plain }} {{ page.tags | join('/') }}")
    site.build()
    assert site.read("en/a/index.html") == "1.10 no/on/sim"


@pytest.mark.parametrize(
    "front, shown",
    [
        ("date: 2026-03-01", "2026-03-01 [] []"),
        ("Date: 2026-3-1", "2026-03-01 [] []"),
        ("date: 2026/03/01 # first draft", "2026-03-01 [] []"),
        ("date: 2026-03-01T23:30:00-03:00", "2026-03-01 [] []"),
        ("date:\xa02026-03-01\ntags:\n\xa0\xa0-\xa0a", "2026-03-01 a []"),
        ("date:\ntags: a, b", "None a|b []"),
        ("authors: Silva, Ana; Bia", "None [] Silva, Ana|Bia"),
    ],
)
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "America/Sao_Paulo"])
def test_spellings_of_fields(make_site, monkeypatch, front, shown, zone):
    monkeypatch.setenv("TZ", zone)
    site = make_site({PAGE: article(front=front + "\n")})
    template = "{{ page.date }} {{ page.tags | join('|') or [] }} {{ page.authors | join('|') or [] }}"
    site.write("templates/article.html", template)
    site.build()
    assert site.read("en/a/index.html") == shown


BAD_PAGES = [
    (article(title=r'"O $\tau$ e $\beta$"'), 2, "single quotes"),
    (article(title=r'"O $\sigma$"'), 2, "single quotes"),
    (article(title="Limiar: uma decisão"), 2, "title: 'Limiar: uma decisão'"),
    (article(title="Nota #2"), 2, "'Nota #2'"),
    (article(title="Issue # 2"), 2, "'Issue # 2'"),
    (article(title="The # of cases"), 2, "'The # of cases'"),
    (article(front="authors: Ana Souza, Bia Lima\n"), 3, "[Ana Souza, Bia Lima]"),
    (article(front="categories: [a]\n"), 3, "write 'tags'"),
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
        ("title: A\ncompute_timeout: 0\n", "2: 'compute_timeout' is a number of seconds"),
        ("", "1: the site needs a line 'title"),
    ],
)
def test_bad_settings(make_site, settings, fault):
    assert f"content/site.yaml:{fault}" in make_site({"content/site.yaml": settings}).faults()
