"""Find the tables in a CSV file or a workbook that a teacher has given us."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from contextlib import contextmanager
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, Callable, Iterable, Iterator, NamedTuple
from xml.etree.ElementTree import Element, fromstring

from common.files import KB, MB, FileName, decode_and_name, read_bytes
from course.support.spreadsheets import cell_name, cell_position
from engine.problem import Problem

MAX_BYTES, HEADING_ROWS = 8 * MB, 30
MAX_PART_BYTES, MAX_ROWS, MAX_COLUMNS = 32 * MB, 20_000, 200
XLSX_START, XLS_START = b"PK\3\4", b"\xd0\xcf\x11\xe0"
SEPARATORS = ",\t;，"
WEB_PAGE = re.compile(r"(?is)\s*(?=<|MIME-Version:).*?<(\?xml|html|table|workbook)\b")

EXACT_DIGITS = 15  # Excel shows no more digits of a number
SECONDS_A_DAY = 24 * 60 * 60
# A workbook gives these formats only by their numbers. Those from 27 on depend on the country.
BUILT_IN = {
    "General": [0],
    "@": [49],
    "0": [1],
    "0.00": [2],
    "#,##0": [3, 37, 38],
    "#,##0.00": [4, 39, 40],
    "0%": [9, 10, 67, 68],
    "h:mm:ss": [*range(18, 22), *range(32, 36), 45, 46, 47, 55, 56],
    "yyyy-mm-dd": [*range(14, 18), 22, *range(27, 32), 36, *range(50, 55), 57, 58, *range(71, 82)],
}
DECORATION = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^]]*\]')  # words, spacing and colours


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
        return cell_name(row, column, self.sheet)

    def row_numbers(self) -> range:
        """Return the indexes of the rows below the headings."""
        return range(self.top + 1, len(self.rows))


def read_tables(
    path: FileName, is_heading: Callable[[Table], object], keeps_spaces: bool = False
) -> list[Table]:
    """Return each visible sheet that has a heading row, or the CSV file if it has one."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith((XLSX_START, XLS_START)):
        sheets = read_sheets(data)
        tables = [Table(sheets[name], sheet=name if len(sheets) > 1 else "") for name in sheets]
        return with_headings(tables, is_heading)
    content, encoding = decode_and_name(data)
    if WEB_PAGE.match(content):
        raise Problem("web_page_as_workbook")
    for separator in SEPARATORS:
        rows = split_csv(content, separator, keeps_spaces)
        table = Table(list(map(csv_texts, rows)), separator=separator, encoding=encoding)
        if tables := with_headings([table], is_heading):
            refuse_stray_quotes(rows, separator)
            return tables
    separator = max(SEPARATORS, key=content.count)  # a quote may have swallowed the headings
    refuse_stray_quotes(split_csv(content, separator, keeps_spaces), separator)
    return []


def with_headings(tables: list[Table], is_heading: Callable[[Table], object]) -> list[Table]:
    """Return the tables that have a heading row near the top, each with its `top` set."""
    found = []
    for table in tables:
        tries = [table._replace(top=top) for top in range(min(HEADING_ROWS, len(table.rows)))]
        found += list(filter(is_heading, tries))[:1]
    return found


# Read a CSV file. The csv module does not tell where a cell stands, or how it was quoted.


def split_csv(content: str, separator: str, keeps_spaces: bool = True) -> list[list[re.Match[str]]]:
    """Return the cells of each row, as matches in the text."""
    spaces = "" if keeps_spaces else " *"
    quoted = '"(?P<quoted>[^"]*(?:""[^"]*)*)(?P<closed>"?)'
    end = f"(?P<end>{separator}|\r\n?|\n|)"
    pattern = f"{spaces}(?P<cell>(?:{quoted})?(?P<plain>[^{separator}\r\n]*)){end}"
    rows: list[list[re.Match[str]]] = [[]]
    for cell in re.finditer(pattern, content):
        if cell[0] or rows[-1]:
            rows[-1].append(cell)
            if cell["end"] != separator:
                rows.append([])
    return rows[:-1]


def csv_texts(row: list[re.Match[str]]) -> list[str]:
    """Return the texts of a row's cells. An empty line has none."""
    if len(row) == 1 and row[0][0] == row[0]["end"]:
        return []
    return [(cell["quoted"] or "").replace('""', '"') + cell["plain"] for cell in row]


def refuse_stray_quotes(rows: list[list[re.Match[str]]], separator: str) -> None:
    """Refuse a quote that is never closed, or that is closed by a quote of another cell."""
    for row in rows:
        for cell in row:
            if cell["quoted"] is None:
                continue
            has_lines = "\n" in cell["quoted"]
            ends_badly = cell["plain"].strip() and (has_lines or separator in cell["quoted"])
            if not cell["closed"] or ends_badly or (has_lines and hides_a_row(row, separator)):
                raise Problem("stray_quote", line=cell.string.count("\n", 0, cell.start()) + 1)


def hides_a_row(row: list[re.Match[str]], separator: str) -> bool:
    """Return whether a later line of a row has a student's number where its first line has one."""
    shapes = re.sub(r"\d", "0", "".join(cell[0] for cell in row))
    first, *others = [line.split(separator) for line in shapes.split("\n")]
    for other in others:
        number = "[A-Za-z]*0+" if len(other) == len(first) else "[A-Za-z]*0000+"
        if len(other) > 1 and any(a == b and re.fullmatch(number, a) for a, b in zip(first, other)):
            return True
    return False


# Read the visible sheets of a workbook as rows of text.


def read_sheets(data: bytes) -> dict[str, list[list[str]]]:
    """Return the visible sheets by their names, in the order of their tabs."""
    if data.startswith(XLS_START):
        with open_xls(data) as old:
            visible = [sheet for sheet in old.sheets() if not sheet.visibility]
            return {sheet.name: as_rows(xls_cells(sheet)) for sheet in visible}
    with open_xlsx(data) as book:
        return {name: as_rows(book.cells_of(part)) for name, part in book.sheets.items()}


def as_rows(cells: Iterable[tuple[int, int, str]]) -> list[list[str]]:
    """Put each text in its row and column. A workbook leaves out empty cells, so add them."""
    rows: list[list[str]] = []
    for row, column, words in cells:
        if row < MAX_ROWS and column < MAX_COLUMNS:
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = words
        elif words.strip():
            cell = cell_name(row, column)
            raise Problem("sheet_too_big", cell=cell, rows=MAX_ROWS, columns=MAX_COLUMNS)
    return rows


@contextmanager
def open_xls(data: bytes) -> Iterator[Any]:
    """Yield xlrd's workbook, and make whatever goes wrong with it a Problem."""
    if "EncryptedPackage".encode("utf-16-le") in data:  # an .xlsx file, locked in the old format
        raise Problem("workbook_password")
    try:
        import xlrd

        yield xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            on_demand=True,  # this keeps the file's records, in which formulas can be found
            ignore_workbook_corruption=True,  # web sites' exports often list a sector twice
            logfile=io.StringIO(),
        )
    except Problem:
        raise
    except ImportError:
        raise Problem("needs_xls_libraries") from None
    except Exception as error:  # on a damaged file the libraries raise errors of every kind
        if "encrypted" in str(error):
            raise Problem("workbook_password") from None
        raise Problem("damaged_workbook") from None


def xls_cells(sheet: Any) -> Iterator[tuple[int, int, str]]:
    import xlrd

    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                code = xls_format(sheet.book, cell.xf_index)
                yield row, column, number_text(cell.value, code, sheet.book.datemode)
            elif cell.ctype == xlrd.XL_CELL_ERROR:
                yield row, column, xlrd.error_text_from_code.get(cell.value, "#N/A")
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                yield row, column, str(bool(cell.value)).upper()
            else:
                yield row, column, re.sub("\r\n?", "\n", cell.value)


def xls_format(book: Any, style: int) -> str:
    number = book.xf_list[style].format_key
    return book.format_map[number].format_str or built_in_format(number)


@contextmanager
def open_xlsx(data: bytes) -> Iterator[Workbook]:
    """Yield the workbook, and make whatever goes wrong with it a Problem."""
    damage = (zipfile.BadZipFile, zlib.error, EOFError, SyntaxError, LookupError, RuntimeError)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield Workbook(archive)
    except Problem:
        raise
    except (*damage, ValueError):
        raise Problem("damaged_workbook") from None


class Workbook:
    """An open .xlsx file, with the tables of strings and formats that its sheets share."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.parts = {part.filename.lower(): part for part in archive.infolist()}
        self.name = self.linked_parts("")["officeDocument"]
        self.links = self.linked_parts(self.name)
        self.strings = list(map(string_text, self.shared_part("sharedStrings")))
        styles = self.shared_part("styles")
        formats = styles.findall("{*}numFmts/{*}numFmt")
        codes = {each.get("numFmtId"): each.get("formatCode", "") for each in formats}
        numbers = [each.get("numFmtId", "0") for each in styles.findall("{*}cellXfs/*")]
        self.formats = [codes.get(number) or built_in_format(int(number)) for number in numbers]
        contents = self.part(self.name)
        dates = [each.get("date1904") for each in contents.findall("{*}workbookPr")]
        self.is_from_1904 = "1" in dates or "true" in dates
        self.sheets = {}  # the part of each visible sheet
        for sheet in contents.findall("{*}sheets/{*}sheet"):
            if sheet.get("state", "visible") == "visible":
                (link,) = [value for name, value in sheet.items() if name.endswith("}id")]
                self.sheets[sheet.attrib["name"]] = self.links[link]

    def part_bytes(self, name: str) -> bytes:
        if self.parts[name.lower()].file_size > MAX_PART_BYTES:
            raise Problem("too_big", most=MAX_PART_BYTES // KB)
        return self.archive.read(self.parts[name.lower()])

    def part(self, name: str) -> Element:
        return fromstring(self.part_bytes(name))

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

    def cells_of(self, part: str) -> Iterator[tuple[int, int, str]]:
        """Yield each cell's row, column and text. One with no address follows the one before."""
        row = -1
        for line in self.part(part).findall("{*}sheetData/{*}row"):
            row, column = int(line.get("r", row + 2)) - 1, -1
            for cell in line.findall("{*}c"):
                column = cell_position(cell.attrib["r"])[1] if cell.get("r") else column + 1
                yield row, column, self.cell_text(cell)

    def format_of(self, style: str) -> str:
        return self.formats[int(style or 0)] if self.formats else "General"

    def cell_text(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("{*}v") or ""
        if kind == "inlineStr":
            return "".join(map(string_text, cell.findall("{*}is")))
        if not value:  # a formula that has never been computed is not an empty cell
            formula = cell.findtext("{*}f")
            return f"={formula}" if formula is not None and kind == "n" else ""
        if kind == "s":
            return self.strings[int(value)]
        if kind == "b":
            return str(value == "1").upper()
        if kind == "n":
            return number_text(float(value), self.format_of(cell.get("s", "")), self.is_from_1904)
        return value


def string_text(string: Element) -> str:
    """Return the text of a string element. It may be in parts, and have escapes such as _x000D_."""
    parts = [*string.findall("{*}t"), *string.findall("{*}r/{*}t")]
    words = "".join(part.text or "" for part in parts)
    words = re.sub("_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), words)
    return re.sub("\r\n?", "\n", words)


# Tell what a workbook's number means. Excel stores 85% as 0.85, and a date as a count of days.


def built_in_format(number: int) -> str:
    return next((code for code in BUILT_IN if number in BUILT_IN[code]), "?")


def number_text(number: float, code: str, is_from_1904: bool = False) -> str:
    """Return what a number means in a cell with this format. The format never rounds it.

    >>> number_text(0.855, "0%"), number_text(46244, "m/d"), number_text(7, "000")
    ('85.5%', '2026-08-10', '007')
    """
    signs = DECORATION.sub("", code.lower())
    if re.search("[ymdhs]|aaa", signs):
        return date_text(number, is_from_1904)
    if "%" in signs:
        return digits_of(100 * number) + "%"
    digits = digits_of(number)
    return digits.zfill(len(code)) if re.fullmatch("0+", code) and digits.isdigit() else digits


def digits_of(number: float) -> str:
    """Return a number as Excel shows it when there is room.

    >>> digits_of(24.499999999999996), digits_of(85.0), digits_of(123456789012345678)
    ('24.5', '85', '1.234568E+17')
    """
    if abs(number) >= 10**EXACT_DIGITS:
        return f"{number:E}"
    return format(Decimal(f"{number:.{EXACT_DIGITS}g}"), "f")


def date_text(days: float, is_from_1904: bool) -> str:
    start = datetime(1904, 1, 1) if is_from_1904 else datetime(1899, 12, 30)
    if days < 60 and not is_from_1904:  # Excel believes in 29 February 1900
        start += timedelta(days=1)
    if not 0 <= days < (datetime.max - start).days:
        return "########"  # as Excel shows it
    moment = start + timedelta(seconds=round(days * SECONDS_A_DAY))
    return str(moment.time()) if days < 1 else str(moment).replace(" 00:00:00", "")
