import re

import pytest

from sites import REPOSITORY, SETTINGS, article

PAGE = {"content/a/index.en.md": article()}


@pytest.mark.parametrize(
    "line, advice",
    [
        ("{{ pgae.title }}", "did you mean 'page'"),
        ("{{ page.titel }}", "did you mean 'title'"),
        ("{{ path | uper }}", "did you mean 'upper'"),
        ("{% include 'bse.html' %}", "did you mean 'base.html'"),
        ("{{ asset('favicon.sgv') }}", "did you mean 'favicon.svg'"),
        ("{% if %}", "Expected an expression"),
        ("{{ 1 // 0 }}", "ZeroDivisionError"),
        ("{% include 'article.html' %}", "without end"),
        ("<!-- to do <b>x</b> <!-- done -->", "comment is never closed"),
        ("<script>go() <script src='a.js'></script>", "add </script>"),
        ('<a href="{{ path }}>x</a> <a class="y">z</a>', "quote that is never closed"),
    ],
)
@pytest.mark.slow
def test_a_template_error_names_its_line(make_site, line, advice):
    site = make_site({**PAGE, "templates/article.html": f"<p>\n{line}\n"})
    for output in (site.faults(), site.faults()):  # the second time, from compiled templates
        assert re.search(f"templates/article.html:2: .*{advice}", output)
        assert f"2 | {line}" in output


def test_a_scripts_import_leads_to_a_published_file(make_site):
    script = '\nimport rows from "./rows.json" with { type: "json" };'
    site = make_site({"static/a.js": script, "templates/root.html": "{{ asset('a.js') }}"})
    assert "static/a.js:2: there is no file static/rows.json" in site.faults()
    site.write("static/rows.json", "[]")
    site.build()
    published = site.read("index.html")
    imported = re.search('from "(.*?)"', site.read(published))[1]
    assert (site.out / published).parent.joinpath(imported).read_bytes() == b"[]"


def test_a_hashed_name_changes_with_all_that_its_file_imports(make_site):
    site = make_site(
        {
            "static/a.js": 'import "./lib/b.js";\n// import "./gone.js";\n',
            "static/lib/b.js": 'import "../a.js";\nwindow.answer = 1;\n',
            "static/robots.txt": "mine",
            "templates/root.html": "{{ asset('a.js') }}",
        }
    )
    site.build()
    before = site.read("index.html")
    assert site.read(before).startswith('import "./lib/b.js";')
    assert "answer = 1" in site.read(before.replace("a.js", "lib/b.js"))
    assert site.read("robots.txt") == "mine"
    site.write("static/lib/b.js", "window.answer = 2;\n")
    site.build()
    assert site.read("index.html") != before and not (site.out / before).exists()
    site.write("static/extra.css", "a {}\nb { background: url(favicon.sgv) }")
    assert (
        "static/extra.css:2: there is no file static/favicon.sgv; did you mean 'favicon.svg'?"
        in site.faults()
    )


def test_a_third_language_is_a_catalogue_and_a_setting(make_site):
    catalogue = (REPOSITORY / "sitegen/locales/en.yaml").read_text("utf-8")
    catalogue = catalogue.replace("tag: en", "tag: de").replace("name: English", "name: Deutsch")
    body = "{{ share | percent(1) }}\n\n![Bild](a.svg){#fig-a}"
    site = make_site(
        {
            "content/site.yaml": SETTINGS.replace("[en, pt]", "[en, pt, de]"),
            "locales/de.yaml": catalogue.replace("Figure", "Abbildung"),
            "content/a/index.de.md": article(body, front="date: 2026-03-01\n"),
            "content/a/a.svg": "<svg/>",
            "content/a/compute.py": "def compute(article):\n    article.value('share', 0.601)\n",
            **PAGE,
        }
    )
    site.build()
    html = site.read("de/a/index.html")
    assert all(text in html for text in ('lang="de"', "60,1\xa0%", "1. März 2026", "Abbildung"))
    assert 'hreflang="de"' in site.read("en/a/index.html")


def test_an_incomplete_catalogue_is_a_fault_not_english(make_site):
    files = {
        "content/site.yaml": "title: A\nlanguages: [de]\n",
        "locales/de.yaml": "language: {tag: de, name: Deutsch}",
    }
    assert "locales/de.yaml: the site needs entries that this catalogue lacks: site.skip, site.path" in (
        make_site(files).faults()
    )
    files["locales/de.yaml"] = "language:\n  name: Deutsch\n  tag: xx-nowhere\n"
    assert "locales/de.yaml:3: " in make_site(files).faults()
