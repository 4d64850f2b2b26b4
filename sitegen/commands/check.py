"""sitegen check"""

import argparse

from sitegen.commands.console import Console
from sitegen.commands.project import add_root, held_cache, site_root
from sitegen.diagnostics import count
from sitegen.pipeline.assembly import Options, assemble


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_root(parser)
    parser.add_argument(
        "--accept",
        nargs="?",
        const="",
        metavar="SLUG",
        help="record that the translations of this article, or of all, agree as they stand",
    )


def run(arguments: argparse.Namespace) -> int:
    console, root = Console(), site_root(arguments)
    with held_cache(root, "check", console) as cache:
        site = assemble(
            root, Options(strict=True, keep_records=True, accept=arguments.accept), cache, console
        )
        cache.blobs.keep_only(site.files.values())
    console.show(site.faults, root)
    console.conclude(f"Checked {count(len(site.pages), 'page')}: {count(len(site.faults), 'fault')}")
    for line in site.record_summary:
        console.say(line)
    return 1 if site.faults else 0
