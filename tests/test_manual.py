import re
import shlex
import shutil

import pytest

from manual import examples
from sites import REPOSITORY, Site, article, sitegen


def follow(page, folder, given=None):
    """Runs a page's commands, but for the preview, which never ends and has tests of its own."""
    for line in (line for block in examples(page) for line in block.text.splitlines()):
        if line.startswith("cd "):
            folder /= line.removeprefix("cd ")
            shutil.copytree(given, folder, dirs_exist_ok=True)
        elif line.startswith("sitegen ") and "serve" not in line:
            run = sitegen(*shlex.split(line, comments=True)[1:], cwd=folder)
            assert run.returncode == 0, f"{line}\n{run.output}"


@pytest.mark.slow
def test_the_readme_leads_to_a_site_and_a_report(tmp_path):
    given = tmp_path / "given"
    given.mkdir()
    rows = (f"{int(n % 7 < n / 30)},{n / 200}\n" for n in range(200))
    (given / "scores.csv").write_text("label,score\n" + "".join(rows))
    follow("README.md", tmp_path, given)
    assert (tmp_path / "notes/_site/pt/hello/index.html").is_file()
    assert (tmp_path / "notes/content/cut-off/index.pt.md").is_file()


@pytest.mark.slow
def test_the_publishing_commands(tmp_path):
    follow("docs/publishing.md", tmp_path)
    assert "https://ana.example/notas/pt/hello/" in (tmp_path / "notes/_site/sitemap.xml").read_text()
    assert (tmp_path / "public/index.html").is_file()


@pytest.mark.slow
def test_the_widget_of_the_architecture_page(tmp_path):
    files = {each.file: each.text for each in examples("docs/architecture.md") if "gauge" in each.file}
    for folder in ("sitegen", "templates", "static"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    # A command run in this folder imports the copy of sitegen that it holds.
    site = Site.create(tmp_path, files)
    site.write("content/a/compute.py", "def compute(article):\n    article.data('load', 2)\n")
    site.write("content/a/index.pt.md", article("::: {.gauge data=load most=0}\nCarga.\n:::"))
    assert "index.pt.md:4: a gauge needs a whole number" in site.faults()
    site.write("content/a/index.pt.md", article("::: {.gauge data=load most=5}\nCarga.\n:::"))
    site.build()
    assert '<meter value="0.4"></meter> 40%' in site.read("pt/a/index.html")


def test_links_between_pages_lead_somewhere():
    pages = [REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")]
    prose = {file: re.sub(r"(?s)(`+).*?\1", "", file.read_text("utf-8")) for file in pages}
    links = [
        file.parent / to for file, text in prose.items() for to in re.findall(r"\]\(([\w./-]+)[#)]", text)
    ]
    assert links and [link for link in links if not link.exists()] == []
