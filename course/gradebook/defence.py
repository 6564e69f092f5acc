"""Make questions for the students of a gradebook."""

from __future__ import annotations

import json
import os
import shutil
import tempfile
from pathlib import Path

from common.files import KB, MB, file_errors, read_bytes, read_json
from common.texts import explain, text
from common.writing import write_bytes
from course.checker.child_process import system_warnings
from course.gradebook.book import Gradebook
from course.gradebook.publish import lock_results
from course.gradebook.records import MarksRow
from course.questions.ask import QuestionSet, Subject, questions_job
from course.questions.pages import FILES, Sheet, check_folder, write_pages
from course.questions.question import FULL_SET
from course.submissions.class_run import warning_about
from course.submissions.python_files import CodeFolder
from course.support.jobs import Job, Progress, concurrently
from engine.problem import Problem

FOLDER = "defence"  # in the gradebook, for the pages
SEED_FILE, SEED_FORMAT = "seed.json", {"format": "classroom-tetris seed", "version": 1}


def secret_seed(gradebook: Path) -> Job[str]:
    """Return a gradebook's secret, without which nobody can make its questions in advance.

    It is chosen when it is first needed. Sheets that an earlier release has printed had none.
    """
    path = gradebook / SEED_FILE
    if not path.exists():
        with (yield from lock_results(gradebook)):
            if not path.exists():  # another window may have been quicker
                secret = "" if (gradebook / FOLDER / FILES[0]).exists() else os.urandom(16).hex()
                write_bytes(path, json.dumps({**SEED_FORMAT, "secret": secret}).encode())
    data = read_json(path, KB)
    if not isinstance(data, dict) or data != {**SEED_FORMAT, "secret": str(data.get("secret"))}:
        raise Problem("damaged_seed", file=path)
    return str(data["secret"])


def subject_job(book: Gradebook, row: MarksRow, code: CodeFolder) -> Job[Subject]:
    """Copy a student's files into `code`. If their file does not load, use the teacher's mends."""
    work = row.counted_work()
    if work:
        yield from code.fill(work, work.place_in(book.folder))
    if not work or not (source := code.source_named(row.file or "")):
        raise Problem("no_code")
    for each in code.sources if row.error else []:
        mended = book.copies_folder("mended", work) / each.path.relative_to(code.folder)
        if mended.is_file():
            write_bytes(each.path, read_bytes(mended, MB))
    secret = yield from secret_seed(book.folder)
    return Subject(source.path, book.assignment, row.slug, code.folder, secret, not secret)


class ClassQuestions:
    """The making of a sheet for every student of a gradebook."""

    def __init__(self, book: Gradebook, seed: int, out: Path | None) -> None:
        self.book, self.seed, self.out = book, seed, out
        self.sheets: dict[str, Sheet] = {}  # by the student's slug
        self.warnings: list[str] = []
        if out:
            check_folder(out)

    def run(self, on_progress: Progress) -> Job[None]:
        rows = self.book.listed()
        yield from secret_seed(self.book.folder)  # if it is damaged, say so once

        def make_sheet(row: MarksRow) -> Job[None]:
            self.sheets[row.slug] = Sheet(str(row.person), (yield from self.questions_for(row)))
            on_progress(len(self.sheets), len(rows), str(row.person))

        yield from concurrently(map(make_sheet, rows))
        sheets = [self.sheets[row.slug] for row in rows]
        if self.out:
            write_pages(self.out, sheets, self.book.assignment, self.seed)
        self.warnings += system_warnings()
        few = [each.student for each in sheets if len(each.questions()) < len(FULL_SET)]
        self.warnings += warning_about("question.some_few", few)

    def questions_for(self, row: MarksRow) -> Job[QuestionSet]:
        with file_errors(text("marks.temporary_folder")):
            code = CodeFolder(Path(tempfile.mkdtemp(prefix="tetris-class-")))
        try:
            subject = yield from subject_job(self.book, row, code)
            return (yield from questions_job(subject, self.seed))
        except Problem as problem:
            problem.facts.pop("file", None)  # it would be printed on the student's sheet
            return QuestionSet([], row.notes.get("absent") or explain(problem))
        finally:
            code.close()
            shutil.rmtree(code.folder, ignore_errors=True)  # Windows cannot delete a file in use
