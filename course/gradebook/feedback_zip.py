"""Pack the students' feedback as Moodle and Canvas take it. Other sites take no such zip."""

from __future__ import annotations

import re
from contextlib import suppress

from course.assignment.handout import title_of
from course.checker.mark import Report
from course.checker.report_text import function_lines
from course.gradebook.book import Gradebook
from course.gradebook.grades import Grade
from course.gradebook.pages import feedback_page, mark_lines
from course.submissions.class_run import warning_about
from course.submissions.python_files import read_file
from course.submissions.roster import Student
from course.submissions.unpack import safe_name
from course.support.source_files import encode_source
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem


def feedback_zip(
    book: Gradebook, site: str, grades: list[tuple[Student, Grade]]
) -> tuple[bytes, list[str]]:
    """Return the zip, or b"" if it would be empty, and a warning about those who are not in it."""
    files, left_out = {}, []
    for student, grade in grades if site in ("moodle", "canvas") else []:
        found = moodle_file(book, student, grade) if site == "moodle" else canvas_file(book, grade)
        files.update(found)
        left_out += [] if found or not grade.row.works else [grade.person]
    return zip_bytes(files) if files else b"", warning_about("grades.no_feedback", left_out)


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
    attachments = next((each.attachments for each in row.works[::-1] if each.attachments), {})
    for file in sorted(attachments, key=lambda file: file != row.file):
        start = re.sub(r"^\d+_", "student_", attachments[file])  # or Canvas takes it for their id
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
