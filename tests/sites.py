"""Small sites for tests, driven through the command line."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).parent.parent
SETTINGS = "title: Notes\nbase_url: https://ana.example/notas/\nlanguages: [en, pt]\nsearch: false\n"
COMMAND = [sys.executable, "-m", "sitegen"]


def sitegen(*arguments, cwd=None):
    """Runs the command. `.output` is stdout and stderr together."""
    run = subprocess.run([*COMMAND, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8")
    run.output = run.stdout + run.stderr
    assert "Traceback" not in run.output, run.output
    return run


def article(body="Text.", title="Title", front=""):
    """A Markdown file whose body starts on line 4, plus the lines of `front`."""
    return f"---\ntitle: {title}\n{front}---\n{body}\n"


def snapshot(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@dataclass
class Site:
    root: Path

    @classmethod
    def create(cls, root, files):
        site = cls(root)
        for name, content in {"content/site.yaml": SETTINGS, **files}.items():
            site.write(name, content)
        return site

    @property
    def out(self):
        return self.root / "_site"

    def write(self, name, content):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        """A file of the built site."""
        return (self.out / name).read_text(encoding="utf-8")

    def run(self, *arguments):
        return sitegen(*arguments, cwd=self.root)

    def build(self, *options):
        """Builds, expects success, and gives what was printed."""
        run = self.run("build", *options)
        assert run.returncode == 0, run.output
        return run.output

    def faults(self, command="build", *options):
        """Expects exit status 1, and gives what was printed."""
        run = self.run(command, *options)
        assert run.returncode == 1, run.output
        return run.output
