"""content/site.yaml and the languages that it names."""

import re
from pathlib import Path
from urllib.parse import quote, urlsplit

from sitegen.diagnostics import Fault, FaultError, InputError
from sitegen.disk.textfiles import read_text
from sitegen.disk.yamltext import YamlNode, parse_yaml
from sitegen.i18n.catalogues import load_language
from sitegen.i18n.language import Language
from sitegen.load.execution import EXECUTION_KEYS, read_execution
from sitegen.load.fields import Fields
from sitegen.model import NavItem, Passage, Settings

PATH = "content/site.yaml"
KEYS = (
    "title",
    "description",
    "base_url",
    "languages",
    "search",
    "authors",
    "image",
    "macros",
    "compute_timeout",
    "nav",
    *EXECUTION_KEYS,
)
DEFAULT_LANGUAGES = ["en", "pt"]
DEFAULT_TIMEOUT = 300

LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8})*")


def load_settings(root: Path, base_url: str | None = None) -> tuple[Settings, list[Language]]:
    """Raises FaultError with all that is wrong: nothing else can be read without the settings."""
    fields = Fields(parse_yaml(read_text(root / PATH, PATH), PATH), KEYS)
    codes = list(dict.fromkeys(code.lower() for code in fields.texts("languages"))) or DEFAULT_LANGUAGES
    titles = _texts(fields, "title", codes)
    if not (all(titles.values()) or fields.faults):
        line = fields.nodes["title"].line if "title" in fields.nodes else 1
        fields.faults.append(
            Fault(PATH, line, "the site needs a line 'title: …', with text for each language")
        )
    timeout = fields.integer("compute_timeout")
    if timeout is not None and timeout <= 0:
        fields.fail(fields.nodes["compute_timeout"], "'compute_timeout' is a number of seconds above zero")
    own_base_url = _base_url(fields)
    freeze, execute = read_execution(fields, freeze=False, inherited={})
    settings = Settings(
        title=titles,
        description=_texts(fields, "description", codes),
        languages=codes,
        base_url=base_url or own_base_url,
        search=fields.flag("search", default=True),
        authors=fields.authors(),
        image=fields.prose("image"),
        macros=fields.macros(),
        compute_timeout=timeout or DEFAULT_TIMEOUT,
        freeze=freeze,
        execute=execute,
        nav=_nav(fields, codes),
    )
    languages = _languages(fields, codes, root)
    if fields.faults:
        raise FaultError(*fields.faults)
    return settings, languages


def normalise_base_url(text: str) -> str:
    problem = InputError(f"'{text}' is not a site's address; write one such as https://ana.example/notas/")
    try:
        parts = urlsplit(text)
        parts.port  # noqa: B018 - raises for a port that is not a number
    except ValueError:
        raise problem from None
    well_formed = re.fullmatch(r"[\w.:\[\]-]+", parts.netloc) and not parts.query and not parts.fragment
    if parts.scheme not in ("http", "https") or not well_formed:
        raise problem
    path = parts.path.removesuffix("/index.html")
    folders = "".join(f"{quote(folder, safe='%~')}/" for folder in path.split("/") if folder)
    return f"{parts.scheme}://{parts.netloc.lower()}/{folders}"


def _base_url(fields: Fields) -> str | None:
    text = fields.scalar("base_url")
    try:
        return normalise_base_url(text) if text else None
    except InputError as error:
        fields.fail(fields.nodes["base_url"], str(error))
        return None


def _nav(fields: Fields, codes: list[str]) -> list[NavItem]:
    items = []
    for node in fields.items("nav"):
        item = Fields(node if isinstance(node.value, dict) else _as_url(node), ("title", "url"))
        if targets := _by_language(item, "url", codes):
            items.append(NavItem(targets, _texts(item, "title", codes)))
        elif not item.faults:
            item.fail(node, "a link needs a 'url': an article's folder, or an address")
        fields.faults += item.faults
    return items


def _as_url(node: YamlNode) -> YamlNode:
    return YamlNode({"url": node}, node.path, node.line)


def _texts(fields: Fields, key: str, codes: list[str]) -> dict[str, str]:
    passages = _by_language(fields, key, codes)
    return {code: passages[code].text if passages else "" for code in codes}


def _by_language(fields: Fields, key: str, codes: list[str]) -> dict[str, Passage]:
    """One text, or one for each language. Empty unless every language has one."""
    node = fields.nodes.get(key)
    texts = node.value if node and isinstance(node.value, dict) else dict.fromkeys(codes, node)
    nodes = {code.lower(): text for code, text in texts.items()}
    if node and (missing := [code for code in codes if code not in nodes]):
        fields.fail(node, f"'{key}' has no text for '{missing[0]}'; add a line '{missing[0]}: …' under it")
        return {}
    passages = {code: passage for code in codes if (passage := fields.prose(key, nodes[code]))}
    return passages if len(passages) == len(codes) else {}


def _languages(fields: Fields, codes: list[str], root: Path) -> list[Language]:
    languages = []
    for code in codes:
        try:
            if not LANGUAGE_CODE.fullmatch(code):
                raise InputError(f"'{code}' is not a language code; write them as  languages: [en, pt]")
            languages.append(load_language(code, root))
        except FaultError as error:
            fields.faults += error.faults
        except InputError as error:
            line = fields.nodes["languages"].line if "languages" in fields.nodes else 1
            short = code.partition("-")[0]
            hint = f", or write '{short}'" if short != code and short in DEFAULT_LANGUAGES else ""
            fields.faults.append(Fault(PATH, line, f"{error}{hint}"))
    return languages
