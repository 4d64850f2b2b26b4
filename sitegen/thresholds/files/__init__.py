"""Reading score files as people save them."""

from os import PathLike, fspath
from pathlib import Path

from sitegen.diagnostics import Fault, FaultError, InputError
from sitegen.thresholds.resampling import Progress
from sitegen.thresholds.scores import Scores
from sitegen.thresholds.wording import ScoreError


def read_scores(
    path: str | PathLike[str],
    label: str | None = None,
    score: str | None = None,
    split: str | None = None,
    *,
    positive: object = None,
    sheet: str | None = None,
    progress: Progress | None = None,
) -> Scores:
    """Reads CSV, TSV, xlsx or Parquet. Columns with obvious names need not be given; `split=""` ignores one.

    Raises FaultError, with the line of a text file or the row of any other.
    """
    from sitegen.thresholds.files.collecting import collect
    from sitegen.thresholds.files.columns import Wanted
    from sitegen.thresholds.files.formats import open_table

    try:
        return collect(open_table(Path(path), Wanted(label, score, split), sheet), positive, progress)
    except ScoreError as error:
        line, message = error.row, error.text("en")
    except InputError as error:
        line, message = 0, str(error)
    except OSError as error:
        line, message = 0, f"cannot read this file: {error.strerror or error}"
    raise FaultError(Fault(fspath(path), line, message))
