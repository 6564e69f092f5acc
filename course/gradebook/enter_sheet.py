"""Enter marks from a sheet that a teacher or an assistant has filled in: all of them, or none."""

from __future__ import annotations

import re
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from common import texts
from common.files import file_errors
from common.texts import explain, text
from course.assignment.settings import fixed_headings, known_name, plain, rounded
from course.gradebook.book import Gradebook
from course.gradebook.grades import (
    COMMENT,
    SETTLED,
    Grade,
    NumberField,
    number_fields,
    part_field,
    read_comment,
    read_mark,
)
from course.gradebook.records import MarksRow
from course.submissions.roster import HEADINGS, NAME_PARTS, is_other_name, number_key, read_number
from course.submissions.sites import column_of, normalize
from course.support.read_tables import Table, read_tables
from course.support.spreadsheets import escape_formula
from engine.problem import Problem

MAX_LISTED = 30
# A roster's other columns. Any heading beyond these may be a mistyped part, and is refused.
HARMLESS = ["序号", "no", "班级", "class", "section", "group", "email", "emailaddress"]
HARMLESS += [heading for each in [*HEADINGS.values(), *NAME_PARTS] for heading in each]


def enter_sheet(book: Gradebook, path: Path, part: str = "") -> list[str]:
    """Enter a sheet, and return what to tell the teacher. A contest's ranking goes into `part`."""
    with file_errors(path):
        tables = read_tables(path, lambda table: column_of(table, *HEADINGS["id"]) is not None)
        if not tables:
            raise Problem("no_id_column")
        sheet = Sheet(book, part)
        for table in tables:
            sheet.read(table)
        if not sheet.has_columns:
            raise Problem("nothing_to_enter", choices=sheet.choices())
    count = book.enter([(book.row_with(slug), values) for slug, values in sheet.changes.items()])
    lines = [text("grades.entered", count=count, file=path.name)]
    for name, cells in sheet.remarks.items():
        lines.append(text(name, cells=", ".join(cells[:MAX_LISTED]), count=len(cells)))
    return lines


def in_any_language(name: str) -> list[str]:
    return [normalize(texts.find(name, code) or name) for code in texts.LANGUAGES]


@contextmanager
def at_cell(table: Table, row: int, column: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise Problem("in_cell", cell=table.place(row, column), words=explain(problem)) from None


class Sheet:
    """The changes that a sheet asks for, as far as it has been read."""

    def __init__(self, book: Gradebook, part: str) -> None:
        self.book, self.part = book, part
        self.numbers = {field.name: field for field in number_fields(book.assignment)}
        self.changes: dict[str, dict[str, Any]] = defaultdict(dict)  # by slug and field
        self.has_columns = False
        self.remarks: dict[str, list[str]] = defaultdict(list)  # the cells for each message
        self.by_number: dict[str, list[MarksRow]] = defaultdict(list)
        for row in book.rows:
            self.by_number[number_key(row.person.id)].append(row)

    def choices(self) -> str:
        return ", ".join(
            [*[field.label for field in self.numbers.values()], text("column.comment")]
        )

    def read(self, table: Table) -> None:
        percent = column_of(table, *in_any_language("contest.percent"))
        if percent is not None or self.part:
            self.read_ranking(table, percent)
            return
        fields = self.fields_of(table)
        self.has_columns |= bool(fields)
        version_column = column_of(table, *in_any_language("column.version"))
        for line in table.row_numbers():
            filled = {column: fields[column] for column in fields if table.cell(line, column)}
            version = table.cell(line, version_column)
            copied_at = int(version) if re.fullmatch("[0-9]{1,9}", version) else None
            if row := self.student_in(table, line, must_be_known=bool(filled)):
                self.note_computed_cells(table, line, self.book.grade(row, copied_at))
            for column, field in filled.items():
                with at_cell(table, line, column):
                    value = self.read_value(field, table.cell(line, column))
                    if copied_at is None or self.is_new(row, field, value, copied_at):
                        self.add(row, field, value)

    def note_computed_cells(self, table: Table, line: int, grade: Grade) -> None:
        """Note a mark or a total that is not ours. Somebody may think that they have changed it."""
        for name, ours in [("column.mark", grade.row.mark), ("column.total", grade.total)]:
            column = column_of(table, *in_any_language(name))
            cell = table.cell(line, column)
            if re.fullmatch(r"[0-9]+(\.[0-9]+)?", cell) and rounded(float(cell[:20]), 2) != ours:
                self.remarks["grades.computed"].append(table.place(line, column or 0))

    def read_ranking(self, table: Table, percent: int | None) -> None:
        """Give each player the same share of a part's points that they have of the best score."""
        parts = self.book.assignment.by_hand
        if percent is None:
            raise Problem("not_a_ranking")
        if not self.part:
            raise Problem(
                "choose_part" if parts else "no_parts", choices=", ".join(parts), names=list(parts)
            )
        part, self.has_columns = known_name(self.part, list(parts)), True
        for line in [line for line in table.row_numbers() if table.cell(line, percent)]:
            row = self.student_in(table, line, must_be_known=True)
            with at_cell(table, line, percent):
                share = read_mark(
                    NumberField("", table.headings[percent], 100), table.cell(line, percent)
                )
                self.add(row, part_field(part), rounded(share * parts[part] / 100))

    def fields_of(self, table: Table) -> dict[int, str]:
        """Return the field for each column that can be entered. Refuse values in an unknown one."""
        known = {
            heading: field
            for field in [*self.numbers, COMMENT, SETTLED]
            for heading in in_any_language(f"column.{field}")
        }
        found = {}
        for column in range(max(map(len, table.rows))):
            heading = unescaped(table.cell(table.top, column))
            if part_field(heading) in self.numbers:
                found[column] = part_field(heading)
            elif normalize(heading) in known:
                found[column] = known[normalize(heading)]
            elif plain(heading) in fixed_headings() or normalize(heading) in HARMLESS:
                continue
            elif any(table.cell(line, column) for line in table.row_numbers()):
                with at_cell(table, table.top, column):
                    raise Problem("unknown_name", found=heading[:40], choices=self.choices())
        return found

    def student_in(self, table: Table, line: int, must_be_known: bool) -> Any:
        """Return the row of the student on a line. Their name must fit, if the sheet has it."""
        column = column_of(table, *HEADINGS["id"]) or 0
        name = table.cell(line, column_of(table, *HEADINGS["name"]))
        with at_cell(table, line, column):
            number = (
                read_number(table.cell(line, column), line + 1)
                if must_be_known
                else table.cell(line, column)
            )
            same_number = self.by_number.get(number_key(number), []) if number or name else []
            rows = [row for row in same_number if normalize(row.person.name) == normalize(name)]
            if number and not rows:
                rows = [row for row in same_number if not is_other_name(row.person.name, name)]
            if len(rows) != 1 and must_be_known:
                if len(same_number) == 1 and number:
                    raise Problem("other_name", who=same_number[0].person, found=name)
                raise Problem(
                    "several_students" if rows else "unknown_student",
                    who=f"{number} {name}".strip(),
                )
        return rows[0] if len(rows) == 1 else None

    def read_value(self, field: str, cell: str) -> object:
        if field == SETTLED:
            return True
        return (
            read_comment(unescaped(cell))
            if field == COMMENT
            else read_mark(self.numbers[field], cell)
        )

    def is_new(self, row: MarksRow, field: str, value: object, copied_at: int) -> bool:
        """Return False for a value in a copy of our table that we have had already.

        It was there when the copy was made, or the copy is being entered for a second time.
        """
        since = self.book.entries.values_since([row.slug, *row.former_slugs], field, copied_at)
        if value in since and value != self.book.grade(row).entered(field):
            self.remarks["grades.changed_since"].append(self.describe(row, field, value))
        return value not in [self.book.grade(row, copied_at).entered(field), *since]

    def add(self, row: MarksRow, field: str, value: object) -> None:
        if self.changes[row.slug].setdefault(field, value) != value:
            raise Problem("entered_twice", who=row.person)
        earlier = self.book.grade(row).entered(field)
        if field != SETTLED and earlier not in (None, value):
            self.remarks["grades.replaced"].append(
                self.describe(row, field, f"{earlier} → {value}")
            )

    def describe(self, row: MarksRow, field: str, value: object) -> str:
        what = (
            text("column.comment") if field == COMMENT else f"{self.numbers[field].label} {value}"
        )
        return f"{row.person}: {what}"


def unescaped(cell: str) -> str:
    """Return a cell without the apostrophe that escape_formula() may have added."""
    return cell[1:] if escape_formula(cell[1:]) == cell else cell
