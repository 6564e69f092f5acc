"""Process every submission of a class. Marking and the contest both build on this."""

from __future__ import annotations

import shutil
import signal
import sys
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Callable, Generic, Sequence

from cli import console
from common.files import file_errors
from common.texts import text
from course.checker.child_process import OUR_ERROR_STATUS, system_warnings
from course.submissions.find_work import Submission
from course.submissions.results_folder import ResultsFolder, Row, StudentRow
from course.submissions.roster import read_roster
from course.support.jobs import BUSY, Job, Progress, concurrently, finish


class ClassRun(Generic[Row]):
    """The base class for one run over a class's submissions. It collects a row for each student."""

    def __init__(self, kind: str, places: list[Path], roster: Path | None, out: Path) -> None:
        """Check the roster and the results folder now, so that a bad one fails before any work."""
        self.places = places
        self.students, self.roster_tables = read_roster(roster) if roster else ([], [])
        self.output = ResultsFolder(out, kind, not_inside=places)
        if places:
            self.output.refuse_open_files()
        self.rows: list[Row] = []
        self.warnings: list[str] = []
        self.is_done = False

    def run(self, on_progress: Progress) -> Job[None]:
        """Process the submissions, several at a time, and then write the results."""
        with ExitStack() as open_archives, self.output.staging() as stage:
            plan, done = self.plan(open_archives), count(1)

            def run_student(submission: Submission, row: Row) -> Job[None]:
                with file_errors(stage):
                    folder = Path(tempfile.mkdtemp(dir=stage))
                    yield from self.process(submission, row, folder)
                shutil.rmtree(folder, ignore_errors=True)
                on_progress(next(done), len(plan), str(row.person))

            yield from concurrently(run_student(*each) for each in plan)
            yield BUSY
            failed = [row.person for row in self.rows if not row.is_checked]
            self.warnings += warning_about("marks.not_checked", failed)
            self.warnings += system_warnings()
            yield from self.save_results()
            self.is_done = True

    # A subclass supplies these three.

    def plan(self, open_archives: ExitStack) -> list[tuple[Submission, Row]]:
        """Fill in `rows`, and return those to process, each with its student's submission."""
        raise NotImplementedError

    def process(self, submission: Submission, row: Row, folder: Path) -> Job[None]:
        """Try one student's files in a temporary folder, and put the result into their row."""
        raise NotImplementedError

    def save_results(self) -> Job[None]:
        raise NotImplementedError


def warning_about(name: str, students: Sequence[object]) -> list[str]:
    """Return a warning that names all these students, or none if there are no students."""
    who = text("marks.comma").join(map(str, students))
    return [text(name, count=len(students), who=who)] if students else []


def exit_status(rows: Sequence[StudentRow]) -> int:
    return 0 if all(row.is_checked for row in rows) else OUR_ERROR_STATUS


def with_progress(job: Callable[[Progress], Job[None]]) -> None:
    """Run a job and print its progress in the console. SIGTERM cancels it, as Ctrl+C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    finish(job(show_progress))


def show_progress(done: int, total: int, student: str) -> None:
    if sys.stderr is not console.unseen:
        console.complain(f"[{done}/{total}] {student}")
