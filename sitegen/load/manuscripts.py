"""The files to build, once their front matter has given each its language."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from sitegen.diagnostics import Fault
from sitegen.model import FrontMatter, PagePlan, Settings, Source


class Manuscript(Struct, frozen=True):
    """A source file, read as far as its front matter."""

    source: Source
    front: FrontMatter
    key: str  # changes with the file, and with `cells`
    cells: PagePlan | None = None


def select(
    found: Iterable[Manuscript], settings: Settings, drafts: bool
) -> tuple[list[Manuscript], list[Fault]]:
    """An article's files come together, in the order of the site's languages."""
    articles: dict[str, dict[str, Manuscript]] = {}
    faults = []
    for manuscript in found:
        source = manuscript.source
        first = articles.setdefault(source.slug, {}).setdefault(source.language, manuscript)
        if first is not manuscript:
            message = f"is the same article in the same language as {first.source.path}; keep one"
            faults.append(Fault(source.path, 0, message))
    faults += [fault for files in articles.values() for fault in _half_drafted(files.values())]
    ordered = [files[code] for files in articles.values() for code in settings.languages if code in files]
    return [each for each in ordered if drafts or not each.front.draft], faults


def passed_over(manuscripts: Iterable[Manuscript]) -> list[str]:
    """One line for the whole build, if there is anything to say."""
    keys = sorted({key for each in manuscripts for key in each.front.passed_over})
    return [f"Passed over front matter that has no effect here: {', '.join(keys)}"] if keys else []


def _half_drafted(translations: Collection[Manuscript]) -> Iterator[Fault]:
    """Whoever marks one language as a draft may mean the whole article, or may not."""
    for draft in (each for each in translations if each.front.draft):
        for each in translations:
            if not each.front.draft_line and not each.front.faults:
                message = f"{draft.source.path} is a draft; write 'draft: true' or 'draft: false' here too"
                yield Fault(each.source.path, each.front.title.line, message)
