import shutil
from pathlib import Path

import html5lib
import pytest

from sites import Site


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A built site under /notas/ with one of everything, an English-only article and a draft."""
    site = Site(
        shutil.copytree(Path(__file__).parent / "sample", tmp_path_factory.mktemp("theme") / "sample")
    )
    site.build()
    return site


@pytest.fixture(scope="session")
def notas(sample, host):
    return host(sample.out, "/notas/")


@pytest.fixture(scope="session")
def own_pages(own_site):
    """The address of every page of this repository's site, from its top."""
    pages = sorted(file.relative_to(own_site).as_posix() for file in own_site.rglob("*.html"))
    assert len(pages) > 4
    return [page.removesuffix("index.html") for page in pages]


@pytest.fixture(scope="session")
def tree():
    """tree(site, "en/index.html") parses a built page as a browser would, into an ElementTree element."""
    return lambda site, name: html5lib.parse(site.read(name), namespaceHTMLElements=False)
