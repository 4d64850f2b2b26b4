"""Finding a language's interface text: the built-in catalogue, under a site's own entries."""

from pathlib import Path

from sitegen.diagnostics import Fault, FaultError, InputError, display_path
from sitegen.i18n import Language
from sitegen.textfiles import read_text
from sitegen.yamltext import Node, parse_yaml

BUILT_IN = Path(__file__).parent / "locales"


def load_language(code: str, root: Path | None = None) -> Language:
    files = sorted(BUILT_IN.glob(f"{code}.*yaml"))
    own = root and root / "locales" / f"{code}.yaml"
    if own and own.is_file():
        files.append(own)
    if not files:
        raise InputError(
            f"no catalogue for the language '{code}'; "
            f"translate {BUILT_IN / 'en.yaml'} into locales/{code}.yaml"
        )
    entries: dict[str, Node] = {}
    for file in files:
        name = display_path(file, root or BUILT_IN)
        _flatten(parse_yaml(read_text(file, name), name), "", entries)
    if (tag := entries.get("language.tag")) and files[-1] == own:
        _check_tag(tag)
    return Language(code, {key: str(node.value) for key, node in entries.items()})


def _check_tag(tag: Node) -> None:
    from babel import Locale, UnknownLocaleError

    try:
        Locale.parse(str(tag.value), sep="-")
    except (ValueError, UnknownLocaleError):
        message = f"'{tag.value}' is not a known language tag; write one such as es or pt-BR"
        raise FaultError(Fault(tag.path, tag.line, message)) from None


def _flatten(node: Node, key: str, entries: dict[str, Node]) -> None:
    if isinstance(node.value, dict):
        for name, child in node.value.items():
            _flatten(child, f"{key}.{name}" if key else name, entries)
    elif isinstance(node.value, str):
        entries[key] = node
    else:
        raise FaultError(Fault(node.path, node.line, f"'{key}' must be text; put it in quotes"))
