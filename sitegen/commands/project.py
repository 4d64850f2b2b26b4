"""What the commands that work on a site share."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sitegen.commands.console import Console
from sitegen.diagnostics import InputError
from sitegen.disk.locks import try_lock
from sitegen.load.settings import PATH
from sitegen.pipeline.cache import Cache


def add_root(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("root", nargs="?", default=".", metavar="ROOT", help="the folder that holds content/")


def site_root(arguments: argparse.Namespace) -> Path:
    root = Path(os.path.realpath(arguments.root))
    if not os.path.lexists(root / PATH):
        raise InputError(
            f"{PATH}: not found in {root}; name the site's folder, or start one with 'sitegen new site'"
        )
    return root


@contextmanager
def held_cache(root: Path, name: str, console: Console) -> Iterator[Cache]:
    folder = root / ".cache" / name
    if not (lock := try_lock(folder)):
        console.say(f"Waiting for another {name} of this site to finish")
        while not (lock := try_lock(folder, wait=0.5)):
            pass
    try:
        cache = Cache(folder)
        cache.begin()
        yield cache
        cache.end()
        cache.save()
    finally:
        lock.release()
