"""Finding a language's interface text: the built-in catalogue, under a site's own entries."""

from pathlib import Path

from sitegen.diagnostics import Fault, FaultError, InputError, display_path
from sitegen.i18n import Language
from sitegen.textfiles import read_text
from sitegen.yamltext import Node, parse_yaml

BUILT_IN = Path(__file__).parent / "locales"


def load_language(code: str, root: Path | None = None) -> Language:
    files = sorted(BUILT_IN.glob(f"{code}.*yaml"))
    if root and (own := root / "locales" / f"{code}.yaml").is_file():
        files.append(own)
    if not files:
        raise InputError(
            f"no catalogue for the language '{code}'; translate {BUILT_IN / 'en.yaml'} into locales/{code}.yaml"
        )
    catalogue: dict[str, str] = {}
    for file in files:
        name = display_path(file, root or BUILT_IN)
        _flatten(parse_yaml(read_text(file, name), name), "", catalogue)
    return Language(code, catalogue)


def _flatten(node: Node, key: str, catalogue: dict[str, str]) -> None:
    if isinstance(node.value, dict):
        for name, child in node.value.items():
            _flatten(child, f"{key}.{name}" if key else name, catalogue)
    elif isinstance(node.value, str):
        catalogue[key] = node.value
    else:
        raise FaultError(Fault(node.path, node.line, f"'{key}' must be text; put it in quotes"))
