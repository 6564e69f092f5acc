"""Define the rows and columns of the table of marks, and save and load it."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from common.texts import text
from course.assignment.functions import FUNCTIONS
from course.assignment.settings import Assignment, assignment_text, parse_assignment
from course.results.results_folder import ResultsFolder, read_run
from course.results.rows import Column, StudentRow, person_columns, table_of
from engine.problem import Problem


@dataclass
class MarksRow(StudentRow):
    """One student's row of marks. Only this is kept after their feedback page is written."""

    mark: float | None = None  # None: there was nothing to mark
    file: str | None = None
    functions: dict[str, str] = field(default_factory=dict)  # "pass", "fail" or "missing"
    points: dict[str, float] = field(default_factory=dict)
    error: str | None = None  # why the file does not load
    warning: str = ""  # why the teacher should review this mark

    def for_json(self) -> dict[str, object]:
        names = ["mark", "file", "functions", "points", "notes", "error", "warning"]
        return {**self.person._asdict(), **{name: getattr(self, name) for name in names}}

    def remarks(self) -> str:
        """Join the warning, the error and the notes into one text."""
        return " ".join(filter(None, [self.warning, self.error, *self.notes.values()]))


def count_line(rows: list[MarksRow]) -> str:
    """Return the sentence that says how many students were marked."""
    on_roster = [row for row in rows if "not_on_roster" not in row.notes]
    words = text(
        "summary.count", marked=sum(r.mark is not None for r in on_roster), total=len(on_roster)
    )
    return (
        f"{words} {text('summary.more', count=len(rows) - len(on_roster))}"
        if rows != on_roster
        else words
    )


def marks_columns(assignment: Assignment) -> list[Column]:
    """Return the columns of marks.csv, of marks.xlsx and of the table on the screen."""

    def points_column(name: str) -> Column:
        short_name = FUNCTIONS[name].short_name if len(assignment.marks) > 4 else ""
        return Column(name, lambda row: row.points.get(name), short_name)

    return [
        *person_columns(),
        Column(text("marks.mark"), lambda row: row.mark),
        *map(points_column, assignment.marks),
        Column(text("csv.file"), lambda row: row.file or "", is_on_screen=False),
        Column(text("marks.notes"), MarksRow.remarks),
    ]


def save_marks(output: ResultsFolder, rows: list[MarksRow], assignment: Assignment) -> list[str]:
    """Write the tables and publish the results folder. Return any warnings."""
    output.add_tables("marks", table_of(rows, marks_columns(assignment)))
    return output.publish(
        {"assignment": assignment_text(assignment), "rows": [row.to_data() for row in rows]}
    )


def load_marks(folder: Path) -> tuple[list[MarksRow], Assignment]:
    data = read_run(folder, "marks")
    try:
        return [MarksRow.from_data(row) for row in data["rows"]], parse_assignment(
            data["assignment"]
        )
    except (LookupError, TypeError, AttributeError, Problem):
        raise Problem("not_a_run", file=folder) from None
