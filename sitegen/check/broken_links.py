"""Links, each judged against the whole site."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from urllib.parse import unquote

from sitegen.diagnostics import Fault, suggestion
from sitegen.model import BuiltPage, Link, Page

# Finding the near name costs time in proportion to the whole site.
MAX_SUGGESTIONS = 20


def broken_links(pages: Sequence[BuiltPage], outputs: Collection[str]) -> Iterator[Fault]:
    broken = ((page, link) for page in pages for link in page.links if link.output not in outputs)
    for number, (page, link) in enumerate(broken):
        hint = _near_article(link, pages) if number < MAX_SUGGESTIONS else ""
        message = f"the link '{unquote(link.written)}' leads to no published page or file{hint}"
        yield Fault(page.source.path, link.line, message)
    yield from missing_anchors(pages, pages)


def missing_anchors(pages: Sequence[BuiltPage], targets: Sequence[BuiltPage]) -> Iterator[Fault]:
    by_output = {target.output: target for target in targets}
    anchors = cache(lambda output: {*by_output[output].anchors, "top"})
    for page in pages:
        for link in page.links:
            if link.fragment and link.output in by_output and link.fragment not in anchors(link.output):
                target = by_output[link.output]
                hint = suggestion(link.fragment, target.anchors)
                yield Fault(
                    page.source.path, link.line, f"{target.source.path} has no '#{link.fragment}'{hint}"
                )


def links_to_drafts(pages: Sequence[BuiltPage], articles: Mapping[str, dict[str, Page]]) -> Iterator[Fault]:
    """They work in the preview alone."""
    drafts = {page.output: page for each in articles.values() for page in each.values() if page.draft}
    for page in pages if drafts else ():
        for link in page.links if page.output not in drafts else ():
            if (draft := drafts.get(link.output)) and all(p.draft for p in articles[draft.slug].values()):
                message = f"the link '{unquote(link.written)}' leads to a draft, so a build will fail"
                yield Fault(page.source.path, link.line, message)


def _near_article(link: Link, pages: Sequence[BuiltPage]) -> str:
    slugs = {page.source.slug for page in pages}
    folder = "/".join(link.output.split("/")[1:-1])
    return suggestion(folder, slugs) if folder and folder not in slugs else ""
