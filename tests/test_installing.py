import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from sites import REPOSITORY, Site, sitegen

PACKAGED = ["sitegen", "templates", "static", "pyproject.toml", "README.md", "LICENSE", "NOTICES.md"]
WORKFLOW = ".github/workflows/pages.yml"


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def requirement(kind, folder):
    source = folder / "source"
    source.mkdir()
    for name in PACKAGED:
        copy = shutil.copytree if (REPOSITORY / name).is_dir() else shutil.copy
        copy(REPOSITORY / name, source / name)
    shutil.copy(REPOSITORY / ".gitignore", source)
    if kind == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, source)
        return next(folder.glob("*.whl"))
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("kind", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_starts_a_site_that_builds(kind, tmp_path):
    environment = tmp_path / "environment"
    venv.create(environment)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": environment}))
    python = shutil.which("python", path=scripts)
    # A clean environment with only the declared dependencies; uv links them from its cache in a moment.
    run(sys.executable, "-m", "uv", "pip", "install", "--python", python, requirement(kind, tmp_path))
    shutil.rmtree(tmp_path / "source", ignore_errors=True)

    command = shutil.which("sitegen", path=scripts)
    run(command, "new", "site", "my site", cwd=tmp_path)
    site = Site(tmp_path / "my site")
    site.write(
        "scores.csv", "label,score\n" + "".join(f"{int(n % 7 < n / 30)},{n / 200}\n" for n in range(200))
    )
    run(command, "new", "article", "report", "--scores", "scores.csv", cwd=site.root)
    run(command, "build", "--strict", cwd=site.root)
    html = site.read("pt/hello/index.html")
    assert "<math" in html and "saldo</text>" in html and "9,01 anos" in html
    assert (site.out / "pt/report/index.html").is_file() and (site.out / "pagefind/pagefind.js").is_file()
    assert (site.root / WORKFLOW).read_text() == (REPOSITORY / WORKFLOW).read_text()
    assert str(tmp_path) not in (site.root / "requirements.txt").read_text()


def test_new_site_overwrites_nothing(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert sitegen("new", "site", tmp_path).returncode == 1
    assert [file.name for file in tmp_path.iterdir()] == ["mine.txt"]


def test_build_py_is_the_same_program(make_site):
    site = make_site({})
    assert "Built 0 pages" in run(sys.executable, REPOSITORY / "build.py", cwd=site.root)
    assert run(sys.executable, REPOSITORY / "build.py", "--help") == sitegen("--help").stdout


@pytest.mark.parametrize("arguments, status", [(["biuld"], 2), (["new"], 2), (["build", "nowhere"], 1)])
def test_exit_status(arguments, status, tmp_path):
    assert sitegen(*arguments, cwd=tmp_path).returncode == status


def test_a_new_article_may_be_in_a_folder(make_site):
    site = make_site({})
    assert site.run("new", "article", "content/posts/rainy-day/").returncode == 0
    assert "title: Rainy day\n" in (site.root / "content/posts/rainy-day/index.en.md").read_text("utf-8")
    assert "content/posts/rainy-day already exists" in site.faults("new", "article", "posts/rainy-day")
    assert "content/posts already exists" in site.faults("new", "article", "Posts/sun")
