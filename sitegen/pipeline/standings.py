"""How each article's translations stand against their record, and keeping that record."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from sitegen.diagnostics import Fault, FaultError
from sitegen.disk.files import digest_file, write_whole
from sitegen.disk.textfiles import read_text
from sitegen.load.content import find_slug
from sitegen.load.front_matter import read_body
from sitegen.load.manuscripts import Manuscript
from sitegen.model import RECORD, Lag, Source

if TYPE_CHECKING:
    from sitegen.check.record.prose import Piece


class Translations(Struct, frozen=True):
    """An article in two languages or more."""

    manuscripts: list[Manuscript]
    record: str  # its file, or empty if it has none
    strict: bool
    accept: bool

    @property
    def paths(self) -> dict[str, str]:
        return {each.source.language: each.source.path for each in self.manuscripts}


class Standing(Struct, frozen=True):
    lags: list[Lag] = []
    behind: list[Fault] = []  # one for each lag
    flaws: list[Fault] = []  # a damaged record, or a file that is a copy
    record: str = ""  # the text that the record should have, if it has another
    included: dict[str, str | None] = {}  # the digest of each file that the pages include

    @property
    def findings(self) -> list[Fault]:
        return self.flaws + self.behind


def standing(article: Translations) -> Standing:
    from sitegen.check.record.included import with_included
    from sitegen.check.record.messages import copies
    from sitegen.check.record.prose import pieces

    if any(each.front.faults for each in article.manuscripts):
        return Standing()
    try:
        own = {
            each.source.language: pieces(each.front, read_body(each.source, each.front))
            for each in article.manuscripts
        }
    except FaultError:
        return Standing()  # the page reports it
    included: dict[str, str | None] = {}
    read = partial(_read_included, article.manuscripts[0].source, included)
    found = _against_record(article, {code: list(with_included(text, read)) for code, text in own.items()})
    flaws = [*found.flaws, *(copies(own, article.paths) if article.strict else ())]
    return replace(found, flaws=flaws, included=included)


def _read_included(source: Source, digests: dict[str, str | None], name: str) -> str:
    """Empty if it cannot be read, which the page reports."""
    up = "../" * (source.slug.count("/") + 1) if name.startswith("/") else ""
    file = os.path.normpath(f"{os.path.dirname(source.file)}/{up}{name}")
    digests[file] = None
    with suppress(OSError, FaultError):
        digests[file] = digest_file(file)
        return read_text(file, name)
    return ""


def _against_record(article: Translations, texts: "dict[str, list[Piece]]") -> Standing:
    from sitegen.check.record.messages import lag_fault
    from sitegen.check.record.storage import NewerRecordError, format_record, is_unchanged, parse_record

    slug = article.manuscripts[0].source.slug
    stored, rows, name = "", [], f"content/{slug}/{RECORD}"
    try:
        if article.record:
            stored = read_text(article.record, name)
            if not article.strict and is_unchanged(stored, texts):
                return Standing()
            rows = parse_record(stored, name)
    except FaultError as error:
        if not article.accept or isinstance(error, NewerRecordError):
            return Standing(flaws=list(error.faults))
    lags = []
    if not rows or not is_unchanged(stored, texts):
        from sitegen.check.record.review import Review

        review = Review(rows, texts, article.accept)
        rows, lags = review.rows, review.lags
    record = format_record(rows)
    behind = [lag_fault(lag, article.paths, slug) for lag in lags]
    return Standing(lags, behind, record=record if record != stored else "")


def chosen(name: str | None, slugs: Collection[str]) -> Collection[str]:
    """The articles that a name on the command line stands for: none without one, and all if it is empty."""
    return [find_slug(name, slugs)] if name else slugs if name == "" else []


def keep_records(
    root: Path, standings: Mapping[str, Standing], faults: Iterable[Fault], accepted: Collection[str]
) -> list[str]:
    """Says what it wrote. A text with other faults is about to be mended, so is not yet agreed."""
    lags = {fault for each in standings.values() for fault in each.behind}
    faulty = {fault.path.rpartition("/")[0] for fault in faults if fault not in lags}
    written = []
    for slug, each in standings.items():
        if each.record and (slug in accepted or f"content/{slug}" not in faulty):
            write_whole(root / "content" / slug / RECORD, each.record.encode())
            written.append(slug)
    records = f"content/{written[0]}/{RECORD}" if len(written) == 1 else f"{len(written):,} {RECORD} files"
    return [f"Recorded what agrees in {records}, to commit with the text"] if written else []


def outdated_records(standings: Mapping[str, Standing], records: Collection[str]) -> list[str]:
    """A passage that all languages have changed is not watched again until the record has its new text."""
    slugs = [slug for slug, each in standings.items() if each.record and not each.lags and slug in records]
    which = f"'{slugs[0]}'" if len(slugs) == 1 else f"{len(slugs):,} articles"
    return [f"Run 'sitegen check' to record the edits to {which}, or the next may go unseen"] if slugs else []


def tally(manuscripts: Sequence[Manuscript], languages: list[str], differences: Iterable[Fault]) -> list[str]:
    """A line for each language. With a damaged record, no page of an article counts as current."""
    paths = {fault.path for fault in differences}
    articles = len({each.source.slug for each in manuscripts})
    counts = Counter(
        (source.language, source.path in paths or f"content/{source.slug}/{RECORD}" in paths)
        for source in (each.source for each in manuscripts)
    )
    return [
        f"{code}: {counts[code, False]:,} current, {counts[code, True]:,} behind, "
        f"{articles - counts[code, False] - counts[code, True]:,} missing"
        for code in languages
    ]
