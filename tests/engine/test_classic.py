import pickle
from copy import deepcopy

import pytest
from helpers import cases, columns, press, stack
from hypothesis import given
from hypothesis import strategies as st

from course.assignment.cases import pattern
from engine import BlockDown, BlockMove, BlockRotate, BlockType, Game, InitGame, Update, classic
from engine.blocks import cells, letter_of
from engine.board import as_text, filled_cells, is_blocked
from engine.rules import CLASSIC, MINI

WELL = "#########."


def grid(rows):
    return [list(row.replace(".", " ")) for row in rows]


@pytest.mark.parametrize("case", cases("assignment.jsonl"))
def test_agrees_with_the_assignments_program(case):
    game, after = InitGame(1), case["after"]
    game.board = grid(case["board"])
    game.now_block = BlockType(grid(case["block"]), case["x"], case["y"])
    waiting = game.next_block
    press(classic, game, {"left": "a", "right": "d", "rotate": "w", "down": "s"}[case["call"]])
    assert pattern(game.board) == after["board"]
    assert (game.now_block is waiting) == after["locked"]
    if not after["locked"]:
        assert game.now_block == BlockType(grid(after["block"]), after["x"], after["y"])


def test_four_full_rows_all_go():
    assert stack(press(classic, InitGame(board=[WELL] * 4, blocks="I"), "wdddd ")) == []


def test_the_top_row_comes_in_empty():
    game = press(classic, InitGame(board=["#........."] * 19 + ["####..####"], blocks="O"), " ")
    assert stack(game) == ["#........."] * 18 + ["#...OO...."]


def test_cells_above_the_board_fall_in_with_the_rest():
    game = press(classic, InitGame(board=["####..####"] + ["....#....."] * 19, blocks="O"), " ")
    assert not game.is_over
    assert as_text(game.board)[0] == "....OO...."


def test_a_block_above_the_board_moves_and_turns():
    game = press(classic, InitGame(blocks="T"), "aw")
    assert cells(game.now_block) == [(-2, 3), (-1, 3), (-1, 4), (0, 3)]


def test_o_stays_still_when_turned():
    game = press(classic, InitGame(blocks="O"), "w")
    assert cells(game.now_block) == [(-2, 4), (-2, 5), (-1, 4), (-1, 5)]


def test_rows_above_the_board_are_never_indexed():
    game = press(classic, InitGame(board=[WELL] * 3, blocks="O"), "a")
    assert columns(game) == [3, 4]
    assert Update(game) == game.board
    game = press(classic, InitGame(board=["....#....."] * 19, blocks="O"), " ")
    assert game.is_over
    assert as_text(game.board)[-1] == "....#....."


def test_the_walls_go_on_above_the_board_and_a_refused_move_changes_nothing():
    game = press(classic, InitGame(blocks="I"), "waaaaa")
    before = deepcopy(game)
    BlockMove(game, -1)
    BlockRotate(game)
    assert game == before
    assert columns(game) == [0]


@pytest.mark.parametrize(("rows", "score"), [(1, 1), (2, 4), (3, 7), (4, 10)])
def test_score(rows, score):
    game = press(classic, InitGame(board=[WELL] * rows, blocks="I"), "wdddd ")
    assert (game.score, game.lines) == (score, rows)


@pytest.mark.parametrize(
    ("scores", "level", "ms", "grade"),
    [
        ((0, 9), 1, 500, "C"),
        ((10, 49), 2, 400, "B"),
        ((50, 99), 3, 300, "A"),
        ((100,), 4, 200, "A+"),
    ],
)
def test_levels_and_grades(scores, level, ms, grade):
    for score in scores:
        game = Game(score=score)
        assert (game.level, game.wait_ms(), CLASSIC.grade(score)) == (level, ms, grade)


def test_a_start_level_is_a_floor():
    assert [Game(score=score, start_level=3).level for score in (0, 100)] == [3, 4]


def test_mini_is_data():
    game = InitGame(1, rules=MINI)
    assert (len(game.board), len(game.board[0]), game.now_block.y) == (18, 7, 1)
    letters = {letter_of(classic.GenerateBlock(game)) for _ in range(100)}
    assert letters == set("JIO")


def test_nothing_happens_after_the_end():
    game = press(classic, InitGame(1), " " * 30)
    before = deepcopy(game)
    assert game.is_over
    assert press(classic, game, "adws ") == before


@given(st.integers(0, 999), st.text("aadwwsd x", min_size=50, max_size=400), st.integers(0, 8))
def test_cells_are_conserved_and_nothing_overlaps(seed, keys, rows):
    game = InitGame(seed, board=["###....###"] * rows)
    expected = 6 * rows
    for key in keys:
        before = pickle.loads(pickle.dumps(game))  # much quicker than deepcopy
        waiting = game.next_block
        classic.GetPlayerInput(game, key)
        if game.is_over:
            break
        if game.now_block is waiting:
            expected += 4
        elif game.now_block == before.now_block:
            assert game == before
            assert game.random.getstate() == before.random.getstate()
        assert len(filled_cells(game.board)) == expected - 10 * game.lines
        assert not is_blocked(game.board, game.now_block)
        assert len({id(row) for row in game.board + Update(game)}) == 40


def test_the_preview_is_the_next_block():
    game = InitGame(7)
    for _ in range(5):
        shown = deepcopy(game.next_block)
        for _ in range(game.room_below() + 1):
            BlockDown(game)
        assert game.now_block == shown
