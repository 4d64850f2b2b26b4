"""The YAML block at the top of an article, and the body below it."""

import re

from sitegen.diagnostics import Fault, FaultError
from sitegen.disk.textfiles import read_text
from sitegen.disk.yamltext import parse_yaml
from sitegen.load.execution import read_execution
from sitegen.load.fences import outside_fences
from sitegen.load.front_fields import UPDATED, FrontFields
from sitegen.load.page_text import read_page
from sitegen.model import FrontMatter, Passage, Settings, Source

MAX_CHARACTERS = 100_000

_CONFLICT = "<<<<<<< "
_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)


def read_front_matter(settings: Settings, source: Source) -> FrontMatter:
    """Whatever can be read. The rest gets a stand-in, so that one run finds the body's faults too."""
    blank, body_line = Passage("", source.path, 1), 0
    try:
        block, body_line = _split(text := read_page(source), source.path)
        defaults = [parse_yaml(read_text(file, path), path) for path, file in source.defaults]
        fields = FrontFields([*defaults, parse_yaml(block.text, block.path, block.line)], source, settings)
    except FaultError as error:
        language = source.language or settings.languages[0]
        return FrontMatter(blank, blank, body_line, language=language, faults=list(error.faults))
    title = fields.prose("title")
    if not (title and title.text) and not fields.faults:
        fields.faults.append(Fault(source.path, block.line - 1, "the front matter needs a line 'title: …'"))
    freeze, execute = read_execution(fields, settings.freeze, settings.execute)
    language, draft = fields.language(), fields.draft()
    return FrontMatter(
        title=title or blank,
        subtitle=fields.prose("subtitle"),
        description=fields.prose("description") or fields.prose("abstract") or blank,
        body_line=body_line,
        date=fields.date(language, "date"),
        updated=fields.date(language, *UPDATED),
        authors=list(dict.fromkeys(fields.authors() + fields.authors("author"))),
        tags=list(dict.fromkeys(fields.texts("tags") + fields.texts("categories"))),
        order=fields.integer("order"),
        draft=bool(draft and draft.text == "true"),
        draft_line=draft.line if draft else 0,
        slug=fields.slug(),
        aliases=fields.aliases(),
        bibliographies=fields.bibliographies(),
        image=fields.prose("image"),
        macros=fields.macros(),
        language=language,
        standalone=fields.is_standalone(),
        toc=fields.flag("toc", default=True),
        number_sections=fields.flag("number-sections", default=True),
        freeze=freeze,
        execute=execute,
        has_cells=source.is_notebook or "{python" in text,
        passed_over=fields.passed_over,
        findings=fields.findings,
        faults=fields.faults + _conflicts(text, source.path),
    )


def read_body(source: Source, front: FrontMatter) -> Passage:
    if not front.body_line:
        return Passage("", source.path, 1)
    parts = read_page(source).split("\n", front.body_line - 1)
    return Passage("".join(parts[front.body_line - 1 :]), source.path, front.body_line)


def _conflicts(text: str, path: str) -> list[Fault]:
    """Markdown would read git's markers as a heading and a quotation, and publish both sides."""
    lines = text.split("\n") if _CONFLICT in text else []
    message = "git has left a conflict here; keep the text that you want, and delete the three markers"
    return [Fault(path, n + 1, message) for n in outside_fences(lines)[0] if lines[n].startswith(_CONFLICT)]


def _split(text: str, path: str) -> tuple[Passage, int]:
    opening = _OPENING.match(text)
    if not opening:
        cause = "this is not UTF-8 text; save the file as UTF-8" if "\0" in text[:4] else ""
        raise FaultError(
            Fault(path, 1, cause or "start the file with three lines: '---', 'title: …' and '---'")
        )
    first_line = text.count("\n", 0, opening.end()) + 1
    closing = _CLOSING.search(text, opening.end(), MAX_CHARACTERS)
    if not closing:
        limit = f" within {MAX_CHARACTERS:,} characters" if len(text) > MAX_CHARACTERS else ""
        raise FaultError(
            Fault(path, first_line - 1, f"the front matter does not end{limit}; close it with '---'")
        )
    block = text[opening.end() : closing.start()]
    return Passage(block, path, first_line), first_line + block.count("\n") + 1
