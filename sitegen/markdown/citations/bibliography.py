"""Reading BibTeX into works. Its libraries are imported only for a file that is not in the cache."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sitegen.diagnostics import Fault, InputError
from sitegen.markdown.citations.works import Bibliography, Work
from sitegen.markdown.patterns import regex

if TYPE_CHECKING:
    from bibtexparser.model import Block, Entry

MAX_FIELD = 200_000  # thousands of authors fit

_ADDRESSES = ("url", "doi", "eprint")
_VENUE = ("journal", "journaltitle", "booktitle", "volume", "number", "issue", "pages", "edition", "type")
_ISSUER = (
    "publisher",
    "school",
    "institution",
    "organization",
    "howpublished",
    "archiveprefix",
    "eprinttype",
)
_TEXT_FIELDS = (*_VENUE, *_ISSUER, "note")
_KEY = regex(r"\s*@\w+\s*[{(]\s*([^\s,{}]+)")
_SHOWN = frozenset(
    [*_TEXT_FIELDS, *_ADDRESSES, "title", "subtitle", "author", "editor", "year", "date", "crossref"]
)
_OTHER_FORMAT = regex(r"\s*(?:\[|---|references:|TY  -)")
_VALUE_PIECE = regex(r'\\.|[{}"#=]', re.DOTALL)
# Zotero writes the lines of its Extra field into the note.
_ZOTERO_EXTRA = regex(
    r"^\s*(?:Publisher|Place|Number|Conference Name|Publication Title|Series Title|Book Title|Type|Issue"
    r"|Section|Pages|Version Number|Accepted|event-place|ISSN|ISBN|DOI|PMID|PMCID|OCLC|Google-Books-ID"
    r"|Page Version ID|Citation Key|(?:\\?_)?eprint|tex\.\w+|original-date): .*",
    re.MULTILINE,
)


def load_bibliography(text: str, path: str) -> tuple[Bibliography, list[Fault]]:
    """With the faults of the file as a whole. That of an entry stays in its Work."""
    import logging

    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry, ParsingFailedBlock

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # its warnings become faults below
    library = parse_string(text, parse_stack=[])
    strings: dict[str, str] = {}
    for string in library.strings:
        with suppress(InputError):
            strings[string.key.lower()] = _joined(_parts(string.value), strings)
    works: dict[str, Work] = {}
    lines: dict[str, int] = {}
    parents = library.entries_dict
    for block in library.blocks:
        # The library sets aside an entry that repeats a key or a field, which need not be a fault.
        entry: Block | None = block
        while isinstance(entry, ParsingFailedBlock):
            entry = entry.ignore_error_block
        key = _KEY.match(block.raw or "")
        if not key or not (entry is None or isinstance(entry, Entry)):
            continue
        line = (block.start_line or 0) + 1
        try:
            if entry is None:
                raise InputError("check its braces, and the commas after its key and between its fields")
            fields = _fields(entry, strings)
            if parent := parents.get(fields.get("crossref", "")):
                inherited = _fields(parent, strings)
                fields = {"booktitle": inherited.get("title", "")} | inherited | {"subtitle": ""} | fields
            work = _work(entry.entry_type.lower(), fields)
        except InputError as error:
            work = Work(
                "misc", key[1], "", [], False, False, {}, Fault(path, line, f"in '{key[1]}': {error}")
            )
        first = works.setdefault(key[1], work)
        lines.setdefault(key[1], line)
        if (first.title.lower(), first.year) != (work.title.lower(), work.year):
            message = f"the key '{key[1]}' is also on line {lines[key[1]]}; rename or remove one of them"
            works[key[1]] = replace(work, fault=Fault(path, line, message))  # the last counts, as in Pandoc
    if not works and _OTHER_FORMAT.match(text):
        return Bibliography(), [
            Fault(path, 1, "this is not BibTeX; export the references as BibTeX or BibLaTeX")
        ]
    return Bibliography(works), []


def _fields(entry: "Entry", strings: dict[str, str]) -> dict[str, str]:
    """Those that a page shows."""
    fields: dict[str, str] = {}
    for field in entry.fields:
        name = field.key.lower()
        parts = _parts(field.value)  # of any field: with no comma after it, it would swallow the next
        value = _joined(parts, strings) if name in _SHOWN else ""
        if value and fields.setdefault(name, value) != value and name not in (*_ADDRESSES, "note"):
            raise InputError(f"it repeats the field {name}; keep one")
    return fields


def _parts(value: str) -> list[str]:
    """Texts in braces or quotes, numbers, and names of @strings, joined by #."""
    parts, start, depth, quoted = [], 0, 0, False
    for piece in _VALUE_PIECE.finditer(value) if "#" in value or "=" in value else ():
        depth += (piece[0] == "{") - (piece[0] == "}")
        quoted ^= piece[0] == '"' and not depth
        if piece[0] == "=" and not depth and not quoted:
            raise InputError("a comma is missing between two of its fields")
        if piece[0] == "#" and not depth and not quoted:
            parts.append(value[start : piece.start()].strip())
            start = piece.end()
    return [*parts, value[start:].strip()]


def _joined(parts: list[str], strings: dict[str, str]) -> str:
    text = ""
    for part in parts:
        if part.startswith(("{", '"')):
            text += part[1:-1]
        elif part.lower() in strings or not part[:1].isalpha():
            text += strings.get(part.lower(), part)
        else:
            raise InputError(f"no @string defines {part[:60]}; define it, or put the text in {{braces}}")
    if len(text) > MAX_FIELD:
        raise InputError(f"a field is longer than the limit of {MAX_FIELD:,} characters")
    return text


def _work(kind: str, raw: dict[str, str]) -> Work:
    from sitegen.markdown.citations.people import read_names
    from sitegen.markdown.citations.wording import as_text

    title = as_text(raw.get("title", ""))
    if not title:
        raise InputError("it has no title; add title = {…}")
    title = ": ".join(filter(None, [title, as_text(raw.get("subtitle", ""))]))
    names, more = read_names(raw.get("author") or raw.get("editor", ""))
    raw["note"] = _ZOTERO_EXTRA.sub("", raw.get("note", ""))
    fields = {name: text for name in _TEXT_FIELDS if name in raw and (text := as_text(raw[name]))}
    if "publisher" in fields:  # Scholar has one in quotes, with a space after the first
        fields["publisher"] = re.sub(r'^" ?([^"]+)"$', r"\1", fields["publisher"])
    fields |= {name: _address(raw[name]) for name in _ADDRESSES if name in raw}
    if fields.get("howpublished", "").startswith(("http://", "https://")):
        fields.setdefault("url", _address(raw["howpublished"]))
        del fields["howpublished"]
    year = as_text(raw.get("year", "")) or as_text(raw.get("date", ""))[:4]
    return Work(kind, title, year, names, more, bool(names) and not raw.get("author"), fields)


def _address(latex: str) -> str:
    return re.sub(r"\\url\b|[\\{}\s]", "", latex).replace("&amp;", "&")
