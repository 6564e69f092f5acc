"""The assignment file, and how the starter, the checks, the hints, the marks and play follow it."""

import ast
import json
import random
from itertools import combinations

import pytest
from helpers import ROOT, last_json, tetris
from student_files import CASES, RIGHT

from common import texts
from common.source import without_functions
from course.assignment.cases import build
from course.assignment.functions import FUNCTIONS, HELPERS
from course.assignment.reference import case_summary, named_cases, resized
from course.assignment.settings import (
    DEFAULT,
    Assignment,
    assignment_in_comments,
    assignment_text,
    load_assignment,
    parse_assignment,
)
from course.assignment.starter import starter_text
from course.checker import report_text
from course.checker.case_runner import CaseRunner
from course.checker.check_file import check_file
from course.checker.check_function import check_function
from course.checker.fingerprint import solution_fingerprint
from course.checker.mark import group_of
from course.checker.remote_program import load_here
from course.hints import describe
from engine.matches.modes import SEVEN
from engine.problem import Problem
from tools.guide_reader import follow_guide
from tools.made_up_class import solution

THREE = DEFAULT._replace(
    title="第五周；Intro to coding: #5", height=16, width=12, row_points=5, clear_points=0,
    marks={"BlockMove": 1, "BlockRotate": 1, "BlockDown": 2},
)  # fmt: skip


def check(tmp_path, source, assignment=DEFAULT):
    (tmp_path / "work.py").write_text(source, encoding="utf-8")
    return check_file(tmp_path / "work.py", assignment)


def lost_groups(tmp_path, source, assignment):
    (tmp_path / "work.py").write_text(source, encoding="utf-8")
    random.seed(1)
    student = load_here(CaseRunner(tmp_path / "work.py", assignment))
    lost = {name: check_function(student, name).lost for name in assignment.marks}
    return {name: groups for name, groups in lost.items() if groups}


@pytest.mark.parametrize("language", texts.LANGUAGES)
@pytest.mark.parametrize(
    "assignment", [DEFAULT, THREE._replace(withhold=tuple(HELPERS), blocks="IO")]
)
def test_what_is_written_is_read_back(language, assignment):
    texts.use(language)
    assert parse_assignment(assignment_text(assignment, is_explained=True)) == assignment
    assert assignment_in_comments(starter_text(assignment)) == assignment


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_an_assignment_as_notepad_saves_it(tmp_path, encoding):
    typed = "; 说明\r\n[Assignment]\r\nTITLE＝作业 # x\r\n HEIGHT ＝ １６；行\r\nblocks='o, i'\r\n"
    typed += "Withhold = IS_BLOCKED\r\nshow_model = No\r\n[MARKS]\r\nblockdown=3\r\nUPDATE=1"
    (tmp_path / "a.ini").write_bytes(typed.encode(encoding))
    marks = {"Update": 1, "BlockDown": 3}
    found = load_assignment(tmp_path / "a.ini")
    assert found == Assignment("作业", 16, 10, "IO", 3, -2, ("is_blocked",), False, marks=marks)
    assert found.worth("BlockDown") == 75


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hieght = 12", '"hieght" is not known'),
        ("height = 31", "from 10 to 30"),
        ("width = 5", "from 6 to 16"),
        ("width = wide", '"wide"'),
        ("blocks = IX", "some of I J L"),
        ("blocks =", "some of I J L"),
        ("withhold = print", '"print" is not known'),
        ("show_model = maybe", "yes or no"),
        ("title = again", "second time"),
        ("height 12", "name = value"),
        ("[mark]", '"mark" is not known'),
    ],
)
def test_a_bad_line_is_refused_with_its_number(line, words):
    with pytest.raises(Problem) as caught:
        parse_assignment(f"[assignment]\ntitle = A\n{line}\n")
    assert texts.explain(caught.value).startswith("line 3: ")
    assert words in texts.explain(caught.value)


@pytest.mark.parametrize("content", ["", "[marks]\n", "[marks]\nUpdate = 0", "[marks]\nUpdate=-1"])
def test_an_assignment_must_ask_for_something(content):
    with pytest.raises(Problem):
        parse_assignment(content)


def test_every_case_is_what_it_says_on_every_size():
    for height in range(10, 31):
        for width in range(6, 17):
            rules = DEFAULT._replace(height=height, width=width).rules
            for function, case in [(f, case) for f in FUNCTIONS for case in FUNCTIONS[f].cases]:
                happens = case_summary(function, resized(case, rules), rules)
                assert happens == case_summary(function, case, DEFAULT.rules), (case, rules)
                assert happens


@pytest.mark.parametrize("blocks", [*"IJLOSTZ", *map("".join, list(combinations("IOST", 2)))])
def test_cases_use_only_the_blocks_that_are_dealt_and_no_group_is_left_empty(blocks):
    rules = DEFAULT._replace(blocks=blocks).rules
    for function in [name for name in FUNCTIONS if FUNCTIONS[name].cases]:
        cases = list(named_cases(function, rules))
        assert {letter for case in cases for letter in (case.letter, case.next_letter)} <= {*blocks}
        empty = set(FUNCTIONS[function].groups) - {group_of(function, case) for case in cases}
        assert empty <= {"random", "scores"} or (blocks, function) == ("O", "BlockRotate")
        assert all(len(build(case, rules).board) == 20 for case in cases)


@pytest.mark.parametrize(
    ("height", "width", "blocks"),
    [(10, 6, "IJLOSTZ"), (30, 16, "IJLOSTZ"), (11, 15, "T"), (29, 7, "JIO"), (16, 12, "O")],
)
def test_the_right_answer_passes_and_the_classic_one_does_not(tmp_path, height, width, blocks):
    assignment = DEFAULT._replace(height=height, width=width, blocks=blocks, clear_points=1)
    assert lost_groups(tmp_path, solution(assignment), assignment) == {}
    wrong = lost_groups(tmp_path, RIGHT, assignment)
    assert set(wrong) == {"GenerateBlock", "InitGame", "BlockDown"}


def test_hints_and_pictures_have_the_assignments_numbers(tmp_path):
    own_test = ("not is_blocked(game.board, moved)", "not is_blocked(game.board, moved) and max(y for x, y in cells(moved)) < 10")  # fmt: skip
    source = solution(THREE, own_test, ("ROW_POINTS * count", "count"))
    words = report_text.full_text(check(tmp_path, source, THREE))
    assert "adds 5r to the score" in words and " 16 |------------|" in words
    assert "work.py: 1 of 3 pass" in words and "Scores: 0 / 5" in words


def test_the_marks_rise_as_the_work_gets_better(tmp_path):
    reports = [check(tmp_path, CASES[name][1]) for name in sorted(CASES) if name[:5] == "mark_"]
    assert [report.mark for report in reports] == [70, 75.1, 97.6, 98.8]
    earned = [name for name, is_earned in reports[1].groups("BlockDown").items() if is_earned]
    assert earned == ["falls", "over"]


def test_the_shares_add_up_and_rare_cases_cost_a_tenth_at_most():
    for groups in [function.groups for function in FUNCTIONS.values()]:
        assert sum(each.share for each in groups.values()) == 100
        assert sum(groups[name].share for name in groups if name in ("above", "over")) <= 10
        assert all(texts.has(f"group.{name}") for name in groups)


@pytest.mark.parametrize(
    ("change", "function", "groups"),
    [
        (("+ CLEAR_POINTS", "+ 7"), "BlockDown", "scores"),
        (("count = count + 1", "count = count + 1; x -= 1"), "BlockDown", "clears scores"),
        (("top + count < 0", "False"), "BlockDown", "ends"),
        (("-3, START_Y", "-4, START_Y"), "GenerateBlock", "start"),
        (("choice(LETTERS)", "choice('IJLOST')"), "GenerateBlock", "fair"),
        (("Random(seed)", "Random(1)"), "InitGame", "separate"),
        (('elif key == " "', "else"), "GetPlayerInput", "other_keys"),
    ],
)
def test_a_mistake_costs_its_own_group(tmp_path, change, function, groups):
    lost = lost_groups(tmp_path, solution(DEFAULT, change), DEFAULT)
    assert (list(lost), set(lost[function]) - {"random", "above"}) == (
        [function],
        {*groups.split()},
    )


def test_a_withheld_helper_must_be_the_students_own(tmp_path):
    assignment = THREE._replace(withhold=("is_blocked",), marks={"BlockMove": 1})
    stub, source = "def is_blocked(board, block):\n    pass\n", solution(assignment)
    assert starter_text(assignment).count("def is_blocked(") == 1 and "def is_blocked" not in source
    for first_lines, hint in [("from engine.board import is_blocked\n", "withheld"), (stub, "helper_first")]:  # fmt: skip
        report = check(tmp_path, first_lines + source, assignment)
        assert report.failures["BlockMove"].hint == hint
        assert "yourself" in describe.hint_text(report.failures["BlockMove"])
    own = stub.replace("pass", "return not all(is_free(board, *cell) for cell in cells(block))")
    assert check(tmp_path, own + source, assignment).mark == 100
    wrong = own.replace("all(", "any(")
    assert check(tmp_path, wrong + source, assignment).failures["BlockMove"].hint == "wrong_helper"


@pytest.mark.slow
def test_the_commands_follow_the_starters_own_assignment(tmp_path):
    assert tetris("lab", "assignment", "a.ini", cwd=tmp_path).returncode == 0
    assert load_assignment(tmp_path / "a.ini") == DEFAULT
    (tmp_path / "a.ini").write_text(assignment_text(THREE), encoding="utf-8")
    assert tetris("lab", "assignment", "a.ini", cwd=tmp_path).returncode == 2
    tetris("lab", "new", "new.py", "--assignment", "a.ini", cwd=tmp_path)
    compile((tmp_path / "new.py").read_bytes(), "new.py", "exec")
    found = last_json(tetris("lab", "check", "new.py", "--json", cwd=tmp_path).stdout)
    assert (found["functions"], found["mark"]) == (dict.fromkeys(THREE.marks, "missing"), 0)

    (tmp_path / "done.py").write_text(solution(THREE), encoding="utf-8")
    assert tetris("lab", "check", "done.py", cwd=tmp_path).returncode == 0
    keys = ["--blocks", "III", "--keys", "aaaa  dddd ", "--json"]
    player = last_json(tetris("lab", "play", "done.py", *keys, cwd=tmp_path).stdout)["players"][0]
    assert (player["score"], player["board"]) == (5, ["." * 12] * 16)


def test_the_data_folders_assignment_is_the_default(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "assignment.ini").write_text("[marks]\nUpdate = 1")
    (tmp_path / "old.py").write_text(RIGHT)
    (tmp_path / "new.py").write_text(solution(THREE), encoding="utf-8")
    lines = tetris("lab", "check", "old.py", "new.py", "--json", cwd=tmp_path).stdout.splitlines()
    assert [list(json.loads(line)["functions"]) for line in lines] == [["Update"], [*THREE.marks]]


def test_the_given_functions_are_the_guides_answers():
    guide = next(step.source for step in follow_guide() if step.claim == "passes 7")
    codes = [
        solution_fingerprint(ast.parse(each), list(SEVEN), DEFAULT) for each in (guide, solution())
    ]
    assert codes[0] == codes[1] != solution_fingerprint(ast.parse(RIGHT), list(SEVEN), DEFAULT)


def test_hiding_a_function_keeps_the_line_numbers():
    code = (ROOT / "engine" / "classic.py").read_text()
    hidden = without_functions(code, {"InitGame", "BlockMove", "show"})
    assert "now.y + dy" not in hidden and "Random(seed)" not in hidden and "print(" not in hidden
    assert hidden.index("def BlockRotate") and hidden.count("\n") == code.count("\n")
    lines = zip(hidden.split("\n"), code.split("\n"))
    assert all(shown == line for shown, line in lines if line.startswith("def "))
