"""A mistake in a teacher's own task costs that function's points, and no other's."""

import pytest

from course.assignment.settings import make_assignment
from course.assignment.starter import LINE, starter_text
from course.checker.check_file import check_file
from course.checker.report_text import full_text

pytestmark = pytest.mark.slow

ANSWERS = """
def Update(game):
    "Draw the block, and a dot in each empty cell where it would land."
    picture = copy_grid(game.board)
    down = drop_distance(game.board, game.now_block)
    for char, rows in [(".", down), ("#", 0)]:
        for x, y in cells(game.now_block):
            if x + rows >= 0:
                picture[x + rows][y] = char
    return picture


def BlockMove(game, dy):
    "Move two columns if there is room, or else one."
    for step in range(2):
        moved = copy_block(game.now_block)
        moved.y += dy
        if not game.is_over and not is_blocked(game.board, moved):
            game.now_block = moved


def GetPlayerInput(game, key):
    "As usual, and z slides to the left wall."
    for step in range({"a": 1, "z": 10}.get(key, 0)):
        BlockMove(game, -1)
    if key == "d":
        BlockMove(game, 1)
    if key == "w":
        BlockRotate(game)
    for step in range({"s": 1, " ": 1 + drop_distance(game.board, game.now_block)}.get(key, 0)):
        BlockDown(game)


def SwapNext(game):
    "Swap the two blocks, which both go to the start. Do nothing after the end."
    if not game.is_over:
        game.now_block, game.next_block = game.next_block, game.now_block
        game.next_block.x, game.next_block.y = -3, 3


def HighColumns(board):
    "List the columns that have a filled cell in the top four rows, from the left."
    return [y for y in range(10) if any(row[y] != " " for row in board[:4])]
"""
NAMES = ["Update", "BlockMove", "GetPlayerInput", "SwapNext", "HighColumns"]


@pytest.fixture(scope="module")
def assignment():
    source = ANSWERS + 'CASES = {"GetPlayerInput": ["z"]}\n'
    return make_assignment({"own_source": source}, dict.fromkeys(NAMES, 1))


def check(folder, assignment, code):
    starter = starter_text(assignment)
    (folder / "work.py").write_text(f"{code}\n\n{starter[starter.index(LINE) :]}", "utf-8")
    return check_file(folder / "work.py", assignment)


def test_another_character_for_the_block_is_right_too(assignment, tmp_path):
    assert check(tmp_path, assignment, ANSWERS.replace('("#", 0)', '("@", 0)')).mark == 100


@pytest.mark.parametrize(
    ("function", "right", "wrong", "words"),
    [
        ("Update", '(".", down)', '("#", down)', "The picture should have: ("),
        ("Update", '[(".", down), ("#", 0)]', '[("#", 0), (".", down)]', "should not have: ("),
        ("BlockMove", "range(2)", "range(3)", "y should be"),
        ("GetPlayerInput", '"z": 10', '"z": 2', "y should be"),
        ("SwapNext", "if not game.is_over:", "if True:", "Tried SwapNext(game)"),
        ("SwapNext", "-3, 3", "-3, game.next_block.y", "next_block.y should be 3"),
        ("HighColumns", "range(10)", "range(9)", "It should return"),
        ("HighColumns", "range(10)", "range(9, -1, -1)", "in another order"),
        ("HighColumns", '!= " "', '== "#"', "Test for a filled cell with"),
    ],
)
def test_a_mistake_is_found_and_costs_once(assignment, tmp_path, function, right, wrong, words):
    assert ANSWERS.count(right) == 1
    report = check(tmp_path, assignment, ANSWERS.replace(right, wrong))
    assert list(report.failures) == [function] and words in full_text(report)
