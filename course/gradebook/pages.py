"""Build the HTML page of feedback for one student."""

from __future__ import annotations

from typing import Any

from common.texts import text
from course.assignment.handout import title_of
from course.assignment.settings import rounded
from course.checker.mark import Report
from course.checker.report_text import group_points, mark_line, points_text
from course.gradebook.grades import Grade
from course.hints import describe
from course.hints.failure import Failure
from course.support.web_pages import Html, board, page, table, tag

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
    parts += [
        tag("p", remarks[kind])
        for kind in STUDENTS_NOTES
        if remarks.get(kind, row.error) != row.error
    ]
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
    row, assignment = grade.row, grade.assignment
    if grade.is_absent:
        return [text("grades.absent")]
    if (
        not (assignment.by_hand or grade.late_days or grade.band)
        and grade.total == grade.code_mark == row.mark
    ):
        return [mark_line(row.mark) if row.file else text("feedback.no_mark")]

    def shown(points: float | None) -> object:
        return "–" if points is None else points

    total = grade.total
    lines = [text("feedback.no_total") if total is None else text("feedback.total", total=total)]
    lines[0] += f" · {grade.band}" if grade.band else ""
    code = (
        None
        if grade.code_mark is None
        else rounded(grade.code_mark * assignment.code_points / 100, 2)
    )
    lines.append(
        text(
            "feedback.code",
            points=shown(code),
            most=assignment.code_points,
            mark=shown(grade.code_mark),
        )
    )
    if grade.code_mark != row.mark:
        lines.append(text("feedback.by_teacher", mark=shown(row.mark)))
    for part, points in grade.by_hand.items():
        lines.append(
            text("feedback.part", part=part, points=shown(points), most=assignment.by_hand[part])
        )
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
