"""Totals, and the sheets from which marks are entered."""

import json
import shutil

import openpyxl
import pytest
from folders import make_full
from gradebooks import NO_COLON, PARTS, Course, right, table, wrong
from helpers import tetris

from common import texts
from course.gradebook.book import Gradebook, history_text, next_undo, take_back
from course.gradebook.mark_class import Marking
from course.gradebook.publish import refresh, write_assistants_sheet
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
        "class": None, "band": None,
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
        ("Reprot", "0260002,3", 'cell B2: it is not known what the column "Reprot" is for. Nothing has been changed. Delete that column, or give it one of these headings: Report, Defence, Code mark, Late days, Comment.'),
        ("Report", "0260002,3,4", 'cell C3: it is not known what the column "" is for.'),
        ("Report,Name", "0260002,3,Cy", 'cell A3: this number belongs to 0260002 Bo, but the name beside it is "Cy".'),
        ("Total", "0260002,3", 'cell B2: it is not known what the column "Total" is for.'),
        ("Class", "0260002,3", "it has no column that can be entered"),
        ("Report (50)", "0260002,3", "cell B1: this sheet has Report out of 50, but it is now worth 30."),
        ("Report", "0260002,85%", "cell B3: Report must be a number"),
        ("Report", "0260002,Absent", "cell B3: 0260002 Bo has work or marks"),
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
    first = fill_in_a_copy(marked, "a.xlsx", {(2, "Defence"): 11, (3, "Report"): 21})
    with texts.speaking("zh"):
        finish(refresh(marked.out))
    second = fill_in_a_copy(marked, "b.xlsx", {(3, "Defence"): 12.5, (4, "代码分"): 80})
    shutil.copy(marked.out / "marks.csv", marked.folder / "c.csv")
    marked.enter("ID,Report\n0260001,25\n")  # after the copies were made
    said = [marked.enter(sheet) for sheet in (first, second, marked.folder / "c.csv")]
    assert marked.grades("by_hand", "code_mark", "comment")[:3] == [
        ({"Report": 25, "Defence": 11}, None, "=first"),
        ({"Report": 21, "Defence": 12.5}, None, ""),
        ({"Report": None, "Defence": None}, 80, ""),
    ]
    assert said[0][0] == "Values entered from a.xlsx: 2."
    assert said[0][1] == "Earlier values that it replaced (1): 0260002 Bo: Report 20 → 21"
    assert said[2][0] == "Values entered from c.csv: 0."
    marked.enter(
        "ID,Defence\n0260001,19\n"
    )  # a correction, and then the assistant sends the copy again
    assert marked.enter(first)[1].endswith("entered (1): 0260001 Ann: Defence 19 → 11")
    assert marked.grades("by_hand")[0][0]["Defence"] == 19


def test_a_formula_without_a_value_is_not_taken_for_an_empty_cell(marked):
    with pytest.raises(Problem, match="cell=H2"):
        marked.enter(fill_in_a_copy(marked, "a.xlsx", {(2, "Report"): "=10+5"}))


def test_a_contests_ranking_becomes_a_part(marked):
    ranking = "Rank,Number,Name,Median,% of best\n1,0260002,Bo,200,100\n2,0260001,Ann,125,62.5\n,0260004,Di,,\n"
    with pytest.raises(Problem, match="choose part: choices=Report, Defence"):
        marked.enter(ranking)
    marked.enter(ranking, part="defence")
    assert [parts["Defence"] for (parts,) in marked.grades("by_hand")] == [12.5, 20, None, None]


@pytest.mark.parametrize(("heading", "value"), [("Mark", 55), ("Total", 70), ("Notes", "good")])
def test_typing_into_a_computed_column_of_a_copy_is_refused(marked, heading, value):
    copy = fill_in_a_copy(marked, "a.xlsx", {(2, "Report"): 20, (3, heading): value})
    with pytest.raises(Problem, match=f"computed column.*found={heading}") as question:
        marked.enter(copy)
    assert marked.grades("by_hand")[0][0]["Report"] is None
    marked.enter(copy, answers={question.value.topic: "ignore"})
    assert marked.grades("by_hand", "code_mark")[:2] == [({"Report": 20, "Defence": None}, None), ({"Report": None, "Defence": None}, None)]  # fmt: skip


def test_an_unknown_column_is_entered_as_the_teacher_answers(marked):
    marked.enter("学号,分数,备注\n0260001,70,很好\n", answers={"B1": "code_mark", "C1": "comment"})
    assert marked.grades("code_mark", "comment")[0] == (70, "很好")


@pytest.mark.parametrize(("answer", "report"), [("sheet", 20), ("book", 25)])
def test_a_cell_that_is_changed_back_in_a_copy_is_asked_about(marked, answer, report):
    marked.enter("ID,Report\n0260001,20\n")
    finish(refresh(marked.out))
    marked.enter(fill_in_a_copy(marked, "a.xlsx", {(2, "Report"): 25, (3, "Report"): 9}))
    again = fill_in_a_copy(marked, "renamed.xlsx", {(2, "Report"): 20, (3, "Report"): 9})
    with pytest.raises(Problem, match="changed back.*cell=H2, value=20, now=25"):
        marked.enter(again)
    marked.enter(again, answers={"changed back": answer})
    assert marked.grades("by_hand")[0][0]["Report"] == report


def test_an_assistants_sheet_has_only_what_is_to_fill_in_and_knows_its_maximum(marked):
    path = marked.folder / "a.xlsx"
    write_assistants_sheet(Gradebook(marked.out), Gradebook(marked.out).grades()[:1], path)
    book = openpyxl.load_workbook(path)
    assert list(book.active.values) == [
        (
            "Number",
            "Name",
            "Report (30)",
            "Defence (20)",
            "Comment",
            f"Version {Gradebook(marked.out).id}",
        ),
        ("0260001", "Ann", None, None, "", 0),
    ]
    book.active["C2"] = 27
    book.save(path)
    with pytest.raises(Problem, match="file exists"):
        write_assistants_sheet(Gradebook(marked.out), [], path)
    copy = fill_in_a_copy(marked, "b.xlsx", {(3, "Report"): 27})
    marked.enter(path)
    other = Course(marked.folder / "other")
    other.folder.mkdir()
    other.mark({"0260001.pdf": b"%PDF"}, ROSTER)
    with pytest.raises(Problem, match="other gradebook"):
        other.enter(path)
    marking = Marking(None, None, PARTS._replace(by_hand={"Report": 50, "Defence": 20}), marked.out)
    marking.answers = {"part report": "scale"}
    marked.run(marking)
    for old in (path, copy):
        with pytest.raises(Problem, match="has Report out of 30, but it is now worth 50"):
            marked.enter(old)
    assert [parts["Report"] for (parts,) in marked.grades("by_hand")] == [45, None, None, None]


def test_undo_takes_back_a_sheet_and_then_the_entry_before_it(marked):
    marked.enter("ID,Report,Comment\n0260001,20,first\n")
    marked.enter("ID,Report,Code mark\n0260001,25,\n0260003,,60\n")
    assert tetris("lab", "grades", marked.out, "--undo").stdout.splitlines()[:3] == [
        "Taken back. The whole sheet sheet.csv (values: 2)",
        "0260001 Ann: Report 25 → 20",
        "0260003 Cy: Code mark 60 → –",
    ]
    assert marked.grades("code_mark", "needs_a_look")[2] == (None, ["syntax_error"])
    book = Gradebook(marked.out)
    assert [line[18:] for line in history_text(book, book.rows[0]).split("\n")] == [
        "Report  25 / 30  (sheet.csv)  (taken back)",
        "Comment  first  (sheet.csv)",
        "Report  20 / 30  (sheet.csv)",
    ]
    take_back(book, next_undo(book))
    assert marked.grades("by_hand", "comment")[0] == ({"Report": None, "Defence": None}, "")
    with pytest.raises(Problem, match="nothing to undo"):
        next_undo(book)


def test_the_absent_are_settled_in_one_step_until_work_comes(marked):
    done = tetris("lab", "grades", marked.out, "--absent", "--lang", "zh")
    assert "已记为缺考（1 人）：0260004 Di。" in done.stdout
    assert marked.grades("total", "band")[3] == (0, None)
    assert (marked.out / "marks.csv").read_text("utf-8").splitlines()[-1].endswith(",0,缺考,,2")
    marked.mark({"0260004_Di.pdf": b"%PDF"})
    assert marked.grades("total")[3] == (None,)
