"""What each template is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NoReturn
from urllib.parse import quote, urlsplit

import msgspec
from markupsafe import Markup

from sitegen.diagnostics import InputError, suggestion
from sitegen.i18n.language import Language
from sitegen.model import NavLink, Page, Settings
from sitegen.render.metadata import Metadata, full_address
from sitegen.render.templates import RefusalError, Templates


@dataclass(frozen=True)
class SiteView:
    title: str
    description: str
    base_url: str | None
    search: bool
    authors: list[str]
    languages: list[Language]


class Views:
    def __init__(
        self,
        templates: Templates,
        settings: Settings,
        languages: list[Language],
        assets: dict[str, str],
        nav: dict[str, list[NavLink]],
    ) -> None:
        self.templates, self.settings, self.nav = templates, settings, nav
        self.languages = {language.code: language for language in languages}
        self.assets = {name: quote(output) for name, output in assets.items()}
        self._contexts: dict[tuple[str, str], dict[str, Any]] = {}

    def page(self, template: str, code: str, path: str, addresses: dict[str, str], **names: object) -> bytes:
        """`addresses` has the page's path in each language."""
        tail = (path[len(code) :] or "/") if addresses else None
        versions = [other for other, address in addresses.items() if address[len(other) :] == tail]
        place = {"addresses": addresses, "versions": versions, "tail": tail}
        return self.templates.render(template, self._context(code, path, template) | place | names).encode()

    def widget(
        self,
        name: str,
        page: Page,
        id: str,
        data: str | None,
        data_url: str | None,
        options: Mapping[str, str],
        need: Callable[[str], object],
        page_url: Callable[[str], str | None],
    ) -> str:
        template = f"widgets/{name}.html"
        if template not in self.templates.files:
            known = [
                n[len("widgets/") : -len(".html")] for n in self.templates.files if n.startswith("widgets/")
            ]
            hint = suggestion(name, [*known, "table", "callout-note", "callout-warning"])
            raise InputError(f"unknown block '.{name}'{hint or f'; a widget needs templates/{template}'}")
        context = self._context(page.language, page.path, template)
        decoded = None if data is None else msgspec.json.decode(data)
        context.update(
            id=id,
            data=decoded,
            data_url=data_url,
            need=lambda name: need(name) or "",
            page_url=page_url,
            options=options,
            prepare=lambda: _prepare(name, decoded, options, context["language"]),
            fail=_refuse,
            suggestion=suggestion,
        )
        return self.templates.render(template, context)

    def _context(self, code: str, path: str, template: str) -> dict[str, Any]:
        # The 404 page is shown at any depth, so it alone cannot use relative URLs.
        at_any_depth = template == "404.html"
        top = urlsplit(self.settings.base_url or "/").path if at_any_depth else "../" * path.count("/")
        if (code, top) not in self._contexts:
            self._contexts[code, top] = self._shared_context(code, top)
        return {**self._contexts[code, top], "path": path}

    def _shared_context(self, code: str, top: str) -> dict[str, Any]:
        settings, language = self.settings, self.languages[code]

        def asset(name: str) -> str:
            if name not in self.assets:
                raise InputError(f"there is no file static/{name}{suggestion(name, self.assets)}")
            return top + self.assets[name]

        def absolute(path: str) -> str:
            if not settings.base_url:
                raise InputError("absolute() needs a base_url in content/site.yaml")
            return full_address(settings.base_url, path)

        @cache
        def shared(template: str) -> Markup:
            return Markup(self.templates.render(template, context))

        context: dict[str, Any] = {
            "site": SiteView(
                settings.title[code],
                settings.description[code],
                settings.base_url,
                settings.search,
                settings.authors,
                list(self.languages.values()),
            ),
            "language": language,
            "languages_by_code": self.languages,
            "nav": self.nav.get(code, []),
            "titles": settings.title,
            "descriptions": settings.description,
            "text": language.text,
            "url": lambda path: top + path or "./",
            "absolute": absolute,
            "asset": asset,
            "has_asset": self.assets.__contains__,
            "home": f"{top}{code}/",
            "metadata": Metadata(settings, language),
            "shared": shared,
        }
        return context


def _prepare(widget: str, data: object, options: Mapping[str, str], language: Language) -> object:
    """Runs only when the template asks, so a site's own template is not held to a built-in one's options."""
    half = import_module(f"sitegen.widgets.{widget.replace('-', '_')}")
    try:
        return half.prepare(data, options, language)
    except InputError as error:
        _refuse(str(error))


def _refuse(message: str) -> NoReturn:
    raise RefusalError(message)
