"""sitegen build"""

import argparse
import os
from pathlib import Path

from sitegen.commands.console import Console
from sitegen.commands.project import add_root, held_cache, site_root
from sitegen.diagnostics import InputError, count, display_path
from sitegen.load.settings import normalise_base_url
from sitegen.pipeline.assembly import Options, assemble
from sitegen.publish.output import refuse_unsafe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_root(parser)
    parser.add_argument("--out", metavar="DIR", help="where to write the site (default: ROOT/_site)")
    parser.add_argument("--base-url", metavar="URL", type=_base_url, help="in place of the one in site.yaml")
    parser.add_argument("--strict", action="store_true", help="fail on anything that 'sitegen check' reports")
    parser.add_argument("--refresh", action="store_true", help="compute frozen articles too")


def run(arguments: argparse.Namespace) -> int:
    console, root = Console(), site_root(arguments)
    out = Path(os.path.realpath(root / "_site" if arguments.out is None else arguments.out))
    refuse_unsafe(out, root)
    with held_cache(root, "build", console) as cache:
        options = Options(
            base_url=arguments.base_url, strict=arguments.strict, refresh=arguments.refresh, out=out
        )
        site = assemble(root, options, cache, console)
        console.show([*site.faults, *site.findings], root)
        if site.faults:
            strictly = ", counting warnings as --strict does" if arguments.strict else ""
            console.conclude(
                f"Not built: {count(len(site.faults), 'fault')}{strictly}; the output is as it was"
            )
            return 1
        cache.blobs.keep_only(site.files.values())
    assert site.settings
    notes = f", {count(len(site.findings), 'warning')}" if site.findings else ""
    notes += "" if site.settings.base_url else "; no base_url, so no feeds or sitemap"
    pages = f"{count(len(site.pages), 'page')} ({site.remade:,} made anew)"
    console.conclude(f"Built {pages} in {display_path(out, Path.cwd())}{notes}")
    return 0


def _base_url(text: str) -> str:
    try:
        return normalise_base_url(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
