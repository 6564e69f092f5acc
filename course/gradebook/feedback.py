"""Build each student's feedback: an HTML page, and the zip of all that goes back to the site."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from common.texts import text
from course.assignment.handout import title_of
from course.assignment.settings import rounded
from course.checker.mark import Report
from course.checker.report_text import function_lines, group_points, mark_line, points_text
from course.gradebook.book import Gradebook
from course.gradebook.grades import Grade, or_dash
from course.hints import describe
from course.hints.failure import Failure
from course.submissions.class_run import warning_about
from course.submissions.python_files import read_file
from course.submissions.roster import Student
from course.submissions.unpack import safe_name
from course.support.source_files import encode_source
from course.support.web_pages import Html, board, page, table, tag
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

# The other notes may name another student.
STUDENTS_NOTES = ("unreadable", "several_files", "skipped_cells", "does_not_start")


def failure_parts(function: str, failure: Failure) -> list[Html]:
    """Return the HTML for one failure: the test case, its boards, the facts and the hint."""
    found, rules = describe.pictures(function, failure), failure.rules
    highest = min([x for picture in found.values() for x, y in picture], default=0)
    rows = range(max(-4, min(0, highest) if highest < 6 else highest - 2), rules.height)
    boards = []
    for name, picture in found.items():
        letters = {cell: "I" if mark == describe.FALLING else "#" for cell, mark in picture.items()}
        wrong = sorted(describe.wrong_cells(found)) if name != "before" else []
        boards.append(board(text(f"lab.{name}"), letters, rows, rules.width, wrong))
    return [
        tag("p", describe.call_description(function, failure)),
        *boards,
        tag("p", "\n".join(describe.facts(failure)), style="facts"),
        tag("p", describe.hint(failure), style="hint"),
    ]


def feedback_page(grade: Grade, details: dict[str, Any]) -> str:
    """Return a student's page. `details` is their stored report."""
    row, title = grade.row, title_of(grade.assignment)
    parts = [tag("p", title, style="faint"), tag("h1", row.person)]
    headline, *sums = mark_lines(grade)
    parts += [tag("p", headline, style="mark"), *[tag("p", line) for line in sums]]
    parts += [tag("p", grade.comment, style="hint typed")] if grade.comment else []
    parts += [tag("p", text("feedback.file", file=row.file))] if row.file else []
    parts += [tag("p", text("feedback.absent"))] if "absent" in row.notes else []
    remarks = {**row.notes, **row.doubts}
    for kind in STUDENTS_NOTES:
        if kind in remarks and remarks[kind] != row.error:
            parts.append(tag("p", remarks[kind]))
    if row.error:
        parts.append(tag("p", row.error, style="hint"))
    elif not row.is_checked:
        parts.append(tag("p", text("feedback.not_checked"), style="hint"))
    elif "html" in details:  # from results of format 1
        parts.append(Html(details["html"]))
    elif details:
        parts += report_parts(Report.from_data(details, grade.assignment))
    return page(f"{row.person} - {title}", *parts)


def mark_lines(grade: Grade) -> list[str]:
    """Return the final mark, and then how it is made up, if it is more than the automatic one."""
    row, assignment, total, mark = grade.row, grade.assignment, grade.total, grade.code_mark
    if grade.is_absent:
        return [text("grades.absent")]
    if total == mark == row.mark and not (assignment.by_hand or grade.late_days or grade.band):
        return [mark_line(row.mark) if row.file else text("feedback.no_mark")]
    lines = [text("feedback.no_total") if total is None else text("feedback.total", total=total)]
    lines[0] += f" · {grade.band}" if grade.band else ""
    most = assignment.code_points
    code = None if mark is None else rounded(mark * most / 100, 2)
    lines.append(text("feedback.code", points=or_dash(code), most=most, mark=or_dash(mark)))
    if mark != row.mark:
        lines.append(text("feedback.by_teacher", mark=or_dash(row.mark)))
    for part, points in grade.by_hand.items():
        most = assignment.by_hand[part]
        lines.append(text("feedback.part", part=part, points=or_dash(points), most=most))
    if grade.late_days:
        lines.append(text("feedback.late", days=grade.late_days, penalty=grade.penalty))
    return lines


def report_parts(report: Report) -> list[Html]:
    heading = [text("feedback.function"), text("feedback.points"), text("feedback.groups")]
    parts = [table(heading, [function_line(report, name) for name in report.statuses])]
    for note in report.notes:
        parts.append(tag("p", "\n".join(describe.note_lines(note)), style="facts"))
    for name, status in report.statuses.items():
        parts += function_parts(report, name) if status != "pass" else []
    can_be_watched = any(each.hint != "hidden_case" for each in report.failures.values())
    return parts + ([tag("p", text("feedback.legend"), style="faint")] if can_be_watched else [])


def function_line(report: Report, name: str) -> list[object]:
    """Return one function's row in the table: its name, its points and its groups of cases."""
    groups, points = [], group_points(report, name)
    for group, is_earned in report.groups(name).items():
        words = f"{'✓' if is_earned else '✗'} {text(f'group.{group}')} {points[group]}"
        groups.append(tag("span", words, style="good" if is_earned else "bad"))
    return [name, tag("b", points_text(report, name)), tag("div", *groups)]


def function_parts(report: Report, name: str) -> list[Html]:
    """Return the HTML for one function. Show each failure once, under the groups it fails."""
    parts = [tag("h2", f"{name}  {points_text(report, name)}")]
    if name in report.reasons:
        return [*parts, tag("p", describe.hint_text(report.reasons[name]), style="hint")]
    lost = report.lost[name] or dict.fromkeys(report.groups(name), report.failures[name])
    shown: list[Failure] = []
    for failure in lost.values():
        if failure not in shown:
            shown.append(failure)
            groups = [text(f"group.{group}") for group in lost if lost[group] == failure]
            is_all = len(groups) == len(report.groups(name)) and failure.hint != "hidden_case"
            heading = text("feedback.nothing_earned") if is_all else " · ".join(groups)
            parts.append(tag("section", tag("h3", heading), *failure_parts(name, failure)))
    return parts


# Pack the students' feedback as Moodle and Canvas take it. Other sites take no such zip.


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
