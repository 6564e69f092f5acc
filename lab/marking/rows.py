"""One student's line in the table of marks."""

from __future__ import annotations

from dataclasses import dataclass, field

from common.texts import text
from lab.assignment import Assignment


@dataclass
class Row:
    """All that is remembered of a student once their page has been written."""

    id: str
    name: str
    page: str  # the name of their feedback page, and of their folder of code
    mark: float | None = None  # None: there was nothing to mark
    file: str | None = None
    functions: dict[str, str] = field(default_factory=dict)  # "pass", "fail" or "missing"
    points: dict[str, float] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    error: str | None = None  # why the file does not load
    warning: str = ""  # for the teacher, on a mark that should be looked at
    code: str = ""  # where the marked file is in the output folder

    def __str__(self) -> str:
        return f"{self.id} {self.name}".strip()

    def for_json(self) -> dict[str, object]:
        return {name: each for name, each in vars(self).items() if name not in ("page", "code")}

    def remarks(self) -> str:
        return " ".join(filter(None, [self.warning, self.error, *self.notes.values()]))


def head_count(rows: list[Row]) -> str:
    listed = [row for row in rows if "not_on_roster" not in row.notes]
    words = text("summary.count", marked=sum(r.mark is not None for r in listed), total=len(listed))
    return (
        f"{words} {text('summary.more', count=len(rows) - len(listed))}"
        if rows != listed
        else words
    )


def table_of(rows: list[Row], assignment: Assignment) -> list[list[object]]:
    """Return a heading and a line for each student."""
    first = [text("marks.id"), text("marks.name"), text("marks.mark")]
    table: list[list[object]] = [[*first, *assignment.marks, text("csv.file"), text("marks.notes")]]
    for row in rows:
        points = [row.points.get(name) for name in assignment.marks]
        table.append([row.id, row.name, row.mark, *points, row.file or "", row.remarks()])
    return table
