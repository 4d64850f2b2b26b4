import textwrap

import pytest

from sitegen.compute.batch import Batch
from sitegen.compute.jobs import Job
from sitegen.i18n.catalogues import load_language


class Computations:
    """A site's folder, computed in this process as a build does it."""

    def __init__(self, root):
        self.root = root
        self.said = []

    def write(self, name, content):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def script(self, body, slug="a", imports=""):
        """A compute.py whose function has this body, from line 3."""
        indented = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
        header = f"import os, sys, time, pathlib; {imports}\ndef compute(article):"
        return self.write(f"content/{slug}/compute.py", f"{header}\n{indented}\n")

    def run_all(self, languages=("en", "pt"), timeout=120, say=None, freeze=False, refresh=False):
        self.said = []
        loaded = [load_language(code, self.root) for code in languages]
        jobs = [
            Job(
                slug=script.parent.name,
                root=self.root,
                folder=script.parent,
                script=script,
                cells=[],
                languages=loaded,
                pages=[code for code in languages if script.with_name(f"index.{code}.md").exists()],
                timeout=timeout,
                freeze=freeze,
            )
            for script in sorted(self.root.glob("content/*/compute.py"))
        ]
        return Batch(say or self.said.append, refresh=refresh).results(jobs)

    def run(self, **options):
        return self.run_all(**options)["a"]

    def values(self, **options):
        results = self.run(**options)
        assert not results.faults
        return results.values

    @property
    def reasons(self):
        """Why the last call ran each script that it ran."""
        return [line.partition(": ")[2] for line in self.said if line.startswith("computing ")]


@pytest.fixture
def site(tmp_path):
    return Computations(tmp_path / "sítio de notas")


@pytest.fixture(scope="module")
def compute_each(new_computations):
    """Runs many function bodies as the articles of one site, and gives the results by name."""

    def run(bodies, imports="", files=None, **options):
        site = new_computations()
        for slug, body in bodies.items():
            site.script(body, slug, imports)
        for name, content in (files or {}).items():
            site.write(name, content)
        return site.run_all(**options)

    return run


@pytest.fixture(scope="session")
def new_computations(tmp_path_factory):
    return lambda: Computations(tmp_path_factory.mktemp("each") / "sítio")
