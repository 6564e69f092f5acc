"""Totals, and the sheets from which marks are entered."""

import json
import shutil

import openpyxl
import pytest
from folders import make_full
from gradebooks import NO_COLON, PARTS, Course, right, table, wrong
from helpers import tetris

from common import texts
from course.gradebook.book import Gradebook
from course.gradebook.enter_sheet import enter_sheet
from course.gradebook.publish import refresh
from course.support.jobs import finish
from engine.problem import Problem

ROSTER = "ID,Name\n0260001,Ann\n0260002,Bo\n0260003,Cy\n0260004,Di\n"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("entering"))
    with texts.speaking("en"):
        files = {"0260001.py": right(1), "0260002.py": wrong(2), "0260003.py": NO_COLON}
        course.mark(files, ROSTER, PARTS._replace(late_most=25))
    return course.out


@pytest.fixture
def marked(course, template):
    shutil.copytree(template, course.out)
    return course


def test_the_command_prints_every_field(marked):
    sheet = marked.write(
        "a.csv", "ID,Report,Defence,Code mark,Late days,Comment\n0260003,24.5,20,97.6,4,<b>ok\n"
    )
    done = tetris("lab", "grades", marked.out, "--enter", sheet, "--json")
    line = json.loads(done.stdout.splitlines()[2])
    assert "SyntaxError" in line.pop("error")
    assert line == {
        "id": "0260003", "name": "Cy", "mark": 0, "file": "0260003.py", "functions": {"BlockMove": "fail"},
        "points": {"BlockMove": 0}, "notes": {}, "warning": "", "code_mark": 97.6,
        "by_hand": {"Report": 24.5, "Defence": 20}, "late_days": 4, "comment": "<b>ok", "total": 68.3, "needs_a_look": [],
    }  # fmt: skip
    page = (marked.out / "feedback/0260003_Cy.html").read_text("utf-8")
    assert page[page.index('<p class="mark">') : page.index("<p>The file")] == (
        '<p class="mark">Total: 68.3 of 100</p><p>Code: 48.8 of 50 (the code mark is 97.6 of 100)</p>'
        "<p>Your teacher has set the code mark. The automatic mark was 0.</p><p>Report: 24.5 of 30</p>"
        '<p>Defence: 20 of 20</p><p>Late days: 4. Points taken off: 25.</p><p class="hint typed">&lt;b&gt;ok</p>'
    )
    assert tetris("lab", "grades", marked.out).stdout.splitlines() == [
        "0260001 Ann       -",
        "0260002 Bo        -",
        "0260003 Cy     68.3",
        "0260004 Di        -",
        "Totals ready: 1 of 4. Students who need a look: 0.",
    ]


def test_totals(marked):
    marked.enter(
        "ID,Report,Defence,Late days\n0260001,30,0,1\n0260002,5,5,2\n0260003,5,,\n0260004,30,20,\n"
    )
    assert marked.grades("total", "needs_a_look") == [
        (70, []),
        (0, []),
        (None, ["syntax_error"]),
        (None, []),
    ]
    marked.enter("ID,Settled,Code mark\n0260003,yes,\n0260004,,0\n")
    assert marked.grades("total", "needs_a_look")[2:] == [(None, []), (50, [])]


@pytest.mark.parametrize(
    "data",
    [
        table([["学号", "姓名", "REPORT", "代码分", "评语"], ["260001", "Ann", "２４", " 90 ", "好"]], "gbk"),
        table([["Week 5"], [], ["Class", "Number", "report ", "Code Mark", "comment"], ["1", "'0260001", "24,0", "90.", "好"]], "utf-16", delimiter="\t"),
    ],
)  # fmt: skip
def test_sheets_as_people_save_them(marked, data):
    marked.enter(data)
    assert marked.grades("by_hand", "code_mark", "comment")[0] == (
        {"Report": 24, "Defence": None},
        90,
        "好",
    )


@pytest.mark.parametrize(
    ("heading", "line", "words"),
    [
        ("Report", "0260002,31", 'cell B3: Report must be a number from 0 to 30, not "31".'),
        *[("Report", f"0260002,{bad}", "cell B3: Report must be a number") for bad in ("-1", "nan", "1e9", "A", "1_0")],
        ("Late days", "0260002,1.5", "cell B3: Late days must be a whole number"),
        ("Report", "0260009,3", 'cell A3: the gradebook has no student "0260009".'),
        ("Report", ",3", "cell A3: the gradebook has no student"),
        ("Report", "0260001,2", "cell B3: the sheet has another value for 0260001 Ann"),
        ("Reprot", "0260002,3", 'cell B1: "Reprot" is not known here. Choose from: Report, Defence, Code mark, Late days, Comment.'),
        ("Report", "0260002,3,4", 'cell C1: "" is not known here.'),
        ("Report,Name", "0260002,3,Cy", 'cell A3: this number belongs to 0260002 Bo, but the name beside it is "Cy".'),
        ("Total", "0260002,3", "it has no column that can be entered"),
    ],
)  # fmt: skip
def test_one_bad_cell_refuses_the_whole_sheet(marked, heading, line, words):
    before = marked.everything()
    with pytest.raises(Problem) as refused:
        marked.enter(f"ID,{heading}\n0260001,1\n{line}\n")
    assert words in texts.explain(refused.value) and marked.everything() == before


def test_a_number_that_two_students_share_needs_a_name(course):
    course.mark({"20261225_bo.pdf": b"\0", "20261225_cy.pdf": b"\1\0"})
    with pytest.raises(Problem) as refused:
        course.enter("ID,Code mark\n20261225,50\n")
    assert 'A2: several rows of the gradebook fit "20261225".' in texts.explain(refused.value)
    course.enter("ID,Name,Code mark\n20261225,cy,50\n")
    assert course.grades("name", "code_mark") == [("bo", None), ("cy", 50)]


def test_a_sheet_that_a_full_disk_refused_is_not_entered(marked, monkeypatch):
    marked.enter("ID,Code mark\n0260001,10\n")
    make_full(marked.out, monkeypatch)
    with pytest.raises(Problem, match="disk full"):
        marked.enter("ID,Code mark\n0260001,20\n")
    assert marked.grades("code_mark")[0] == (10,)


def fill_in_a_copy(marked, name, cells):
    book = openpyxl.load_workbook(marked.out / "marks.xlsx")
    headings = [cell.value for cell in book.active[1]]
    for (row, heading), value in cells.items():
        book.active.cell(row, 1 + headings.index(heading), value)
    book.save(marked.folder / name)
    return marked.folder / name


def test_assistants_copies_bring_only_what_they_changed_in_either_language(marked):
    marked.enter("ID,Report,Comment\n0260001,20,=first\n0260002,20,\n")
    finish(refresh(marked.out))
    first = fill_in_a_copy(
        marked, "a.xlsx", {(2, "Defence"): 11, (3, "Report"): 21, (3, "Mark"): 55}
    )
    with texts.speaking("zh"):
        finish(refresh(marked.out))
    second = fill_in_a_copy(marked, "b.xlsx", {(3, "Defence"): 12.5, (4, "代码分"): 80})
    shutil.copy(marked.out / "marks.csv", marked.folder / "c.csv")
    marked.enter("ID,Report\n0260001,25\n")  # after the copies were made
    said = [
        enter_sheet(Gradebook(marked.out), sheet)
        for sheet in (first, second, marked.folder / "c.csv")
    ]
    assert marked.grades("by_hand", "code_mark", "comment")[:3] == [
        ({"Report": 25, "Defence": 11}, None, "=first"),
        ({"Report": 21, "Defence": 12.5}, None, ""),
        ({"Report": None, "Defence": None}, 80, ""),
    ]
    assert said[0][0] == "Values entered from a.xlsx: 2." and "gradebook (1): C3." in said[0][1]
    assert said[0][2] == "Earlier values that it replaced (1): 0260002 Bo: Report 20 → 21"
    assert said[2] == ["Values entered from c.csv: 0."]
    marked.enter(
        "ID,Defence\n0260001,19\n"
    )  # a correction, and then the assistant sends the copy again
    assert enter_sheet(Gradebook(marked.out), first)[1].endswith(
        "again (1): 0260001 Ann: Defence 11"
    )
    assert marked.grades("by_hand")[0][0]["Defence"] == 19


def test_a_formula_without_a_value_is_not_taken_for_an_empty_cell(marked):
    with pytest.raises(Problem, match="cell=H2"):
        enter_sheet(
            Gradebook(marked.out), fill_in_a_copy(marked, "a.xlsx", {(2, "Report"): "=10+5"})
        )


def test_a_contests_ranking_becomes_a_part(marked):
    ranking = "Rank,Number,Name,Median,% of best\n1,0260002,Bo,200,100\n2,0260001,Ann,125,62.5\n,0260004,Di,,\n"
    with pytest.raises(Problem, match="choose part: choices=Report, Defence"):
        marked.enter(ranking)
    marked.enter(ranking, part="defence")
    assert [parts["Defence"] for (parts,) in marked.grades("by_hand")] == [12.5, 20, None, None]
