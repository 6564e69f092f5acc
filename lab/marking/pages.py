"""A student's page of feedback, and the summary for the next lecture."""

from __future__ import annotations

from collections import Counter
from statistics import mean, median

from common.texts import text
from lab import describe
from lab.assignment import Assignment
from lab.failure import Failure
from lab.marking.markup import Html, bar, board, page, table, tag
from lab.marking.rows import Row, head_count
from lab.report import Report, rounded

STUDENTS_NOTES = ("unreadable", "several_files")  # the others may name another student
COMMONEST = 8


def title_of(assignment: Assignment) -> str:
    return assignment.title or text("title")


def failure_parts(function: str, failure: Failure) -> list[Html]:
    found, rules = describe.pictures(function, failure), failure.rules
    highest = min([x for picture in found.values() for x, y in picture], default=0)
    rows = range(max(-4, min(0, highest) if highest < 6 else highest - 2), rules.height)
    boards = []
    for name, picture in found.items():
        letters = {cell: "I" if mark == describe.FALLING else "#" for cell, mark in picture.items()}
        wrong = sorted(describe.wrong_cells(found)) if name != "before" else []
        boards.append(board(text(f"lab.{name}"), letters, rows, rules.width, wrong))
    return [
        tag("p", describe.tried(function, failure)),
        *boards,
        tag("p", "\n".join(describe.facts(failure)), style="facts"),
        tag("p", describe.hint(failure), style="hint"),
    ]


def feedback_page(row: Row, assignment: Assignment, report: Report | None) -> str:
    parts = [tag("p", title_of(assignment), style="faint"), tag("h1", row)]
    mark = text("lab.mark", mark=row.mark) if report else text("feedback.no_mark")
    parts.append(tag("p", mark, style="mark"))
    parts += [tag("p", text("feedback.file", file=row.file))] if report and not row.warning else []
    parts += [tag("p", text("feedback.absent"))] if "absent" in row.notes else []
    parts += [tag("p", row.notes[kind]) for kind in STUDENTS_NOTES if kind in row.notes]
    if row.error:
        parts.append(tag("p", row.error, style="hint"))
    elif report:
        heading = [text("feedback.function"), text("feedback.points"), text("feedback.groups")]
        parts.append(table(heading, [function_line(report, name) for name in report.statuses]))
        for note in report.notes:
            parts.append(tag("p", "\n".join(describe.note_lines(note)), style="facts"))
        for name, status in report.statuses.items():
            parts += function_parts(report, name) if status != "pass" else []
        parts += [tag("p", text("feedback.legend"), style="faint")] if report.failures else []
    return page(f"{row} - {title_of(assignment)}", *parts)


def function_line(report: Report, name: str) -> list[object]:
    groups, points = [], describe.group_points(report, name)
    for group, is_earned in report.groups(name).items():
        words = f"{'✓' if is_earned else '✗'} {text(f'group.{group}')} {points[group]}"
        groups.append(tag("span", words, style="good" if is_earned else "bad"))
    return [name, tag("b", describe.points(report, name)), tag("div", *groups)]


def function_parts(report: Report, name: str) -> list[Html]:
    """Show each failure once, under all the groups that it has cost."""
    parts = [tag("h2", f"{name}  {describe.points(report, name)}")]
    if name in report.reasons:
        return [*parts, tag("p", describe.cure(report.reasons[name]), style="hint")]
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


class Mistakes:
    """How many students made each mistake first in a function, and an example of each."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str, str]] = Counter()
        self.examples: dict[tuple[str, str, str], Failure] = {}

    def add(self, report: Report) -> None:
        for function, failure in report.failures.items():
            case = failure.case.name if failure.case and failure.hint == "steps" else ""
            self.counts[function, failure.hint, case] += 1
            self.examples.setdefault((function, failure.hint, case), failure)

    def sections(self) -> list[Html]:
        parts = []
        keys = sorted(self.counts, key=lambda key: (-self.counts[key], key))
        turns = {key: sum(k[0] == key[0] for k in keys[:n]) for n, key in enumerate(keys)}
        keys.sort(key=lambda key: (-self.counts[key], turns[key]))  # functions take turns in a tie
        for key in keys[:COMMONEST]:
            heading = tag("h3", text("summary.mistake", name=key[0], count=self.counts[key]))
            parts.append(tag("section", heading, *failure_parts(key[0], self.examples[key])))
        return parts or [tag("p", text("summary.none"))]


def summary_page(
    rows: list[Row], assignment: Assignment, mistakes: Mistakes, warnings: list[str]
) -> str:
    marks = [row.mark for row in rows if row.mark is not None]
    title = text("summary.title", title=title_of(assignment))
    parts = [tag("h1", title), tag("p", head_count(rows))]
    if marks:
        middle = {"mean": rounded(mean(marks)), "median": rounded(median(marks))}
        parts += [tag("h2", text("summary.spread")), tag("p", text("summary.middle", **middle))]
        parts += [spread(marks), passes(rows, assignment, len(marks))]
        parts += [tag("h2", text("summary.mistakes")), *mistakes.sections()]
    lines = [[row.id, row.name, row.remarks()] for row in rows if row.remarks()]
    heading = [text("marks.id"), text("marks.name"), text("marks.notes")]
    private = [tag("p", text("summary.private"), style="faint")]
    private += [tag("p", warning, style="hint") for warning in warnings]
    private.append(table(heading, lines) if lines else tag("p", text("summary.none")))
    return page(
        title, *parts, tag("div", tag("h2", text("summary.eye")), *private, style="private")
    )


def spread(marks: list[float]) -> Html:
    counts = Counter(int(mark // 10) * 10 for mark in marks)
    most = max(counts.values())
    lines = [
        [f"{low}–{low + 9}" if low < 100 else low, counts[low], bar(counts[low] / most)]
        for low in range(100, -1, -10)
    ]
    return table([text("marks.mark"), text("summary.students"), ""], lines)


def passes(rows: list[Row], assignment: Assignment, marked: int) -> Html:
    counts = Counter(name for row in rows for name, each in row.functions.items() if each == "pass")
    lines = [[name, counts[name], bar(counts[name] / marked)] for name in assignment.marks]
    return table([text("feedback.function"), text("status.pass"), ""], lines)
