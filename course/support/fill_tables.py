"""Set cells in a teacher's own CSV file or workbook, and leave all else as it was."""

from __future__ import annotations

import codecs
import io
import re
import struct
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Any, Dict, Tuple, Union
from xml.dom.minidom import parseString

from common.files import KB, decode, decode_and_name, file_errors, read_bytes
from course.support import read_tables
from course.support.read_tables import Workbook, built_in_format, digits_of, split_csv, xls_format
from course.support.spreadsheets import cell_name, cell_position, escape_formula, storable, xml_text
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

Cells = Dict[Tuple[int, int], Union[float, str]]  # by row and column
Area = Tuple[range, range]  # rows and columns
Node = Any  # of minidom, which unlike ElementTree keeps the prefixes that Excel relies on

MAX_UNPACKED_BYTES = 4 * read_tables.MAX_PART_BYTES
FORMULA = re.compile(rb"<(\w+:)?f[ >]")
FIXED_TEXT = re.compile(r'("|&quot;)[\w -]*\1')  # exports write a student's number as ="007"
BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")
FORMULA_RECORDS = (0x0006, 0x0206, 0x0406)
DEFAULT_STYLE, FIRST_OWN_COLOUR = 15, 8  # in every .xls file
LOCAL_DATES = {14: "M/D/YY", 22: "M/D/YY h:mm"}  # xlwt's names for "as this country writes it"


def filled_file(
    path: Path, cells: dict[tuple[str, int, int], float | str], separator: str = ","
) -> bytes:
    """Return the file with these cells set. A key is a Table's sheet, a row and a column."""
    sheets: dict[str, Cells] = {}
    for (sheet, row, column), value in sorted(cells.items()):
        value = storable(value) if isinstance(value, str) else value
        sheets.setdefault(sheet, {})[row, column] = value
    with file_errors(path):
        data = read_bytes(path, read_tables.MAX_BYTES)
        if not cells:
            return data
        if data.startswith(read_tables.XLSX_START):
            return filled_xlsx(data, sheets)
        if data.startswith(read_tables.XLS_START):
            return filled_xls(data, sheets)
        return filled_csv(data, sheets[""], separator)


def refuse_merged(sheet_name: str, cells: Cells, merged: list[Area]) -> None:
    """Refuse a cell that nobody would see. Merged cells show only the first of them."""
    for rows, columns in merged:
        for row, column in cells:
            if row in rows and column in columns and (row, column) != (rows[0], columns[0]):
                raise Problem("cell_is_merged", cell=cell_name(row, column, sheet_name))


def shows_truly(code: str, value: float | str) -> bool:
    """Return whether a cell with this format shows the value as it is.

    >>> [shows_truly(code, 85.5) for code in ("General", "0.0_ ", "0", "0.0%", "m/d")]
    [True, True, False, False, False]
    """
    signs = read_tables.DECORATION.sub("", code.lower()).split(";")[0].strip()
    if isinstance(value, str) or signs in ("general", "@"):
        return True
    plain = re.fullmatch(r"[#,0]*0(?:\.([#0]+))?", signs)
    return plain is not None and len(digits_of(value).partition(".")[2]) <= len(plain[1] or "")


# Fill a CSV file.


def filled_csv(data: bytes, cells: Cells, separator: str) -> bytes:
    encoding = exact_encoding(data)
    whole = data.decode(encoding)  # with its own line ends and byte-order mark
    content = whole.lstrip("\ufeff").rstrip("\x1a")
    start, end = "\ufeff" * whole.startswith("\ufeff"), "\x1a" * whole.endswith("\x1a")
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


# Fill an .xlsx file by editing its XML. Parts that need no change keep their bytes.


def filled_xlsx(data: bytes, sheets: dict[str, Cells]) -> bytes:
    with read_tables.open_xlsx(data) as book:
        if sum(part.file_size for part in book.parts.values()) > MAX_UNPACKED_BYTES:
            raise Problem("too_big", most=MAX_UNPACKED_BYTES // KB)
        files = {part.filename: book.archive.read(part) for part in book.parts.values()}
        changed: dict[str, Node] = {}
        new_styles: list[str] = []  # the styles of which we need a copy without a number format
        for name, cells in sheets.items():
            part = book.sheets[name] if name else next(iter(book.sheets.values()))
            sheet = changed[part] = parse(book, part)
            refuse_formulas(name, cells, sheet)
            merges = sheet.getElementsByTagNameNS("*", "mergeCell")
            refuse_merged(name, cells, [area_of(each.getAttribute("ref")) for each in merges])
            fill_sheet(book, sheet, cells, new_styles)
            forget_results(sheet)
        if new_styles:
            changed[book.links["styles"]] = with_styles(book, new_styles)
        if any(FORMULA.search(files[name]) for name in files if name.endswith(".xml")):
            changed[book.name] = with_recalculation(book)
        for part, root in changed.items():
            xml = root.ownerDocument.toxml("UTF-8").replace(b"&amp;", b"&")
            files[book.parts[part.lower()].filename] = xml
        return zip_bytes(files)


def parse(book: Workbook, part: str) -> Node:
    """Return a part's root, with its texts still escaped: minidom would lose an escaped newline."""
    book.part(part)  # it reports damage
    return parseString(book.part_bytes(part).replace(b"&", b"&amp;")).documentElement


def children(parent: Node, name: str) -> list[Node]:
    return [child for child in parent.childNodes if child.localName == name]


def add_child(parent: Node, name: str, before: Node = None) -> Node:
    name = f"{parent.prefix}:{name}" if parent.prefix else name
    child = parent.ownerDocument.createElementNS(parent.namespaceURI, name)
    return parent.insertBefore(child, before)


def remove_attributes(node: Node, *names: str) -> None:
    for name in filter(node.hasAttribute, names):
        node.removeAttribute(name)


def area_of(reference: str) -> Area:
    """Return the rows and columns of "B2:C5", or of "B2"."""
    corners = reference.split(":")
    (top, left), (bottom, right) = cell_position(corners[0]), cell_position(corners[-1])
    return range(top, bottom + 1), range(left, right + 1)


def refuse_formulas(sheet_name: str, cells: Cells, sheet: Node) -> None:
    """Refuse a cell that has a formula, or that shows a part of another cell's result."""
    for row, line in rows_of(sheet).items():
        for column, cell in cells_of(line).items():
            for formula in children(cell, "f"):
                lost = [(row, column)] if (row, column) in cells else []
                if formula.getAttribute("t") in ("array", "dataTable"):
                    rows, columns = area_of(formula.getAttribute("ref"))
                    lost += [place for place in cells if place[0] in rows and place[1] in columns]
                if lost:
                    raise Problem("cell_has_formula", cell=cell_name(*lost[0], sheet_name))


def rows_of(sheet: Node) -> dict[int, Node]:
    """Return the rows by their indexes. Give each its number, so that others can go between."""
    rows, row = {}, -1
    for line in children(children(sheet, "sheetData")[0], "row"):
        row = int(line.getAttribute("r") or row + 2) - 1
        line.setAttribute("r", str(row + 1))
        rows[row] = line
    return rows


def cells_of(line: Node) -> dict[int, Node]:
    """Return a row's cells by their columns, and give each its address."""
    cells, column = {}, -1
    for cell in children(line, "c"):
        column = cell_position(cell.getAttribute("r"))[1] if cell.hasAttribute("r") else column + 1
        cell.setAttribute("r", cell_name(int(line.getAttribute("r")) - 1, column))
        cells[column] = cell
    return cells


def add_in_order(parent: Node, name: str, others: dict[int, Node], index: int) -> Node:
    earlier = [each for each in others if each < index]
    before = others[max(earlier)].nextSibling if earlier else parent.firstChild
    others[index] = add_child(parent, name, before)
    return others[index]


def fill_sheet(book: Workbook, sheet: Node, cells: Cells, new_styles: list[str]) -> None:
    rows = rows_of(sheet)
    for (row, column), value in cells.items():
        if row not in rows:
            line = add_in_order(children(sheet, "sheetData")[0], "row", rows, row)
            line.setAttribute("r", str(row + 1))
        cell = cell_in(sheet, rows[row], column)
        set_value(cell, value)
        style = cell.getAttribute("s") or "0"
        if not shows_truly(book.format_of(style), value):
            new_styles += [] if style in new_styles else [style]
            cell.setAttribute("s", str(len(book.formats) + new_styles.index(style)))
    for size in children(sheet, "dimension"):  # some programs read no further than this says
        corners = [*cells, *map(cell_position, size.getAttribute("ref").split(":"))]
        first, last = map(min, zip(*corners)), map(max, zip(*corners))
        size.setAttribute("ref", f"{cell_name(*first)}:{cell_name(*last)}")


def cell_in(sheet: Node, line: Node, column: int) -> Node:
    """Return a row's cell. One that does not exist yet gets its row's or its column's style."""
    cells = cells_of(line)
    if column not in cells:
        remove_attributes(line, "spans")  # it says which columns the row has
        cell = add_in_order(line, "c", cells, column)
        cell.setAttribute("r", cell_name(int(line.getAttribute("r")) - 1, column))
        for each in [each for group in children(sheet, "cols") for each in children(group, "col")]:
            if int(each.getAttribute("min")) <= column + 1 <= int(each.getAttribute("max")):
                cell.setAttribute("s", each.getAttribute("style") or "0")
        if line.getAttribute("customFormat") in ("1", "true"):
            cell.setAttribute("s", line.getAttribute("s") or "0")
    return cells[column]


def set_value(cell: Node, value: float | str) -> None:
    remove_attributes(cell, "t", "cm", "vm")  # they describe the old value
    for child in list(cell.childNodes):
        cell.removeChild(child)
    if not isinstance(value, str):
        add_child(cell, "v").appendChild(cell.ownerDocument.createTextNode(digits_of(value)))
    elif value:
        cell.setAttribute("t", "inlineStr")
        words = add_child(add_child(cell, "is"), "t")
        words.setAttribute("xml:space", "preserve")
        words.appendChild(cell.ownerDocument.createTextNode(xml_text(value)))


def forget_results(sheet: Node) -> None:
    """Remove the stored results of formulas. A program that does not compute would trust them."""
    for formula in sheet.getElementsByTagNameNS(sheet.namespaceURI, "f"):
        cell, code = formula.parentNode, "".join(part.data for part in formula.childNodes)
        if not FIXED_TEXT.fullmatch(code):
            remove_attributes(cell, "t")
            for result in children(cell, "v"):
                cell.removeChild(result)


def with_styles(book: Workbook, new_styles: list[str]) -> Node:
    """Return the workbook's styles, and after them copies of these that show a plain number."""
    root = parse(book, book.links["styles"])
    (styles,) = children(root, "cellXfs")
    for style in new_styles:
        twin = styles.appendChild(children(styles, "xf")[int(style)].cloneNode(True))
        twin.setAttribute("numFmtId", "0")
        twin.setAttribute("applyNumberFormat", "1")
    styles.setAttribute("count", str(len(children(styles, "xf"))))
    return root


def with_recalculation(book: Workbook) -> Node:
    """Return the workbook's main part, which now tells Excel to compute all formulas afresh."""
    root = parse(book, book.name)
    if not children(root, "calcPr"):
        earlier = [child for child in root.childNodes if child.localName in BEFORE_CALCULATION]
        add_child(root, "calcPr", earlier[-1].nextSibling)
    children(root, "calcPr")[0].setAttribute("fullCalcOnLoad", "1")
    return root


# Fill an .xls file. The libraries write a new one, with the old one's cells and styles.


def filled_xls(data: bytes, sheets: dict[str, Cells]) -> bytes:
    with read_tables.open_xls(data) as old:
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
