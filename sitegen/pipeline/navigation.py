"""The links in every page's header."""

from sitegen.diagnostics import Fault, suggestion
from sitegen.model import NavItem, NavLink, Page, Settings


def header_links(
    settings: Settings, articles: dict[str, dict[str, Page]]
) -> tuple[dict[str, list[NavLink]], list[Fault]]:
    """By language code."""
    links: dict[str, list[NavLink]] = {code: [] for code in settings.languages}
    faults = []
    for item in settings.nav:
        for code in settings.languages:
            if link := _link(item, code, articles):
                links[code].append(link)
            else:
                target = item.targets[code]
                hint = (
                    suggestion(target.text, articles)
                    or "; name a folder of content/, or give a title and a url"
                )
                faults.append(Fault(target.path, target.line, f"no published page is '{target.text}'{hint}"))
    return links, faults


def _link(item: NavItem, code: str, articles: dict[str, dict[str, Page]]) -> NavLink | None:
    target, title = item.targets[code].text, item.titles.get(code)
    if translations := articles.get(target.removesuffix("/")):
        page = translations.get(code) or next(iter(translations.values()))
        return NavLink(title or page.title.plain, page.path, external=False)
    if title and (":" in target or target.startswith("/")):
        external = not target.startswith("/") or target.startswith("//")
        return NavLink(title, target if external else target[1:], external)
    return None
