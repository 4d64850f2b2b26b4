"""A decision report, written anew from its file of scores whenever that or its options change."""

from collections.abc import Collection

from sitegen.api import Article
from sitegen.reports.evidence import Evidence, Origin
from sitegen.reports.figures import draw_figures
from sitegen.reports.headline import summary
from sitegen.reports.parts import PARTS
from sitegen.reports.phrasing import Phrasing
from sitegen.reports.recipe import RECIPE, in_a_recipe, read_recipe, refuse_published
from sitegen.thresholds.analysis import Analysis, read_and_decide
from sitegen.thresholds.reading import faults_in

__all__ = ["decision_report"]


def decision_report(article: Article) -> Analysis:
    """Writes the parts that the article's pages include, as report.yaml says. Gives all that was found."""
    recipe = read_recipe(article.path(RECIPE))
    file = article.path(recipe.file)
    refuse_published(file, recipe.min_rows)
    with faults_in(recipe.file, advice=in_a_recipe):
        analysis = read_and_decide(file, recipe.options)
    write_report(article, Evidence(analysis, Origin.of(file), recipe.min_rows), recipe.leave_out)
    return analysis


def write_report(article: Article, evidence: Evidence, leave_out: Collection[str] = ()) -> None:
    voices = {language.code: Phrasing(language.code, evidence) for language in article.translator.languages}
    article.value("summary", {code: summary(words, evidence) for code, words in voices.items()})
    shown = ""
    for name, write in PARTS.items():
        if name not in leave_out:
            texts = {code: "\n\n".join(write(words, evidence)) for code, words in voices.items()}
            article.markdown(name, texts)
            shown += next(iter(texts.values()))
    draw_figures(article, evidence, lambda name: f"(compute:{name})" in shown)
    if "explorer" not in leave_out:
        article.data("explorer", evidence.payload)
