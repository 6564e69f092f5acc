"""A teacher's own functions get all four kinds of question, with answers that a plain run gives."""

import pytest
from question_sets import ask, confirm, confirm_repair, subject_of

from course.assignment.cases import arguments
from course.assignment.settings import make_assignment
from course.assignment.starter import LINE, starter_text
from course.questions.ask import mend_job
from course.questions.pages import sheet_html
from course.questions.question import KINDS
from course.questions.wording import plain_text
from course.support.jobs import finish

ANSWERS = """
def BlockMove(game, dy):
    "Move two columns if there is room, or else one."
    for step in range(2):
        moved = copy_block(game.now_block)
        moved.y += dy
        if not game.is_over and not is_blocked(game.board, moved):
            game.now_block = moved


def CountFilled(board, first):
    "Count the filled cells from a column on."
    count = 0
    for row in board:
        for y in range(first, len(row)):
            if row[y] != " ":
                count += 1
    return count


def FillHoles(board):
    "Fill each empty cell in the two lowest rows that has a filled one just above it."
    for x in range(len(board) - 2, len(board)):
        for y in range(len(board[x])):
            if board[x][y] == " " and board[x - 1][y] != " ":
                board[x][y] = "#"


def Landing(game):
    "Return the x at which the falling block will land."
    moved = copy_block(game.now_block)
    rows = 0
    while not is_blocked(game.board, moved):
        moved.x += 1
        rows += 1
    return game.now_block.x + rows - 1


def Bonus(rows, level):
    "Return 10 points for the first row, 20 for the second, and so on, and then the level."
    points = 0
    for row in range(rows):
        points += 10 * (row + 1)
    return points + level
"""
CASES = 'CASES = {"CountFilled": [0, 5], "Bonus": [(r, 3 + r % 2) for r in range(3, 11)]}\n'
NAMES = ["BlockMove", "CountFilled", "FillHoles", "Landing", "Bonus"]


@pytest.fixture(scope="module")
def assignment():
    return make_assignment({"own_source": ANSWERS + CASES}, dict.fromkeys(NAMES, 1))


def student(folder, assignment, code=ANSWERS):
    starter = starter_text(assignment)
    return subject_of(folder, f"{code}\n\n{starter[starter.index(LINE) :]}", assignment)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_each_sort_of_function_gets_the_kinds_of_question(assignment, tmp_path, name):
    subject = student(tmp_path, assignment)
    questions = [ask(subject, 1, [kind], name).questions[0] for kind in KINDS]
    assert tuple(each.kind for each in questions) == KINDS
    confirm(subject, questions)
    confirm_repair(subject, questions[-1])
    assert finish(mend_job(subject, questions[-1], questions[-1].line))[0]
    sheet = sheet_html("Ann", "", questions, assignment.rules, "")
    assert ("falling block" in sheet) == (name in ("BlockMove", "Landing"))


def test_the_answer_is_what_wrong_code_returns_and_no_hidden_case_is_shown(assignment, tmp_path):
    subject = student(tmp_path, assignment, ANSWERS.replace("points + level", "points - level"))
    (question,) = ask(subject, 2, ["predict"], "Bonus").questions
    rows, level = arguments(question.position.case)
    assert [rows, level] in [arguments(each.case) for each in assignment.own["Bonus"].practice]
    assert question.answer == str(5 * rows * (rows + 1) - level)
    assert plain_text(question, assignment.rules).endswith(
        f"We call Bonus({rows}, {level}).\nWhat does it return?"
    )


def test_a_set_asks_no_call_twice(assignment, tmp_path):
    questions = ask(student(tmp_path, assignment), 0, ["predict"] * 5, "Bonus").questions
    calls = [arguments(each.position.case) for each in questions if each.kind == "predict"]
    assert len(calls) == len(set(map(tuple, calls))) > 1
