"""One file to send."""

import io
import re
import shutil
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

from browsing import settle
from sites import REPOSITORY, Site, article, sitegen

BODY = """\
## Über $x^2$ {#sec-a}

Łódź, [b](../b/index.en.md#sec-b), [up](#sec-a) and [the data](rows.csv). <!-- a private note -->

![A dot](dot.png){#fig-dot}

![Remote](https://elsewhere.example/a.png)

<iframe src="chart.html" title="Chart"></iframe>

::: {.tally data=numbers}
:::

## Second
"""
WIDGET = """\
import { double } from "./tally/double.js";

document.addEventListener("DOMContentLoaded", async () => {
  const root = document.querySelector(".tally");
  const numbers = await (await fetch(root.dataset.url)).json();
  const { unit } = await (await fetch("../../widgets/tally/unit.json")).json();
  const { sum } = await import("./tally/sum.js");
  const worker = new Worker(new URL("tally/weigh.js", import.meta.url));
  const { data: gross } = await new Promise((resolve) => (worker.onmessage = resolve));
  root.title = gross;
  const script = Object.assign(document.createElement("script"), { src: root.dataset.library });
  script.onload = () => (root.textContent = `${double(sum(numbers))} ${unit} ${window.library}`);
  document.head.append(script);
});
"""


def png():
    Image.new("RGB", (4, 3)).save(saved := io.BytesIO(), "png")
    return saved.getvalue()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "content/a/index.en.md": article(BODY, front="draft: false\n"),
        "content/a/index.pt.md": article("[Dados](rows.csv)", "Título", "draft: true\n"),
        "content/a/compute.py": "def compute(article):\n    article.data('numbers', [1, 2, 3])\n",
        "content/a/dot.png": png(),
        "content/a/rows.csv": "a\n1\n",
        "content/a/chart.html": "<p></p><script>document.querySelector('p').textContent = 'drawn'</script>",
        "content/b/index.en.md": article(
            "## B {#sec-b}\n\n{{ unknown }}", front="tags: [rain]\naliases: [/old/]\nslug: bee\n"
        ),
        "content/b/compute.py": "raise SystemExit('another article was computed')",
        "content/c/index.en.md": article("[gone](../gone/index.en.md)\n\n[draft](../d/)"),
        "content/f/index.en.md": article("[made](../h/#made)"),
        "content/g/index.en.md": article("[typo](../h/#mode)\n\n[address](/en/i/#lost)"),
        "content/h/index.en.md": article("{{< include compute:part >}}"),
        "content/h/compute.py": "def compute(article):\n    article.markdown('part', '## Made')\n",
        "content/i/index.en.md": article(),
        "content/d/index.en.md": article(front="draft: true\n"),
        "content/e/index.en.md": article(
            "[tag](/en/tags/rain/) [old](/old/) [b](/en/bee/)\n\n"
            '<iframe src="https://video.example/v" title="Video"></iframe>'
        ),
        "templates/widgets/tally.html": (
            '<p class="tally" data-url="{{ data_url }}" data-library="{{ asset("library.js") }}"></p>'
        ),
        "static/widgets/tally.js": WIDGET,
        "static/widgets/tally.css": '@import "tally/more.css";',
        "static/widgets/tally/more.css": ".tally { color: rgb(1, 2, 3); background: url(dot.png); }",
        "static/widgets/tally/dot.png": png(),
        "static/widgets/tally/double.js": "export const double = (x) => 2 * x;",
        "static/widgets/tally/sum.js": "export const sum = (all) => all.reduce((a, b) => a + b);",
        "static/widgets/tally/weigh.js": "postMessage('gross');",
        "static/widgets/tally/unit.json": '{"unit": "kg"}',
        "static/library.js": "var library = 'loaded';",
        "static/secret.json": '"not for this page"',
    }
    return Site.create(tmp_path_factory.mktemp("site"), files)


def opened(open_page, file, **options):
    page = open_page(**options)
    page.requests = []
    page.on(
        "request",
        lambda request: request.url.startswith(("data:", "blob:")) or page.requests.append(request.url),
    )
    page.goto(file.as_uri())
    return page


def test_a_sites_own_widget_works_from_one_file_that_requests_nothing(site, open_page, tmp_path):
    run = site.run("export", "a", "--out", file := tmp_path / "sent" / "a.html")
    assert run.returncode == 0, run.output
    assert "another host: https://elsewhere.example/a.png" in run.output
    page = opened(open_page, file)
    page.get_by_text("12 kg loaded").wait_for()
    assert page.locator(".tally").get_attribute("title") == "gross"
    assert page.locator(".tally").evaluate("e => getComputedStyle(e).color") == "rgb(1, 2, 3)"
    assert page.locator("#fig-dot img").evaluate("e => e.decode().then(() => e.naturalWidth)") == 4
    expect(page.frame_locator("iframe").locator("p")).to_have_text("drawn")
    links = {
        name: page.get_by_role("link", name=name, exact=True).get_attribute("href") for name in ("b", "up")
    }
    assert links == {"b": "https://ana.example/notas/en/bee/#sec-b", "up": "#sec-a"}
    settle(page)
    loaded = page.evaluate("[...document.fonts].filter((font) => font.status == 'loaded')")
    assert len(loaded) >= 5  # text, bold, mono, math, and the cut for Ł
    assert (page.requests, page.errors) == ([file.as_uri()], [])
    assert "private note" not in (html := file.read_text(encoding="utf-8"))
    assert "secret" not in html
    assert "/pt/a/" not in html  # a draft
    assert not site.out.exists()


@pytest.mark.parametrize("code", ["en", "pt"])
def test_the_lead_article_is_small_and_its_explorer_works(open_page, tmp_path, code):
    file = tmp_path / "lead.html"
    sitegen("export", "threshold-is-a-decision", REPOSITORY, "--lang", code, "--out", file)
    assert file.stat().st_size < 400_000
    page = opened(open_page, file, viewport={"width": 360, "height": 740})
    explorer = page.locator(".explorer[data-status=ready]").first
    caught = explorer.locator("[data-out=tp]").first
    before = caught.inner_text()
    explorer.get_by_role("slider").first.press("End")
    page.wait_for_function("([e, before]) => e.innerText != before", arg=[caught.element_handle(), before])
    for summary in explorer.locator("summary:visible").all():
        summary.click()
    assert (page.requests, page.errors) == ([file.as_uri()], [])


def test_readers_explore_their_own_scores_in_an_export(open_page, tmp_path):
    sitegen("export", "your-scores", REPOSITORY, "--out", file := tmp_path / "own.html")
    page = opened(open_page, file)
    page.locator(".own-scores[data-status=ready]").wait_for()
    rows = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"label,score\n1,0.9\n1,0.8\n0,0.2\n"}
    page.locator("[data-own=file]").set_input_files(rows)
    page.locator("[data-own=explore]").click()
    expect(page.locator(".explorer[data-status=ready] [data-out=tp]").first).to_have_text("2")
    assert (page.requests, page.errors) == ([file.as_uri()], [])


@pytest.mark.slow
def test_a_link_may_lead_to_an_anchor_that_another_articles_code_makes(site, tmp_path):
    run = site.run("export", "f", "--out", file := tmp_path / "f.html")
    assert run.returncode == 0, run.output
    assert 'href="https://ana.example/notas/en/h/#made"' in file.read_text(encoding="utf-8")


@pytest.mark.browser
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_a_pdf_has_page_numbers_an_outline_live_links_and_what_scripts_drew(site, tmp_path):
    run = site.run("export", "a", "--out", file := tmp_path / "a.pdf")
    assert run.returncode == 0, run.output
    text = subprocess.run(["pdftotext", file, "-"], capture_output=True, encoding="utf-8", check=True).stdout
    assert re.search(r"1 ?/ ?1", text)
    assert "12 kg loaded" in text
    assert b"/URI (https://ana.example/notas/en/bee/#sec-b)" in (pdf := file.read_bytes())
    assert b"/Outlines" in pdf
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.slow
def test_links_lead_where_the_site_has_something_and_a_drafts_files_come_along(site, tmp_path):
    assert site.run("export", "e", "--out", file := tmp_path / "sent.html").returncode == 0
    assert 'href="https://ana.example/notas/en/tags/rain/"' in (html := file.read_text(encoding="utf-8"))
    assert 'srcdoc="&lt;a href=&quot;https://video.example/v&quot;' in html
    assert site.run("export", "a", "--lang", "PT", "--out", file).returncode == 0
    assert 'download="rows.csv"' in file.read_text(encoding="utf-8")


@pytest.mark.slow
def test_without_an_address_a_linked_file_comes_along_and_other_links_are_text(site, tmp_path):
    copy = Site(shutil.copytree(site.root, tmp_path / "copy", ignore=shutil.ignore_patterns(".cache")))
    copy.write("content/site.yaml", "title: Notes\n")
    assert "has no base_url" in copy.run("export", "content/a/", "--out", "a.html").output
    html = (copy.root / "a.html").read_text(encoding="utf-8")
    assert "<a>b</a>" in html
    assert 'base64,YQoxCg==" download="rows.csv"' in html


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("aa --out x.html", 1, "there is no article 'aa'; did you mean 'a'?"),
        ("a --lang es --out x.html", 1, "'a' is not written in 'es'; give --lang en or pt"),
        ("a --out x.docx", 2, "ends in .html or .pdf"),
        ("c --out x.html", 1, "content/c/index.en.md:4: the link '../gone/index.en.md' leads to no pub"),
        ("c --out x.html", 1, "content/c/index.en.md:6: the link '../d/' leads to no published page"),
        ("g --out x.html", 1, "index.en.md:4: content/h/index.en.md has no '#mode'; did you mean 'made'?"),
        ("g --out x.html", 1, "index.en.md:6: content/i/index.en.md has no '#lost'"),
        ("a --out x.pdf", 1, "SITEGEN_BROWSER is 'absent', which is no program"),
    ],
)
@pytest.mark.slow
def test_a_refusal_says_why_and_writes_nothing(site, monkeypatch, arguments, status, message):
    monkeypatch.setenv("SITEGEN_BROWSER", "absent")
    run = site.run("export", *arguments.split())
    assert (run.returncode, message in run.output) == (status, True), run.output
    assert not list(site.root.glob("x.*"))


def test_with_no_browser_the_message_says_what_to_install(monkeypatch):
    from sitegen.diagnostics import InputError
    from sitegen.export.printing import find_browser

    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(InputError, match=r"Google Chrome, Microsoft Edge or Chromium.*install one"):
        find_browser()
