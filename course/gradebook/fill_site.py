"""Fill the totals into a table from a course site, or into any other that has student numbers.

Each site recognises a student and a column by something that only its own download has. So we never
make such a file from nothing.
"""

from __future__ import annotations

import csv
import html
import io
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from common.files import FileName, file_errors
from common.texts import text
from common.writing import write_files
from course.assignment.settings import bare, plain, rounded
from course.gradebook.book import Gradebook
from course.gradebook.entries import Action
from course.gradebook.feedback import feedback_zip
from course.gradebook.grades import LATE_DAYS, Grade
from course.gradebook.records import roster_of
from course.submissions.class_run import warning_about
from course.submissions.names import normalize
from course.submissions.roster import Person, Student, find_columns, students_in
from course.submissions.sites import HEADINGS, column_of, maximum_column, site_of
from course.support.asking import Answers, ask
from course.support.fill_tables import filled_file
from course.support.read_tables import Table, read_tables
from course.support.spreadsheets import cell_name, escape_formula
from engine.problem import Problem

ASSIGNMENT_HEADINGS = {  # of a column of grades
    "canvas": re.compile(r"(?P<title>.*) \((?P<id>\d+)\)", re.DOTALL),
    "blackboard": re.compile(r"(?P<title>.*?) *(?:\[[^\[\]]*\])? *\|(?P<id>\d+)", re.DOTALL),
}
NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
STATED_MAXIMUM = re.compile(r"(?i)(?:满分|out of )[: ]*(\d+)|\((\d+) *(?:分|points)\)")
GRADE_HEADINGS = [*HEADINGS["grade"], "得分", "作业成绩", "score", "mark"]
BAND_HEADINGS = ["等级", "等级制", "五级制", "band"]
CANVAS_IDENTITY = (
    "student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "integrationid",
    "rootaccount", "section",
)  # fmt: skip


class Line(NamedTuple):
    """A row of the table whose student we certainly have."""

    table: Table
    row: int
    student: Student
    grade: Grade


def fill_site(book: Gradebook, path: Path, column_name: str, answers: Answers) -> list[str]:
    """Write the folder `upload` in a gradebook, and return what to tell the teacher."""
    with file_errors(path):
        tables = read_tables(path, has_students, keeps_spaces=True)
        if not tables:
            raise Problem("no_id_column")
        lines = our_lines(book, tables)
        first, site = lines[0].table, site_of(lines[0].table)
        column = grade_column(book, lines, column_name, answers)
        heading = first.cell(first.top, column)
        cells: dict[tuple[str, int, int], float | str] = {}
        filled = []
        for line in lines:  # another sheet is filled if it has the same heading, once
            headings = list(map(plain, line.table.headings))
            if line.table is first or headings.count(plain(heading)) == 1:
                its_column = column if line.table is first else headings.index(plain(heading))
                new = new_cells(line, its_column)
                cells.update({(line.table.sheet, line.row, n): value for n, value in new.items()})
                filled += [line] if new else []
        if site and first.separator:
            data = site_bytes(first, column, cells)
        else:
            data = filled_file(path, cells, first.separator)
    feedback, warnings = feedback_zip(book, site, [(line.student, line.grade) for line in filled])
    files = write_upload(book.folder / "upload", path, data, feedback)
    if filled_before(book, site) != column_id(first, column):
        book.entries.add(Action(facts={f"column of {site or 'table'}": column_id(first, column)}))
    facts = {"count": len(filled), "total": sum(len(students_in(each)) for each in tables)}
    most = maximum_of(first, lines[0].row, column)
    heading += "" if normalize(heading) in BAND_HEADINGS else text("grades.out_of", most=most)
    words = text("grades.filled", files=", ".join(files), column=heading, **facts)
    return [words, *warnings, *warnings_about(book, first, lines, filled)]


def has_students(table: Table) -> bool:
    return bool(site_of(table) or find_columns(table)["id"])


def our_lines(book: Gradebook, tables: list[Table]) -> list[Line]:
    """Return the rows whose students we have. Refuse a table with another assignment's accounts."""
    rows = [row for row in book.listed() if row.is_on_roster or row.accounts]
    roster, site = roster_of(rows), site_of(tables[0])
    found = [(table, *each) for table in tables for each in students_in(table).items()]
    matches = roster.matches([student for _, _, student in found])
    lines = [
        Line(table, row, student, book.grade(rows[match.owner]))
        for (table, row, student), match in zip(found, matches)
        if match.owner is not None and (match.by_id or site)
    ]
    ours = {account for account in roster.accounts if account.startswith(f"{site} ")}
    if not lines or (ours and not any(ours & set(line.student.accounts) for line in lines)):
        raise Problem("nobody_of_ours", cell=found[0][2].place if found else "A2")
    return lines


# Choosing the column.


def grade_column(book: Gradebook, lines: list[Line], wanted: str, answers: Answers) -> int:
    """Return the column to fill: the one that is named, or certainly ours. Otherwise ask."""
    table = lines[0].table
    titles, lines = column_titles(table), [line for line in lines if line.table is table]
    if not titles:
        raise Problem("no_grade_column")
    columns = named_columns(table, wanted) if wanted else certain_columns(book, lines)
    if len(columns) == 1:
        return columns[0]
    choices = {str(n): f"{cell_name(table.top, n)}: {table.cell(table.top, n)}" for n in titles}
    return int(ask(answers, "column", "choose_column", choices, title=book.assignment.title))


def column_titles(table: Table) -> dict[int, str]:
    """Return the columns that may be for grades, each with its title."""
    headings = {n: heading.strip() for n, heading in enumerate(table.headings) if heading.strip()}
    if pattern := ASSIGNMENT_HEADINGS.get(site_of(table)):
        return {n: found["title"] for n in headings if (found := pattern.fullmatch(headings[n]))}
    identity = {n for columns in find_columns(table).values() for n in columns}
    return {n: heading for n, heading in headings.items() if n not in identity}


def named_columns(table: Table, name: str) -> list[int]:
    """Return the columns with this title or heading, or else the one whose heading is this cell."""
    titles = column_titles(table)
    named = [n for n in titles if plain(name) in (plain(titles[n]), plain(table.headings[n]))]
    return named or [n for n in titles if plain(name) == plain(cell_name(table.top, n))]


def certain_columns(book: Gradebook, lines: list[Line]) -> list[int]:
    """Return the columns that some evidence shows to be this assignment's."""
    table, site, title = lines[0].table, site_of(lines[0].table), book.assignment.title
    titles, before = column_titles(table), filled_before(book, site)
    if before:
        columns = [n for n in titles if column_id(table, n) == before]
        if site in ASSIGNMENT_HEADINGS:
            return columns
    elif site in ASSIGNMENT_HEADINGS:
        if named := [n for n in titles if plain(titles[n]) == plain(title)]:
            return named
        is_only_one = book.site_columns == assignment_ids(table) if book.site_columns else not title
        columns = list(titles) if is_only_one else []
    else:
        above = normalize("".join(map("".join, table.rows[: table.top])))
        is_ours = not above or normalize(title) in above  # a title above it may name another week
        columns = [n for n in titles if title and normalize(title) in normalize(titles[n])]
        if is_ours and not columns:
            columns = [n for n in titles if normalize(titles[n]) in GRADE_HEADINGS]
    shared = [set(each.student.accounts) & set(each.grade.row.accounts) for each in lines]
    if site == "moodle" and any(shared):
        return columns  # Moodle has other accounts for each assignment
    is_free = len(columns) == 1 and not any(has_other_grade(line, columns[0]) for line in lines)
    return columns if is_free else []


def has_other_grade(line: Line, column: int) -> bool:
    """Return whether filling a student's cells would replace what is not ours."""
    ours, site = new_cells(line, column), site_of(line.table)
    for n in [column] if site else {column, *ours}:
        cell = line.table.cell(line.row, n)
        if NUMBER.fullmatch(cell):
            if float(cell.replace(",", ".")) != ours.get(n):
                return True
        elif not site and cell not in ("", "-", ours.get(n)):
            return True  # a site has words of its own, such as "Needs Grading"
    return False


def column_id(table: Table, column: int) -> str:
    """Return what tells a column from another assignment's: its id, or all that stands above it."""
    site, heading = site_of(table), table.cell(table.top, column)
    if site in ASSIGNMENT_HEADINGS and (found := ASSIGNMENT_HEADINGS[site].fullmatch(heading)):
        return f"{site} {found['id']}"
    return normalize("".join([*map("".join, table.rows[: table.top]), heading]))


def assignment_ids(table: Table) -> list[str]:
    columns = column_titles(table) if site_of(table) in ASSIGNMENT_HEADINGS else []
    return [column_id(table, column) for column in columns]


def filled_before(book: Gradebook, site: str) -> str:
    """Return the id of the column that was last filled for this site, or ""."""
    earlier = book.entries.facts.get(f"column of {site or 'table'}", [])
    return str(earlier[-1][1]) if earlier else ""


# Filling it.


def new_cells(line: Line, column: int) -> dict[int, float | str]:
    """Return a student's grade and comment by their columns, or nothing if they have no total."""
    table, row, _, grade = line
    site, heading = site_of(table), normalize(table.cell(table.top, column))
    if grade.total is None or table.cell(row, column).upper() == "EX":  # excused
        return {}
    most = float(maximum_of(table, row, column).replace(",", "."))
    cells: dict[int, float | str] = {column: rounded(grade.total * most / 100, 2)}
    if grade.is_absent and not site:
        cells[column] = "缺考" if not heading.isascii() else "Absent"
    band_column = column_of(table, *BAND_HEADINGS)
    if grade.assignment.bands and band_column is not None and not site:
        cells[band_column] = grade.band or cells[column]
    comment_column = column_of(table, *HEADINGS["comment"])
    if grade.comment and comment_column is not None and comment_column != column:
        cells[comment_column] = comment_for_site(grade.comment) if site else grade.comment
    return cells


def comment_for_site(comment: str) -> str:
    comment = html.escape(comment, quote=False)  # the sites may show it as HTML
    # A space without width keeps Excel from seeing a formula. Students would see an apostrophe.
    return comment if escape_formula(comment) == comment else "\u200b" + comment


def maximum_of(table: Table, row: int, column: int) -> str:
    """Return the most points that a column takes, as the table writes them."""
    site, heading = site_of(table), table.headings[column]
    if not site:
        stated = STATED_MAXIMUM.search(bare(heading))
        return stated[1] or stated[2] if stated else "100"
    if site == "moodle":
        known = column_of(table, *HEADINGS["maximum"]) or maximum_column(table)
        column = known or column + 1  # a scale's words are refused below
    elif site == "canvas":
        starts = {n: normalize(table.cell(n, 0)) for n in table.row_numbers()[:5]}
        row = next((n for n in starts if starts[n] == "pointspossible"), table.top)
    words = table.cell(row, column)
    if site == "blackboard":  # as in "Week 5 [Total Pts: 100 Score] |123456"
        found = re.search(rf"\[[^\[\]\d]*({NUMBER.pattern})[^\[\]]*\] *\|", heading)
        row, words = table.top, found[1] if found else ""
    if not NUMBER.fullmatch(words) or not float(words.replace(",", ".")):
        raise Problem("no_maximum", cell=table.place(row, column))
    return words


def site_bytes(table: Table, column: int, cells: dict[tuple[str, int, int], float | str]) -> bytes:
    """Return a site's CSV file, without other assignments: their old grades would go back."""
    site, rows = site_of(table), [list(row) for row in table.rows]
    for (_, row, n), value in cells.items():
        rows[row] += [""] * (len(table.headings) - len(rows[row]))
        has_comma = n == column and "," in maximum_of(table, row, column)
        rows[row][n] = str(value).replace(".", ",") if has_comma else str(value)
    dropped = set(column_titles(table)) if site == "blackboard" else set()
    if site == "canvas":
        headings = enumerate(table.headings)
        dropped = {n for n, each in headings if normalize(each) not in CANVAS_IDENTITY}
    rows = [[cell for n, cell in enumerate(row) if n == column or n not in dropped] for row in rows]
    lines = io.StringIO()
    quoting = csv.QUOTE_ALL if site == "blackboard" else csv.QUOTE_MINIMAL
    csv.writer(lines, delimiter=table.separator, quoting=quoting).writerows(filter(None, rows))
    encoding = "utf-8" if site == "canvas" else "utf-8-sig"  # Canvas misreads a byte-order mark
    is_for_excel = site == "blackboard" and table.separator == "\t"
    return lines.getvalue().encode("utf-16" if is_for_excel else encoding, errors="replace")


def write_upload(folder: Path, source: Path, table: bytes, feedback: bytes) -> list[str]:
    """Write the filled table and the feedback, if there is any. Return their paths."""
    files: dict[FileName, bytes] = {folder / source.name: table}
    files.update({folder / "feedback.zip": feedback} if feedback else {})
    with file_errors(folder):
        folder.mkdir(exist_ok=True)
        write_files(files)
        if not feedback and (folder / "feedback.zip").exists():
            (folder / "feedback.zip").unlink()  # it was for another upload
    return list(map(str, files))


def warnings_about(
    book: Gradebook, table: Table, lines: list[Line], filled: list[Line]
) -> list[str]:
    about: dict[str, list[Person]] = defaultdict(list)  # the students for each warning
    has_no_place = site_of(table) == "moodle" and column_of(table, *HEADINGS["comment"]) is None
    for _, _, student, grade in filled:
        if student.late_days not in (None, grade.late_days) and grade.entered(LATE_DAYS) is None:
            about["other_lateness"].append(grade.person)
        if grade.comment and has_no_place:
            about["no_comments"].append(grade.person)
    about["no_total"] = [line.grade.person for line in lines if line.grade.total is None]
    in_file = {line.grade.row.slug for line in lines}
    classes = {"", *[line.grade.row.class_name for line in lines]}  # each may have its own table
    for grade in book.grades():
        is_missing = grade.row.slug not in in_file and grade.row.class_name in classes
        if is_missing and grade.total is not None:
            about["left_out"].append(grade.person)
    order = ["other_lateness", "no_total", "left_out", "no_comments"]
    return [words for name in order for words in warning_about(f"grades.{name}", about[name])]
