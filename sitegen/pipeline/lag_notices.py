"""What a page says of its passages that are behind another language."""

from collections.abc import Iterator, Mapping, Sequence

from sitegen.i18n.language import Language
from sitegen.model import Lag, Notice, Page
from sitegen.pipeline.standings import Standing


def notices_by_source(
    standings: Mapping[str, Standing],
    articles: Mapping[str, Mapping[str, Page]],
    languages: list[Language],
    marked: bool,
) -> dict[str, list[Notice]]:
    """One for readers in each section and, if `marked`, one for the author at each passage."""
    by_code = {language.code: language for language in languages}
    return {
        page.source: list(_notices(lags, marked, by_code, articles[slug]))
        for slug, standing in standings.items()
        if standing.lags
        for code, page in articles[slug].items()
        if (lags := [lag for lag in standing.lags if lag.language == code])
    }


def _notices(
    lags: Sequence[Lag], marked: bool, languages: Mapping[str, Language], pages: Mapping[str, Page]
) -> Iterator[Notice]:
    language = languages[lags[0].language]
    top = "../" * pages[language.code].path.count("/")
    for heading, code in {lag.heading: lag.ahead for lag in lags}.items():
        other = languages[code]
        text = language.text("behind.section" if heading else "behind.opening")
        link = language.text("behind.link", language=other.locale.get_language_name(language.locale))
        yield Notice(heading, True, text, link, top + pages[code].path, other.tag)
    for lag in lags if marked else ():
        place = f"{pages[lag.ahead].source.rpartition('/')[2]}:{lag.ahead_line}"
        if lag.is_here and lag.kind in ("title", "description", "footnote"):  # not shown where it is typed
            yield Notice(lag.heading, True, language.text(f"behind.{lag.kind}", place=place))
        else:
            yield Notice(lag.line, not lag.is_here, language.text(f"behind.{lag.how}", place=place))
