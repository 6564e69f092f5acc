"""Build the HTML summary of a class's marks, for use in the next lecture."""

from __future__ import annotations

from collections import Counter
from statistics import mean, median

from common.texts import text
from course.assignment.handout import title_of
from course.assignment.settings import Assignment, rounded
from course.checker.report_and_mark import Report
from course.gradebook.feedback_page import failure_parts
from course.gradebook.marks_table import MarksRow, count_line
from course.hints.failure import Failure
from course.results.rows import Column, person_columns, table_of
from course.support.web_pages import Html, bar, page, table, tag

MAX_MISTAKES_SHOWN = 8


def summary_page(
    rows: list[MarksRow], assignment: Assignment, mistakes: Mistakes, warnings: list[str]
) -> str:
    marks = [row.mark for row in rows if row.mark is not None]
    title = text("summary.title", title=title_of(assignment))
    parts = [tag("h1", title), tag("p", count_line(rows))]
    if marks:
        middle = {"mean": rounded(mean(marks)), "median": rounded(median(marks))}
        parts += [tag("h2", text("summary.spread")), tag("p", text("summary.middle", **middle))]
        parts += [marks_histogram(marks), pass_counts(rows, assignment, len(marks))]
        parts += [tag("h2", text("summary.mistakes")), *mistakes.sections()]
    columns = [*person_columns(), Column(text("marks.notes"), MarksRow.remarks)]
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
    return table([text("marks.mark"), text("summary.students"), ""], lines)


def pass_counts(rows: list[MarksRow], assignment: Assignment, marked: int) -> Html:
    """Return a bar chart of how many students passed each function."""
    counts = Counter(name for row in rows for name, each in row.functions.items() if each == "pass")
    lines = [[name, counts[name], bar(counts[name] / marked)] for name in assignment.marks]
    return table([text("feedback.function"), text("status.pass"), ""], lines)


class Mistakes:
    """A count of the students' first mistakes in each function, with an example of each."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str, str]] = Counter()
        self.examples: dict[tuple[str, str, str], Failure] = {}

    def add(self, report: Report) -> None:
        for function, failure in report.failures.items():
            case = failure.case.name if failure.case and failure.hint == "steps" else ""
            self.counts[function, failure.hint, case] += 1
            self.examples.setdefault((function, failure.hint, case), failure)

    def sections(self) -> list[Html]:
        """Return an HTML section for each of the most common mistakes."""
        parts = []
        keys = sorted(self.counts, key=lambda key: (-self.counts[key], key))
        turns = {key: sum(k[0] == key[0] for k in keys[:n]) for n, key in enumerate(keys)}
        keys.sort(key=lambda key: (-self.counts[key], turns[key]))  # functions take turns in a tie
        for key in keys[:MAX_MISTAKES_SHOWN]:
            heading = tag("h3", text("summary.mistake", name=key[0], count=self.counts[key]))
            parts.append(tag("section", heading, *failure_parts(key[0], self.examples[key])))
        return parts or [tag("p", text("summary.none"))]
