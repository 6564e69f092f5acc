"""Every answer is what the student's code does, and awkward code gets fewer questions."""

from itertools import islice
from random import Random
from types import SimpleNamespace

import pytest
from question_sets import (
    ONLY_MOVE,
    STYLES,
    WRONG_SOLUTIONS,
    ask,
    confirm,
    confirm_repair,
    subject_of,
)
from student_files import RIGHT, change

from common.texts import text
from course.assignment.cases import build
from course.assignment.settings import DEFAULT
from course.assignment.starter import starter_text
from course.checker.check_file import check_file
from course.checker.private_files import Places
from course.checker.remote_program import load_here
from course.questions.ask import mend_job
from course.questions.child_main import QuestionRunner
from course.questions.kinds import repair
from course.questions.question import KINDS, Line
from course.questions.runs import Runner
from course.support.jobs import finish
from engine import BlockMove
from tools.made_up_class import solution

MOVE = "def BlockMove(game, dy):\n"


def questions_over(subject, seeds):
    return [question for seed in range(seeds) for question in ask(subject, seed).questions]


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_each_style_gets_every_kind_and_plain_runs_confirm_the_answers(tmp_path, style):
    subject = subject_of(tmp_path, STYLES[style])
    questions = questions_over(subject, 8)
    assert len(questions) == 40 and {each.kind for each in questions} >= set(KINDS[1:])
    assert not {"0", "1", "2"} & {each.answer for each in questions}
    questions += ask(subject, 0, ["predict"] * 3).questions
    distinct = {(each.form, each.line, each.expression, *each.edits) for each in questions}
    assert len(distinct) >= 20  # even if the positions are not counted
    confirm(subject, questions)
    for question in questions:
        assert len(set(question.boards)) == len(question.boards)
        if question.kind == "repair":
            confirm_repair(subject, question)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(WRONG_SOLUTIONS)))
def test_the_answers_for_a_wrong_solution_are_what_it_does(tmp_path, number):
    subject = subject_of(tmp_path, WRONG_SOLUTIONS[number])
    statuses = check_file(subject.path, DEFAULT).statuses
    questions = questions_over(subject, 3)
    for name in [name for name in statuses if statuses[name] == "fail"]:
        questions += ask(subject, name, KINDS[:3], name).questions
    assert "fail" in statuses.values() and len(questions) >= 15
    confirm(subject, questions)
    assert {statuses[each.position.function] for each in questions if each.broken} == {"pass"}


@pytest.mark.system
def test_a_set_from_several_files_is_right_and_leaves_them_unchanged(tmp_path):
    subject = subject_of(tmp_path, STYLES["several_files"])
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    questions, reason, _ = ask(subject)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
    kinds = [each.kind for each in questions]
    assert (kinds, reason) == (["change", "trace", "trace", "change", "repair"], "")
    assert {each.line.file for each in questions} <= {"game/rules.py", "game/data.py"}
    confirm(subject, questions)
    confirm_repair(subject, questions[-1])


def test_a_full_set_has_a_prediction_that_the_usual_rules_get_wrong(tmp_path):
    subject = subject_of(tmp_path, ONLY_MOVE.replace("now.y + dy", "now.y - dy"))
    question = ask(subject).questions[0]
    usual_game = build(question.position.case, DEFAULT.rules)
    for arguments in question.position.calls:
        BlockMove(usual_game, *arguments)
    assert (question.kind, question.form) == ("predict", "place")
    assert question.answer.split(", ")[1] != str(usual_game.now_block.y)
    confirm(subject, [question])


def test_positions_depend_on_the_seed_and_the_student_and_on_nothing_else(tmp_path):
    one, copy = subject_of(tmp_path / "a", RIGHT), subject_of(tmp_path / "b", RIGHT)
    asked = [(one, 1), (copy, 1), (one, 2), (one._replace(student="a neighbour"), 1)]
    first, same, *others = [ask(*each, ["predict"]).questions for each in asked]
    assert first == same and first[0].position not in [each[0].position for each in others]


@pytest.mark.slow
def test_given_code_is_never_asked_about(tmp_path):
    assignment = DEFAULT._replace(height=12, width=7, marks={"BlockDown": 1, "BlockMove": 1})
    subject = subject_of(tmp_path, solution(assignment), assignment)
    questions, lines = questions_over(subject, 4), solution(assignment).split("\n")
    homes = {
        next(line for line in lines[each.line.number :: -1] if line.startswith("def "))
        for each in questions
    }
    names = {home[4:].partition("(")[0] for home in homes}
    assert {"BlockDown", "BlockMove"} <= names <= {"BlockDown", "BlockMove", "remove_full_rows"}
    confirm(subject, questions)


def test_a_line_that_does_not_run_is_never_asked_about(tmp_path):
    dead = "    if dy > 5:\n        far = dy + 1\n        game.score = far - 1\n"
    subject = subject_of(tmp_path, ONLY_MOVE.replace(MOVE, MOVE + dead))
    questions = ask(subject, 0, ["trace"] * 4 + ["change"] * 2).questions
    assert questions and not [each for each in questions if "far" in each.line.code]
    confirm(subject, questions)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (change(MOVE, MOVE.replace(":", "")), "not_loaded"),
        (starter_text(), "nothing_written"),
        ("", "nothing_written"),
        (MOVE + "    while True:\n        dy += 1\n", "few"),
        (MOVE + "    game.now_block.y += dy / 0\n", "few"),
        ("import random\n" + MOVE + "    game.now_block.y += random.choice([1, 1, 2])\n", "few"),
        ("import time\n" + MOVE + "    game.now_block.y += int(time.time() * 1000) % 3\n", "few"),
        ("import os\n" + MOVE + "    n = os.urandom(1)[0] % 3\n    game.now_block.y += n\n", "few"),
        (MOVE + "    game.now_block = game.next_block\n", "few"),
        ("import os\n" + MOVE + "    os._exit(1)\n", "stopped"),
    ],
    ids=lambda value: value if len(value) < 16 else "",
)
@pytest.mark.slow
def test_code_without_a_certain_answer_gets_a_reason(tmp_path, source, reason):
    found = ask(subject_of(tmp_path, source))
    assert not found.questions and not found.is_our_error
    assert found.reason.startswith(text(f"question.why.{reason}"))


def test_an_answer_never_depends_on_earlier_calls(tmp_path):
    body = "    global calls\n    calls += 1\n    n = calls * 2\n    game.score = n\n"
    subject = subject_of(tmp_path, "from engine import BlockType, Game\ncalls = 0\n" + MOVE + body)
    confirm(subject, ask(subject).questions)


def test_an_answer_never_needs_the_place_of_the_next_block(tmp_path):
    subject = subject_of(tmp_path, MOVE + "    game.now_block.y = game.next_block.y - 2\n")
    run_lines = [(each.edits or each.listing)[-1].code for each in ask(subject).questions]
    assert run_lines and not [code for code in run_lines if " = game.next_block" in code]


def test_the_listing_has_all_that_gives_a_table_its_value(tmp_path):
    table = [
        "from dataclasses import replace",
        "FAR = 2",
        "STEP = {}",
        "for way in (-1, 1):",
        "    STEP[way] = way * FAR",
        "STEP.update({0: 0})",
        "def speed_up():",
        "    global FAR",
        "    FAR = 3",
    ]
    unused = ["SIZE = 3", "if __name__ == '__main__':", "    FAR = 9"]
    move = [MOVE.strip(), "    game.now_block = replace(game.now_block, y=STEP[dy] + 4)"]
    subject = subject_of(tmp_path, "\n".join([*table, *move, *unused, ""]))
    (question,) = ask(subject, 0, ["predict"]).questions
    assert [line.code for line in question.listing] == [*table, *move]


def test_an_edited_helper_is_listed_but_its_given_lines_are_not_asked_about(tmp_path):
    source = solution().replace("    return covered\n", "    print(covered)\n    return covered\n")
    first = source.split("\n").index("def cells(block):")
    questions = ask(subject_of(tmp_path, source), 0, ["trace"] * 6, "Update").questions
    assert "    print(covered)" in [line.code for line in questions[0].listing]
    assert {each.line.code for each in questions if each.line.number > first} <= {
        "    print(covered)"
    }


def test_no_answer_needs_a_function_to_do_what_the_assignment_leaves_open(tmp_path):
    source = ONLY_MOVE + "def GetPlayerInput(game, key):\n    BlockMove(game, -2)\n"
    questions = ask(subject_of(tmp_path, source), 0, KINDS, "GetPlayerInput").questions
    assert questions == []


@pytest.mark.parametrize(
    ("verdicts", "is_certain", "count"),
    [
        ((True, False), True, 1),
        ((True, True), True, 0),
        ((False, False), True, 0),
        ((True, False), False, 0),
    ],
    ids=["it fails", "it still passes", "it failed already", "its board is not certain"],
)
def test_a_broken_line_is_asked_about_only_if_it_makes_the_checker_fail(
    tmp_path, monkeypatch, verdicts, is_certain, count
):
    path, (before, after) = subject_of(tmp_path, ONLY_MOVE).path, verdicts
    verdict = SimpleNamespace(status="pass" if before else "fail")
    monkeypatch.setattr("course.questions.runs.check_function", lambda *_: verdict)
    runner = Runner(load_here(QuestionRunner(path, DEFAULT)), Places([str(tmp_path)]))
    verdict.status = "pass" if after else "fail"
    if not is_certain:
        runner.confirm = lambda *_: None
    assert len(list(islice(repair(runner, "BlockMove", Random(1)), 1))) == count


def test_any_mend_that_passes_is_accepted(tmp_path):
    subject = subject_of(tmp_path, ONLY_MOVE)
    (question,) = ask(subject, 0, ["repair"]).questions
    code = "    moved = BlockType(now.block, now.x, now.y + dy)"
    line = Line("main.py", ONLY_MOVE.split("\n").index(code) + 1, code)
    question = question._replace(line=line, edits=[line._replace(code=code.replace("+", "-"))])

    def verdict(code, number=line.number):
        return finish(mend_job(subject, question, Line("main.py", number, code)))

    passes = (True, "Right: BlockMove passes again.")
    assert verdict("    moved = BlockType(now.block[:], now.x, dy + now.y)") == passes
    assert verdict("    now = game.now_block; dy = -dy", line.number - 1) == passes
    assert verdict("    moved = (") == (False, "That line is not valid Python there.")
    assert verdict("import os", 1) == (False, "The broken line is inside a function.")
    for wrong in ["    moved = now", "    while True: pass"]:
        is_right, words = verdict(wrong)
        assert not is_right and words.startswith("BlockMove still fails.")
    assert subject.path.read_text() == ONLY_MOVE
