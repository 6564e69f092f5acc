"""Fill the totals into the file that came from the course site, and pack the feedback for it.

Each site recognises a student and a column by something that only its own download has. So we never
make such a file from nothing.
"""

from __future__ import annotations

import csv
import html
import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from common.files import file_errors
from common.texts import text
from common.writing import write_files
from course.assignment.handout import title_of
from course.assignment.settings import plain, rounded
from course.checker.mark import Report
from course.checker.report_text import function_lines
from course.gradebook.book import Gradebook
from course.gradebook.class_list import refuse_other_course
from course.gradebook.grades import LATE_DAYS, Grade
from course.gradebook.pages import feedback_page, mark_lines
from course.submissions.python_files import read_file, short_list
from course.submissions.roster import Roster, Student, students_in
from course.submissions.sites import HEADINGS, column_of, normalize, site_of
from course.submissions.unpack import safe_name
from course.support.read_tables import Table, read_tables
from course.support.source_files import encode_source
from course.support.spreadsheets import escape_formula
from engine.problem import Problem

ASSIGNMENT_HEADINGS = {  # of a column of grades; the group is the assignment's title
    "canvas": re.compile(r"(.*) \(\d+\)", re.DOTALL),
    "blackboard": re.compile(r"(.*?) *(?:\[[^\[\]]*\])? *\|\d+", re.DOTALL),
}
NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
CANVAS_IDENTITY = (
    "student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "integrationid",
    "rootaccount", "section",
)  # fmt: skip


def fill_site(book: Gradebook, path: Path, column_name: str = "") -> list[str]:
    """Write the folder `upload` in a gradebook, and return what to tell the teacher."""
    with file_errors(path):
        tables = read_tables(path, site_of, keeps_spaces=True)
        if not tables or not tables[0].separator:
            raise Problem("not_a_site_file")
        table, site = tables[0], site_of(tables[0])
        students = students_in(table)
        grades = grades_by_row(book, table, students)
        column = grade_column(table, site, column_name or book.assignment.title, bool(column_name))
        filled = {
            row: grade
            for row, grade in grades.items()
            if grade.total is not None and table.cell(row, column).upper() != "EX"  # excused
        }
        for row, grade in filled.items():
            fill_row(table, site, row, column, grade)
    upload = book.folder / "upload"
    files = {upload / path.name: file_bytes(table, site, column)}
    feedback, lines = feedback_zip(book, site, [(students[row], filled[row]) for row in filled])
    files.update({upload / "feedback.zip": feedback} if feedback else {})
    with file_errors(upload):
        upload.mkdir(exist_ok=True)
        write_files({str(place): data for place, data in files.items()})
        if not feedback and (upload / "feedback.zip").exists():
            (upload / "feedback.zip").unlink()  # it was for another upload
    facts = {"count": len(filled), "total": len(students), "column": table.headings[column]}
    lines.insert(0, text("grades.filled", files=", ".join(map(str, files)), **facts))
    if other := [
        str(grade.person)
        for row, grade in filled.items()
        if students[row].late_days not in (None, grade.late_days)
        and grade.entered(LATE_DAYS) is None
    ]:
        lines.append(text("grades.other_lateness", who=short_list(other), count=len(other)))
    in_file = {grade.row.slug for grade in grades.values()}
    left_out = [
        str(g.person) for g in book.grades() if g.total is not None and g.row.slug not in in_file
    ]
    if left_out:
        lines.append(text("grades.left_out", who=short_list(left_out), count=len(left_out)))
    return lines


def grades_by_row(book: Gradebook, table: Table, students: dict[int, Student]) -> dict[int, Grade]:
    """Return the grade for each row of the site's table whose student we certainly have."""
    lines, roster = list(students), Roster(list(students.values()))
    claims: dict[int, list[Grade]] = {}
    for grade, match in zip(book.grades(), roster.matches([row.student for row in book.rows])):
        is_doubtful = not grade.row.is_on_roster and not grade.row.student.accounts
        if (
            match.owner is not None
            and (grade.total is not None or grade.row.works)
            and not is_doubtful
        ):
            claims.setdefault(lines[match.owner], []).append(grade)
    grades = {line: found[0] for line, found in claims.items() if len(found) == 1}
    ours = {key for row in book.rows for key in row.keys if key.startswith(f"{site_of(table)} ")}
    if not claims or (ours and not ours & set(roster.accounts)):
        raise Problem("nobody_of_ours", cell=students[lines[0]].place if lines else "A2")
    refuse_other_course([(grade.row, students[line]) for line, grade in grades.items()])
    return grades


def grade_column(table: Table, site: str, wanted: str, is_chosen: bool) -> int:
    """Return the column to fill: the one that is named, or else the only possible one."""
    if site == "moodle":
        found = column_of(table, *([normalize(wanted)] if is_chosen else HEADINGS["grade"]))
        if found is None:
            raise Problem("choose_column", choices=", ".join(table.headings), names=table.headings)
        return found
    titles = assignment_columns(table, site)
    named = [n for n in titles if plain(wanted) in (plain(titles[n]), plain(table.headings[n]))]
    columns = named if named or is_chosen else list(titles)
    if len(columns) != 1:
        names = [table.headings[column] for column in titles]
        raise Problem(
            "choose_column" if names else "no_grade_column", choices=", ".join(names), names=names
        )
    return columns[0]


def assignment_columns(table: Table, site: str) -> dict[int, str]:
    matches = enumerate(
        ASSIGNMENT_HEADINGS[site].fullmatch(each.strip()) for each in table.headings
    )
    return {column: found[1] for column, found in matches if found}


def maximum_of(table: Table, site: str, row: int, column: int) -> str:
    """Return the most points that the site gives, as it writes them."""
    if site == "moodle":
        known = column_of(table, *HEADINGS["maximum"])
        column = column + 1 if known is None else known  # a scale's words are refused below
    elif site == "canvas":
        rows = [n for n in table.row_numbers() if normalize(table.cell(n, 0)) == "pointspossible"]
        row = rows[0] if rows else table.top
    words = table.cell(row, column)
    if site == "blackboard":  # as in "Week 5 [Total Pts: 100 Score] |123456"
        found = re.search(rf"\[[^\[\]\d]*({NUMBER.pattern})[^\[\]]*\] *\|", table.headings[column])
        row, words = table.top, found[1] if found else ""
    if not NUMBER.fullmatch(words) or not float(words.replace(",", ".")):
        raise Problem("no_maximum", cell=table.place(row, column))
    return words


def fill_row(table: Table, site: str, row: int, column: int, grade: Grade) -> None:
    maximum = maximum_of(table, site, row, column)
    points = rounded((grade.total or 0) * float(maximum.replace(",", ".")) / 100, 2)
    cells = table.rows[row]
    cells += [""] * (len(table.headings) - len(cells))
    cells[column] = str(points).replace(".", "," if "," in maximum else ".")
    comment_column = column_of(table, *HEADINGS["comment"])
    if grade.comment and comment_column is not None:  # the sites may show it as HTML
        comment = html.escape(grade.comment, quote=False)
        # A space without width keeps Excel from seeing a formula. Students would see an apostrophe.
        cells[comment_column] = (
            comment if escape_formula(comment) == comment else "\u200b" + comment
        )


def file_bytes(table: Table, site: str, column: int) -> bytes:
    """Return the file to upload, without other assignments: their old grades would go back."""
    dropped = set() if site == "moodle" else set(assignment_columns(table, site))
    if site == "canvas":
        dropped = {
            n for n, each in enumerate(table.headings) if normalize(each) not in CANVAS_IDENTITY
        }
    rows = [
        [cell for n, cell in enumerate(row) if n == column or n not in dropped]
        for row in table.rows
    ]
    lines = io.StringIO()
    quoting = csv.QUOTE_ALL if site == "blackboard" else csv.QUOTE_MINIMAL
    csv.writer(lines, delimiter=table.separator, quoting=quoting).writerows(filter(None, rows))
    encoding = (
        "utf-8" if site == "canvas" else "utf-8-sig"
    )  # Canvas would misread a byte-order mark
    is_for_excel = site == "blackboard" and table.separator == "\t"
    return lines.getvalue().encode("utf-16" if is_for_excel else encoding, errors="replace")


# Pack the students' feedback as Moodle and Canvas take it. Blackboard takes no such zip.


def feedback_zip(
    book: Gradebook, site: str, grades: list[tuple[Student, Grade]]
) -> tuple[bytes, list[str]]:
    """Return the zip, or b"" if it would be empty, and a warning about those who are not in it."""
    files, left_out = {}, []
    for student, grade in grades if site != "blackboard" else []:
        found = moodle_file(book, student, grade) if site == "moodle" else canvas_file(book, grade)
        files.update(found)
        left_out += [] if found else [str(grade.person)]
    warning = text("grades.no_feedback", who=short_list(left_out), count=len(left_out))
    return zip_bytes(files) if files else b"", [warning] if left_out else []


def zip_bytes(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def page_bytes(book: Gradebook, grade: Grade) -> bytes:
    return feedback_page(grade, book.details(grade.row)).encode(errors="replace")


def moodle_file(book: Gradebook, student: Student, grade: Grade) -> dict[str, bytes]:
    """Moodle cuts the folder's name at each _, so the student's name must not have one."""
    name = safe_name(student.person.name).replace("_", " ").strip(" .~") or "Participant"
    number = student.accounts[0].split()[1]
    return {f"{name}_{number}_assignsubmission_file_/feedback.html": page_bytes(book, grade)}


def canvas_file(book: Gradebook, grade: Grade) -> dict[str, bytes]:
    """Canvas shows feedback under the name of a student's file, so it must be of that kind."""
    row = grade.row
    for file in sorted(row.attachments, key=lambda file: file != row.file):
        start = re.sub(
            r"^\d+_", "student_", row.attachments[file]
        )  # or Canvas takes it for their id
        if file.lower().endswith(".zip"):
            return {f"{start}feedback.zip": zip_bytes({"feedback.html": page_bytes(book, grade)})}
        if file.lower().endswith((".py", ".pyw", ".txt")):
            return {f"{start}feedback.py": encode_source(commented_code(book, grade, file), b"")}
    return {}


def commented_code(book: Gradebook, grade: Grade, file: str) -> str:
    """Return one of a student's files, with their feedback as comments on top."""
    row, details, code = grade.row, book.details(grade.row), ""
    for work in [work for work in row.works if file in work.files][-1:]:
        with suppress(Problem):
            code = read_file(file, work.place_in(book.folder) / work.files[file])[1] or ""
    parts = ["", "", title_of(grade.assignment), *mark_lines(grade), grade.comment, row.error or ""]
    if "statuses" in details and not row.error:
        parts += function_lines(Report.from_data(details, grade.assignment))
    lines = "\n".join(parts).splitlines()  # the first two are empty, or Python might read a coding
    return "".join(f"# {line}".rstrip() + "\n" for line in lines) + "\n" + code
