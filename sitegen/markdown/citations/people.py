"""The names in a BibTeX field, parted as their owners part them."""

import re

from bibtexparser.middlewares.names import (
    InvalidNameError,
    parse_single_name_into_parts,
    split_multiple_persons_names,
)

from sitegen.diagnostics import InputError
from sitegen.markdown.citations.wording import as_text
from sitegen.markdown.citations.works import Name

# Several names as ABNT or running text lists them. "Costa e Silva, Artur" and "Artur Costa e Silva" are one.
_OTHER_SEPARATOR = re.compile(
    r";|(?<!\S)\\?& |,.*,.*,|,.*\. e \S+,|^[^,]+ [^,]+ e [^, ]+ [^, ]+(?<!Filho)(?<!Neto)(?<!J.nior)$"
)
_OTHERS = re.compile(r"(?:^others|,? ?\bet\.? al\.?)$")
_EXTENDED = re.compile(r"(?:^|,)\s*([a-z-]+)\s*=\s*((?:\{[^{}]*\}|[^,])*)")
# An accent such as \c c holds a space, and \~a a tie, either of which would split the name.
_SPLITTING_ACCENT = re.compile(r"\\[~](\w|\{\w\})|\\[cvuHkr] \w")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")
# In Brazil these belong to the surname before them. The last three may also be surnames by themselves.
_KINSHIP = ("filho", "filha", "júnior", "junior", "neto", "netto", "sobrinho")
_NOBODY = re.compile(r"^(?:and )+| and(?= and |$)")  # Crossref leaves a gap for an author that is a group
_DBLP_NUMBER = re.compile(r" \d{4}$")


def read_names(field: str) -> tuple[list[Name], bool]:
    """With whether the list says that there are more."""
    # Names pasted from a web page hold no-break spaces.
    people = split_multiple_persons_names(_NOBODY.sub("", " ".join(field.split())))
    named = [_OTHERS.sub("", person) for person in people]
    return [_name(person) for person in named if person], named != people


def _name(person: str) -> Name:
    if "family" in (keys := {key: as_text(value) for key, value in _EXTENDED.findall(person)}):
        surname = " ".join(filter(None, [keys.get("prefix"), keys["family"]]))
        return Name(surname, keys.get("given", ""), keys.get("suffix", ""))
    bare = re.sub(r"\{[^{}]*\}", "x", person[:300])
    if _OTHER_SEPARATOR.search(bare):
        raise InputError(f"part the names in '{person[:60]}' with 'and', or put one name in {{braces}}")
    person = _SPLITTING_ACCENT.sub(lambda accent: as_text(accent[0]), _DBLP_NUMBER.sub("", person))
    try:
        parts = parse_single_name_into_parts(person)
    except InvalidNameError:
        raise InputError(f"cannot read the name '{person[:60]}'; write it as Surname, Given names") from None
    given, family, suffix = (
        [as_text(word) for word in words] for words in (parts.first, parts.von + parts.last, parts.jr)
    )
    if suffix and _SUFFIX.fullmatch(" ".join(given)):
        given, suffix = suffix, given
    if family and "," not in bare and given and _is_initials(family[-1]) and not given[0].isupper():
        given, family = family, given  # Hand DJ
    if family and given and _lacks_surname(family, given, inverted="," in bare):
        family.insert(0, given.pop())
    if len(family) > 1 and _SUFFIX.fullmatch(family[-1]):
        suffix = [family.pop()]
    # In SILVA, ANA, the capitals are no sign of initials.
    shortest_name = 3 if " ".join(family).isupper() else 4
    given = [".".join(word) if _is_initials(word) and len(word) < shortest_name else word for word in given]
    return Name(" ".join(family), " ".join(given), " ".join(suffix))


def _is_initials(word: str) -> bool:
    return len(word) <= 3 and word.isalpha() and word.isupper() and not _SUFFIX.fullmatch(word)


def _lacks_surname(family: list[str], given: list[str], inverted: bool) -> bool:
    """BibTeX takes Filho or III for a whole surname, and starts one at the e of Costa e Silva."""
    if len(given) < 2 or len(given[-1].rstrip(".")) < 2:
        return False
    if len(family) > 1:
        return family[0] in ("e", "y")
    return bool(_SUFFIX.fullmatch(family[0])) or family[0].lower() in (_KINSHIP[:4] if inverted else _KINSHIP)
