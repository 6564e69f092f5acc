"""What the course sites export is matched and marked rightly, and what goes back is what they take."""

import csv
import io
import json
import zipfile
from contextlib import nullcontext

import pytest
from gradebooks import LATE, NO_COLON, ON_TIME, ONE, PARTS, right, table, worksheet, wrong, zipped
from own_solution import DATA, RIGHT, SEVEN, change

from course.assignment.settings import DEFAULT, read_bands
from course.assignment.starter import starter_text
from course.gradebook.book import Gradebook
from course.gradebook.fill_site import fill_site
from engine.problem import Problem
from tools.made_up_class import archive

UUID = "-6a0c1b2a-1111-4222-8333-abcdefabcdef"
BLACKBOARD = "Week 5_{}_attempt_2026-10-0{}-14-03-22"
FIELDS = ("id", "name", "mark", "late_days", "needs_a_look")
MOODLE_CLASS = {
    "Student A_4711_assignsubmission_file/mine.py": wrong(1),
    "Student A_4712_assignsubmission_file/mine.py": right(2),
    "Student_B_4713_assignsubmission_file_/mine.py": right(3),
}
MOODLE_SHEET = worksheet(
    (4711, "Student A", ON_TIME),
    (4712, "Student A", ON_TIME),
    (4713, "Student_B", LATE),
    (4714, "Student C", "No submission - Assignment is overdue by: 9 days"),
)
CANVAS_CLASS = {
    f"astudent_4711_90001_mine{UUID}.py": "from data import *\n" + SEVEN,
    f"astudent_4711_90002_data{UUID}.py": DATA,
    "astudent_LATE_4712_90003_mine.py": right(2),
    "bstudent_4713_text.html": "<html><body>I will send it tomorrow</body></html>",
}
CANVAS_ROWS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 4 (320)", "Week 5 (321)", "Final Score"],
    ["    Points Possible", "", "", "", "", "10.00", "50.00", "(read only)"],
    ["A, Student", "4711", "20260001", "a1", "X", "9", "", "90"],
    ["A, Student", "4712", "20260002", "a2", "X", "8", "", "80"],
    ["B, Student", "4713", "20260003", "b", "X", "7", "12", "70"],
    ["Student, Test", "4799", "", "8f3a9c", "X", "", "", ""],
]  # fmt: skip
BLACKBOARD_CLASS = {
    BLACKBOARD.format(user, day) + end: content
    for user, day, code in [("sta", 1, wrong(1)), ("stb", 2, right(2))]
    for end, content in [("_mine.py", code), (".txt", "Assignment: Week 5\n")]
}
BLACKBOARD_ROWS = [
    ["Last Name", "First Name", "Username", "Student ID", "Week 4 [Total Pts: 10 Score] |123455", "Week 5 [Total Pts: 50 Score] |123456", "Feedback to Learner"],
    ["A", "Student", "sta", "20260001", "9", "Needs Grading", "old"],
    ["B", "Student", "stb", "20260002", "8", "", ""],
]  # fmt: skip


def blackboard_table(rows):
    return table(rows, "utf-16", delimiter="\t", quoting=csv.QUOTE_ALL)


def fill(course, name, data, column=""):
    """Fill in a site's file. Return it, and the contents of the zip of feedback."""
    course.said = fill_site(Gradebook(course.out), course.write(name, data), column, {})
    feedback = course.out / "upload" / "feedback.zip"
    return (course.out / "upload" / name).read_bytes(), unzipped(
        feedback
    ) if feedback.exists() else None


def unzipped(file):
    with zipfile.ZipFile(file) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def test_moodle_there_and_back(course):
    course.mark(MOODLE_CLASS, MOODLE_SHEET)
    assert course.grades(*FIELDS) == [
        ("4711", "Student A", 0, 0, []),
        ("4712", "Student A", 100, 0, []),
        ("4713", "Student_B", 100, 3, ["late"]),
        ("4714", "Student C", None, 0, []),
    ]
    course.enter(
        'ID,Report,Defence,Comment\n4711,30,,not ready\n4712,24.5,20,"=1+1 <b>\nGood"\n4713,30,11,'
    )
    downloaded = MOODLE_SHEET.replace(b",-,\r\n", b",-,from before\r\n").replace(
        b"grading,,", b"grading,7.00,"
    )
    filled, feedback = fill(course, "Grades-Week 5.csv", downloaded)
    time = '"Thursday, 1 October 2026, 2:03 PM"'
    assert filled.decode() == (
        "\ufeffIdentifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments\r\n"
        f"Participant 4711,Student A,s4711@example.org,{ON_TIME},7.00,20.00,Yes,{time},-,from before\r\n"
        f'Participant 4712,Student A,s4712@example.org,{ON_TIME},18.9,20.00,Yes,{time},-,"\u200b=1+1 &lt;b&gt;\nGood"\r\n'
        f"Participant 4713,Student_B,s4713@example.org,{LATE},12.2,20.00,Yes,{time},-,from before\r\n"
        "Participant 4714,Student C,s4714@example.org,No submission - Assignment is overdue by: 9 days,"
        f",20.00,Yes,{time},-,from before\r\n"
    )
    names = ["Student A_4712", "Student B_4713"]
    assert list(feedback) == [f"{name}_assignsubmission_file_/feedback.html" for name in names]
    assert b"Total: 94.5 of 100" in feedback[f"{names[0]}_assignsubmission_file_/feedback.html"]


def test_moodle_in_chinese_with_semicolons_and_a_decimal_comma(course):
    rows = [["识别码", "全名", "学号", "状态", "成绩", "最高成绩", "最后修改（教师）"]]
    rows += [["参与者4711", "学生甲", "20260001", "已提交 - 迟交 1 天 2 小时", "", "12,00", "-"]]
    sheet = table(rows, delimiter=";")
    course.mark(
        {"学生甲_4711_assignsubmission_file/mine.py": RIGHT}, sheet, ONE._replace(late_per_day=10)
    )
    assert course.grades(*FIELDS, "total") == [("20260001", "学生甲", 100, 2, ["late"], 80)]
    assert fill(course, "成绩.csv", sheet)[0] == sheet.replace(b";;12", b";9,6;12")


def test_moodle_blind(course):
    files = {
        f"Participant_{n}_assignsubmission_file/mine.py": code
        for n, code in [(4711, wrong(1)), (4712, RIGHT)]
    }
    course.mark(files, assignment=ONE)
    assert course.grades(*FIELDS) == [("4711", "", 0, 0, []), ("4712", "", 100, 0, [])]
    rows = [
        ["Identifier", "Grade", "Maximum grade"],
        ["Participant 4712", "", "10"],
        ["Participant 4711", "", "10"],
    ]
    filled, feedback = fill(course, "blind.csv", table(rows))
    assert filled == table([rows[0], ["Participant 4712", 10, 10], ["Participant 4711", 0, 10]])
    assert sorted(feedback) == [
        f"Participant_{n}_assignsubmission_file_/feedback.html" for n in (4711, 4712)
    ]


def test_moodle_groups(course):
    files = {
        f"Team 1-Student {x}_{n}_assignsubmission_file/mine.py": RIGHT for x, n in ["A1", "B2"]
    }
    course.mark(files, "ID,Name\n20260001,Student A\n20260002,Student B\n")
    assert course.grades("id", "mark") == [("20260001", 100), ("20260002", 100)]


def test_a_worksheet_settles_what_a_plain_roster_left_in_doubt(course):
    course.mark(
        MOODLE_CLASS, "ID,Name\n20260001,Student A\n20260002,Student A\n20260003,Student_B\n"
    )
    assert course.grades("id", "mark")[1:] == [
        ("20260002", None),
        ("20260003", 100),
        ("4711", 0),
        ("4712", 100),
    ]
    course.enter("ID,Report\n4712,22\n")
    rows = [["Identifier", "Full name", "ID number"], ["Participant 4711", "Student A", "20260002"], ["Participant 4712", "Student A", "20260001"]]  # fmt: skip
    course.mark(MOODLE_CLASS, table(rows))
    assert course.grades("id", "mark", "by_hand", "needs_a_look") == [
        ("20260001", 100, {"Report": 22, "Defence": None}, []),
        ("20260002", 0, {"Report": None, "Defence": None}, []),
        ("20260003", 100, {"Report": None, "Defence": None}, []),
    ]
    assert sorted(path.stem for path in (course.out / "feedback").iterdir()) == [
        "20260001_Student A", "20260002_Student A", "20260003_Student_B"
    ]  # fmt: skip


def test_canvas_there_and_back(course):
    course.mark(CANVAS_CLASS, table(CANVAS_ROWS, "utf-8"))
    assert course.grades(*FIELDS) == [
        ("20260001", "A, Student", 100, 0, []),
        ("20260002", "A, Student", 100, 1, ["late"]),
        ("20260003", "B, Student", None, 0, ["unreadable"]),
    ]
    course.enter(
        'ID,Report,Defence,Late days,Comment\n20260001,30,20,,\n20260002,15,10,2,"Two\nlines"\n'
    )
    filled, feedback = fill(course, "Grades.csv", table(CANVAS_ROWS))
    assert filled.decode() == (
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 5 (321)\r\n"
        "    Points Possible,,,,,50.00\r\n"
        '"A, Student",4711,20260001,a1,X,50\r\n'
        '"A, Student",4712,20260002,a2,X,27.5\r\n'
        '"B, Student",4713,20260003,b,X,12\r\n'
        '"Student, Test",4799,,8f3a9c,X,\r\n'
    )
    assert list(feedback) == [
        "astudent_4711_90001_feedback.py",
        "astudent_LATE_4712_90003_feedback.py",
    ]
    assert feedback["astudent_LATE_4712_90003_feedback.py"].decode() == (
        "#\n#\n# Week 5\n# Total: 55 of 100\n# Code: 50 of 50 (the code mark is 100 of 100)\n"
        "# Report: 15 of 30\n# Defence: 10 of 20\n# Late days: 2. Points taken off: 20.\n"
        "# Two\n# lines\n#\n# BlockMove       pass\n\n" + right(2)
    )


def test_canvas_asks_for_the_column_and_keeps_an_excuse(course):
    files = {"a_4711_90001_mine.zip": zipped({"mine.py": RIGHT}), "a_4712_90003_mine.py": right(2)}
    course.mark(files, assignment=ONE)
    rows = [row[:] for row in CANVAS_ROWS]
    rows[3][5] = "EX"
    for column in ("", "Week 6"):
        with pytest.raises(
            Problem, match=r"choose column: choices=F1: Week 4 \(320\), G1: Week 5 \(321\)"
        ):
            fill(course, "Grades.csv", table(rows), column)
    assert not (course.out / "upload").exists()
    filled, feedback = fill(course, "Grades.csv", table(rows), "week 4")
    assert [row[-1] for row in csv.reader(io.StringIO(filled.decode()))] == [
        "Week 4 (320)",
        "10.00",
        "10",
        "EX",
        "7",
        "",
    ]
    assert list(unzipped(io.BytesIO(feedback["a_4711_90001_feedback.zip"]))) == ["feedback.html"]


def test_canvas_anonymous(course):
    course.mark(
        {
            "anon_Zx9Qk_90002_mine.py": "from data import *\n" + SEVEN,
            "LATE_anon_Zx9Qk_90003_data.py": DATA,
        }
    )
    assert course.grades(*FIELDS) == [("Zx9Qk", "", 100, 1, ["late"])]


def test_blackboard_there_and_back(course):
    first_try = {BLACKBOARD.format("stb", 1) + "_mine.py": wrong(2)}
    assignment = PARTS._replace(deadline="2026-10-01 14:03")
    course.mark({**BLACKBOARD_CLASS, **first_try}, blackboard_table(BLACKBOARD_ROWS), assignment)
    assert course.grades(*FIELDS) == [
        ("20260001", "Student A", 0, 0, []),
        ("20260002", "Student B", 100, 1, ["late"]),
    ]
    assert course.kept()["20260002_Student B/1/mine.py"].decode() == wrong(2)
    course.enter("ID,Report,Defence,Comment\n20260002,30,15,Good\n")
    filled, feedback = fill(course, "gc.xls", blackboard_table(BLACKBOARD_ROWS))
    assert (filled.decode("utf-16"), feedback) == (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Week 5 [Total Pts: 50 Score] |123456"\t"Feedback to Learner"\r\n'
        '"A"\t"Student"\t"sta"\t"20260001"\t"Needs Grading"\t"old"\r\n'
        '"B"\t"Student"\t"stb"\t"20260002"\t"42.5"\t"Good"\r\n',
        None,
    )


@pytest.mark.parametrize("has_roster", [True, False])
def test_blackboard_usernames_with_underscores(course, has_roster):
    files = {
        f"Week_5_{user}_attempt_2026-10-01-10-00-00_t.py": code
        for user, code in [("li", right(1)), ("wei_li", wrong(2))]
    }
    roster = table(
        [["Last Name", "First Name", "Username"], ["Li", "Na", "li"], ["Li", "Wei", "wei_li"]]
    )
    course.mark(files, roster if has_roster else None)
    if has_roster:  # by itself, only the roster tells where this name's title ends
        course.mark(dict(list(files.items())[1:]))
    assert course.grades("id", "mark") == [("li", 100), ("wei_li", 0)]


def test_an_extension_that_came_after_the_marking_is_pointed_out(course):
    course.mark(MOODLE_CLASS, MOODLE_SHEET, ONE._replace(late_per_day=10))
    fill(course, "grades.csv", MOODLE_SHEET)
    assert course.said[1:] == ["These students have no total yet, so their rows are not filled (1): 4714 Student C."]  # fmt: skip
    fill(course, "grades.csv", MOODLE_SHEET.replace(LATE.encode(), ON_TIME.encode()))
    assert course.said[1].startswith(
        "This file gives other late days than the totals use, for 4713"
    )


def test_blackboard_without_a_roster_and_then_with_one(course):
    course.mark(BLACKBOARD_CLASS)
    assert course.grades("id", "mark") == [("sta", 0), ("stb", 100)]
    graded = {
        name: code + "Current Grade: 9" * name.endswith(".txt")
        for name, code in BLACKBOARD_CLASS.items()
    }
    course.mark(graded, blackboard_table(BLACKBOARD_ROWS))
    assert (course.grades("id", "mark"), course.checked) == (
        [("20260001", 0), ("20260002", 100)],
        [],
    )


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (worksheet((5711, "Student A", ON_TIME), (5713, "Student_B", ON_TIME)), "nobody of ours: cell=A2"),
        (worksheet((4711, "Other X", ON_TIME), (4712, "Other Y", ON_TIME)), "nobody of ours: cell=A2"),
        (MOODLE_SHEET.replace(b"20.00", b"Pass"), "no maximum: cell=F2"),
        (b"Name,Grade\nStudent A,\n", "no id column"),
        (b"ID,Name,Grade\n4711,Student A,93\n", "choose column"),
        (b"ID,Name,Week 4,Week 5\n4711,Student A,,\n", "choose column"),
    ],
)  # fmt: skip
def test_a_file_that_does_not_fit_is_refused_with_its_cell(course, data, problem):
    course.mark(MOODLE_CLASS, assignment=ONE)
    before = course.everything()
    with pytest.raises(Problem, match=problem):
        fill(course, "other.csv", data)
    assert course.everything() == before


def filled_grades(course, *people):
    """Fill in a Moodle worksheet of these numbers and names, and return its column of grades."""
    filled, _ = fill(course, "grades.csv", worksheet(*[(*each, ON_TIME) for each in people]))
    return [row[4] for row in csv.reader(io.StringIO(filled.decode()))][1:]


def test_a_row_is_filled_from_the_roster_but_never_from_work_that_matched_nobody(course):
    files = {"1_Ann.py": right(1), "20269999_Bo.py": right(2), "Cy_4713_assignsubmission_file/a.py": wrong(3)}  # fmt: skip
    course.mark(files, "ID,Name\n1,Ann\n4,Di\n", ONE)
    course.enter("ID,Code mark\n4,50\n")  # she has no work
    people = [(4711, "Ann"), (4712, "Bo"), (4713, "Cy"), (4714, "Di")]
    assert filled_grades(course, *people) == ["20", "", "0", "10"]
    assert "20269999 Bo" in course.said[-1]


def test_a_name_that_two_of_ours_share_is_not_filled(course):
    files = {"1.py": right(1), "2.py": wrong(2), "4.py": right(4), "5.py": right(5)}
    course.mark(files, "ID,Name\n1,Ann\n2,Ann\n3,Bo\n4,Bo\n5,Cy\n", ONE)
    assert filled_grades(course, (4711, "Ann"), (4712, "Bo"), (4713, "Cy")) == ["", "", "20"]


def test_any_table_is_filled_in_the_column_that_is_chosen_and_nowhere_else(course):
    roster = "学号,姓名,班级\n20260001,甲,一班\n20260002,乙,一班\n20260003,丙,二班\n"
    bands = read_bands("优 90, 及格 60, 不及格 0")
    course.mark({"20260001.pdf": b"1"}, roster, ONE._replace(decimals=0, bands=bands))
    course.enter("ID,Code mark\n20260001,59.5\n20260002,缺考\n20260003,89.4\n")
    assert course.grades("class", "total", "band") == [("一班", 60, "及格"), ("一班", 0, None), ("二班", 89, "及格")]  # fmt: skip
    rows = "第五周\n学号,期中,实验(30分),等级\n20260001,7,{},{}\n20260002,8,{},{}\n20260009,9,5,\n"
    empty = rows.format(*[""] * 4).encode("gbk")
    assert fill(course, "a.csv", empty, "实验(30分)")[0].decode("gbk") == rows.format(
        18, "及格", "缺考", "缺考"
    )
    assert fill(course, "a.csv", empty)[0].decode("gbk") == rows.format(
        18, "及格", "缺考", "缺考"
    )  # asked once
    with pytest.raises(Problem, match="choose column"):
        fill(course, "a.csv", empty.replace("五".encode("gbk"), "四".encode("gbk")))
    assert fill(course, "a.csv", empty, "D2")[0].decode("gbk") == rows.format(
        "", "及格", "", "缺考"
    )


@pytest.mark.parametrize(
    ("content", "is_filled"),
    [
        ("Week 5: marks\nID,Grade\n1,\n", True),
        ("Week 4: marks\nID,Grade\n1,\n", False),
        ("ID,Week 4,Week 5 (100)\n1,93,\n", True),
        ("ID,Grade,Comment\n1,,last week's\n", False),
    ],
)
def test_a_table_is_filled_unasked_only_if_nothing_speaks_against_it(course, content, is_filled):
    course.mark({"1.pdf": b"1"}, "ID,Name\n1,Ann\n", ONE._replace(title="Week 5"))
    course.enter("ID,Code mark,Comment\n1,50,good\n")
    with nullcontext() if is_filled else pytest.raises(Problem, match="choose column"):
        assert fill(course, "a.csv", content)[0].decode() == content[:-1] + "50\n"


def test_the_same_names_under_other_accounts_are_not_filled(course):
    files = {"1_Ann.py": right(1), "Bo_4712_assignsubmission_file/a.py": right(2)}
    course.mark(files, "ID,Name\n1,Ann\n2,Bo\n", ONE)
    with pytest.raises(Problem, match="nobody of ours"):
        filled_grades(course, (5711, "Ann"), (5712, "Bo"))


def test_another_sites_table_is_filled_and_the_feedback_of_an_earlier_upload_goes(course):
    files = {"Student A_4711_assignsubmission_file/a.py": right(1)}
    course.mark(files, "ID,Name\n20260001,Student A\n", ONE)
    assert list(
        fill(course, "grades.csv", MOODLE_SHEET.replace(b"4712,Student A", b"4712,X"))[1]
    ) == ["Student A_4711_assignsubmission_file_/feedback.html"]
    filled, feedback = fill(course, "gc.xls", blackboard_table(BLACKBOARD_ROWS), "Week 5")
    rows = csv.reader(io.StringIO(filled.decode("utf-16")), delimiter="\t")
    assert ([row[4] for row in rows][1:], feedback) == (["50", ""], None)


def test_the_worksheet_of_another_assignment_is_refused_as_a_roster(course):
    rows = [["Identifier", "Full name", "ID number"], ["Participant 4713", "Student B", "20260003"]]
    course.mark(MOODLE_CLASS, table(rows))
    with pytest.raises(Problem, match="other course: cell=A2, who=20260003 Student B"):
        course.mark(MOODLE_CLASS, table(rows).replace(b"4713", b"5713"))


def test_gbk_names_of_which_one_looks_like_utf_8(course):
    roster = table([["学号", "姓名"], ["20260001", "学生甲"], ["20260002", "学平"]], "gbk")
    warnings = course.mark(archive({"学生甲.py": wrong(1), "学平.py": RIGHT}), roster, ONE)
    assert (course.grades("name", "mark"), warnings) == ([("学生甲", 0), ("学平", 100)], [])


def test_a_western_roster_gets_advice_that_works(course):
    files, rows = (
        {"Schüler A_4711_assignsubmission_file/mine.py": RIGHT},
        [["ID", "Name"], ["20260001", "Schüler A"]],
    )
    advice, _ = course.mark(files, table(rows, "cp1252"), ONE)
    assert "was read as GBK" in advice and "CSV UTF-8" in advice
    assert course.mark(files, table(rows)) == []
    assert course.grades(*FIELDS) == [("20260001", "Schüler A", 100, 0, [])]


@pytest.mark.slow
def test_notebooks(course):
    def notebook(*cells):
        return json.dumps(
            {"nbformat": 4, "cells": [{"cell_type": "code", "source": c} for c in cells]}
        )

    files = {
        "1001_a.ipynb": notebook("! pip list\n" + DATA, SEVEN),
        "1002_b.ipynb": notebook(DATA, SEVEN, "def scratch(x)\n    return x"),
        "1003_c.ipynb": notebook(DATA, "random.choice?\n" + SEVEN),
        "1004_d.ipynb": notebook(DATA, SEVEN + "t = %timeit -o InitGame(1)"),
        "1005_e.ipynb": notebook(DATA, SEVEN, "def wrap(a, n):\n    return (a\n            %n)"),
    }
    course.mark(files, assignment=DEFAULT)
    assert course.grades("mark") == [(100,)] * 5


def test_each_doubtful_mark_needs_a_look_for_the_true_reason_and_no_file_is_lost(course):
    snake_case = change(
        "Update", "update", "BlockMove", "block_move", "BlockRotate", "block_rotate", "GenerateBlock",
        "generate_block", "InitGame", "init_game", "BlockDown", "block_down", "GetPlayerInput", "get_player_input",
    )  # fmt: skip
    main = "\nif __name__ == '__main__':\n    import tkinter\n    tkinter.Canvas().{}()\n    tkinter.mainloop()\n    1 / 0\n"
    files = {
        "1001_one colon/mine.py": NO_COLON,
        "1002_other names/mine.py": snake_case,
        "1003_crashes/mine.py": right(3) + main.format("pak"),
        "1003_crashes/extras.py": "print('extras')\n",
        "1003_crashes/report.docx": zipped({"word/document.xml": "<w/>"}),
        "1004_packed/work.7z": b"7z\xbc\xaf\x27\x1c\x00\x04",
        "1005_methods/mine.py": "class Tetris:\n    def BlockMove(self, dy):\n        self.y += dy\n",
        "1006_own design/mine.py": "def zuoyi(block):\n    block.y -= 1\n",
        "1007_starts/mine.py": right(7) + main.format("pack"),
        "1008_console/mine.py": right(8) + "\nif __name__ == '__main__':\n    while True:\n        key = input()\n",
        "1009_two files/logic.py": right(9),
        "1009_two files/main.py": "from logic import *\nif __name__ == '__main__':\n    open('music.wav')\n",
    }  # fmt: skip
    files["1010_unfinished/mine.py"] = starter_text().replace(
        "def BlockMove(game, dy):", "def BlockMove(game, dy):\n    print(dy)"
    )
    course.mark(files, assignment=ONE)
    assert course.grades("mark", "needs_a_look") == [
        (0, ["syntax_error"]),
        (0, ["other_names"]),
        (100, ["does_not_start"]),
        (None, ["unreadable"]),
        (0, ["other_names"]),
        (0, ["other_names"]),
        (100, []),
        (100, []),
        (100, ["does_not_start"]),
        (0, []),
    ]
    warnings = [warning for (warning,) in course.grades("warning")]
    assert "None of the functions" not in "".join(warnings)
    assert "AttributeError: 'Canvas' object has no attribute 'pak'" in warnings[2]
    assert "main.py:3: FileNotFoundError" in warnings[8]
    encoded = {
        name: data if isinstance(data, bytes) else data.encode() for name, data in files.items()
    }
    assert course.kept() == {name.replace("/", "/1/"): data for name, data in encoded.items()}
