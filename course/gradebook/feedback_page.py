"""Build the HTML page of feedback for one student."""

from __future__ import annotations

from common.texts import text
from course.assignment.handout import title_of
from course.assignment.settings import Assignment
from course.checker.report_and_mark import Report
from course.checker.report_text import group_points, mark_line, points_text
from course.gradebook.marks_table import MarksRow
from course.hints import describe
from course.hints.failure import Failure
from course.support.web_pages import Html, board, page, table, tag

STUDENTS_NOTES = (
    "unreadable",
    "several_files",
    "skipped_cells",
)  # the others may name another student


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


def feedback_page(row: MarksRow, assignment: Assignment, report: Report | None) -> str:
    parts = [tag("p", title_of(assignment), style="faint"), tag("h1", row.person)]
    mark = mark_line(row.mark) if report else text("feedback.no_mark")
    parts.append(tag("p", mark, style="mark"))
    parts += [tag("p", text("feedback.file", file=row.file))] if report and not row.warning else []
    parts += [tag("p", text("feedback.absent"))] if "absent" in row.notes else []
    parts += [tag("p", row.notes[kind]) for kind in STUDENTS_NOTES if kind in row.notes]
    if row.error:
        parts.append(tag("p", row.error, style="hint"))
    elif report and report.error_log:
        parts.append(tag("p", text("feedback.not_checked"), style="hint"))
    elif report:
        heading = [text("feedback.function"), text("feedback.points"), text("feedback.groups")]
        parts.append(table(heading, [function_line(report, name) for name in report.statuses]))
        for note in report.notes:
            parts.append(tag("p", "\n".join(describe.note_lines(note)), style="facts"))
        for name, status in report.statuses.items():
            parts += function_parts(report, name) if status != "pass" else []
        parts += [tag("p", text("feedback.legend"), style="faint")] if report.failures else []
    return page(f"{row.person} - {title_of(assignment)}", *parts)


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
            is_all = len(groups) == len(report.groups(name))
            heading = text("feedback.nothing_earned") if is_all else " · ".join(groups)
            parts.append(tag("section", tag("h3", heading), *failure_parts(name, failure)))
    return parts
