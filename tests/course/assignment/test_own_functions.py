"""A teacher's own functions: what they mark, and what a student can never get."""

import base64
import json
import re
import shutil
import zlib
from pathlib import Path

import pytest
from helpers import ROOT

from course.assignment.cases import arguments
from course.assignment.handout import write_assignment
from course.assignment.own_functions import unpacked
from course.assignment.own_page import READY, cases_page, with_ready
from course.assignment.settings import (
    DEFAULT,
    assignment_in_comments,
    load_assignment,
    make_assignment,
)
from course.assignment.starter import LINE, starter_text
from course.checker import channel, child_process
from course.checker.check_file import check_file
from course.checker.report_text import full_text
from course.checker.teachers_file import height_of
from course.gradebook.book import Gradebook
from course.gradebook.desk_panels import step_task
from course.gradebook.mark_class import Marking
from course.hand_in.report import tests_section as report_tests
from course.lab.student_game import record_case
from course.support.jobs import finish
from engine.blocks import cells
from engine.problem import Problem
from tools.made_up_class import solution

FIXTURE = ROOT / "tests/fixtures/version3/own_functions"
TEACHERS = (FIXTURE / "week5.py").read_text(encoding="utf-8")
OBEYS = re.sub(r"(?i)secret_?", "my", TEACHERS[TEACHERS.index("def ") : TEACHERS.index("CASES")])
USUAL = solution(DEFAULT._replace(marks={"BlockMove": 1})).partition(LINE)[0]
KEYS = solution(DEFAULT._replace(marks={"GetPlayerInput": 1})).partition(LINE)[0]


@pytest.fixture(scope="module")
def week5():
    return load_assignment(FIXTURE / "week5.ini")


def work(folder, assignment, code):
    folder.mkdir(exist_ok=True)
    starter = starter_text(assignment)
    path = folder / "work.py"
    path.write_text(f"{code}\n\n\n{starter[starter.index(LINE) :]}", encoding="utf-8")
    return path


def points(report):
    return {name: round(report.points(name), 1) for name in report.statuses}


def table_of_practice(assignment):
    """Return a Bonus that knows only the answers that the Lab shows."""
    practice = assignment.own["Bonus"].practice
    table = {tuple(arguments(each.case)): int(each.after["result"]) for each in practice}
    return f"def Bonus(*values):\n    return {table}[values]\n"


def test_obeying_gets_100_and_the_usual_answer_loses_that_functions_points(week5, tmp_path):
    assert check_file(work(tmp_path, week5, OBEYS + KEYS), week5).mark == 100
    report = check_file(work(tmp_path, week5, OBEYS + KEYS + USUAL), week5)
    assert points(report) == {"BlockMove": 0, "GetPlayerInput": 10, "ColumnHeight": 40, "Bonus": 20}
    assert "It follows the usual rule, but your teacher has changed that" in full_text(report)
    assert "ColumnHeight" in str(report_tests(report))


def test_keys_must_follow_the_changed_rule(week5, tmp_path):
    keys = KEYS.replace("BlockMove(", "old_move(") + USUAL.replace("BlockMove", "old_move")
    report = check_file(work(tmp_path, week5, OBEYS + keys), week5)
    assert list(report.failures) == ["GetPlayerInput"]


def test_the_starter_alone_is_enough_for_the_lab_but_a_table_fails_in_marking(week5, tmp_path):
    carried = assignment_in_comments(starter_text(week5))
    assert carried == week5.for_students()
    path = work(tmp_path, week5, OBEYS + KEYS + table_of_practice(carried))
    assert check_file(path, carried).mark == 100
    report = check_file(path, week5)
    assert (report.mark, report.failures["Bonus"].hint) == (80, "hidden_case")
    assert not any(
        each.case or each.expected or each.message for each in report.lost["Bonus"].values()
    )


def test_step_shows_a_practice_case(week5, tmp_path):
    path = work(tmp_path, week5, "def ColumnHeight(game, y):\n    return 0\n")
    recording, _, failure = record_case(path, week5.for_students(), "ColumnHeight")
    assert recording.steps
    assert (failure.case, failure.actual["result"]) == (
        week5.own["ColumnHeight"].practice[0].case,
        "0",
    )


def test_step_shows_no_block_if_the_function_gets_none(week5, tmp_path):
    _, before, _ = record_case(work(tmp_path, week5, OBEYS), week5.for_students(), "Bonus")
    assert cells(before.now_block) == []


def in_plain(words):
    """Return text together with whatever its lines of cases hold."""
    word = "".join(re.findall(r"cases = (\S+)", words))
    return words + (zlib.decompress(base64.b64decode(word)).decode() if word else "")


def test_no_student_gets_the_teachers_code_or_a_hidden_result(week5, tmp_path, monkeypatch):
    """Also: a gradebook that has moved, without the teacher's files, marks in the same way."""
    ini, starter, handout = write_assignment(tmp_path / "week5.ini", week5, "en")
    given = [starter.read_text("utf-8-sig"), handout.read_text("utf-8")]
    assignment = load_assignment(ini)
    assert assignment == week5
    start, send = child_process.ChildProcess.start, channel.Channel.send

    def spy_on_start(child, *rest):
        places = [child.folder, *map(Path, child.own_files)]
        files = [each for place in places for each in place.rglob("*") if each.is_file()]
        given.extend(each.read_text("utf-8") for each in files)
        start(child, *rest)

    monkeypatch.setattr(child_process.ChildProcess, "start", spy_on_start)
    monkeypatch.setattr(
        channel.Channel, "send", lambda c, m: (given.append(json.dumps(m)), send(c, m))
    )
    export = tmp_path / "export"
    work(export, week5, OBEYS + KEYS + table_of_practice(week5)).rename(export / "1001-Ann.py")
    finish(Marking(export, None, assignment, tmp_path / "marks").run(lambda *_: None))
    moved = (tmp_path / "marks").rename(tmp_path / "moved")
    given += [page.read_text("utf-8") for page in moved.glob("feedback/*.html")]
    everything = "\n".join(map(in_plain, given))
    assert "It fails a hidden case" in everything
    assert "<th>Call</th><th>Group</th><th>Result</th></tr><tr><td>Bonus(" in given[1]
    assert "secret" not in everything.lower()
    bonus = week5.own["Bonus"]
    assert all(each.after["result"] in everything for each in bonus.practice)
    assert not any(each.after["result"] in everything for each in bonus.hidden)

    (tmp_path / "week5.py").unlink()
    book = Gradebook(moved)
    assert (book.assignment, book.rows[0].mark) == (week5, 80)
    assert not book.rows[0].is_for_other_assignment
    monkeypatch.undo()
    changed = TEACHERS.replace("- secret_row", "- secret_row + 1")
    again = make_assignment({"own_source": changed}, week5.marks)
    finish(Marking(None, None, again, moved).run(lambda *_: None))
    assert Gradebook(moved).rows[0].mark == 40
    with pytest.raises(Problem, match="own starter"):
        Marking(None, None, load_assignment(starter), moved).ask_first({})


def test_an_edit_that_changes_no_result_changes_no_case(week5):
    edited = TEACHERS.replace("secret_row", "x") + "# one more line\n"
    assert make_assignment({"own_source": edited}, week5.marks).own == week5.own


def test_cases_are_possible_and_each_argument_has_different_results():
    source = (
        'def AlmostFull(board, k):\n    "List the rows with k gaps."\n'
        '    return [x for x, row in enumerate(board) if row.count(" ") == k]\n'
        'CASES = {"AlmostFull": [0, 1, 2, 9]}\n'
    )
    own = make_assignment({"own_source": source}, {"AlmostFull": 1}).own["AlmostFull"]
    for cases in (own.practice, own.hidden):
        for each in cases:
            pile = each.case.board[len(each.case.board) - height_of(each.case) :]
            assert all(row.strip(".") for row in pile)
        for k in "0129":
            results = [each.after["result"] for each in cases if each.case.argument == [k]]
            assert len(results) - results.count("[]") >= 10 and "[]" in results


def test_print_in_place_of_return_has_its_hint(week5, tmp_path):
    report = check_file(work(tmp_path, week5, "def Bonus(rows, level):\n    print(rows)\n"), week5)
    assert report.failures["Bonus"].hint == "own_return"


def test_practice_and_hidden_cases_both_have_piles_of_every_height(week5):
    for own in [each for each in week5.own.values() if "low_pile" in each.shares]:
        for cases in (own.practice, own.hidden):
            assert {height_of(each.case) for each in cases} == set(range(week5.height + 1))


def test_a_stored_starter_still_checks(tmp_path):
    carried = load_assignment(FIXTURE / "starter.txt")
    assert check_file(work(tmp_path, carried, OBEYS + KEYS), carried).mark == 100
    damaged = re.sub("# cases = .*\n(?=# .marks)", "", (FIXTURE / "starter.txt").read_text("utf-8"))
    with pytest.raises(Problem, match="own damaged"):
        assignment_in_comments(damaged)
    with pytest.raises(Problem, match="newer file"):
        unpacked(base64.b64encode(zlib.compress(b'{"version": 2}')).decode())


def test_a_students_comment_cannot_name_a_file_to_run():
    with pytest.raises(Problem, match="unknown name"):
        assignment_in_comments(f"# [assignment]\n# functions = {FIXTURE / 'week5.py'}\n")


@pytest.mark.parametrize(
    ("first", "body", "problem"),
    [
        ("F(board)", "return board[99]", "own_error"),
        ("F(game)", "return game.random.random()", "own_chance"),
        ("F(game)", "return 1", "own_constant"),
        ("F(a, b)", "return a", "own_cases"),
        ("F(game)", "return game", "own_result"),
        ("InitGame(seed)", "return 1", "own_name"),
        ("BlockMove(game, dy)", "__import__('engine').BlockMove(game, dy)", "own_unchanged"),
    ],
)
@pytest.mark.slow
def test_a_function_that_cannot_be_marked_is_refused(first, body, problem):
    source = f'def {first}:\n    "The task."\n    {body}\n'
    with pytest.raises(Problem) as raised:
        make_assignment({"own_source": source}, {first.partition("(")[0]: 1})
    assert raised.value.name == problem


def test_the_form_writes_the_ready_functions_and_keeps_a_file_that_was_edited(window, tmp_path):
    window.go("Teach", "Set an assignment", "Your own functions (0)…")
    for button in ("+ Holes", "+ Height", "+ Wall kick", "+ Scoring", "+ Your own"):
        window.click(button)
    editor = window.top.editor.text
    editor.focus_force()
    editor.insert("end", "def broken():")
    editor.mark_set("insert", "end")
    window.root.update()
    window.tap("Return", "parenleft")
    assert "broken" in window.top.own_names
    window.click("Write the files…")
    assert "Your own functions raise an error at line" in window.text()
    window.tap("Escape")
    assert window.root.focus_get() is editor
    assert editor.get("error.first", "error.last") == "    (\n"
    editor.replace("error.first + 4 chars", "end", "pass")
    window.choose_file(tmp_path / "week.ini")
    window.click("Write the files…")
    assignment = load_assignment(tmp_path / "week.ini")
    assert set(assignment.own_tasks) == set(READY)
    assert with_ready(assignment.own_source, "CountHoles") == assignment.own_source
    assert "Hidden cases, only in marking" in cases_page(assignment)
    assert "anticlockwise, S lowers" not in (tmp_path / "week_handout.html").read_text("utf-8")
    shutil.copy(FIXTURE / "week5.py", tmp_path / "week_answers.py")
    with pytest.raises(Problem, match="file exists"):
        write_assignment(tmp_path / "week.ini", assignment, "en", assignment.own_source)


def test_a_function_with_the_name_of_a_setting_leaves_that_setting_alone(window):
    source = 'def height(board):\n    "The task."\n    return board[-1].count(" ")\n'
    assignment = make_assignment({"own_source": source}, {"Update": 10, "height": 12})
    window.go("Teach", "Set an assignment")
    window.top.fill_in(assignment)
    assert window.top.read() == assignment


def test_the_desk_shows_the_teacher_a_hidden_case_that_fails(week5, window, tmp_path):
    limited = "def Bonus(rows, level):\n    return 1000003 * rows + 7919\n"
    work(tmp_path / "export", week5, OBEYS + KEYS + limited)
    finish(Marking(tmp_path / "export", None, week5, tmp_path / "marks").run(lambda *_: None))
    window.real.open("gradebook", tmp_path / "marks").open_row()
    words = "It should return 1047517, but returns 1007922."
    assert "Tried Bonus(1, 6)" in window.text() and words in window.text()
    window.tap("F3")
    window.until("Bonus: 0")
    assert words in window.text()
    (page,) = (tmp_path / "marks/feedback").glob("*.html")
    assert "Bonus(1, 6)" not in page.read_text("utf-8")
    task = json.loads(json.dumps(step_task("Bonus", window.top.report.failures["Bonus"])))
    recording, _, _ = record_case(tmp_path / "export/work.py", week5.for_students(), *task)
    assert recording.steps[0].variables == {"rows": 1, "level": 6}


def test_a_teachers_file_without_functions_is_named(tmp_path):
    (tmp_path / "week5.py").touch()
    with pytest.raises(Problem, match="own file empty.*week5.py"):
        load_assignment(shutil.copy(FIXTURE / "week5.ini", tmp_path))
