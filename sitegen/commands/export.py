"""sitegen export SLUG --out FILE"""

import argparse
from pathlib import Path

from sitegen.commands.console import Console
from sitegen.commands.project import add_root, held_cache, site_root
from sitegen.diagnostics import InputError, count
from sitegen.disk.files import write_whole
from sitegen.export.inlining import Inliner
from sitegen.export.printing import find_browser, print_pdf
from sitegen.export.published import Published
from sitegen.pipeline.assembly import Options, assemble
from sitegen.pipeline.excerpt_anchors import missing_in_other_articles


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("slug", metavar="SLUG", help="the article's folder under content/")
    add_root(parser)
    parser.add_argument("--lang", metavar="CODE", type=str.lower, help="its language (default: its first)")
    parser.add_argument("--out", metavar="FILE", type=sendable, required=True, help="ends in .html or .pdf")


def sendable(text: str) -> Path:
    file = Path(text)
    if file.suffix.lower() not in (".html", ".pdf") or file.is_dir():
        raise argparse.ArgumentTypeError(f"'{text}' must be a file that ends in .html or .pdf")
    return file


def run(arguments: argparse.Namespace) -> int:
    return export(site_root(arguments), arguments.slug, arguments.lang, arguments.out, Console())


def export(root: Path, slug: str, code: str | None, out: Path, console: Console) -> int:
    browser = find_browser() if out.suffix.lower() == ".pdf" else None
    with held_cache(root, "export", console) as cache:
        site = assemble(root, Options(only=slug, language=code), cache, console)
        faults = site.faults or missing_in_other_articles(root, site, cache, console)
        console.show([*faults, *site.findings], root)
        if faults:
            console.conclude(f"Not exported: {count(len(faults), 'fault')}")
            return 1
        assert site.settings
        pages = {page.source.language: page for page in site.built}
        if not (page := pages.get(code or next(iter(pages)))):
            raise InputError(f"'{slug}' is not written in '{code}'; give --lang {' or '.join(pages)}")
        offline = {path for each in site.built if each.output in site.drafts for path in each.files}
        files = Published(
            site.files, lambda path: cache.blobs.read(site.files[path]), site.settings.base_url, offline
        )
        inliner = Inliner(files, page.output)
        html = inliner.html(page.files)
        cache.blobs.keep_only(site.files.values())
    out.parent.mkdir(parents=True, exist_ok=True)
    data = print_pdf(html, browser, out.parent) if browser else html.encode()
    write_whole(out, data)

    for url in dict.fromkeys(inliner.remote):
        console.say(f"Left out, since it is on another host: {url}; save it beside the article to have it in")
    if not files.base_url and any(link.output in inliner.unlinked for link in page.links):
        console.say("Links to the rest of the site are plain text, since content/site.yaml has no base_url")
    console.conclude(f"Wrote {out}, {round(len(data) / 1000):,} kB")
    return 0
