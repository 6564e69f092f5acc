"""A student's row in a table of results, and the table's columns."""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Callable, NamedTuple, Sequence, TypeVar

from common.texts import text
from course.submissions.roster import Person

Row = TypeVar("Row", bound="StudentRow")


@dataclass
class StudentRow:
    """What a row has in the marks and in a contest alike."""

    person: Person
    page: str  # the name of their page and their folders in the results
    notes: dict[str, str] = field(default_factory=dict)
    code: str = ""  # where their file is in the folder of results; "" if they have none

    def to_data(self) -> dict[str, Any]:
        """Return the row as run.json stores it, with the person's fields among its own."""
        data = {**self.person._asdict(), **vars(self)}
        del data["person"]
        return data

    @classmethod
    def from_data(cls: type[Row], data: dict[str, Any]) -> Row:
        rest = dict(data)
        person = Person(**{name: rest.pop(name) for name in Person._fields if name in rest})
        return cls(person, **rest)


class Column(NamedTuple):
    """One column, for the CSV file, the workbook and the screen."""

    heading: str
    value: Callable[[Any], object]  # given a row
    short_heading: str = ""  # for the screen, where there is little room
    is_on_screen: bool = True


def person_columns() -> list[Column]:
    return [Column(text(f"marks.{name}"), attrgetter(f"person.{name}")) for name in Person._fields]


def table_of(rows: Sequence[StudentRow], columns: list[Column]) -> list[list[object]]:
    """Return the headings, and then the cells of each row."""
    headings: list[object] = [column.heading for column in columns]
    return [headings, *[[column.value(row) for column in columns] for row in rows]]
