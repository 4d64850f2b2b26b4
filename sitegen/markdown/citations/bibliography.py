"""Reading BibTeX into plain text."""

import re
from collections.abc import Callable
from unicodedata import normalize

from msgspec import Struct

from sitegen.diagnostics import Fault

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
_KEY = re.compile(r"\s*@\w+\s*[{(]\s*([^\s,{}]+)")
# Several names as ABNT or running text lists them. "Costa e Silva, Artur" and "Artur Costa e Silva" are one.
_OTHER_SEPARATOR = re.compile(
    r";|(?<!\S)\\?& |,.*,.*,|,.*\. e \S+,|^[^,]+ [^,]+ e [^, ]+ [^, ]+(?<!Filho)(?<!Neto)(?<!J.nior)$"
)
_LATEX = re.compile(r"[\\{}$~`]|--|''")


class Name(Struct, frozen=True):
    family: str
    given: str = ""
    suffix: str = ""


class Work(Struct, frozen=True):
    """All of it is plain text."""

    kind: str
    title: str
    year: str
    authors: list[Name]
    more_authors: bool  # "and others"
    edited: bool  # the authors are its editors
    fields: dict[str, str]


class Bibliography(Struct):
    entries: dict[str, Work] = {}

    def __or__(self, later: "Bibliography") -> "Bibliography":
        return Bibliography(self.entries | later.entries)


def load_bibliography(text: str, path: str) -> tuple[Bibliography, list[Fault]]:
    import logging

    from bibtexparser.entrypoint import parse_string

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # its warnings become faults below
    library = parse_string(text)
    faults = [Fault(path, (block.start_line or 0) + 1, _problem(block)) for block in library.failed_blocks]
    bibliography = Bibliography()
    decode = _decoder()
    by_key = {block.key: {f.key.lower(): str(f.value) for f in block.fields} for block in library.entries}
    for block in library.entries:
        fields = by_key[block.key]
        if parent := by_key.get(fields.get("crossref", "")):
            fields = {"booktitle": parent.get("title", "")} | parent | fields
        try:
            bibliography.entries[block.key] = _entry(block.entry_type.lower(), fields, decode)
        except ValueError as error:
            faults.append(Fault(path, (block.start_line or 0) + 1, f"in '{block.key}': {error}"))
            bibliography.entries[block.key] = _stand_in(block.key)
    for failed in library.failed_blocks:
        if key := _KEY.match(failed.raw or ""):
            bibliography.entries.setdefault(key[1], _stand_in(key[1]))
    return bibliography, sorted(faults)


def _stand_in(key: str) -> Work:
    """For an entry with a fault, so that its citations are not at fault too."""
    return Work("misc", key, "", [], False, False, {})


def _problem(block: object) -> str:
    from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock

    if isinstance(block, DuplicateBlockKeyBlock):
        line = (block.previous_block.start_line or 0) + 1
        return f"the key '{block.key}' is also on line {line}; rename or remove one of them"
    if isinstance(block, DuplicateFieldKeyBlock):
        return f"this entry repeats the field {', '.join(sorted(block.duplicate_keys))}; keep one"
    return "cannot read this entry; check its braces, and the commas after its key and between its fields"


def _decoder() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text

    to_text = LatexNodes2Text().latex_to_text

    def decode(latex: str) -> str:
        if _LATEX.search(latex):
            # Exported files leave these bare, and LaTeX would drop them or all that follows.
            latex = re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", latex)
            latex = re.sub(r"(?<!\\)\$", r"\\$", latex) if len(re.findall(r"(?<!\\)\$", latex)) % 2 else latex
            latex = re.sub(
                r"\\href\s*\{[^{}]*\}|\\url\b", "", re.sub(r"\\((?:La|Bib)?TeX)\b", r"{\1}", latex)
            )
            try:
                latex = to_text(latex)
            except Exception:  # pylatexenc has no error type of its own for a command that lacks arguments
                raise ValueError(f"cannot read the LaTeX in '{latex[:60]}'") from None
        return normalize("NFC", re.sub(r"[ \t\n]+", " ", latex).strip())

    return decode


def _entry(kind: str, raw: dict[str, str], decode: Callable[[str], str]) -> Work:
    from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

    title = decode(raw.get("title", ""))
    if not title:
        raise ValueError("it has no title; add title = {…}")
    # Names pasted from a web page hold no-break spaces.
    listed = " ".join((raw.get("author") or raw.get("editor", "")).split())
    people = split_multiple_persons_names(listed)
    names = []
    for person in people:
        if _OTHER_SEPARATOR.search(re.sub(r"\{[^{}]*\}", "x", person[:300])):
            raise ValueError(f"part the names in '{person[:60]}' with 'and', or put one name in {{braces}}")
        if person != "others":
            # An accent such as \c c holds a space, and \~a a tie, either of which would split the name.
            person = re.sub(r"\\[~](\w|\{\w\})|\\[cvuHkr] \w", lambda accent: decode(accent[0]), person)
            parts = parse_single_name_into_parts(person)
            texts = (decode(" ".join(words)) for words in (parts.von + parts.last, parts.first, parts.jr))
            names.append(Name(*texts))
    fields = {name: decode(raw[name]) for name in _TEXT_FIELDS if name in raw}
    fields |= {name: re.sub(r"\\url\b|[\\{}\s]", "", raw[name]) for name in _ADDRESSES if name in raw}
    if fields.get("howpublished", "").startswith(("http://", "https://")):
        fields.setdefault("url", re.sub(r"\\url\b|[\\{}\s]", "", raw["howpublished"]))
        del fields["howpublished"]
    year = decode(raw.get("year", "")) or decode(raw.get("date", ""))[:4]
    return Work(kind, title, year, names, "others" in people, bool(names) and not raw.get("author"), fields)
