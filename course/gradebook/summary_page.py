"""Build the HTML summary of a class's marks, for use in the next lecture."""

from __future__ import annotations

from collections import Counter, defaultdict
from statistics import mean, median

from common.texts import text
from course.assignment.handout import title_of
from course.assignment.settings import Assignment, rounded
from course.gradebook.book import Gradebook
from course.gradebook.feedback_page import failure_parts
from course.gradebook.marks_row import MarksRow
from course.hints.failure import Failure
from course.results.results_folder import ResultsFolder
from course.results.rows import Column, person_columns, table_of
from course.support.web_pages import Html, bar, page, table, tag

MAX_MISTAKES_SHOWN = 8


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
