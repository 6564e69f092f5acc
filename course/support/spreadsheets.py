"""Write a table as an .xlsx file (zipped XML) or as a CSV file."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from html import escape
from typing import Sequence

from common.line_breaks import console_width
from course.support.zip_bytes import zip_bytes

XML_START = '<?xml version="1.0" encoding="UTF-8"?>\n'
NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
SCHEMAS = "http://schemas.openxmlformats.org"
MAIN, LINKS = f"{SCHEMAS}/spreadsheetml/2006/main", f"{SCHEMAS}/officeDocument/2006/relationships"
MIME_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
RELATIONSHIPS = f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">'
FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{SCHEMAS}/package/2006/content-types">
        <Default Extension="rels"
            ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Override PartName="/xl/workbook.xml" ContentType="{MIME_TYPE}.sheet.main+xml"/>
        <Override PartName="/xl/worksheets/sheet1.xml" ContentType="{MIME_TYPE}.worksheet+xml"/>
        <Override PartName="/xl/styles.xml" ContentType="{MIME_TYPE}.styles+xml"/></Types>""",
    "_rels/.rels": f"""{RELATIONSHIPS}
        <Relationship Id="rId1" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/>
        </Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""{RELATIONSHIPS}
        <Relationship Id="rId1" Type="{LINKS}/worksheet" Target="worksheets/sheet1.xml"/>
        <Relationship Id="rId2" Type="{LINKS}/styles" Target="styles.xml"/></Relationships>""",
    "xl/workbook.xml": f"""<workbook xmlns="{MAIN}" xmlns:r="{LINKS}">
        <bookViews><workbookView/></bookViews>
        <sheets><sheet name="marks" sheetId="1" r:id="rId1"/></sheets></workbook>""",
    # Style 0 is for numbers, 1 for text (format 49 keeps it text if it is edited), 2 for headings.
    "xl/styles.xml": f"""<styleSheet xmlns="{MAIN}">
        <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
            <font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
        <fills count="2"><fill><patternFill patternType="none"/></fill>
            <fill><patternFill patternType="gray125"/></fill></fills>
        <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
        <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
        <cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
            <xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
            <xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>
        <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
        </styleSheet>""",
}


def workbook_bytes(table: Sequence[Sequence[object]]) -> bytes:
    """Return an .xlsx file with one sheet. Its first row and first two columns are frozen."""
    widths = [min(60, 3 + max(console_width(str(cell)) for cell in each)) for each in zip(*table)]
    sheet = f"""<worksheet xmlns="{MAIN}"><sheetViews><sheetView workbookViewId="0">
        <pane xSplit="2" ySplit="1" topLeftCell="C2" activePane="bottomRight" state="frozen"/>
        </sheetView></sheetViews><cols>"""
    for n, width in enumerate(widths, start=1):
        sheet += f'<col min="{n}" max="{n}" width="{width}" customWidth="1"/>'
    sheet += "</cols><sheetData>"
    for line, row in enumerate(table):
        cells = [cell_xml(cell_name(line, n), cell, line == 0) for n, cell in enumerate(row)]
        sheet += f'<row r="{line + 1}">{"".join(cells)}</row>'
    parts = {**FIXED_PARTS, "xl/worksheets/sheet1.xml": f"{sheet}</sheetData></worksheet>"}
    return zip_bytes({name: XML_START + xml for name, xml in parts.items()})


def cell_name(row: int, column: int, sheet: str = "") -> str:
    """Return a cell's address in a spreadsheet. Both numbers count from 0.

    >>> cell_name(0, 0), cell_name(4, 25), cell_name(9, 26, "Marks")
    ('A1', 'Z5', 'Marks!AA10')
    """
    letters = ""
    while column >= 0:
        letters = chr(ord("A") + column % 26) + letters
        column = column // 26 - 1
    return (f"{sheet}!" if sheet else "") + f"{letters}{row + 1}"


def cell_position(name: str) -> tuple[int, int]:
    """Return the row and column of a cell's address.

    >>> cell_position("A1"), cell_position("AA10")
    ((0, 0), (9, 26))
    """
    letters, column = name.rstrip("0123456789"), 0
    for letter in letters.upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(name[len(letters) :]) - 1, column - 1


def cell_xml(place: str, cell: object, is_heading: bool) -> str:
    """Return the XML of one cell. `place` is its address, such as "B2"."""
    if not isinstance(cell, str):
        return "" if cell is None else f'<c r="{place}"><v>{cell}</v></c>'
    start = f'<c r="{place}" s="{1 + is_heading}" t="inlineStr">'
    return f'{start}<is><t xml:space="preserve">{xml_text(cell)}</t></is></c>'


def storable(words: str) -> str:
    """Return a text with no more characters, and no other ones, than a cell can hold."""
    return NOT_IN_XML.sub("\ufffd", re.sub("\r\n?", "\n", words[:30_000]))


def xml_text(words: str) -> str:
    """Escape a cell's text, also where Excel would take it for a code such as _x000D_."""
    return escape(re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", storable(words)))


def escape_formula(cell: str) -> str:
    """Escape a cell's text, so that a spreadsheet does not run it as a formula.

    >>> escape_formula("=1+1.py"), escape_formula("lin.py")
    ("'=1+1.py", 'lin.py')
    """
    start = unicodedata.normalize("NFKC", cell).lstrip()
    is_risky = start.startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r", "\n"))
    return "'" + cell if is_risky else cell


def csv_bytes(table: Sequence[Sequence[object]]) -> bytes:
    """Return a CSV file. It begins with a byte-order mark, or Excel would not read it as UTF-8."""
    lines = io.StringIO()
    rows = [[escape_formula(c) if isinstance(c, str) else c for c in row] for row in table]
    csv.writer(lines).writerows(rows)
    return lines.getvalue().encode("utf-8-sig", errors="backslashreplace")
