"""How a work is named in a citation and described in the references, in the page's language."""

import re
from urllib.parse import quote, unquote

from sitegen.i18n.language import Language
from sitegen.markdown.citations.works import Name, Work
from sitegen.markdown.markup import escape

MAX_LISTED_AUTHORS = 12

_WHOLE_WORKS = ("book", "booklet", "manual", "proceedings", "phdthesis", "mastersthesis", "thesis")


def year(language: Language, entry: Work) -> str:
    return entry.year or language.text("citations.no_date")


def cited_names(language: Language, entry: Work, given: str = "") -> str:
    """`given` goes before the first surname."""
    families = [name.family for name in entry.authors]
    if given:
        families[0] = f"{given} {families[0]}"
    if not families:
        return entry.fields.get("organization") or entry.fields.get("institution") or entry.title
    if len(families) > 2 or entry.more_authors:
        return language.text("citations.et_al", names=families[0])
    return _listed(language, families)


def _listed(language: Language, names: list[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return language.text("citations.and", first=", ".join(names[:-1]), last=names[-1])


def first_name(entry: Work) -> str:
    """Of the first author; it may be only an initial."""
    return re.split(r"[\s.]", entry.authors[0].given)[0] if entry.authors else ""


def _with_initials(name: Name) -> str:
    words = [word for word in re.split(r"[\s.]+(?!-)", name.given) if word]
    initials = [
        # As in BibTeX, a word in lower case is a particle, such as "dos" or "van den".
        word if word.islower() else "-".join(f"{part[0]}." for part in word.split("-") if part)
        for word in words
    ]
    return ", ".join(filter(None, [name.family, " ".join(initials), name.suffix]))


def entry_html(language: Language, entry: Work, year: str, *, in_full: bool) -> str:
    """With `in_full`, the first author's given names are written out."""
    fields = entry.fields
    names = [_with_initials(name) for name in entry.authors[:MAX_LISTED_AUTHORS]]
    if in_full:
        names[0] = f"{entry.authors[0].family}, {entry.authors[0].given}"
    if names and (entry.more_authors or len(entry.authors) > len(names)):
        who = language.text("citations.et_al", names=", ".join(names))
    else:
        who = _listed(language, names) or cited_names(language, entry)
    if entry.edited:
        who = language.text("citations.editors", names=who)
    title = "" if who == entry.title else escape(entry.title)
    sentences = [
        escape(f"{who} ({year})"),
        f"<cite>{title}</cite>" if title and entry.kind in _WHOLE_WORKS else title,
        _venue(language, entry),
        escape(_edition(language, fields.get("edition", ""))),
        escape(", ".join(_publication(language, entry))),
        escape(fields.get("note", "")),
    ]
    ended = [s if s.removesuffix("</cite>")[-1] in ".?!" else f"{s}." for s in sentences if s]
    return " ".join([*ended, _link(fields)]).rstrip()


def _venue(language: Language, entry: Work) -> str:
    fields = entry.fields
    # Crossref gives a single page as a range.
    pages = re.sub(r"^(\w+)–\1$", r"\1", re.sub(r"\s*[-–—]+\s*", "–", fields.get("pages", "")))
    if journal := fields.get("journal") or fields.get("journaltitle"):
        issue = fields.get("number") or fields.get("issue")
        parts = [
            f"<cite>{escape(journal)}</cite>",
            escape(fields.get("volume", "") + (f"({issue})" if issue else "")),
        ]
    elif book := fields.get("booktitle"):
        parts = [escape(language.text("citations.in")).replace("{work}", f"<cite>{escape(book)}</cite>")]
    else:
        parts = []
    return ", ".join(filter(None, [*parts, escape(pages)]))


def _edition(language: Language, edition: str) -> str:
    number = re.fullmatch(r"(\d+)(?:st|nd|rd|th|[.ªa])?", edition)
    return language.text("citations.edition", number=number[1]) if number else edition


def _publication(language: Language, entry: Work) -> list[str]:
    fields = entry.fields
    typed = fields.get("type", "")  # in biblatex, a key such as phdthesis
    key = (typed or entry.kind).replace("mathesis", "mastersthesis")
    kind = language.catalogue.get(f"citations.kinds.{key}", typed)
    if kind and "journal" not in fields:
        kind = f"{kind} {fields.get('number', '')}".rstrip()
    names = ("howpublished", "school", "institution", "organization", "publisher")
    return list(dict.fromkeys(filter(None, [kind, *map(fields.get, names)])))


def _link(fields: dict[str, str]) -> str:
    if doi := re.sub(r"^(?:https?://(?:dx\.)?doi\.org/|doi:)", "", unquote(fields.get("doi", ""))):
        url, text = f"https://doi.org/{quote(doi, safe='/():;')}", f"doi:{doi}"
    elif url := fields.get("url", ""):
        text = re.sub(r"^https?://", "", url)
    elif (
        "eprint" in fields
        and (fields.get("archiveprefix") or fields.get("eprinttype", "")).lower() == "arxiv"
    ):
        url, text = f"https://arxiv.org/abs/{quote(fields['eprint'])}", f"arXiv:{fields['eprint']}"
    else:
        return ""
    if not url.lower().startswith(("https://", "http://", "ftp://")):
        return escape(url)
    return f'<a href="{escape(url)}">{escape(text)}</a>'
