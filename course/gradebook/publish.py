"""Save a gradebook's results, and write the tables and pages that are made from it."""

from __future__ import annotations

import time
import zlib
from pathlib import Path
from typing import IO

from common import texts
from common.files import file_errors
from common.saved.locks import try_lock
from common.texts import text
from common.writing import write_bytes
from course.gradebook import earlier_formats
from course.gradebook.book import Gradebook
from course.gradebook.check_work import stamp_of
from course.gradebook.grades import CODE_MARK, LATE_DAYS, Grade, number_fields, part_field
from course.gradebook.pages import feedback_page
from course.gradebook.summary import summary_page
from course.submissions.results_folder import Column, ResultsFolder, person_columns, table_of
from course.support.jobs import BUSY, WAITING, Job
from course.support.spreadsheets import workbook_bytes
from engine.problem import Problem

LOCK, LOCK_SECONDS = ".results-lock", 120


def lock_results(folder: Path) -> Job[IO[str]]:
    """Wait until no other window is saving results here. Close the file to free the lock."""
    give_up = time.perf_counter() + LOCK_SECONDS
    with file_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        while not (lock := try_lock(str(folder / LOCK))):
            if time.perf_counter() > give_up:
                raise Problem("folder_busy")
            yield WAITING
    return lock


def upgrade_if_old(book: Gradebook, output: ResultsFolder) -> None:
    if book.run.get("version") == 1:
        earlier_formats.upgrade(book.rows, book.assignment, output)
        for row in book.rows:
            row.stamp = stamp_of(row, book.assignment, earlier_formats.EDITION)
        book.revision += 1


def is_published(book: Gradebook) -> bool:
    """Return whether the tables and pages show all that has been entered."""
    return bool(book.run.get("made_from", {}).get("entries", 0) == book.entries.lines)


def refresh(folder: Path) -> Job[list[str]]:
    """Bring the tables and pages up to date. Return the warnings."""
    output = ResultsFolder(folder, "marks", [])
    with output.staging(), (yield from lock_results(folder)):
        book = Gradebook(folder)
        upgrade_if_old(book, output)
        return (yield from publish(book, output, set()))


def publish(book: Gradebook, output: ResultsFolder, rechecked: set[str]) -> Job[list[str]]:
    """Save the results, with the tables and the pages that have changed. Hold the lock for this."""
    book.entries.read_new_lines()
    run, grades, made_from = output.earlier_run(), book.grades(), {"entries": book.entries.lines}
    for grade, name in zip(grades, book.feedback_files().values()):
        made_from[name] = zlib.crc32(
            ascii([grade.row.to_data(), grade[1:], texts.language]).encode()
        )
        is_there = (book.folder / run.get("renamed", {}).get(name, name)).exists()
        if run.get("made_from", {}).get(name) != made_from[name] or not is_there:
            details = book.details(grade.row, output)
            output.add_text(name, feedback_page(grade, details))
            yield BUSY
    output.add_text("summary.html", summary_page(book, grades, output))
    output.add_tables("marks", table_of(grades, marks_columns(book)))
    slugs = {row.slug for row in book.rows} - rechecked | {"starter"}

    def is_outdated(name: str) -> bool:
        folder, _, rest = name.partition("/")
        if folder == "code":
            return rest.partition("/")[0] not in slugs
        return folder == "feedback" and name not in made_from

    return output.publish({**book.to_data(), "made_from": made_from}, is_outdated)


def marks_columns(book: Gradebook) -> list[Column]:
    """Return the columns of marks.csv and marks.xlsx, whose rows are Grades.

    The columns that can be entered hold only what has been entered, so a copy can be filled in.
    """

    def points_column(name: str) -> Column:
        return Column(name, lambda grade: grade.row.points.get(name))

    return [
        *student_columns(book),
        Column(text("column.mark"), lambda grade: grade.row.mark),
        *map(points_column, book.assignment.marks),
        Column(text("column.file"), lambda grade: grade.row.file or ""),
        Column(text("column.notes"), Grade.remarks),
        entered_column(text("column.code_mark"), CODE_MARK),
        *[entered_column(part, part_field(part)) for part in book.assignment.by_hand],
        entered_column(text("column.late_days"), LATE_DAYS),
        Column(text("column.comment"), lambda grade: grade.comment),
        Column(text("column.settled"), lambda grade: None),
        Column(text("column.penalty"), lambda grade: grade.penalty),
        *total_columns(book),
        Column(text("column.look"), reason_names),
        Column(text("column.version"), lambda grade: book.entries.lines),
    ]


def write_assistants_sheet(book: Gradebook, grades: list[Grade], path: Path) -> None:
    """Write a workbook with only these students, and the columns that are marked by hand."""
    fields = number_fields(book.assignment)
    fields = fields[: max(1, len(book.assignment.by_hand))]  # without parts, the code mark
    columns = [
        *student_columns(book),
        *[entered_column(f"{field.label} ({field.most})", field.name) for field in fields],
        Column(text("column.comment"), lambda grade: grade.comment),
        Column(f"{text('column.version')} {book.id}".strip(), lambda grade: book.entries.lines),
    ]
    if path.suffix.lower() != ".xlsx":
        raise Problem("needs_xlsx", file=path)
    if path.exists():  # it may have been filled in
        raise Problem("file_exists", file=path)
    write_bytes(path, workbook_bytes(table_of(grades, columns)))


def student_columns(book: Gradebook) -> list[Column]:
    has_classes = any(row.class_name for row in book.rows)
    class_column = Column(text("column.class"), lambda grade: grade.row.class_name)
    return [*person_columns(), class_column] if has_classes else person_columns()


def entered_column(heading: str, field: str) -> Column:
    return Column(heading, lambda grade: grade.entered(field))


def total_columns(book: Gradebook) -> list[Column]:
    total = Column(text("column.total"), lambda grade: grade.shown_total)
    band = Column(text("column.band"), lambda grade: grade.band or "")
    return [total, band] if book.assignment.bands else [total]


def reason_names(grade: Grade) -> str:
    return text("marks.comma").join(text(f"reason.{reason}") for reason in grade.needs_a_look())
