"""Classes in which a guess would give a wrong mark, each run as a teacher's commands."""

import io
import json
import shlex
import signal

import openpyxl
import pytest
from gradebooks import right, table, wrong, zipped

from cli.options import parse
from common.texts import explain
from course.commands import lab
from engine.problem import Problem

RIGHT, WEAK = right(1), wrong(2)
MARKS = "[marks]\nBlockMove = 1\n"  # quick to check
ENGLISH = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments"
GERMAN = "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Feedback als Kommentar"
ATTEMPT = "Week 5_sta_attempt_2026-10-0{}-14-03-22_mine.py"
FIRST = "mark class.zip --roster roster.csv --assignment week.ini --out book"
NEW_ROSTER = "mark class.zip --roster new.csv --out book"
ENTER = "grades book --enter sheet.csv"
TWO = {
    "class.zip": zipped({"20260001_学生甲.py": RIGHT, "20260002_学生乙.py": WEAK}),
    "roster.csv": "学号,姓名\n20260001,学生甲\n20260002,学生乙\n",
}
REPORTS = {
    **TWO,
    "class.zip": zipped({"20260001_学生甲.pdf": "1", "20260002_学生乙.pdf": "2"}),
}  # no code to check
PARTS = {
    **REPORTS,
    "week.ini": MARKS + "[by hand]\nReport = 30\n",
    "sheet.csv": "ID,Report,Code mark\n20260001,27,100\n",
}
MOODLE = {
    "class.zip": zipped({"Student A_4711_assignsubmission_file/mine.py": RIGHT}),
    "week.ini": "[assignment]\nlate_per_day = 10\n" + MARKS,
}


def workbook(*rows, last_cell="General"):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.active.cell(len(rows), len(rows[-1])).number_format = last_cell
    book.save(data)
    return data.getvalue()


def worksheet(headings, who, status):
    return table([headings.split(","), [who, "Student A", status, "", "100.00", "-", ""]])


def canvas(week, grade):
    headings = ["Student", "ID", "SIS Login ID", "Section", f"Week {week} (32{week})"]
    return table(
        [headings, ["    Points Possible", "", "", "", 100], ["A, Student", 4711, "a1", "X", grade]]
    )


# Each case has its files, its commands, what the last one complains of, and the gradebook afterwards.
CASES = {
    "roster_with_numbers_swapped": (
        {**TWO, "sheet.csv": "ID,Comment\n20260001,for 甲\n", "new.csv": "学号,姓名\n20260002,学生甲\n20260001,学生乙\n"},
        [FIRST, ENTER, NEW_ROSTER],
        "The roster has 20260002 学生甲, but the gradebook has 20260001 学生甲 / 20260002 学生乙.\nThe roster has 20260001 学生乙,",
        {"id": ["20260001", "20260002"], "name": ["学生甲", "学生乙"], "mark": [100, 0], "comment": ["for 甲", ""]},
    ),
    "one_number_another_name": (
        {"class.zip": zipped({"20260001_Student A.py": RIGHT}), "roster.csv": "ID,Name\n20260001,Student A\n20260002,Student B\n",
         "late/20260001_Student B_tetris.zip": zipped({"mine.py": WEAK})},
        [FIRST, "mark late --out book"],
        "This work has no certain owner (1): 20260001 Student B.",
        {"mark": [100, None, 0], "needs_a_look": [[], [], ["not_on_roster"]]},
    ),
    "number_corrected": (
        {**REPORTS, "new.csv": "学号,姓名\n20260001,学生甲\n20260022,学生乙\n"},
        [FIRST, NEW_ROSTER],
        "The roster has 20260022 学生乙, but the gradebook has 20260002 学生乙.",
        {"id": ["20260001", "20260002"]},
    ),
    "two_classes_in_a_folder": (
        {"both/一班.zip": REPORTS["class.zip"], "both/二班.zip": zipped({"20260003_学生丙.py": RIGHT, "20260004_学生丁.pdf": "4"})},
        ["mark both --assignment week.ini --out book"],
        "",
        {"name": ["学生甲", "学生乙", "学生丙", "学生丁"], "mark": [None, None, 100, None]},
    ),
    "short_numbers": (
        {"class.zip": zipped({"Week 2/1.py": RIGHT, "Week 2/2.py": WEAK, "Week 2/3.py": RIGHT}),
         "roster.csv": "ID,Name\n1,Student A\n2,Student B\n3,Student C\n"},
        [FIRST],
        "",
        {"id": ["1", "2", "3"], "file": ["1.py", "2.py", "3.py"]},
    ),
    "classmates_folder_inside": (
        {**TWO, "class.zip": zipped({"20260002_学生乙/mine.py": WEAK, "20260002_学生乙/20260001_学生甲/mine.py": RIGHT})},
        [FIRST],
        "",
        {"mark": [None, 0], "needs_a_look": [[], ["classmates_file"]]},
    ),
    "only_a_classmates_folder_inside": (
        {"class.zip": zipped({"20260002_学生乙/报告.pdf": "1", "20260002_学生乙/20260001_学生甲/mine.py": RIGHT})},
        ["mark class.zip --assignment week.ini --out book"],
        "",
        {"name": ["学生乙"], "mark": [None], "needs_a_look": [["classmates_file", "unreadable"]]},
    ),
    "older_attempt_arrives_later": (
        {"new.zip": zipped({ATTEMPT.format(3): RIGHT}), "old.zip": zipped({ATTEMPT.format(1): WEAK})},
        ["mark new.zip --assignment week.ini --out book", "mark old.zip --out book"],
        "This download has older work of sta",
        {"mark": [100], "needs_a_look": [[]]},
    ),
    "older_worksheet": (
        {**MOODLE, "roster.csv": worksheet(ENGLISH, "Participant 4711", "Submitted for grading - 1 day 2 hours late"),
         "new.csv": worksheet(ENGLISH, "Participant 4711", "No submission")},
        [FIRST, NEW_ROSTER],
        "",
        {"late_days": [2], "total": [80]},
    ),
    "part_made_smaller": (
        {**PARTS, "none.ini": MARKS, "small.ini": MARKS + "[by hand]\nReport = 10\n"},
        [FIRST, ENTER, "mark class.zip --assignment none.ini --out book", "mark class.zip --assignment small.ini --out book"],
        "Report is worth 10 points in this assignment, but its marks (1) were entered out of 30.",
        {"total": [100, None]},
    ),
    "part_made_larger": (
        {**PARTS, "large.ini": MARKS + "[by hand]\nReport = 50\n"},
        [FIRST, ENTER, "mark class.zip --assignment large.ini --out book"],
        "Report is worth 50 points in this assignment, but its marks (1) were entered out of 30.",
        {"total": [97, None]},
    ),
    "percent_cell": (
        {**REPORTS, "sheet.xlsx": workbook(["ID", "Code mark"], [20260002, 0.85], last_cell="0%")},
        [FIRST, "grades book --enter sheet.xlsx"],
        'cell B2: Code mark must be a number from 0 to 100, not "85%".',
        {"code_mark": [None, None]},
    ),
    "quote_left_open": (
        {**REPORTS, "sheet.csv": 'ID,Code mark,Comment\n20260001,70,"good\n20260002,60,fair\n'},
        [FIRST, ENTER],
        "line 2",
        {"code_mark": [None, None], "comment": ["", ""]},
    ),
    "remarks_column": (
        {**REPORTS, "sheet.csv": "学号,Code mark,备注\n20260001,70,很好\n"},
        [FIRST, ENTER],
        'cell C2: it is not known what the column "备注" is for.',
        {"code_mark": [None, None]},
    ),
    "another_assignments_table": (
        {"class.zip": zipped({"astudent_4711_90001_mine.py": WEAK}), "roster.csv": canvas(5, ""), "week4.csv": canvas(4, 93)},
        [FIRST, "grades book --fill roster.csv", "grades book --fill week4.csv"],
        "Is this another assignment's table?",
        {"total": [0]},
    ),
    "another_assignments_table_first": (
        {"class.zip": zipped({"astudent_4711_90001_mine.pdf": "1"}), "roster.csv": canvas(5, ""), "week4.csv": canvas(4, "")},
        [FIRST, "grades book --fill week4.csv"],
        "Is this another assignment's table?",
        {"total": [None]},
    ),
    "canvas_short_numbers": (
        {"class.zip": zipped({"a_student_51_700_mine.py": RIGHT})},
        ["mark class.zip --assignment week.ini --out book"],
        "",
        {"id": ["51"], "file": ["mine.py"]},
    ),
    "moodle_in_german": (
        {**MOODLE, "roster.csv": worksheet(GERMAN, "Teilnehmer/in4711", "Zur Bewertung abgegeben")},
        [FIRST],
        "Lateness was not read",
        {"id": ["4711"], "name": ["Student A"], "mark": [100]},
    ),
}  # fmt: skip


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Return a function that writes files and runs commands. It returns the last one's complaints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *handler: None)

    def run(files, steps):
        for name, content in {"week.ini": MARKS, **files}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        for step in steps:
            capsys.readouterr()
            try:
                assert lab(parse(["lab", *shlex.split(step), "--lang", "en"])) == 0
            except Problem as problem:
                assert step is steps[-1], explain(problem)
                return explain(problem)
        return "".join(line for line in capsys.readouterr().err.split("\n") if line[:1] != "[")

    return run


@pytest.mark.parametrize("name", CASES)
def test_a_case(run, capsys, name):
    files, steps, complaint, expected = CASES[name]
    said = run(files, steps)
    assert complaint in said if complaint else said == ""
    lab(parse(["lab", "grades", "book", "--json"]))
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert {field: [row[field] for row in rows] for field in expected} == expected


def test_a_chinese_table_is_filled_and_all_else_is_as_it_was(run):
    top = [
        ("作业成绩", None, None, None, None),
        ("学号/工号", "学生姓名", "班级", "分数", "作业批语"),
    ]
    people = [("20260001", "学生甲", "一班"), ("20260002", "学生乙", "二班")]
    files = {
        **TWO,
        "scores.xlsx": workbook(*top, *people),
        "sheet.csv": "ID,Comment\n20260002,a < b\n",
    }
    assert run(files, [FIRST, ENTER, "grades book --fill scores.xlsx"]) == ""
    filled = openpyxl.load_workbook("book/upload/scores.xlsx").active
    assert list(filled.values) == [*top, (*people[0], 100, None), (*people[1], 0, "a < b")]
