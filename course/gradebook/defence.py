"""Make questions for the students of a gradebook."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from common.files import MB, file_errors, read_bytes
from common.texts import explain, text
from common.writing import write_bytes
from course.gradebook.book import Gradebook
from course.gradebook.records import MarksRow
from course.questions.ask import QuestionSet, Subject, questions_job
from course.questions.pages import Sheet, check_folder, write_pages
from course.questions.question import FULL_SET
from course.submissions.python_files import CodeFolder, short_list
from course.support.jobs import Job, Progress, concurrently
from engine.problem import Problem

FOLDER = "defence"  # in the gradebook, for the pages


def subject_job(book: Gradebook, row: MarksRow, code: CodeFolder) -> Job[Subject]:
    """Copy a student's files into `code`. If their file does not load, use the teacher's mends."""
    work = row.counted_work()
    if work:
        yield from code.fill(work, book.folder / work.folder)
    if not work or not (source := code.source_named(row.file or "")):
        raise Problem("no_code")
    for each in code.sources if row.error else []:
        mended = book.mended_folder(work) / each.path.relative_to(code.folder)
        if mended.is_file():
            write_bytes(each.path, read_bytes(mended, MB))
    return Subject(source.path, book.assignment, row.slug, code.folder)


class ClassQuestions:
    """The making of a sheet for every student of a gradebook."""

    def __init__(self, book: Gradebook, seed: int, out: Path | None) -> None:
        self.book, self.seed, self.out = book, seed, out
        self.sheets: dict[str, Sheet] = {}  # by the student's slug
        self.warnings: list[str] = []
        if out:
            check_folder(out)

    def run(self, on_progress: Progress) -> Job[None]:
        rows = self.book.rows

        def make_sheet(row: MarksRow) -> Job[None]:
            self.sheets[row.slug] = Sheet(str(row.person), (yield from self.questions_for(row)))
            on_progress(len(self.sheets), len(rows), str(row.person))

        yield from concurrently(map(make_sheet, rows))
        sheets = [self.sheets[row.slug] for row in rows]
        if self.out:
            write_pages(self.out, sheets, self.book.assignment, self.seed)
        if few := [each.student for each in sheets if len(each.questions()) < len(FULL_SET)]:
            self.warnings.append(text("question.some_few", count=len(few), who=short_list(few)))

    def questions_for(self, row: MarksRow) -> Job[QuestionSet]:
        with file_errors(text("marks.temporary_folder")):
            code = CodeFolder(Path(tempfile.mkdtemp(prefix="tetris-class-")))
        try:
            subject = yield from subject_job(self.book, row, code)
            return (yield from questions_job(subject, self.seed))
        except Problem as problem:
            return QuestionSet([], row.notes.get("absent") or explain(problem))
        finally:
            code.close()
            shutil.rmtree(code.folder, ignore_errors=True)  # Windows cannot delete a file in use
