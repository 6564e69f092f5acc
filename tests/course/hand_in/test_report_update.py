"""An update renews what we wrote in a report, and keeps what the student wrote."""

import io
import os
import re
import shutil
import zipfile
from copy import deepcopy

import docx
import pytest
from gradebooks import ONE
from helpers import ROOT, TESTS
from whole_programs import write_files

from common import texts
from course.checker.check_file import check_file_job
from course.hand_in.calls import Names
from course.hand_in.contents import find_program
from course.hand_in.flowchart_screen import ChartsDialog
from course.hand_in.report_files import (
    find_reports,
    is_anothers,
    is_out_of_date,
    report_bytes,
    report_path,
    save_report,
)
from course.hand_in.students_zip import Review
from course.submissions.roster import Person
from course.support.jobs import finish
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

OLD = "def f():\n    return 1\n"
NEW = "def g():\n    return f()\n\n\ndef f():\n    return 2\n"
MANY = "".join(f"def f{n}():\n" + "    print()\n" * n for n in range(1, 9))
STUDENT, NOBODY = Person("20260001", "Li Ming"), Person("", "")
PICTURE = ROOT / "docs" / "guide" / "images" / "still_picture-en.png"


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("check"), {"main.py": OLD})
    return finish(check_file_job(folder / "main.py", ONE))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "main_report.docx"


@pytest.fixture
def program(tmp_path):
    return lambda code: find_program(write_files(tmp_path, {"main.py": code}) / "main.py")


@pytest.fixture
def save(path, program, checked):
    return lambda code, student=STUDENT, charts=None: save_report(
        path, program(code), checked, student, charts
    )


def words_of(block):
    return "".join(
        each.text or "" for each in block.xpath(".//w:t[not(ancestor::*[local-name()='Fallback'])]")
    )


def blocks_in(file):
    """Return the words of each paragraph and table, and say where there is a picture."""
    blocks = docx.Document(file).element.body.xpath("w:p | w:tbl")
    found = ["PICTURE" if each.xpath(".//pic:pic") else words_of(each) for each in blocks]
    return list(filter(None, found))


def find(document, start):
    return next(
        each
        for each in document.paragraphs
        if each.text.startswith(start) and each.style.name != "toc 1"
    )


def write_in(path):
    """Write all over a report. The fixtures that LibreOffice saved were written in by this too."""
    document = docx.Document(path)
    find(document, "3  Data").insert_paragraph_before("My design")
    find(document, "3  Data").insert_paragraph_before("   2      return 1", "Code")  # a quotation
    find(document, "[Which mistake").clear()
    find(document, "6  Tests").insert_paragraph_before("About f")
    find(document, "6  Tests").insert_paragraph_before(
        "My section", find(document, "6  Tests").style
    )
    table = document.add_table(1, 1)
    table.cell(0, 0).text = "My table"
    find(document, "6  Tests").insert_paragraph_before()._p.addprevious(table._tbl)
    find(document, "8  Problems").insert_paragraph_before().add_run().add_picture(
        str(PICTURE), 99999
    )
    document.add_paragraph("Thanks")
    document.save(path)


def written_in(blocks):
    """Return what write_in() makes of the blocks of a new report."""
    added = {
        "3  Data structures": ["My design", "   2      return 1"],
        "6  Tests": ["My section", "My table"],
        "8  Problems met": ["PICTURE"],
    }
    found = []
    for each in blocks:
        if not each.startswith("[Which mistake"):
            found += [*added.get(each, []), each]
        if each.startswith("Figure 1: f"):
            found.append("About f")
    return [*found, "Thanks"]


def as_chinese_word_saves(path):
    """Give the styles other ids, and cut the runs of text in two."""
    with zipfile.ZipFile(path) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    for name in ("word/document.xml", "word/styles.xml"):
        xml = re.sub(r'"(Heading|Cell|Normal|Caption)(\w*)"', r'"a\2\1"', parts[name].decode())
        xml = re.sub(r'(w:name w:val=)"a(\w*?)(Heading|Cell|Normal|Caption)"', r'\1"\3\2"', xml)
        cut = r'\1</w:t></w:r><w:proofErr w:type="spellStart"/><w:r><w:t xml:space="preserve">'
        parts[name] = re.sub(r'(<w:t xml:space="preserve">\w)', cut, xml).encode()
    path.write_bytes(zip_bytes(parts))


@pytest.mark.parametrize(
    "origin",
    ["new", "word", "version2/report-saved-by-libreoffice.docx", "version1/hand_in/fresh.docx",
     "version1/hand_in/saved-by-libreoffice.docx"],
)  # fmt: skip
@pytest.mark.slow
def test_an_update_gives_a_new_report_with_all_that_was_written(
    origin, path, save, program, checked
):
    if origin.endswith(".docx"):
        shutil.copy(TESTS / "fixtures" / origin, path)
    else:
        save(OLD, NOBODY)
    if not origin.startswith("version2"):
        write_in(path)
    if origin == "word":
        as_chinese_word_saves(path)
    for number, code in enumerate([NEW, OLD], start=1):
        before, news = path.read_bytes(), save(code, NOBODY)
        fresh = report_bytes(program(code), checked, NOBODY, ["main.py:f", "main.py:g"])
        found, expected = blocks_in(path), written_in(blocks_in(io.BytesIO(fresh)))
        task = found.index("2  Design") - 1  # its table stays, in the words of its release
        assert found[:task] + found[task + 1 :] == expected[:task] + expected[task + 1 :]
        assert path.with_name(f"main_report.old-{number}.docx").read_bytes() == before
        assert ("This once" in news) == (origin.startswith("version1") and number == 1)
        assert "Delete the one" not in news and not is_out_of_date(path, program(code))
        document = docx.Document(path)
        assert find(document, "main.py").style.name == "Heading 2"
        numbers = document.element.xpath("//wp:docPr/@id")
        assert len(set(numbers)) == len(numbers) and document.element.xml.count(" TOC ") == 1
    assert save(OLD, NOBODY).endswith("is up to date.")
    assert find_reports(path.with_name("main.py")) == [path]


def test_what_was_typed_into_our_pieces_stays_beside_the_new(path, save):
    save(OLD)
    document = docx.Document(path)
    document.tables[2].cell(1, 1).text = "nothing"
    find(document, "   2 ").add_run(" <- here")
    find(document, "Figure 1").add_run().add_picture(str(PICTURE), 99999)
    find(document, "5  Flow").text = "V. My charts"
    document.element.xpath("//w:txbxContent//w:t")[1].text = "Give one"
    document.save(path)
    assert "Delete the one" in save(NEW)
    blocks, headings = blocks_in(path), "FunctionCallsIs called by"
    assert blocks[blocks.index("4  Functions") + 2 : blocks.index("6  Tests")] == [
        headings + "fmain.py:1nothing", headings + "gmain.py:1ffmain.py:5g", "V. My charts",
        "f", "Start: fGive one", "PICTURE", "Start: freturn 2", "Figure 1: f (main.py, line 5)",
        "g", "Start: greturn f()", "Figure 2: g (main.py, line 1)",
    ]  # fmt: skip
    assert blocks[-2:] == ["   6      return 2", "   2      return 1 <- here"]


def test_a_copy_of_our_table_stays_and_a_moved_section_is_renewed(path, save):
    save(OLD)
    document = docx.Document(path)
    find(document, "3  Data")._p.addprevious(deepcopy(document.tables[2]._tbl))
    for each in document.paragraphs[-4:]:  # the appendix
        find(document, "1  The task")._p.addprevious(each._p)
    document.save(path)
    save(NEW)
    blocks = blocks_in(path)
    assert blocks[blocks.index("3  Data structures") - 1] == "FunctionCallsIs called byfmain.py:1"
    assert blocks[blocks.index("1  The task") - 1] == "   6      return 2"
    assert not [each for each in blocks if "return 1" in each]


def test_a_written_report_keeps_its_language_and_its_cover(path, save):
    with texts.speaking("zh"):
        save(OLD)
    docx.Document(path).save(path)
    save(NEW, NOBODY)
    assert {"姓名：Li Ming", "图 2　g 的流程图（main.py 第 1 行）"} <= set(blocks_in(path))


def charts_in(path):
    return re.findall(r"Figure \d+: (\w+)", "\n".join(blocks_in(path)))


@pytest.mark.parametrize("is_edited", [False, True])
def test_the_six_longest_have_a_chart_until_the_student_chooses(path, save, is_edited):
    save(MANY)
    assert charts_in(path) == ["f3", "f4", "f5", "f6", "f7", "f8"]
    if is_edited:
        docx.Document(path).save(path)
    save(MANY, charts=["main.py:f8", "main.py:f1"])
    save(MANY + NEW)
    assert charts_in(path) == ["f8", "f1"]


def test_the_dialog_changes_the_reports_choice(window, path, save, program, checked):
    save(MANY, charts=["main.py:f2", "main.py:f8"])
    answers = []
    review = Review(program(MANY), checked, [])
    window.real.push(ChartsDialog(window.real, path, review, answers.append))
    window.tap("space", "Down", "space", "Return")
    assert answers == [["main.py:f8", "main.py:f1"]]


def test_an_open_or_foreign_or_damaged_file_is_left_as_it_is(path, save):
    def refused(why, student=STUDENT):
        before = path.read_bytes()
        with pytest.raises(Problem, match=why):
            save(NEW, student)
        assert path.read_bytes() == before and not list(path.parent.glob("*.old-*"))

    save(OLD)
    write_in(path)
    (lock := path.with_name("~$in_report.docx")).touch()
    refused("report open")
    lock.unlink()
    refused("anothers report", Person("2026000", "Li"))
    path.write_bytes(path.read_bytes()[:-200])
    refused("not a report")
    docx.Document().save(path)
    refused("not a report")


def test_a_blank_report_never_takes_the_place_of_a_finished_one(path, save, program, checked):
    save(OLD)
    write_in(path)
    os.utime(path, (1, 1))
    save_report(blank := path.with_name("main_report (2).docx"), program(OLD), checked, STUDENT)
    docx.Document(blank).save(blank)
    assert report_path(program(OLD), STUDENT) == path
    assert report_path(program(OLD), Person("7", "Li")).name == "main_report (3).docx"


@pytest.mark.parametrize(
    ("cover", "number", "name", "expected"),
    [
        ("Name: Li Ming|Number: 20260011", "2026001", "Li", True),
        ("姓名：王小明|学号：20260011", "1", "王小", True),
        ("Name: Ann|Number: 12", "3", "Name", True),
        ("姓　名：|王 小明＿＿|学　号：|２０２６", "9", "王小明", False),
        ("Name: __li ming__ Number: __12__", "13", "Li Ming", False),
        ("Name: Ann, Bo|Number: 12, 13", "13", "", False),
        ("Name: ____|Number: ____|1  The task", "13", "Bo", False),
        ("Name: Ann|Number: 12", "", "", False),
    ],
)
def test_a_part_of_a_name_or_number_is_not_that_name_or_number(path, cover, number, name, expected):
    lines = "".join(f"<w:p>{each}</w:p>" for each in cover.split("|"))
    path.write_bytes(zip_bytes({"word/document.xml": lines}))
    assert is_anothers(path, Person(number, name)) == expected


def test_an_edited_caption_gives_up_its_number_with_its_chart(path, save):
    save(NEW, charts=["main.py:f", "main.py:g"])
    find(document := docx.Document(path), "Figure 1").add_run(" is mine")
    document.save(path)
    save(NEW, charts=["main.py:g"])
    assert sorted(each for each in blocks_in(path) if "(main.py, line" in each) == [
        "Figure 1: g (main.py, line 1)", "f (main.py, line 5) is mine",
    ]  # fmt: skip


def test_a_file_that_is_never_imported_is_only_listed(tmp_path, checked):
    files = {
        "main.py": "from x import a",
        "x/__init__.py": "",
        "x/a.py": OLD,
        "b.py": "def spare(): 1",
    }
    program = find_program(write_files(tmp_path, files) / "main.py", tmp_path)
    blocks = blocks_in(io.BytesIO(report_bytes(program, checked, STUDENT)))
    assert [each for each in blocks if "spare" in each] == ["   1  def spare(): 1"]
    assert {"The file that was tested is main.py.", "main.pyx/__init__.pyx/a.py"} <= set(blocks)
    assert Names(program.trees).imports["main.py"] == ["x/__init__.py", "x/a.py"]
