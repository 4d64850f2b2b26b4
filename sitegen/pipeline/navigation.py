"""The links in every page's header."""

import posixpath
import re
from collections.abc import Collection, Iterator

from sitegen.diagnostics import Fault, suggestion
from sitegen.disk.web_references import EXTERNAL
from sitegen.i18n.language import Language
from sitegen.load.settings import PATH
from sitegen.model import NavItem, NavLink, Page, output_of

TAGS = "tags"


def header_links(
    nav: list[NavItem], languages: list[Language], articles: dict[str, dict[str, Page]]
) -> tuple[dict[str, list[NavLink]], list[Fault]]:
    """By language code."""
    links: dict[str, list[NavLink]] = {language.code: [] for language in languages}
    faults = []
    for item in nav:
        for language in languages:
            if link := _link(item, language, articles):
                links[language.code].append(link)
            else:
                target = item.targets[language.code]
                hint = (
                    suggestion(target.text, articles)
                    or "; name its folder, or give a 'title' and a 'url' that starts with / or https://"
                )
                faults.append(Fault(target.path, target.line, f"no published page is '{target.text}'{hint}"))
    return links, faults


def broken_header_links(links: dict[str, list[NavLink]], outputs: Collection[str]) -> Iterator[Fault]:
    for link in (link for own in links.values() for link in own if not link.external):
        if (output := output_of(re.split("[?#]", link.path)[0])) not in outputs and (
            posixpath.join(output, "index.html") not in outputs
        ):
            yield Fault(PATH, link.line, f"the link '/{link.path}' leads to no published page or file")


def _link(item: NavItem, language: Language, articles: dict[str, dict[str, Page]]) -> NavLink | None:
    target, title = item.targets[language.code], item.titles[language.code]
    if translations := articles.get(target.text.removesuffix("/")):
        page = translations.get(language.code) or next(iter(translations.values()))
        return NavLink(title or page.title.plain, page.path, target.line)
    if target.text == TAGS:
        return NavLink(title or language.text("article.tags"), f"{language.code}/tags/", target.line)
    if title and EXTERNAL.match(target.text):
        return NavLink(title, target.text, target.line, external=True)
    return NavLink(title, target.text[1:], target.line) if title and target.text.startswith("/") else None
