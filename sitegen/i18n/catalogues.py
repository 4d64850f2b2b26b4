"""Finding a language's interface text: the built-in catalogue, under a site's own entries."""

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
    needed = [] if built_in else [key for key in _entries(ENGLISH, BUILT_IN) if not key.startswith(OPTIONAL)]
    return Language(code, catalogue, [key for key in needed if key not in own])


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
