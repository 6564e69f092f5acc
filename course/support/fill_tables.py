"""Set cells in a teacher's own CSV file or workbook, and leave all else as it was."""

from __future__ import annotations

import codecs
import io
import re
import struct
from collections import Counter
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Any

from common.files import decode, decode_and_name, file_errors, read_bytes
from course.support.fill_xlsx import Cells, filled_xlsx, refuse_merged
from course.support.number_formats import built_in_format, digits_of, shows_truly
from course.support.read_tables import (
    MAX_BYTES,
    SEPARATORS,
    XLS_START,
    XLSX_START,
    open_xls,
    split_csv,
    xls_format,
)
from course.support.spreadsheets import escape_formula, storable
from engine.problem import Problem

FORMULA_RECORDS = (0x0006, 0x0206, 0x0406)
DEFAULT_STYLE, FIRST_OWN_COLOUR = 15, 8  # in every .xls file
LOCAL_DATES = {14: "M/D/YY", 22: "M/D/YY h:mm"}  # xlwt's names for "as this country writes it"


def filled_file(
    path: Path, cells: dict[tuple[str, int, int], float | str], separator: str = ""
) -> bytes:
    """Return the file with these cells set. A key is a Table's sheet, a row and a column.

    For a CSV file, give the Table's separator. Without it, the likeliest is taken.
    """
    sheets: dict[str, Cells] = {}
    for (sheet, row, column), value in sorted(cells.items()):
        value = storable(value) if isinstance(value, str) else value
        sheets.setdefault(sheet, {})[row, column] = value
    with file_errors(path):
        data = read_bytes(path, MAX_BYTES)
        if not cells:
            return data
        if data.startswith(XLSX_START):
            return filled_xlsx(data, sheets)
        if data.startswith(XLS_START):
            return filled_xls(data, sheets)
        return filled_csv(data, sheets[""], separator)


# Fill a CSV file.


def filled_csv(data: bytes, cells: Cells, separator: str) -> bytes:
    encoding = exact_encoding(data)
    whole = data.decode(encoding)  # with its own line ends and byte-order mark
    content = whole.lstrip("\ufeff").rstrip("\x1a")
    start, end = "\ufeff" * whole.startswith("\ufeff"), "\x1a" * whole.endswith("\x1a")
    separator = separator or max(SEPARATORS, key=lambda each: regularity(content, each))
    content = with_cells(content, cells, separator) + end
    new_words = "".join(map(str, cells.values()))
    with suppress(UnicodeEncodeError):
        new_words.encode("gbk" if encoding == "gb18030" else encoding)  # Excel knows only GBK
        filled = (start + content).encode(encoding)
        if decode(filled) == decode(content.encode("utf-8")):
            return filled
    return content.encode("utf-8-sig")  # the file's own encoding cannot hold the new text


def exact_encoding(data: bytes) -> str:
    """Return an encoding that neither drops nor adds a byte-order mark."""
    encoding = decode_and_name(data)[1]
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be")
    return encoding.replace("-sig", "")


def regularity(content: str, separator: str) -> tuple[int, int]:
    """Return how many rows a separator splits into equally many cells, and into how many."""
    widths = Counter(len(row) for row in split_csv(content, separator) if len(row) > 1)
    return max([(count, width) for width, count in widths.items()], default=(0, 0))


def with_cells(content: str, cells: Cells, separator: str) -> str:
    old = split_csv(content, separator)
    rows = [[cell["cell"] for cell in row] for row in old]
    ends = [row[-1]["end"] for row in old]
    line_end = next(filter(None, ends), "\r\n")
    for (row, column), value in cells.items():
        while len(rows) <= row:
            rows.append([""] * max(map(len, rows[-1:]), default=0))
            ends.insert(len(ends) - 1, line_end)  # the file still ends as it did
        quotes_all = all(cell.startswith('"') for cell in rows[row])
        rows[row] += [""] * (column + 1 - len(rows[row]))
        words = escape_formula(value) if isinstance(value, str) else digits_of(value)
        if quotes_all or rows[row][column].startswith('"') or re.search(f'["\n{separator}]', words):
            words = '"' + words.replace('"', '""') + '"'
        rows[row][column] = words
    return "".join(separator.join(row) + end for row, end in zip(rows, ends))


# Fill an .xls file. The libraries write a new one, with the old one's cells and styles.


def filled_xls(data: bytes, sheets: dict[str, Cells]) -> bytes:
    with open_xls(data) as old:
        if has_formulas(old.mem[old.base : old.base + old.stream_len]):
            raise Problem("xls_has_formulas")
        new, styles = copy_of(old)
        first = next(sheet for sheet in old.sheets() if not sheet.visibility)
        for name, cells in sheets.items():
            sheet = old.sheet_by_name(name) if name else first
            merged = [(range(*area[:2]), range(*area[2:])) for area in sheet.merged_cells]
            refuse_merged(name, cells, merged)
            for (row, column), value in cells.items():
                number = style_number(sheet, row, column)
                style = copy(styles[number])
                if not shows_truly(xls_format(old, number), value):
                    style.num_format_str = "General"
                new.get_sheet(sheet.name).write(row, column, value, style)
        file = io.BytesIO()
        new.save(file)
        return file.getvalue()


def has_formulas(records: bytes) -> bool:
    """Look through the file's records, since xlrd gives only a formula's result."""
    place = 0
    while place + 4 <= len(records):
        kind, size = struct.unpack_from("<HH", records, place)
        if kind in FORMULA_RECORDS:
            return True
        place += 4 + size
    return False


def copy_of(old: Any) -> tuple[Any, list[Any]]:
    """Return xlwt's copy of a workbook and its styles. Put right what xlutils gets wrong."""
    from xlutils.filter import XLRDReader, XLWTWriter, process

    for number, each in old.format_map.items():
        each.format_str = LOCAL_DATES.get(number) or each.format_str or built_in_format(number)
    writer = XLWTWriter()
    process(XLRDReader(old, ""), writer)
    new = writer.output[0][1]
    for number, colour in enumerate(old.palette_record, start=FIRST_OWN_COLOUR):
        new.set_colour_RGB(number, *colour)
    for sheet in old.sheets():
        twin = new.get_sheet(sheet.name)
        twin.header_str = twin.footer_str = b""  # or each page would print the file's name
        twin.merged_ranges[:] = [(a, b - 1, c, d - 1) for a, b, c, d in sheet.merged_cells]
        for number, column in sheet.colinfo_map.items():  # also those that have no cells yet
            if number < 256:
                twin.col(number).width, twin.col(number).hidden = column.width, column.hidden
    return new, writer.style_list


def style_number(sheet: Any, row: int, column: int) -> int:
    """Return a cell's style. One that does not exist yet has its row's or its column's."""
    if row < sheet.nrows and column < sheet.row_len(row):
        return int(sheet.cell_xf_index(row, column))
    if row in sheet.rowinfo_map and sheet.rowinfo_map[row].has_default_xf_index:
        return int(sheet.rowinfo_map[row].xf_index)
    return int(sheet.colinfo_map[column].xf_index) if column in sheet.colinfo_map else DEFAULT_STYLE
