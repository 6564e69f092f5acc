"""A teacher's table is read truly or refused, and filled with all else left as it was."""

import csv
import io
import random
import re
import sys
import zipfile

import openpyxl
import pytest
import xlrd
import xlwt
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula

from course.support.fill_tables import filled_file
from course.support.read_tables import XLS_START, csv_texts, read_tables, split_csv
from course.support.spreadsheets import workbook_bytes
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.xls"  # the content decides how it is read, and not the name


def tables_in(path):
    return read_tables(path, lambda table: "ID" in table.headings, keeps_spaces=True)


def write_xlsx(path, cells):
    book = openpyxl.Workbook()
    book.active["A1"] = "ID"
    for (row, column), (value, code) in cells.items():
        book.active.cell(row + 1, column + 1, value).number_format = code
    book.save(path)


def write_xls(path, cells):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    sheet.write(0, 0, "ID")
    for (row, column), (value, code) in cells.items():
        if value == "#DIV/0!":
            sheet.row(row).set_cell_error(column, value)
        else:
            sheet.write(row, column, value, xlwt.easyxf(num_format_str=code))
    book.save(path)


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def change_part(path, name, old, new):
    parts = parts_of(path.read_bytes())
    parts[name], count = re.subn(old, new, parts[name], flags=re.DOTALL)
    assert count
    path.write_bytes(zip_bytes(parts))


both_kinds = pytest.mark.parametrize("write", [write_xlsx, write_xls])
MEANINGS = [
    (0.85, "0%", "85%"),
    (0.855, "0.00%", "85.5%"),
    (0.57, "0.0%;[Red]-0.0%", "57%"),
    (1, "0%", "100%"),
    (85, '0"%"', "85"),
    (85, '0.0" marks"_);[Red]\\(0.0\\)', "85"),
    (85, "[DBNum1][$-804]General", "85"),
    (46244, "d-mmm", "2026-08-10"),
    (46244, 'm"月"d"日"', "2026-08-10"),
    (46244.5, "yyyy/m/d h:mm", "2026-08-10 12:00:00"),
    (25, "m/d", "1900-01-25"),
    (0.25, "h:mm", "06:00:00"),
    (0.25, "[h]", "06:00:00"),
    (20260001, "m/d", "########"),
    (24.499999999999996, "General", "24.5"),
    (24.5, "0", "24.5"),
    (0.00001, "0.00E+00", "0.00001"),
    (260002, "00000000", "00260002"),
    (202600000001, "General", "202600000001"),
    ("007", "0%", "007"),
    (True, "General", "TRUE"),
    ("#DIV/0!", "General", "#DIV/0!"),
]


@both_kinds
def test_a_cell_reads_as_what_it_means(path, write):
    write(path, {(row, 0): case[:2] for row, case in enumerate(MEANINGS, start=1)})
    assert tables_in(path)[0].rows[1:] == [[case[2]] for case in MEANINGS]


def test_a_chinese_date_format_that_has_only_a_number_and_dates_from_1904(path):
    write_xlsx(path, {(1, 0): (46244, "d-mmm")})
    change_part(path, "xl/styles.xml", b'numFmtId="16"', b'numFmtId="58"')
    assert tables_in(path)[0].rows[1] == ["2026-08-10"]
    change_part(path, "xl/workbook.xml", b"<workbookPr.*?>", b'<workbookPr date1904="1"/>')
    assert tables_in(path)[0].rows[1] == ["2030-08-11"]
    write_xls(path, {(1, 0): (46244, "D-MMM")})
    path.write_bytes(re.sub(b"(\xe0\0\x14\0..)\x10", b"\\1\x3a", path.read_bytes()))  # 16 to 58
    assert xlrd.open_workbook(path, formatting_info=True).xf_list[-1].format_key == 58
    path.write_bytes(filled_file(path, {("", 1, 1): 5}))
    assert tables_in(path)[0].rows[1] == ["2026-08-10", "5"]


@both_kinds
@pytest.mark.parametrize(("place", "name"), [((20_000, 0), "A20001"), ((1, 200), "GS2")])
def test_a_sheet_is_never_cut_but_empty_cells_far_away_do_no_harm(path, write, place, name):
    write(path, {place: (None, "0%")})
    assert tables_in(path)[0].rows[0] == ["ID"]
    write(path, {place: (1, "0")})
    with pytest.raises(Problem, match=f"sheet too big: cell={name},"):
        tables_in(path)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b'ID,Mark,Comment\n20260001,70,"good\n20260002,60,fair\n', "stray quote: line=2"),
        (b'ID,Mark,Comment\r\n1,70,"a\r\nb"\r\n2,60,"good\r\n3,50,"fair"', "stray quote: line=4"),
        (b'ID;Mark;Comment\n1;70;"good\n2;60;fair"\n', "stray quote: line=2"),
        (b'ID,Mark,Comment\n20260001,70,"\n20260002,60,so, so"\n', "stray quote: line=2"),
        (b'Name,ID\n"Li,1001\nWang",1002\n', "stray quote: line=2"),
        (b'ID,Name,Mark,Comment\n1,"Li,70,"good"\n', "stray quote: line=2"),
        (b'"Class 1\nID,Name\n1,Li\n', "stray quote: line=1"),
        (b'ID,Comment\n1,"' + b"long\n" * 30_000, "stray quote: line=2"),
        ("\r\n<meta charset=gbk><TABLE><td>学号".encode("gbk"), "web page as workbook"),
        (b'\xef\xbb\xbf<?xml version="1.0"?><Workbook>', "web page as workbook"),
        (b"MIME-Version: 1.0\n\n<html>", "web page as workbook"),
        (XLS_START + "EncryptedPackage".encode("utf-16-le"), "workbook password"),
        (XLS_START + bytes(600), "damaged workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_truly_is_refused(path, content, problem):
    path.write_bytes(content)
    with pytest.raises(Problem, match=problem):
        tables_in(path)


def test_an_xls_file_with_a_password_or_without_the_libraries(path, monkeypatch):
    write_xls(path, {})
    code_page, password = b"\x42\0\2\0\xb0\4", b"\x2f\0\2\0\0\0"
    path.write_bytes(path.read_bytes().replace(code_page, password))
    with pytest.raises(Problem, match="workbook password"):
        tables_in(path)
    monkeypatch.setitem(sys.modules, "xlrd", None)
    with pytest.raises(Problem, match="needs xls libraries"):
        tables_in(path)


def test_harmless_quotes_and_cells_of_several_lines_are_read(path):
    path.write_bytes(b'<1>\nID,Note\n1001,a 5" disk\n1002,"a,\n1,2\n""b"""\n1003,"so" so\n')
    notes = [row[1] for row in tables_in(path)[0].rows[2:]]
    assert notes == ['a 5" disk', 'a,\n1,2\n"b"', "so so"]


def test_any_text_is_split_as_the_csv_module_splits_it():
    chance = random.Random(1)
    for _ in range(1000):
        content = "".join(chance.choices('a,,""\n ', k=chance.randrange(12))) + "a"
        for keeps_spaces in (True, False):
            rows = csv.reader(io.StringIO(content), skipinitialspace=not keeps_spaces)
            assert list(map(csv_texts, split_csv(content, ",", keeps_spaces))) == list(rows)


@pytest.mark.parametrize(
    ("start", "encoding", "separator", "end"),
    [
        ("", "utf-8", ",", "\n"),
        ("\ufeff", "utf-8", ";", "\r\n"),
        ("", "gbk", "，", "\r"),
        ("\ufeff", "utf-16-le", "\t", "\r\n"),
        ("\ufeff", "utf-16-be", "\t", "\n"),
    ],
)
def test_a_csv_file_changes_only_in_its_cells(path, start, encoding, separator, end):
    def as_bytes(lines):
        return (start + lines.replace("|", separator).replace("\n", end)).encode(encoding)

    path.write_bytes(as_bytes('一班, 2026\n\nID|"名"|Mark\n007| "Li"|1\n"8"|"a\nb"\n9|x|""'))
    cells = {(3, 2): 85.0, (4, 2): 70.5, (5, 2): "缺考", (5, 4): '=1+"1"', (6, 1): "new"}
    cells = {("", *place): value for place, value in cells.items()}
    assert filled_file(path, cells, tables_in(path)[0].separator) == as_bytes(
        '一班, 2026\n\nID|"名"|Mark\n007| "Li"|85\n"8"|"a\nb"|"70.5"\n'
        '9|x|"缺考"||"\'=1+""1"""\n|new|||'
    )


@pytest.mark.parametrize(("name", "encoding"), [("张三", "gbk"), ("René", "cp1252")])
def test_a_csv_file_becomes_utf_8_if_its_encoding_cannot_hold_the_text(path, name, encoding):
    path.write_bytes(f"ID,{name}\r\n1,\r\n".encode(encoding))
    expected = f"ID,{name}\r\n1,好😀\r\n".encode("utf-8-sig")
    assert filled_file(path, {("", 1, 1): "好😀"}) == expected


def test_the_tables_own_separator_is_used_though_another_is_more_frequent(path):
    path.write_bytes(b"ID;Name, first, last\n1;Li, Ming, Jr")
    filled = filled_file(path, {("", 1, 2): 5}, tables_in(path)[0].separator)
    assert filled == b"ID;Name, first, last\n1;Li, Ming, Jr;5"


@both_kinds
def test_a_filled_workbook_reads_as_it_was_filled(path, write):
    write(path, {(2, 1): (0.5, "0%"), (2, 3): (1, "m/d"), (4, 0): (0.5, "0%")})
    cells = {(1, 1): "=A1", (2, 0): " <a&b>\n_x000D_", (2, 1): 85, (2, 3): 7.5, (6, 1): "007"}
    path.write_bytes(filled_file(path, {("", *place): value for place, value in cells.items()}))
    rows = [["ID"], ["", "=A1"], [" <a&b>\n_x000D_", "85", "", "7.5"], [], ["50%"], [], ["", "007"]]
    assert tables_in(path)[0].rows == rows


def test_an_xlsx_file_keeps_all_else(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "a.xlsx"
    book.active["A1"] = "=SUM(二班!B2:B5)"
    sheet = book.create_sheet("二班")
    sheet["A1"] = "Title"
    sheet.merge_cells("A1:C1")
    for place, code in {"B2": "0.0", "B3": "0", "B4": "0%"}.items():
        sheet[place].number_format, sheet[place].font = code, Font(bold=True)
    sheet.column_dimensions["D"].font = Font(italic=True)
    sheet.add_data_validation(DataValidation("decimal", prompt="0 <\n& 100", sqref="B2:B9"))
    book.save(path)
    root = b'<worksheet xmlns:mc="urn:mc" xmlns:x14ac="urn:ac" mc:Ignorable="x14ac"'
    change_part(path, "xl/worksheets/sheet2.xml", b"<worksheet", root)
    change_part(path, "xl/workbook.xml", b"<calcPr.*?>", b"")
    cells = {("二班", row, 1): 85.5 for row in range(1, 5)}
    data = filled_file(path, {**cells, ("二班", 1, 3): "=1+1"})

    old, new = parts_of(path.read_bytes()), parts_of(data)
    changed = {name for name in {*old, *new} if old[name] != new[name]}
    assert changed == {"xl/worksheets/sheet2.xml", "xl/styles.xml", "xl/workbook.xml"}
    assert all(each in new["xl/worksheets/sheet2.xml"] for each in root.split())
    assert b'<calcPr fullCalcOnLoad="1"/></workbook>' in new["xl/workbook.xml"]
    sheet = openpyxl.load_workbook(io.BytesIO(data))["二班"]
    assert [(cell.value, cell.number_format, cell.font.b) for cell in sheet["B"][1:]] == [
        (85.5, "0.0", True),
        (85.5, "General", True),
        (85.5, "General", True),
        (85.5, "General", False),
    ]
    assert (sheet["D2"].value, sheet["D2"].data_type, sheet["D2"].font.i) == ("=1+1", "s", True)
    assert str(sheet.merged_cells) == "A1:C1"
    assert sheet.data_validations.dataValidation[0].prompt == "0 <\n& 100"
    assert openpyxl.load_workbook(io.BytesIO(data), read_only=True)["二班"].max_row == 5


def test_a_sheet_with_prefixes_and_no_addresses_is_filled(path):
    path.write_bytes(workbook_bytes([["ID", "Mark", "Name"], [1, 0, "Li"], [2]]))
    assert b"<bookViews>" in parts_of(path.read_bytes())["xl/workbook.xml"]
    for old, new in [(rb' r="\w+"', b""), (rb"<(/?)(?=\w)", rb"<\1x:"), (b"xmlns=", b"xmlns:x=")]:
        change_part(path, "xl/worksheets/sheet1.xml", old, new)
    data = filled_file(path, {("", 1, 1): 85, ("", 2, 2): "Wang"})
    rows = list(openpyxl.load_workbook(io.BytesIO(data)).active.values)
    assert rows == [("ID", "Mark", "Name"), (1, 85, "Li"), (2, None, "Wang")]


def test_a_total_does_not_keep_its_old_result(path):
    write_xlsx(path, {(1, 0): ('="7"', "General"), (1, 2): ("=2*B2", "General")})
    change_part(path, "xl/worksheets/sheet1.xml", rb"<v ?/>|<v></v>", b"<v>7</v>")
    assert tables_in(path)[0].rows[1] == ["7", "", "7"]
    path.write_bytes(filled_file(path, {("", 1, 1): 40}))
    assert tables_in(path)[0].rows[1] == ["7", "40", "=2*B2"]


def test_a_formula_or_a_merged_cell_is_not_filled(path):
    book = openpyxl.Workbook()
    book.active["A2"], book.active["B2"] = "=1+1", ArrayFormula("B2:B3", "=A2:A3")
    book.active.merge_cells("C2:C3")
    book.save(path)
    for column, row, problem in [(0, 1, "formula: cell=A2"), (1, 2, "formula: cell=B3")]:
        with pytest.raises(Problem, match=problem):
            filled_file(path, {("", row, column): 1})
    with pytest.raises(Problem, match="merged: cell=C3"):
        filled_file(path, {("", 2, 2): 1})
    write_xls(path, {(1, 0): (xlwt.Formula("1+1"), "0")})
    with pytest.raises(Problem, match="xls has formulas"):
        filled_file(path, {("", 5, 5): 1})


def test_an_xls_file_keeps_its_look_and_its_other_sheets(path):
    book = xlwt.Workbook()
    hidden, sheet = book.add_sheet("codes"), book.add_sheet("一班")
    hidden.write(0, 0, "ID")
    hidden.visibility = 1
    book.set_colour_RGB(20, 1, 2, 3)
    sheet.write_merge(0, 0, 0, 2, "成绩")
    sheet.write(1, 0, "ID")
    sheet.write(1, 2, 46244, xlwt.easyxf(num_format_str="M/D/YY"))
    for row, code in [(2, "0.0"), (3, "0%")]:
        sheet.write(row, 1, None, xlwt.easyxf("font: bold on", code))
    sheet.col(5).width = 9000
    book.save(path)
    assert [table.sheet for table in tables_in(path)] == [""]
    with pytest.raises(Problem, match="merged: cell=B1"):
        filled_file(path, {("", 0, 1): 1})
    data = filled_file(path, {("", 2, 1): 85.5, ("", 3, 1): 60})

    book = xlrd.open_workbook(file_contents=data, formatting_info=True)
    hidden, sheet = book.sheets()
    assert (hidden.visibility, hidden.row_values(0), book.colour_map[20]) == (1, ["ID"], (1, 2, 3))
    assert (sheet.merged_cells, sheet.colinfo_map[5].width) == ([(0, 1, 0, 3)], 9000)
    assert sheet.col_values(1) == ["", "", 85.5, 60]
    assert book.xf_list[sheet.cell_xf_index(1, 2)].format_key == 14
    styles = [book.xf_list[sheet.cell_xf_index(row, 1)] for row in (2, 3)]
    assert [book.format_map[each.format_key].format_str for each in styles] == ["0.0", "General"]
    assert [book.font_list[each.font_index].bold for each in styles] == [1, 1]
