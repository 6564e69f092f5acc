"""Build a gradebook's HTML pages: the feedback for one student, and the summary of the class."""

from __future__ import annotations

from collections import Counter, defaultdict
from statistics import mean, median
from typing import Any

from common.texts import text
from course.assignment.handout import title_of
from course.assignment.settings import Assignment, rounded
from course.checker.mark import Report
from course.checker.report_text import group_points, mark_line, points_text
from course.gradebook.book import Gradebook
from course.gradebook.grades import Grade
from course.gradebook.records import MarksRow
from course.hints import describe
from course.hints.failure import Failure
from course.submissions.results_folder import Column, ResultsFolder, person_columns, table_of
from course.support.web_pages import Html, bar, board, page, table, tag

# The other notes may name another student.
STUDENTS_NOTES = ("unreadable", "several_files", "skipped_cells", "does_not_start")

MAX_MISTAKES_SHOWN = 8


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
    if not assignment.by_hand and not grade.late_days and grade.code_mark == row.mark:
        return [mark_line(row.mark) if row.file else text("feedback.no_mark")]

    def shown(points: float | None) -> object:
        return "–" if points is None else points

    total = grade.total
    lines = [text("feedback.no_total") if total is None else text("feedback.total", total=total)]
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
    return parts + ([tag("p", text("feedback.legend"), style="faint")] if report.failures else [])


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


# Build the HTML summary of a class's marks, for use in the next lecture.


def summary_page(book: Gradebook, output: ResultsFolder) -> str:
    rows, assignment, warnings = book.rows, book.assignment, book.warnings
    marks = [row.mark for row in rows if row.mark is not None]
    title = text("summary.title", title=title_of(assignment))
    parts = [tag("h1", title), tag("p", count_line(rows))]
    if marks:
        middle = {"mean": rounded(mean(marks)), "median": rounded(median(marks))}
        parts += [tag("h2", text("summary.spread")), tag("p", text("summary.middle", **middle))]
        parts += [marks_histogram(marks), pass_counts(rows, assignment, len(marks))]
        parts += [tag("h2", text("summary.mistakes")), *mistake_sections(book, output)]
    columns = [*person_columns(), Column(text("column.notes"), MarksRow.remarks)]
    heading, *lines = table_of([row for row in rows if row.remarks()], columns)
    private = [tag("p", text("summary.private"), style="faint")]
    private += [tag("p", warning, style="hint") for warning in warnings]
    private.append(table(heading, lines) if lines else tag("p", text("summary.none")))
    return page(
        title, *parts, tag("div", tag("h2", text("summary.eye")), *private, style="private")
    )


def marks_histogram(marks: list[float]) -> Html:
    """Return a bar chart of the marks, with one bar for every ten points."""
    counts = Counter(int(mark // 10) * 10 for mark in marks)
    most = max(counts.values())
    lines = [
        [f"{low}–{low + 9}" if low < 100 else low, counts[low], bar(counts[low] / most)]
        for low in range(100, -1, -10)
    ]
    return table([text("column.mark"), text("summary.students"), ""], lines)


def pass_counts(rows: list[MarksRow], assignment: Assignment, marked: int) -> Html:
    """Return a bar chart of how many students passed each function."""
    counts = Counter(name for row in rows for name, each in row.functions.items() if each == "pass")
    lines = [[name, counts[name], bar(counts[name] / marked)] for name in assignment.marks]
    return table([text("feedback.function"), text("status.pass"), ""], lines)


def mistake_sections(book: Gradebook, output: ResultsFolder) -> list[Html]:
    """Return an HTML section for each of the most common mistakes, with an example."""
    made_by: dict[tuple[str, ...], list[MarksRow]] = defaultdict(list)
    for row in book.rows:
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
