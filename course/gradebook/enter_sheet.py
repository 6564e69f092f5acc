"""Enter marks from a sheet that a teacher or an assistant has filled in: all of them, or none.

A *copy* is a sheet that we have written. Its column Version says how many lines the entries had
then, so we know which of its cells somebody has changed.
"""

from __future__ import annotations

import re
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator, NamedTuple

from common import texts
from common.files import file_errors
from common.texts import explain, text
from course.assignment.settings import bare, known_name, rounded
from course.gradebook.book import Changes, Gradebook, change_text, first_of, label_of, value_text
from course.gradebook.entries import Action, Entry
from course.gradebook.grades import (
    ABSENT,
    COMMENT,
    SETTLED,
    NumberField,
    number_fields,
    part_field,
    read_comment,
    read_mark,
)
from course.gradebook.publish import marks_columns
from course.gradebook.records import MarksRow, roster_of
from course.submissions.names import normalize, number_key
from course.submissions.results_folder import Column, new_slug
from course.submissions.roster import HEADINGS, NAME_PARTS, Person, Student, read_number
from course.submissions.sites import column_of
from course.support.asking import Answers, ask
from course.support.read_tables import Table, read_tables
from course.support.spreadsheets import escape_formula
from engine.problem import Problem

# A roster's other columns. Any heading beyond these may be a mistyped part, so we ask about it.
HARMLESS = ["no", "section", "group", "email", "emailaddress"]
HARMLESS += ["序号", "性别", "专业", "学院", "院系"]
HARMLESS += [heading for each in [*HEADINGS.values(), *NAME_PARTS] for heading in each]
WITH_MAXIMUM = re.compile(r"(.+?)\s*(?:\((\d{1,3})分?\)|/\s*(\d{1,3}))")  # as in "Report (30)"
IGNORE = "ignore"


class Cell(NamedTuple):
    """A value in a sheet."""

    row: MarksRow
    field: str  # or the heading, if its column cannot be entered
    value: Any
    place: str
    copied_at: int | None


def enter_sheet(book: Gradebook, path: Path, part: str, answers: Answers) -> list[str]:
    """Enter a sheet, and return what to tell the teacher. A contest's ranking goes into `part`."""
    with file_errors(path):
        tables = read_tables(path, lambda table: column_of(table, *HEADINGS["id"]) is not None)
        if not tables:
            raise Problem("no_id_column")
        sheet = Sheet(book, path.name, answers)
        for table in tables:
            percent = column_of(table, *in_any_language("contest.percent"))
            if percent is not None or part:
                sheet.read_ranking(table, percent, part)
            else:
                sheet.read(table)
        if not sheet.has_columns:
            raise Problem("nothing_to_enter", choices=", ".join(sheet.labels.values()))
        changes = sheet.changes()
    copied_at = next((cell.copied_at for cell in sheet.cells), None)
    count = book.enter(changes, sheet=path.name, copied_at=copied_at)
    lines = [text("grades.entered", count=count, file=path.name)]
    for name, cells in sheet.remarks.items():
        lines.append(text(name, cells=", ".join(first_of(cells)), count=len(cells)))
    return lines


def in_any_language(name: str) -> list[str]:
    return [normalize(texts.find(name, code) or name) for code in texts.LANGUAGES]


@contextmanager
def at_cell(place: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise Problem("in_cell", cell=place, words=explain(problem)) from None


class Sheet:
    """The values of a sheet, as far as it has been read."""

    def __init__(self, book: Gradebook, name: str, answers: Answers) -> None:
        self.book, self.name, self.answers = book, name, answers
        self.numbers = {field.name: field for field in number_fields(book.assignment)}
        self.labels = {field: label_of(book, field) for field in [*self.numbers, COMMENT]}
        self.cells: list[Cell] = []
        self.has_columns = False
        self.remarks: dict[str, list[str]] = defaultdict(list)  # the cells for each message
        self.roster = roster_of(book.rows)
        self.by_person: dict[tuple[str, str], list[MarksRow]] = defaultdict(list)
        for row in book.rows:
            self.by_person[number_key(row.person.id), normalize(row.person.name)].append(row)
        self.slugs = {slug: [row] for row in book.rows for slug in row.slugs}
        self.computed: dict[str, Column] = {}  # our own table's columns, by their headings
        for language in texts.LANGUAGES:
            with texts.speaking(language):
                self.computed.update({normalize(c.heading): c for c in marks_columns(book)})

    def read(self, table: Table) -> None:
        version_column, is_ours = self.version_column(table)
        columns = [n for n in range(max(map(len, table.rows))) if n != version_column]
        fields = {column: self.field_in(table, column) for column in columns}
        known = {column: field for column, field in fields.items() if field not in ("", IGNORE)}
        self.has_columns |= bool(known)
        for line in table.row_numbers():
            filled = [column for column in columns if table.cell(line, column)]
            row = self.student_in(table, line, must_be_known=any(n in known for n in filled))
            copied_at = self.version_in(table.cell(line, version_column)) if is_ours else None
            cells = self.cells_in(table, line, row, known, copied_at) if row else []
            self.cells += cells
            for column in [column for column in filled if not fields[column]]:
                heading, typed = table.cell(table.top, column), table.cell(line, column)
                cell = Cell(row, normalize(heading), typed, table.place(line, column), copied_at)
                if not row or not self.is_as_computed(cell, cells):
                    self.ask_about(table, column, cell, is_copy=version_column is not None)

    def version_in(self, cell: str) -> int | None:
        is_known = re.fullmatch("[0-9]{1,9}", cell) and int(cell) <= self.book.entries.lines
        return int(cell) if is_known else None

    def cells_in(
        self, table: Table, line: int, row: MarksRow, fields: dict[int, str], copied_at: int | None
    ) -> list[Cell]:
        """Return the cells of a line that can be entered, even the empty ones."""
        cells = []
        for column in fields:
            with at_cell(table.place(line, column)):
                field, value = self.value_of(fields[column], table.cell(line, column))
            cells.append(Cell(row, field, value, table.place(line, column), copied_at))
        total = table.cell(line, column_of(table, *in_any_language("column.total")))
        if copied_at is None and normalize(total) in in_any_language("grades.absent"):
            cells.append(Cell(row, ABSENT, True, table.place(line, 0), None))
        return cells

    def version_column(self, table: Table) -> tuple[int | None, bool]:
        """Return the column Version, and whether it is this gradebook's. If not, ask first."""
        for column, heading in enumerate(table.headings):
            word, _, book_id = heading.strip().partition(" ")
            if normalize(word) in in_any_language("column.version"):
                if book_id not in ("", self.book.id):
                    choices = {"yes": text("ask.enter_all")}
                    ask(self.answers, "gradebook", "other_gradebook", choices)
                return column, book_id in ("", self.book.id)
        return None, False

    def field_in(self, table: Table, column: int) -> str:
        """Return the field that a column is entered into, or IGNORE. Return "" if it is unknown."""
        heading, place = unescaped(table.cell(table.top, column)), table.place(table.top, column)
        if answer := self.answers.get(place):
            return answer
        if normalize(heading) in HARMLESS and part_field(heading) not in self.numbers:
            return IGNORE
        field = self.field_called(heading)
        if not field and (found := WITH_MAXIMUM.fullmatch(bare(heading))):
            field = self.field_called(found[1])
            if field in self.numbers:
                with at_cell(place):
                    self.refuse_other_maximum(field, int(found[2] or found[3]))
        return field

    def field_called(self, words: str) -> str:
        for field in [*self.numbers, COMMENT, SETTLED]:
            if part_field(words) == field or normalize(words) in in_any_language(f"column.{field}"):
                return field
        return ""

    def refuse_other_maximum(self, field: str, most: int | None) -> None:
        number = self.numbers[field]
        if most not in (None, number.most):
            raise Problem("other_maximum", part=number.label, old=most, new=number.most)

    def is_as_computed(self, cell: Cell, beside: list[Cell]) -> bool:
        """Return whether a cell that cannot be entered holds what we have put there, or would."""
        row, heading, typed, place, copied_at = cell
        if heading not in self.computed:
            return False
        then = self.book.grade(row, copied_at)
        entered = {c.field: Entry(c.value, row.edition, 0) for c in beside if c.value is not None}
        for grade in (then, then._replace(entries={**then.entries, **entered})):
            for language in texts.LANGUAGES:
                with texts.speaking(language):
                    if is_same_value(typed, self.computed[heading].value(grade)):
                        return True
        if copied_at is not None and copied_at <= row.changed_at:  # we cannot tell who changed it
            self.remarks["grades.computed"].append(place)
            return True
        return False

    def ask_about(self, table: Table, column: int, cell: Cell, is_copy: bool) -> None:
        """Ask what a column is for. With the answer, the sheet is read again from its start."""
        heading, fields = table.cell(table.top, column)[:40], ", ".join(self.labels.values())
        facts = {"cell": cell.place, "value": cell.value[:40], "found": heading, "fields": fields}
        is_whole_table = column_of(table, *in_any_language("column.mark")) is not None
        if is_copy and is_whole_table and cell.field in self.computed:
            choices = {IGNORE: text("ask.ignore_all")}
            ask(self.answers, "computed", "computed_column", choices, **facts)
        else:
            choices = {f: text("ask.enter_as", field=label) for f, label in self.labels.items()}
            choices[IGNORE] = text("ask.ignore")
            ask({}, table.place(table.top, column), "unknown_column", choices, **facts)

    def value_of(self, field: str, cell: str) -> tuple[str, Any]:
        """Return the field and the value that a cell stands for. An empty cell's is None."""
        if not cell or field == SETTLED:
            return field, bool(cell) or None
        if field == COMMENT:
            return field, read_comment(unescaped(cell))
        if normalize(cell) in in_any_language("grades.absent"):
            return ABSENT, True
        return field, read_mark(self.numbers[field], cell)

    def read_ranking(self, table: Table, percent: int | None, part: str) -> None:
        """Give each player the same share of a part's points that they have of the best score."""
        parts, self.has_columns = self.book.assignment.by_hand, True
        if percent is None or not parts:
            raise Problem("not_a_ranking" if percent is None else "no_parts")
        choices = {name: name for name in parts}
        part = known_name(part or ask(self.answers, "part", "choose_part", choices), list(parts))
        percentage = NumberField("", table.headings[percent], 100)
        for line in [line for line in table.row_numbers() if table.cell(line, percent)]:
            row = self.student_in(table, line, must_be_known=True)
            with at_cell(place := table.place(line, percent)):
                points = read_mark(percentage, table.cell(line, percent)) * parts[part] / 100
            self.cells.append(Cell(row, part_field(part), rounded(points), place, None))

    def student_in(self, table: Table, line: int, must_be_known: bool) -> Any:
        """Return the row of the student on a line. Their name must fit, if the sheet has it."""
        column = column_of(table, *HEADINGS["id"]) or 0
        name, rows = table.cell(line, column_of(table, *HEADINGS["name"])), self.book.rows
        with at_cell(table.place(line, column)):
            number, name = read_number(table.cell(line, column), line + 1), unescaped(name)
            same = self.by_person.get((number_key(number), normalize(name)), [])
            slug = new_slug(Person(number, name), set())  # of work that has since been given away
            given = [] if f"{slug}_2" in self.slugs else self.slugs.get(slug, [])
            match = self.roster.match(Student(Person(number, name)))
            if len(same) == 1 and (name or len(match.by_id) == 1):
                return same[0]
            if given and name and slug in given[0].former_slugs:
                return given[0]
            if match.owner is not None and match.by_id and number:
                return rows[match.owner]
            if must_be_known and len(match.by_id) == 1:
                raise Problem("other_name", who=rows[match.by_id[0]].person, found=name)
            if must_be_known:
                kind = "several_students" if match.by_id or same else "unknown_student"
                raise Problem(kind, who=f"{number} {name}".strip())
        return None

    # Deciding which of the values are new.

    def changes(self) -> Changes:
        """Return the values to enter for each student."""
        found: dict[str, tuple[MarksRow, dict[str, Any]]] = {}
        for cell in filter(self.is_new, self.cells):
            row, field, value, place, copied_at = cell
            grade, values = self.book.grade(row), found.setdefault(row.slug, (row, {}))[1]
            with at_cell(place):
                if values.setdefault(field, value) != value:
                    raise Problem("entered_twice", who=row.person)
                if field == ABSENT and (not grade.may_be_absent or set(values) & set(self.numbers)):
                    raise Problem("not_absent", who=row.person)
                if copied_at is not None and field in self.numbers:
                    self.refuse_other_maximum(field, self.book.entries.most_at(field, copied_at))
            if field != SETTLED and grade.entered(field) not in (None, value):
                self.remark("grades.replaced", cell)
        return list(found.values())

    def is_new(self, cell: Cell) -> bool:
        """Return False for an empty cell, and for a value of a copy that we have had already."""
        row, field, value, place, copied_at = cell
        if copied_at is None or field in (SETTLED, ABSENT):
            return value is not None
        entries, now = self.book.entries, self.book.grade(row).entered(field)
        first = entries.of(row.slugs, copied_at).get(field, Entry(None, "", 0))
        since = [entry for entry in entries.in_force(row.slugs, field) if entry.line > copied_at]
        is_unchanged = value in (first.value, self.book.scaled(field, first).value)
        if value is not None and not is_unchanged and value not in [each.value for each in since]:
            return True
        if value == now:
            return False
        latest = entries.actions[since[-1].line] if since else Action()
        is_own_change = latest.copied_at == copied_at and self.is_like(latest)
        if value is None:
            if is_own_change or not is_unchanged:
                self.remark("grades.emptied", cell)
        elif is_own_change:
            choices = {"sheet": text("ask.sheets_values"), "book": text("ask.books_values")}
            facts = {"who": row.person, "field": self.labels[field], "cell": place}
            facts.update(value=value_text(value), now=value_text(now))
            return ask(self.answers, "changed back", "changed_back", choices, **facts) == "sheet"
        elif latest.copied_at == copied_at or not is_unchanged:
            self.remark("grades.changed_since", cell)
        return False

    def is_like(self, earlier: Action) -> bool:
        """Return whether an earlier sheet had this one's name, or one of its values."""
        ours = {(cell.row.slug, cell.field): cell.value for cell in self.cells}
        for slug, _, field, value, *_ in earlier.changes:
            if (slug, field) in ours and ours[slug, field] == value:
                return True
        return earlier.sheet == self.name

    def remark(self, name: str, cell: Cell) -> None:
        now = self.book.grade(cell.row).entered(cell.field)
        self.remarks[name].append(change_text(self.book, cell.row, cell.field, now, cell.value))


def is_same_value(cell: str, value: object) -> bool:
    if isinstance(value, (int, float)) and re.fullmatch(r"[0-9]{1,9}([.,][0-9]+)?", cell):
        return rounded(float(cell.replace(",", ".")), 2) == value
    return normalize(cell) == normalize("" if value is None else str(value))


def unescaped(cell: str) -> str:
    """Return a cell without the apostrophe that escape_formula() may have added."""
    return cell[1:] if escape_formula(cell[1:]) == cell else cell
