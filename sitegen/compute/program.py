"""Inside a worker: an article's compute.py, and then its cells."""

import gc
import os
import sys
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from sitegen.api import Article
from sitegen.compute import seeding
from sitegen.compute.author_lines import exception_faults
from sitegen.compute.jobs import Job
from sitegen.compute.script import run_script
from sitegen.model import Code, Results

if TYPE_CHECKING:
    from sitegen.compute.cell_runner import CellRunner


class Program:
    article_class = Article

    def __init__(self, job: Job, depend: Callable[[str], None]) -> None:
        self.root = job.root
        self.article = self.article_class(job, depend)

    @cached_property
    def cell_runner(self) -> "CellRunner":
        thresholds = gc.get_threshold()
        gc.set_threshold(0)  # IPython and matplotlib load many objects and no garbage
        from sitegen.compute.cell_runner import CellRunner

        gc.freeze()
        gc.set_threshold(*thresholds)
        return CellRunner(self.article, self.root)

    def results(self, job: Job) -> Results:
        results = self.article.results
        try:
            self.run(job)
        except BaseException as error:
            results.faults += exception_faults(error, job.main_file, job.root)
            results.failed = True
        return results

    def run(self, job: Job) -> None:
        os.chdir(job.folder)
        sys.dont_write_bytecode = True
        os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # for any Python that the author's code starts
        sys.argv = [str(job.main_file)]
        # Last, so that no helper is taken for a library that matplotlib or pandas goes on to import.
        folders = [job.folder, job.root / "content"]
        sys.path += map(str, folders)
        seeding.seed()
        if job.script:
            run_script(job.script, folders, job.root, self.article)
        for index, cell in enumerate(job.cells):
            self.run_cell(index, cell)

    def run_cell(self, index: int, cell: Code) -> None:
        self.cell_runner.run(index, cell)
