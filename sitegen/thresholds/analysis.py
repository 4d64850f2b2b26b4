"""From a score file and options to everything that is said of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike, fspath

from sitegen.thresholds.decision import Decision, decide
from sitegen.thresholds.decision_options import DecisionOptions
from sitegen.thresholds.decision_words import ScoreError, listed, say
from sitegen.thresholds.long_arrays import side_by_side
from sitegen.thresholds.reading import faults_in, in_a_command, read_models
from sitegen.thresholds.rivals import Comparison, compare
from sitegen.thresholds.scores import Scores


@dataclass(frozen=True, eq=False)
class Analysis:
    options: DecisionOptions  # with the columns that were found filled in
    models: dict[str, Decision]  # by column; the first is the current one
    comparisons: list[Comparison]  # of each later model with the first

    @property
    def decision(self) -> Decision:
        return next(iter(self.models.values()))

    @property
    def scores(self) -> Scores:
        return self.decision.scores


def analyse(
    path: str | PathLike[str],
    options: DecisionOptions | None = None,
    *,
    lang: str = "en",
    progress: Callable[[str, float], None] | None = None,
    command: Sequence[str] = (),
) -> Analysis:
    """`progress` is told the work in hand and the share of it that is done. Raises FaultError in `lang`;
    where an option would mend it, that ends in `command` with the option added."""
    options = options or DecisionOptions()
    command = command or ["sitegen", "threshold", fspath(path), *options.as_words()]
    with faults_in(path, lang, partial(in_a_command, command)):
        return read_and_decide(path, options, progress, lang)


def read_and_decide(
    path: str | PathLike[str],
    options: DecisionOptions,
    progress: Callable[[str, float], None] | None = None,
    lang: str = "en",
) -> Analysis:
    def doing(work: str) -> Callable[[float], None] | None:
        return partial(progress, say(lang, f"progress.{work}")) if progress else None

    def decided(scores: Scores) -> Decision:
        try:
            return decide(
                scores,
                options.rule,
                costs=options.costs,
                cost_review=options.cost_review,
                max_reviewed=options.max_reviewed,
                progress=doing("resampling"),
            )
        except ScoreError as error:
            named = ScoreError("in_model", name=listed([scores.columns["score"]]), problem=error)
            raise named if len(options.score) > 1 else error from None

    read = read_models(path, options.wanted, doing("reading"))
    current, *rivals = side_by_side(decided, read, sum(len(split.labels) for split in read[0].values()))
    models = {decision.scores.columns["score"]: decision for decision in (current, *rivals)}
    columns = current.scores.columns
    lows = [
        name
        for given, name in zip(options.score, models, strict=False)
        if given in options.lower_is_positive_in
    ]
    found = replace(
        options,
        label=columns["label"],
        score=list(models),
        lower_is_positive_in=lows,
        split=columns.get("split", options.split),
    )
    return Analysis(found, models, [compare(current, rival) for rival in rivals])
