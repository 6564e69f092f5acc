"""Define the rows and columns of a table of results."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter
from typing import Any, Callable, NamedTuple, Sequence, TypeVar

from common.texts import text
from course.submissions.python_files import short_list
from course.submissions.roster import Person
from course.submissions.unpack import safe_name

Row = TypeVar("Row", bound="StudentRow")


@dataclass
class StudentRow:
    """The fields that a row of marks and a row of a contest both have."""

    person: Person
    page: str  # the name of their page and their folders in the results
    notes: dict[str, str] = field(default_factory=dict)
    code: str = ""  # where their file is in the folder of results; "" if they have none
    fingerprint: str = ""  # of that code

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


def new_page_name(person: Person, taken: set[str]) -> str:
    """Return a name for a student's page and folders that no other has, and add it to `taken`."""
    stem = safe_name("_".join(filter(None, [person.id, person.name])))
    names = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
    name = next(
        name for name in names if name.casefold() not in taken and name.lower() != "starter"
    )
    taken.add(name.casefold())
    return name


def flag_copies(rows: Sequence[StudentRow], ours: dict[str, str]) -> None:
    """Note each row whose code is the same as a classmate's, or as ours.

    `ours` has the note for each of our own fingerprints.
    """
    same_code = defaultdict(list)
    for row in rows:
        if row.fingerprint:
            same_code[row.fingerprint].append(row)
    for code, group in same_code.items():
        for row in group:
            row.notes.pop("model_copy", None)
            row.notes.pop("same_as", None)
            if code in ours:
                row.notes["model_copy"] = ours[code]
            if others := [str(other.person) for other in group[:7] if other is not row]:
                facts = {"who": short_list(others), "count": len(group) - 1}
                row.notes["same_as"] = text("note.same_as", **facts)


class Column(NamedTuple):
    """One column of the CSV file, the workbook and the table on the screen."""

    heading: str
    value: Callable[[Any], object]  # takes a row and returns its cell


def person_columns() -> list[Column]:
    return [Column(text(f"column.{name}"), attrgetter(f"person.{name}")) for name in Person._fields]


def table_of(rows: Sequence[object], columns: list[Column]) -> list[list[object]]:
    """Return the headings, and then the cells of each row."""
    headings: list[object] = [column.heading for column in columns]
    return [headings, *[[column.value(row) for column in columns] for row in rows]]
