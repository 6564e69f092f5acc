"""Set cells in an .xlsx file by editing its XML. Parts that need no change keep their bytes."""

from __future__ import annotations

import re
from typing import Any, Dict, Tuple, Union
from xml.dom.minidom import parseString

from common.files import KB
from course.support.number_formats import digits_of, shows_truly
from course.support.read_tables import MAX_PART_BYTES, Workbook, open_xlsx
from course.support.spreadsheets import cell_name, cell_position, xml_text
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

Cells = Dict[Tuple[int, int], Union[float, str]]  # by row and column
Area = Tuple[range, range]  # rows and columns
Node = Any  # of minidom, which unlike ElementTree keeps the prefixes that Excel relies on

MAX_UNPACKED_BYTES = 4 * MAX_PART_BYTES
FORMULA = re.compile(rb"<(\w+:)?f[ >]")
FIXED_TEXT = re.compile(r'("|&quot;)[\w -]*\1')  # exports write a student's number as ="007"
BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


def filled_xlsx(data: bytes, sheets: dict[str, Cells]) -> bytes:
    with open_xlsx(data) as book:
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


def full_name(sheet_name: str, row: int, column: int) -> str:
    return (f"{sheet_name}!" if sheet_name else "") + cell_name(row, column)


def refuse_merged(sheet_name: str, cells: Cells, merged: list[Area]) -> None:
    """Refuse a cell that nobody would see. Merged cells show only the first of them."""
    for rows, columns in merged:
        for row, column in cells:
            if row in rows and column in columns and (row, column) != (rows[0], columns[0]):
                raise Problem("cell_is_merged", cell=full_name(sheet_name, row, column))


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
                    raise Problem("cell_has_formula", cell=full_name(sheet_name, *lost[0]))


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
