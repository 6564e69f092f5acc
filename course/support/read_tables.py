"""Find the tables in a CSV file or a workbook that a teacher has given us."""

from __future__ import annotations

import csv
import io
import posixpath
import re
import zipfile
import zlib
from contextlib import suppress
from typing import Callable, NamedTuple
from xml.etree.ElementTree import Element, fromstring

from common.files import KB, MB, FileName, decode_and_name, read_bytes
from course.support.spreadsheets import cell_name
from engine.problem import Problem

MAX_BYTES, HEADING_ROWS = 8 * MB, 30

MAX_PART_BYTES, MAX_ROWS, MAX_COLUMNS = 32 * MB, 20_000, 200
EXACT_DIGITS = 15  # Excel has lost any further digits of a number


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
        return (f"{self.sheet}!" if self.sheet else "") + cell_name(row, column)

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
        tables = [
            Table(rows, sheet=name if len(sheets) > 1 else "") for name, rows in sheets.items()
        ]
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


# Read the visible sheets of an .xlsx file as rows of text.


def read_sheets(data: bytes) -> dict[str, list[list[str]]]:
    """Return the visible sheets by their names, in the order of their tabs."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return Workbook(archive).visible_sheets()
    except Problem:
        raise
    except (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, RuntimeError):
        raise Problem("damaged_workbook") from None


class Workbook:
    """An open workbook, with the tables of strings and formats that its sheets share."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.parts = {part.filename.lower(): part for part in archive.infolist()}
        self.name = self.linked_parts("")["officeDocument"]
        self.links = self.linked_parts(self.name)
        self.strings = list(map(string_text, self.shared_part("sharedStrings")))
        styles = self.shared_part("styles")
        formats = styles.findall("{*}numFmts/{*}numFmt")
        codes = {each.get("numFmtId"): each.get("formatCode", "") for each in formats}
        self.formats = [
            codes.get(each.get("numFmtId"), "") for each in styles.findall("{*}cellXfs/*")
        ]

    def part(self, name: str) -> Element:
        if self.parts[name.lower()].file_size > MAX_PART_BYTES:
            raise Problem("too_big", most=MAX_PART_BYTES // KB)
        return fromstring(self.archive.read(self.parts[name.lower()]))

    def shared_part(self, kind: str) -> Element:
        return self.part(self.links[kind]) if kind in self.links else Element("none")

    def linked_parts(self, name: str) -> dict[str, str]:
        """Return the parts that a part refers to, both by the link's id and by its kind."""
        folder, file = posixpath.split(name)
        found = {}
        for link in self.part(posixpath.join(folder, "_rels", f"{file}.rels")):
            target = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))[1:]
            found[link.attrib["Id"]] = found[posixpath.basename(link.attrib["Type"])] = target
        return found

    def visible_sheets(self) -> dict[str, list[list[str]]]:
        sheets = {}
        for sheet in self.part(self.name).findall("{*}sheets/{*}sheet"):
            if sheet.get("state", "visible") == "visible":
                (link,) = [value for name, value in sheet.items() if name.endswith("}id")]
                sheets[sheet.attrib["name"]] = self.rows_of(self.part(self.links[link]))
        return sheets

    def rows_of(self, sheet: Element) -> list[list[str]]:
        """Return a sheet's rows. The file leaves out empty rows and cells, so add them."""
        table: list[list[str]] = []
        for row in sheet.findall("{*}sheetData/{*}row")[:MAX_ROWS]:
            table += [[]] * (min(MAX_ROWS, int(row.get("r", 0))) - 1 - len(table))
            cells: list[str] = []
            for cell in row.findall("{*}c"):
                column = 0
                for letter in cell.get("r", "").rstrip("0123456789"):
                    column = 26 * column + ord(letter) - 64
                if column <= MAX_COLUMNS:
                    cells += [""] * (column - 1 - len(cells)) + [self.cell_text(cell)]
            table.append(cells)
        return table

    def cell_text(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("{*}v") or ""
        if kind == "inlineStr":
            return "".join(map(string_text, cell.findall("{*}is")))
        if not value:  # a formula that has never been computed is not an empty cell
            formula = cell.findtext("{*}f")
            return f"={formula}" if formula and kind == "n" else ""
        if kind == "s":
            return self.strings[int(value)]
        if kind == "b":
            return str(value == "1").upper()
        if kind == "n" and float(value).is_integer():
            code = self.formats[int(cell.get("s", 0))] if self.formats else ""
            digits = len(code) if re.fullmatch("0+", code) else 1  # 00000000 shows leading zeros
            number = float(value)
            return f"{number:0{digits}.0f}" if number < 10**EXACT_DIGITS else f"{number:E}"
        return value


def string_text(string: Element) -> str:
    """Return the text of a string element. It may be in parts, and have escapes such as _x000D_."""
    parts = [*string.findall("{*}t"), *string.findall("{*}r/{*}t")]
    words = "".join(part.text or "" for part in parts)
    words = re.sub("_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), words)
    return re.sub("\r\n?", "\n", words)
