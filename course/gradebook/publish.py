"""Save a gradebook's results, and write the tables and pages that are made from it."""

from __future__ import annotations

import time
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean, median, pstdev
from typing import IO

from common import texts
from common.files import file_errors
from common.saved.locks import try_lock
from common.texts import explain, text
from common.writing import write_bytes
from course.assignment.handout import title_of
from course.assignment.settings import Assignment, Band, rounded
from course.gradebook import earlier_formats
from course.gradebook.book import Gradebook
from course.gradebook.check_work import stamp_of
from course.gradebook.feedback import failure_parts, feedback_page
from course.gradebook.grades import CODE_MARK, LATE_DAYS, Grade, number_fields, part_field
from course.gradebook.records import MarksRow
from course.hints.failure import Failure
from course.submissions.results_folder import Column, ResultsFolder, person_columns, table_of
from course.support.jobs import BUSY, WAITING, Job, finish
from course.support.spreadsheets import workbook_bytes
from course.support.web_pages import Html, bar, page, table, tag
from engine.problem import Problem

LOCK, LOCK_SECONDS = ".results-lock", 120
MAX_MISTAKES_SHOWN = 8
USUAL_BANDS = [Band(f"{low}–{low + 9}", low) for low in (80, 70, 60)]
USUAL_BANDS = [Band("90–100", 90), *USUAL_BANDS, Band("0–59", 0)]
FIGURES = ("students", "absent", "open", "mean", "median", "deviation", "highest", "lowest", "pass")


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


def update_files(book: Gradebook, even_if_published: bool) -> list[str]:
    """Write the tables and pages if needed. The marks are safe, so a failure only warns."""
    warnings = []
    try:
        book.catch_up()
        is_published = book.run.get("made_from", {}).get("entries", 0) == book.entries.lines
        if even_if_published or not is_published:
            warnings = finish(refresh(book.folder))
            book.catch_up()
    except Problem as problem:
        warnings = [explain(problem)]
    return warnings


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
        facts = [grade.row.to_data(), grade[1:], texts.language]
        made_from[name] = zlib.crc32(ascii(facts).encode())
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


# Build the summary of a class: a page of figures to print, and more for the next lecture.


def summary_page(book: Gradebook, grades: list[Grade], output: ResultsFolder) -> str:
    rows, assignment = book.listed(), book.assignment
    title = text("summary.title", title=title_of(assignment))
    marks = [row.mark for row in rows if row.mark is not None]
    more = [tag("h2", text("summary.spread")), tag("p", count_line(rows))]
    if marks:
        middle = {"mean": rounded(mean(marks)), "median": rounded(median(marks))}
        more.append(tag("p", text("summary.middle", **middle)))
        more.append(pass_counts(rows, assignment, len(marks)))
        more += [tag("h2", text("summary.mistakes")), *mistake_sections(book, output)]
    columns = [*person_columns(), Column(text("column.notes"), MarksRow.remarks)]
    heading, *lines = table_of([row for row in rows if row.remarks()], columns)
    more += [tag("h2", text("summary.eye")), tag("p", text("summary.private"), style="faint")]
    more += [tag("p", warning, style="hint") for warning in book.warnings]
    more.append(table(heading, lines) if lines else tag("p", text("summary.none")))
    students = [grade for grade in grades if grade.row.is_on_roster]
    parts = totals_parts(students, assignment)
    return page(title, tag("h1", title), *parts, tag("div", *more, style="not-printed"))


def totals_parts(grades: list[Grade], assignment: Assignment) -> list[Html]:
    """Return the table with a line for each class and one for all, and the chart of the totals."""
    bands = list(assignment.bands) or USUAL_BANDS
    pass_mark = bands[-2:][0].lowest  # all but the lowest band pass
    names = sorted({grade.row.class_name for grade in grades})
    classes = {name or "–": [g for g in grades if g.row.class_name == name] for name in names}
    groups = [*classes.items()] if len(classes) > 1 else []
    groups.append((names[0] if len(names) == 1 and names[0] else text("marks.filter.all"), grades))
    heading = [text("column.class"), *[text(f"summary.{each}") for each in FIGURES]]
    lines = [[name, *figures(group, bands, pass_mark)] for name, group in groups]
    parts = [
        tag("h2", text("summary.totals")),
        tag("div", table([*heading, *[band.name for band in bands]], lines), style="figures"),
        tag("p", text("summary.method", mark=pass_mark), style="faint"),
    ]
    return [*parts, marks_histogram(totals_of(grades))] if totals_of(grades) else parts


def totals_of(grades: list[Grade]) -> list[float]:
    totals = [grade.total for grade in grades if not grade.is_absent]
    return [total for total in totals if total is not None]


def figures(grades: list[Grade], bands: list[Band], pass_mark: float) -> list[object]:
    """Return one class's FIGURES, and then how many of it are in each band."""
    totals, absent = totals_of(grades), sum(grade.is_absent for grade in grades)
    counts: list[object] = [len(grades), absent, len(grades) - absent - len(totals)]
    if not totals:
        return counts + ["–"] * (len(FIGURES) - len(counts) + len(bands))
    middle = [rounded(each(totals)) for each in (mean, median, pstdev)]
    passed = rounded(100 * sum(total >= pass_mark for total in totals) / len(totals))
    in_band = Counter(next(band for band in bands if total >= band.lowest) for total in totals)
    return [*counts, *middle, max(totals), min(totals), f"{passed}%", *[in_band[b] for b in bands]]


def marks_histogram(marks: list[float]) -> Html:
    """Return a bar chart of the marks, with one bar for every ten points."""
    counts = Counter(int(mark // 10) * 10 for mark in marks)
    most = max(counts.values())
    lines = [
        [f"{low}–{low + 9}" if low < 100 else low, counts[low], bar(counts[low] / most)]
        for low in range(100, -1, -10)
    ]
    return table([text("column.total"), text("summary.students"), ""], lines)


def pass_counts(rows: list[MarksRow], assignment: Assignment, marked: int) -> Html:
    """Return a bar chart of how many students passed each function."""
    counts = Counter(name for row in rows for name, each in row.functions.items() if each == "pass")
    lines = [[name, counts[name], bar(counts[name] / marked)] for name in assignment.marks]
    return table([text("feedback.function"), text("status.pass"), ""], lines)


def mistake_sections(book: Gradebook, output: ResultsFolder) -> list[Html]:
    """Return an HTML section for each of the most common mistakes, with an example."""
    made_by: dict[tuple[str, ...], list[MarksRow]] = defaultdict(list)
    for row in book.listed():
        for mistake in row.mistakes:
            made_by[tuple(mistake)].append(row)
    keys = sorted(made_by, key=lambda key: (-len(made_by[key]), key))
    turns = {key: sum(k[0] == key[0] for k in keys[:n]) for n, key in enumerate(keys)}
    keys.sort(key=lambda key: (-len(made_by[key]), turns[key]))  # functions take turns in a tie
    parts = []
    for key in keys[:MAX_MISTAKES_SHOWN]:
        function, rows = key[0], made_by[key]
        example = book.details(rows[0], output).get("failures", {}).get(function)
        shown = failure_parts(function, Failure.from_data(example)) if example else []
        heading = tag("h3", text("summary.mistake", name=function, count=len(rows)))
        parts.append(tag("section", heading, *shown))
    return parts or [tag("p", text("summary.none"))]


def count_line(rows: list[MarksRow]) -> str:
    """Return the sentence that says how many students have an automatic mark."""
    on_roster = [row for row in rows if row.is_on_roster]
    marked = sum(row.mark is not None for row in on_roster)
    words = text("summary.count", marked=marked, total=len(on_roster))
    more = len(rows) - len(on_roster)
    return f"{words} {text('summary.more', count=more)}" if more else words
