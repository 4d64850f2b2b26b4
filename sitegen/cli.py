"""The command line. A command's module is imported only when it is the one asked for."""

import argparse
import gc
import io
import re
import sys
from importlib import import_module

from sitegen.diagnostics import FaultError, InputError

COMMANDS = {
    "build": "build the site into _site/",
    "serve": "preview the site, rebuilding on every save",
    "check": "report faults, broken links and differences between translations; write no site",
    "export": "write an article as one HTML or PDF file, to send",
    "new site": "start a small bilingual site",
    "new article": "start an article, or write a decision report on a file of scores",
    "threshold": "choose and assess a threshold on a file of labels and scores",
}
INTERRUPTED = 130


def main() -> int:
    # A build makes many objects and few cycles.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["build", *words]
    try:
        arguments = _parser(words).parse_args(_with_negative_values(words))
        status: int = arguments.run(arguments)
        return status
    except FaultError as error:
        print(*error.faults, sep="\n", file=sys.stderr)
    except InputError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename or 'sitegen'}: {error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        gc.freeze()  # spares the exit a last collection
    return 1


def _with_negative_values(words: list[str]) -> list[str]:
    """argparse takes a value such as -1,5 or -2e-3 for an option, unless `=` joins it to its own."""
    joined: list[str] = []
    for word in words:
        if joined and re.match(r"-[.,]?\d", word) and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _parser(words: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sitegen", description="Build bilingual computational articles.")
    if words[0] == "--version":
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=f"sitegen {version('sitegen-articles')}")
    groups = {"": parser.add_subparsers(metavar="COMMAND", required=True)}
    for command, summary in COMMANDS.items():
        group, _, name = command.rpartition(" ")
        if group not in groups:
            parent = groups[""].add_parser(group, help="start a site or an article")
            groups[group] = parent.add_subparsers(metavar="WHAT", required=True)
        subparser = groups[group].add_parser(name, help=summary, description=summary)
        if " ".join(words[: 2 if group else 1]) == command:
            module = import_module(f"sitegen.commands.{command.replace(' ', '_')}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run, parser=subparser)
    return parser
