"""Finding a language's interface text: the built-in catalogue, under a site's own entries."""

from collections.abc import Iterator
from pathlib import Path

from sitegen.diagnostics import Fault, FaultError, InputError, display_path
from sitegen.disk.textfiles import read_text
from sitegen.disk.yamltext import YamlNode, parse_yaml
from sitegen.i18n.language import Language

BUILT_IN = Path(__file__).parent.parent / "locales"
ENGLISH = BUILT_IN / "en.yaml"
OPTIONAL = "comparison."  # words that only make the comparison of translations more lenient


def load_language(code: str, root: Path | None = None) -> Language:
    built_in = _entries(BUILT_IN / f"{code}.yaml", BUILT_IN)
    own = _entries(root / "locales" / f"{code}.yaml", root) if root else {}
    if not (built_in or own):
        raise InputError(
            f"no catalogue for the language '{code}'; translate {ENGLISH} into locales/{code}.yaml"
        )
    if tag := own.get("language.tag"):
        _check_tag(tag)
    catalogue = {key: str(node.value) for key, node in (built_in | own).items()}
    english = {} if built_in else _entries(ENGLISH, BUILT_IN)
    lacking = [key for key in english if key not in own and not key.startswith(OPTIONAL)]
    # A new release adds entries, which must not stop a site whose catalogue was whole when it was written.
    begun = {key.partition(".")[0] for key in own} - {"language"}
    borrowed = {key: str(english[key].value) for key in lacking if key.partition(".")[0] in begun}
    return Language(code, catalogue | borrowed, lacking)


def borrowed_words(languages: list[Language]) -> Iterator[str]:
    """A line for each catalogue that English completes."""
    for language in languages:
        if keys := ", ".join(key for key in language.untranslated if key in language.catalogue):
            yield f"locales/{language.code}.yaml lacks these entries, which stay in English: {keys}"


def _entries(file: Path, root: Path) -> dict[str, YamlNode]:
    entries: dict[str, YamlNode] = {}
    if file.is_file():
        name = display_path(file, root)
        _flatten(parse_yaml(read_text(file, name), name), "", entries)
    return entries


def _check_tag(tag: YamlNode) -> None:
    from babel import Locale, UnknownLocaleError

    try:
        Locale.parse(str(tag.value), sep="-")
    except (ValueError, UnknownLocaleError):
        message = f"'{tag.value}' is not a known language tag; write one such as es or pt-BR"
        raise FaultError(Fault(tag.path, tag.line, message)) from None


def _flatten(node: YamlNode, key: str, entries: dict[str, YamlNode]) -> None:
    if isinstance(node.value, dict):
        for name, child in node.value.items():
            _flatten(child, f"{key}.{name}" if key else name, entries)
    elif isinstance(node.value, str):
        entries[key] = node
    else:
        raise FaultError(Fault(node.path, node.line, f"'{key}' must be text; put it in quotes"))
