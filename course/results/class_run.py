"""Process every submission of a class. Marking and the contest both build on this."""

from __future__ import annotations

import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Callable, Generic, Sequence

from cli import console
from common.files import file_errors
from common.texts import text
from course.checker.retries import OUR_ERROR_STATUS
from course.results.results_folder import ResultsFolder
from course.results.rows import Row, StudentRow
from course.submissions.match_students import Submission, file_stems
from course.submissions.python_files import Unpacker
from course.submissions.roster import read_roster
from course.support.jobs import BUSY, Job, Progress, concurrently, finish


class ClassRun(Generic[Row]):
    """The base class for one run over a class's submissions. It collects a row for each student."""

    row_type: type[Row]

    def __init__(self, kind: str, places: list[Path], roster: Path | None, out: Path) -> None:
        """Check the roster and the results folder now, so that a bad one fails before any work."""
        self.places = places
        self.people = read_roster(roster) if roster else []
        self.output = ResultsFolder(out, kind, not_inside=places)
        self.rows: list[Row] = []
        self.warnings: list[str] = []
        self.done, self.is_done = 0, False

    def run(self, on_progress: Progress) -> Job[None]:
        """Process the submissions, several at a time, and then write the results."""
        with ExitStack() as open_archives, self.output.staging() as stage:
            submissions = self.find_submissions(open_archives)
            for submission, page in zip(submissions, file_stems(submissions)):
                self.rows.append(self.row_type(submission.person, page, submission.notes))
            yield from concurrently(
                self.run_student(submission, row, stage, on_progress)
                for submission, row in zip(submissions, self.rows)
            )
            yield BUSY
            if count := sum(not row.is_checked for row in self.rows):
                self.warnings.append(text("marks.not_checked", count=count))
            self.save_results()
            self.is_done = True

    def run_student(
        self, submission: Submission, row: Row, stage: Path, on_progress: Progress
    ) -> Job[None]:
        """Unpack one student's submission, try its files, and report the progress."""
        with file_errors(stage):
            unpacker = Unpacker(Path(tempfile.mkdtemp(dir=stage)))
            yield from unpacker.unpack(submission.items)
        yield from self.try_files(submission, row, unpacker)
        unpacker.clean_up()
        self.done += 1
        on_progress(self.done, len(self.rows), str(row.person))

    # A subclass supplies these three.

    def find_submissions(self, open_archives: ExitStack) -> list[Submission]:
        raise NotImplementedError

    def try_files(self, submission: Submission, row: Row, unpacker: Unpacker) -> Job[None]:
        """Try one student's files, and put the result of the best into their row."""
        raise NotImplementedError

    def save_results(self) -> None:
        raise NotImplementedError


def exit_status(rows: Sequence[StudentRow]) -> int:
    return 0 if all(row.is_checked for row in rows) else OUR_ERROR_STATUS


def with_progress(job: Callable[[Progress], Job[None]]) -> None:
    """Run a job and print its progress in the console. SIGTERM cancels it, as Ctrl+C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    finish(job(show_progress))


def show_progress(done: int, total: int, student: str) -> None:
    if sys.stderr is not console.unseen:
        console.complain(f"[{done}/{total}] {student}")
