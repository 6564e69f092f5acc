"""Right solutions pass. A solution with one mistake fails on that function alone, with its hint."""

import random

import pytest
from helpers import TESTS

from course.assignment.settings import DEFAULT
from course.checker import report_text
from course.checker.case_runner import CaseRunner
from course.checker.check_file import check_file
from course.checker.check_function import check_function
from course.checker.remote_program import load_here
from engine.matches.modes import SEVEN

PLAIN = (TESTS / "solutions" / "plain.py").read_text()
HITS = PLAIN[PLAIN.index("def hits") : PLAIN.index("def Update")]
TURN = "game.now_block.block[j][3 - i]"
GRID = "[list(row) for row in SHAPES[letter]]"

MISTAKES = [
    ("Update", "[row[:] for row in game.board]", "game.board[:]", "picture_copy"),
    ("Update", "if x >= 0:  # drawn", "if True:", "negative_index"),
    ("Update", "if x >= 0:  # drawn", "if x > 0:", "top_edge"),
    ("Update", "return picture", "print(picture)", "return_picture"),
    ("Update", "return picture", "return [''.join(row) for row in picture]", "board_shape"),
    ("BlockMove", "moved = copy.deepcopy(game.now_block)", "moved = game.now_block", "not_a_copy"),
    ("BlockMove", "moved.y += dy", "moved.y -= dy", "direction"),
    ("BlockMove", "moved.y += dy", "moved.x += dy", "swapped_axes"),
    ("BlockMove", "if game.is_over:  # move", "if False:", "over"),
    ("BlockMove", "moved.y += dy", "moved.y += dx", "name_error"),
    ("BlockRotate", TURN, "game.now_block.block[3 - j][i]", "wrong_turn"),
    ("BlockRotate", TURN, "game.now_block.block[j][i]", "mirrored"),
    ("BlockRotate", "turned = copy.deepcopy", "turned = copy.copy", "turn_in_place"),
    ("BlockRotate", "    if not hits(game.board, turned)",
     "    turned.y += turned.y < 0\n    if not hits(game.board, turned)", "no_kicks"),
    ("GenerateBlock", "randint(0, 6)", "randint(0, 5)", "never_appears"),
    ("GenerateBlock", "randint(0, 6)", "randint(0, 7)", "index_error"),
    ("GenerateBlock", "randint(0, 6)", "randint(0, 7) % 7", "unfair"),
    ("GenerateBlock", "-3, 3)", "-4, 3)", "start_position"),
    ("GenerateBlock", '"    ", " OO ", " OO ", "    "', '"    ", "    ", "OO  ", "OO  "', "start_shape"),
    ("GenerateBlock", '"J   ", "JJJ "', '"L   ", "LLL "', "wrong_letter"),
    ("GenerateBlock", GRID, f"SHAPES.setdefault(letter * 2, {GRID})", "own_grid"),
    ("GenerateBlock", "    return BlockType(", "    game.next_block = BlockType(", "return_block"),
    ("InitGame", '[[" "] * 10 for _ in range(20)]', '[[" "] * 10] * 20', "shared_rows"),
    ("InitGame", '[[" "] * 10 for _ in range(20)]', '[[" "] * 20 for _ in range(10)]', "board_size"),
    ("InitGame", '[[" "] * 10 for _ in range(20)]', '[["."] * 10 for _ in range(20)]', "dot_is_filled"),
    ("InitGame", "GenerateBlock(game)  # second", "copy.deepcopy(game.now_block)", "two_blocks"),
    ("InitGame", "    return game\n", "", "return_game"),
    ("BlockDown", "lower = copy.deepcopy(game.now_block)", "lower = game.now_block", "not_a_copy"),
    ("BlockDown", "            count += 1\n", "            count += 1\n            row -= 1\n", "scan_again"),
    ("BlockDown", '            game.board[0] = [" "] * 10\n', "", "top_row_empty"),
    ("BlockDown", "above.append((x, y))", "pass", "saved_cells"),
    ("BlockDown", "if x >= 0:  # fixed", "if True:", "negative_index"),
    ("BlockDown", "while row >= 0", "while row > 0", "clear_top_row"),
    ("BlockDown", "row = 19", "row = 18", "remove_row"),
    ("BlockDown", "for y in range(10)):", "for y in range(9)):", "almost_full"),
    ("BlockDown", "            count += 1\n", "            count += 1\n            game.board[1] = game.board[0]\n", "shared_rows"),
    ("BlockDown", "3 * count - 2", "count", "score"),
    ("BlockDown", "game.score += ", "game.score = ", "score_replaced"),
    ("BlockDown", "if count > 0:", "if True:", "score"),
    ("BlockDown", "    game.lines += count\n", "", "lines"),
    ("BlockDown", "top + count < 0", "top < 0", "saved_by_clear"),
    ("BlockDown", "top + count < 0", "top + count <= 0", "ends_early"),
    ("BlockDown", "top + count < 0", "top + count < -1", "ends_late"),
    ("BlockDown", "top + count < 0", "sorted(places(game.now_block))[1][0] + count < 0", "ends_late"),
    ("BlockDown", "game.now_block = game.next_block", "game.now_block = GenerateBlock(game)", "preview_lies"),
    ("BlockDown", "GenerateBlock(game)  # new", "game.next_block", "new_next"),
    ("BlockDown", "GenerateBlock(game)  # new", "copy.deepcopy(game.next_block)", "new_next"),
    ("BlockDown", "            row -= 1\n", "            pass\n", "endless"),
    ("GetPlayerInput", "BlockMove(game, -1)", "BlockMove(game, 1)", "key_move"),
    ("GetPlayerInput", "        while not hits", "        probe.x += 1\n        while not hits", "drop_fix"),
    ("GetPlayerInput", "        while not hits", "        probe.x -= 1\n        while not hits", "drop_too_far"),
    ("GetPlayerInput", 'elif key == " ":', "else:", "other_key"),
]  # fmt: skip

EDGES = [
    ("y < 0", "y <= 0", "left_edge"),
    ("y < 0", "y < -1", "left_wall"),
    ("y > 9", "y >= 9", "right_edge"),
    ("y > 9", "y > 10", "index_too_big"),
    ("x > 19", "x >= 19", "floor_edge"),
    ("x > 19", "x > 20", "index_too_big"),
    ("x >= 0 and", "x > 0 and", "top_edge"),
    ("x >= 0 and ", "", "negative_index"),
    ("y < 0", "y < 0 or x < 0", "above_is_free"),
    ("if y < 0 or y > 9", "if x >= 0 and not 0 <= y <= 9", "walls_go_on"),
    ('!= " "', '== "#"', "letters_are_filled"),
]
TRIALS = {"BlockMove": "moved", "BlockRotate": "turned", "BlockDown": "lower"}
OUT_OF_REACH = {  # a block that only slides never meets the floor, nor one that only falls a wall
    "BlockMove": {"x > 20"},
    "BlockDown": {"y < -1", "y > 10", "if x >= 0 and not 0 <= y <= 9"},
}


def failures_of(tmp_path, source):
    (tmp_path / "work.py").write_text(source)
    random.seed(1)
    student = load_here(CaseRunner(tmp_path / "work.py", DEFAULT))
    found = {name: check_function(student, name).failure for name in SEVEN}
    for name, failure in found.items():
        assert not failure or "Hint: " in report_text.failure_lines(name, failure)[-1]
    return {name: failure.hint for name, failure in found.items() if failure}


@pytest.mark.parametrize("name", ["plain", "in_place", "with_sets"])
def test_right_solutions_pass(name):
    report = check_file(TESTS / "solutions" / f"{name}.py")
    assert report.statuses == dict.fromkeys(SEVEN, "pass"), report_text.full_text(report)


@pytest.mark.parametrize(("function", "right", "wrong", "hint"), MISTAKES)
def test_one_mistake(tmp_path, function, right, wrong, hint):
    assert PLAIN.count(right) == 1
    assert failures_of(tmp_path, PLAIN.replace(right, wrong)) == {function: hint}


@pytest.mark.parametrize(
    ("function", "right", "wrong", "hint"),
    [(f, *edge) for f in TRIALS for edge in EDGES if edge[1] not in OUT_OF_REACH.get(f, ())],
)
@pytest.mark.slow
def test_one_mistake_in_the_collision_test(tmp_path, function, right, wrong, hint):
    call = f"hits(game.board, {TRIALS[function]})"
    source = PLAIN.replace(call, "bad_" + call) + HITS.replace("hits", "bad_hits").replace(
        right, wrong
    )
    assert failures_of(tmp_path, source) == {function: hint}


def test_a_wrong_new_block_costs_the_landing_but_not_the_clears_or_the_score(tmp_path):
    (tmp_path / "a.py").write_text(PLAIN.replace("GenerateBlock(game)  # new", "game.next_block"))
    lost = check_function(load_here(CaseRunner(tmp_path / "a.py", DEFAULT)), "BlockDown").lost
    assert sorted(lost) == ["above", "lands", "random"]
