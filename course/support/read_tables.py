"""Find the tables in a CSV file or a workbook that a teacher has given us."""

from __future__ import annotations

import csv
import io
from contextlib import suppress
from typing import Callable, NamedTuple

from common.files import MB, FileName, decode_and_name, read_bytes
from course.support.read_workbook import read_sheets
from course.support.spreadsheets import cell_name
from engine.problem import Problem

MAX_BYTES, HEADING_ROWS = 8 * MB, 30


class Table(NamedTuple):
    """A CSV file, or one sheet of a workbook."""

    rows: list[list[str]]
    top: int = 0  # the index of the heading row
    sheet: str = ""  # its name, if the workbook has several
    separator: str = ""  # of a CSV file
    encoding: str = "utf-8"

    @property
    def headings(self) -> list[str]:
        return self.rows[self.top]

    def cell(self, row: int, column: int | None) -> str:
        """Return a cell's text without the spaces around it, or "" if there is no such cell."""
        is_there = column is not None and column < len(self.rows[row])
        return self.rows[row][column or 0].strip() if is_there else ""

    def place(self, row: int, column: int) -> str:
        return f"{self.sheet}!" * bool(self.sheet) + cell_name(row, column)

    def row_numbers(self) -> range:
        """Return the indexes of the rows below the headings."""
        return range(self.top + 1, len(self.rows))


def read_tables(
    path: FileName, is_heading: Callable[[Table], object], keeps_spaces: bool = False
) -> list[Table]:
    """Return each visible sheet that has a heading row, or the CSV file if it has one."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Problem("old_workbook")
    if data.startswith(b"PK"):
        sheets = read_sheets(data)
        tables = [Table(rows, sheet=name * (len(sheets) > 1)) for name, rows in sheets.items()]
        return with_headings(tables, is_heading)
    (content, encoding), tables = decode_and_name(data), []
    for separator in ",\t;，":
        with suppress(csv.Error):
            lines = io.StringIO(content)
            rows = csv.reader(lines, delimiter=separator, skipinitialspace=not keeps_spaces)
            tables.append(Table(list(rows), separator=separator, encoding=encoding))
    return with_headings(tables, is_heading)[:1]


def with_headings(tables: list[Table], is_heading: Callable[[Table], object]) -> list[Table]:
    """Return the tables that have a heading row near the top, each with its `top` set."""
    found = []
    for table in tables:
        tries = [table._replace(top=top) for top in range(min(HEADING_ROWS, len(table.rows)))]
        found += list(filter(is_heading, tries))[:1]
    return found
