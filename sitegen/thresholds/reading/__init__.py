"""Reading score files as people save them."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike, fspath

from sitegen.diagnostics import Fault, FaultError
from sitegen.thresholds.cases import WeightKind
from sitegen.thresholds.decision_words import ScoreError, say
from sitegen.thresholds.reading.column_roles import Wanted
from sitegen.thresholds.resampling import Progress
from sitegen.thresholds.scores import Scores

STANDARD_INPUT = "-"


def read_scores(
    path: str | PathLike[str],
    label: str | None = None,
    score: str | None = None,
    split: str | None = None,
    *,
    positive: object = None,
    sheet: str | None = None,
    weight: str | None = None,
    weight_kind: WeightKind = "sampling",
    fp_amount: str | None = None,
    fn_amount: str | None = None,
    by: str | None = None,
    lower_is_positive: bool = False,
    predicted: str | None = None,
    only: str | None = None,
    ignore: Sequence[str] = (),
    progress: Progress | None = None,
) -> Scores:
    """Columns with obvious names need not be given; `split=""` ignores one. Unless both the label and the
    score are named, a column that looks as if it mattered must be used, or declined in `ignore`.

    Raises FaultError, with the line of a text file or the row of any other.
    """
    wanted = Wanted(
        label=label,
        score=() if score is None else (score,),
        split=split,
        weight=weight,
        fp_amount=fp_amount,
        fn_amount=fn_amount,
        by=by,
        predicted=predicted,
        only=only,
        ignore=[ignore] if isinstance(ignore, str) else ignore,
        is_wary=not (label and score),
        positive=positive,
        sheet=sheet,
        weight_kind=weight_kind,
        lower_is_positive=lower_is_positive,
    )
    with faults_in(path):
        return read_models(path, wanted, progress)[0]


def read_models(path: str | PathLike[str], wanted: Wanted, progress: Progress | None) -> list[Scores]:
    """One for each column of scores. They share all their other arrays."""
    # These import polars, which a program that only sweeps arrays never needs.
    from sitegen.thresholds.reading.collecting import collect
    from sitegen.thresholds.reading.unpacking import unpacked

    with unpacked(None if path == STANDARD_INPUT else path) as parts:
        return collect(parts, wanted, progress)


def in_python(error: ScoreError, lang: str) -> str:
    return say(lang, "in_python") if "--" in error.text(lang) else ""


def in_a_command(command: Sequence[str], error: ScoreError, lang: str) -> str:
    """Each way to mend the command that met the error."""
    lines = [f"\n  {' '.join(map(_quoted, [*command, *fix]))}" for fix in error.fixes]
    return "\n" + say(lang, "run_one" if lines[1:] else "run") + "".join(lines) if lines else ""


@contextmanager
def faults_in(
    path: str | PathLike[str], lang: str = "en", advice: Callable[[ScoreError, str], str] = in_python
) -> Iterator[None]:
    """Gives errors their file and language, and adds `advice` on how options are written there."""
    name = fspath(path)
    try:
        yield
    except ScoreError as error:
        place = f"{name.rstrip('/')}/{error.part}" if error.part else name
        raise FaultError(Fault(place, error.row, error.text(lang) + advice(error, lang))) from None
    except OSError as error:
        key = {FileNotFoundError: "no_file", PermissionError: "no_access"}.get(type(error), "cannot_read")
        raise FaultError(Fault(name, 0, say(lang, f"errors.{key}", reason=error.strerror or error))) from None


def _quoted(word: str) -> str:
    """Double quotes where they are safe, since the shells of Windows know no others."""
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!]|\\$|\\\\', word) else f'"{word}"'
