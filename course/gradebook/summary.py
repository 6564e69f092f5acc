"""Build the summary of a class: a page of figures to print, and more for the next lecture."""

from __future__ import annotations

from collections import Counter, defaultdict
from statistics import mean, median, pstdev

from common.texts import text
from course.assignment.handout import title_of
from course.assignment.settings import Assignment, Band, rounded
from course.gradebook.book import Gradebook
from course.gradebook.grades import Grade
from course.gradebook.pages import failure_parts
from course.gradebook.records import MarksRow
from course.hints.failure import Failure
from course.submissions.results_folder import Column, ResultsFolder, person_columns, table_of
from course.support.web_pages import Html, bar, page, table, tag

MAX_MISTAKES_SHOWN = 8
USUAL_BANDS = [Band(f"{low}–{low + 9}", low) for low in (80, 70, 60)]
USUAL_BANDS = [Band("90–100", 90), *USUAL_BANDS, Band("0–59", 0)]
FIGURES = ("students", "absent", "open", "mean", "median", "deviation", "highest", "lowest", "pass")


def summary_page(book: Gradebook, grades: list[Grade], output: ResultsFolder) -> str:
    rows, assignment = book.listed(), book.assignment
    title = text("summary.title", title=title_of(assignment))
    marks = [row.mark for row in rows if row.mark is not None]
    more = [tag("h2", text("summary.spread")), tag("p", count_line(rows))]
    if marks:
        middle = {"mean": rounded(mean(marks)), "median": rounded(median(marks))}
        more += [
            tag("p", text("summary.middle", **middle)),
            pass_counts(rows, assignment, len(marks)),
        ]
        more += [tag("h2", text("summary.mistakes")), *mistake_sections(book, output)]
    columns = [*person_columns(), Column(text("column.notes"), MarksRow.remarks)]
    heading, *lines = table_of([row for row in rows if row.remarks()], columns)
    more += [tag("h2", text("summary.eye")), tag("p", text("summary.private"), style="faint")]
    more += [tag("p", warning, style="hint") for warning in book.warnings]
    more.append(table(heading, lines) if lines else tag("p", text("summary.none")))
    students = [grade for grade in grades if grade.row.is_on_roster]
    parts = totals_parts(students, assignment)
    return page(title, tag("h1", title), *parts, tag("div", *more, style="not-printed"))


def totals_parts(grades: list[Grade], assignment: Assignment) -> list[Html]:
    """Return the table with a line for each class and one for all, and the chart of the totals."""
    bands = list(assignment.bands) or USUAL_BANDS
    pass_mark = bands[-2:][0].lowest  # all but the lowest band pass
    names = sorted({grade.row.class_name for grade in grades})
    classes = {name or "–": [g for g in grades if g.row.class_name == name] for name in names}
    groups = [*classes.items()] if len(classes) > 1 else []
    groups.append((names[0] if len(names) == 1 and names[0] else text("marks.filter.all"), grades))
    heading = [text("column.class"), *[text(f"summary.{each}") for each in FIGURES]]
    lines = [[name, *figures(group, bands, pass_mark)] for name, group in groups]
    parts = [
        tag("h2", text("summary.totals")),
        tag("div", table([*heading, *[band.name for band in bands]], lines), style="figures"),
        tag("p", text("summary.method", mark=pass_mark), style="faint"),
    ]
    return [*parts, marks_histogram(totals_of(grades))] if totals_of(grades) else parts


def totals_of(grades: list[Grade]) -> list[float]:
    totals = [grade.total for grade in grades if not grade.is_absent]
    return [total for total in totals if total is not None]


def figures(grades: list[Grade], bands: list[Band], pass_mark: float) -> list[object]:
    """Return one class's FIGURES, and then how many of it are in each band."""
    totals, absent = totals_of(grades), sum(grade.is_absent for grade in grades)
    counts: list[object] = [len(grades), absent, len(grades) - absent - len(totals)]
    if not totals:
        return counts + ["–"] * (len(FIGURES) - len(counts) + len(bands))
    middle = [rounded(each(totals)) for each in (mean, median, pstdev)]
    passed = rounded(100 * sum(total >= pass_mark for total in totals) / len(totals))
    in_band = Counter(next(band for band in bands if total >= band.lowest) for total in totals)
    return [*counts, *middle, max(totals), min(totals), f"{passed}%", *[in_band[b] for b in bands]]


def marks_histogram(marks: list[float]) -> Html:
    """Return a bar chart of the marks, with one bar for every ten points."""
    counts = Counter(int(mark // 10) * 10 for mark in marks)
    most = max(counts.values())
    lines = [
        [f"{low}–{low + 9}" if low < 100 else low, counts[low], bar(counts[low] / most)]
        for low in range(100, -1, -10)
    ]
    return table([text("column.total"), text("summary.students"), ""], lines)


def pass_counts(rows: list[MarksRow], assignment: Assignment, marked: int) -> Html:
    """Return a bar chart of how many students passed each function."""
    counts = Counter(name for row in rows for name, each in row.functions.items() if each == "pass")
    lines = [[name, counts[name], bar(counts[name] / marked)] for name in assignment.marks]
    return table([text("feedback.function"), text("status.pass"), ""], lines)


def mistake_sections(book: Gradebook, output: ResultsFolder) -> list[Html]:
    """Return an HTML section for each of the most common mistakes, with an example."""
    made_by: dict[tuple[str, ...], list[MarksRow]] = defaultdict(list)
    for row in book.listed():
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
