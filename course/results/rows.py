"""Define the rows and columns of a table of results."""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Callable, NamedTuple, Sequence, TypeVar

from common.texts import text
from course.submissions.roster import Person

Row = TypeVar("Row", bound="StudentRow")


@dataclass
class StudentRow:
    """The fields that a row of marks and a row of a contest both have."""

    person: Person
    page: str  # the name of their page and their folders in the results
    notes: dict[str, str] = field(default_factory=dict)
    code: str = ""  # where their file is in the folder of results; "" if they have none

    @property
    def is_checked(self) -> bool:
        """Return False if our own program failed on this student's work."""
        return "not_checked" not in self.notes

    def to_data(self) -> dict[str, Any]:
        """Return the row as one flat dictionary, as run.json stores it."""
        data = {**self.person._asdict(), **vars(self)}
        del data["person"]
        return data

    @classmethod
    def from_data(cls: type[Row], data: dict[str, Any]) -> Row:
        rest = dict(data)
        person = Person(**{name: rest.pop(name) for name in Person._fields if name in rest})
        return cls(person, **rest)


class Column(NamedTuple):
    """One column of the CSV file, the workbook and the table on the screen."""

    heading: str
    value: Callable[[Any], object]  # takes a row and returns its cell
    short_heading: str = ""  # for the screen, where there is little room
    is_on_screen: bool = True


def person_columns() -> list[Column]:
    return [Column(text(f"marks.{name}"), attrgetter(f"person.{name}")) for name in Person._fields]


def table_of(rows: Sequence[StudentRow], columns: list[Column]) -> list[list[object]]:
    """Return the headings, and then the cells of each row."""
    headings: list[object] = [column.heading for column in columns]
    return [headings, *[[column.value(row) for column in columns] for row in rows]]
