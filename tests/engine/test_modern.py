from copy import deepcopy

import pytest
from helpers import cases, press, stack
from hypothesis import given
from hypothesis import strategies as st

from engine import modern
from engine.blocks import cells, letter_of
from engine.board import filled_cells
from engine.modern_game import SPRINT
from engine.modern_score import MINI_SPIN, PLAIN, SPIN

WELL, SPARE = "#########.", "#........."
DOWN = "s" * 25
I_IN_WELL = "wdddd"


def game_of(board, blocks, **options):
    return modern.InitGame(1, board=board, blocks=blocks, **options)


def lock_points(game, keys):
    """Steer, sink to the ground and turn by keys. Return what the final space alone scores."""
    press(modern, game, keys)
    assert game.is_resting()
    before = game.score
    press(modern, game, " ")
    return game.score - before


@pytest.mark.parametrize("case", cases("srs.jsonl"))
def test_rotations_agree_with_the_recorded_ones(case):
    game = press(modern, game_of(case["board"], case["block"]), case["keys"])
    assert sorted(map(list, cells(game.now_block))) == sorted(case["cells"])


@pytest.mark.parametrize(
    ("letter", "left", "right"), [("I", 3, 6), ("O", 4, 5), *[(c, 3, 5) for c in "JLSTZ"]]
)
def test_start_positions(letter, left, right):
    rows, columns = zip(*cells(game_of([], letter).now_block))
    assert (max(rows), min(columns), max(columns)) == (-1, left, right)


SLOT = ["####......", "###...####", "####.#####"]
TRIPLE = ["##........", "#.........", "#.########", "#..#######", "#.########"]
INTO_TRIPLE = "d" + DOWN + "aaaw"
MINI_DOUBLE = ["##........", "..........", "#.........", "#..#######", "#.########"]
SCORES = [
    *[([WELL] * n + [SPARE[::-1]], "I", I_IN_WELL + DOWN, PLAIN, n, points)
      for n, points in [(1, 100), (2, 300), (3, 500), (4, 800)]],
    ([".########."], "T", "aaa" + DOWN + "w", MINI_SPIN, 0, 100),
    ([".#########"], "T", "aaa" + DOWN + "w", MINI_SPIN, 1, 200),
    (MINI_DOUBLE, "T", "ww" + DOWN + "aaaq", MINI_SPIN, 2, 400),
    (["####......", "###...###.", "####.####."], "T", "w" + DOWN + "w", SPIN, 0, 400),
    (["####......", "###...###.", "####.#####"], "T", "w" + DOWN + "w", SPIN, 1, 800),
    (SLOT, "T", "w" + DOWN + "w", SPIN, 2, 1200),
    (TRIPLE, "T", INTO_TRIPLE, SPIN, 3, 1600),
    (["###....###"], "I", DOWN, PLAIN, 1, 100 + 800),
    (["####..####"] * 2, "O", DOWN, PLAIN, 2, 300 + 1200),
    (["###..#####", "###.######", "###.######"], "J", "wa" + DOWN, PLAIN, 3, 500 + 1800),
    ([WELL] * 4, "I", I_IN_WELL + DOWN, PLAIN, 4, 800 + 2000),
]  # fmt: skip


@pytest.mark.parametrize(("board", "block", "keys", "kind", "rows", "points"), SCORES)
@pytest.mark.parametrize("level", [1, 3])
def test_score_table(board, block, keys, kind, rows, points, level):
    game = game_of(board, block, level=level)
    assert lock_points(game, keys) == points * level
    assert (game.last_clear.kind, game.lines) == (kind, rows)


def test_back_to_back_combo_and_the_empty_board():
    game = game_of([WELL] * 12, "III")
    assert [lock_points(game, I_IN_WELL + DOWN) for _ in range(3)] == [
        800,
        1200 + 50,
        1200 + 100 + 3200,
    ]
    assert game.level == 2  # the third clear was still scored at level 1


def test_a_lock_without_rows_ends_the_combo_but_not_back_to_back():
    game = game_of([WELL] * 8, "IOI")
    keys = [I_IN_WELL, "aaaa", I_IN_WELL]
    assert [lock_points(game, steer + DOWN) for steer in keys] == [800, 0, 1200]


def test_a_plain_clear_ends_back_to_back():
    game = game_of([], "III")
    for rows, points in [(4, 800), (1, 100 + 50), (4, 800 + 100)]:
        game.board = game_of([WELL] * rows + [SPARE[::-1]], "").board
        assert lock_points(game, I_IN_WELL + DOWN) == points


def test_the_fifth_offset_makes_a_full_spin_of_a_mini():
    game = game_of(["##........", "#.........", "#.########", "#..#######", "#..#######"], "T")
    assert lock_points(game, INTO_TRIPLE) == 1200


def test_a_t_that_falls_or_slides_after_turning_is_no_spin():
    game = game_of([".#########"], "T")
    press(modern, game, "waaaa ")
    assert (game.last_clear.kind, game.lines) == (PLAIN, 1)


def test_drops_score_by_the_row_and_s_never_locks():
    game = press(modern, game_of([], "O"), "s" * 40)
    assert (game.score, stack(game)) == (20, [])
    assert press(modern, game_of([], "O"), "sss ").score == 3 + 2 * 17


def test_the_bag_deals_sevens_and_the_previews_tell_the_truth():
    game, dealt = modern.InitGame(5), []
    for _ in range(70):
        shown = ["".join(map("".join, grid)).strip()[0] for grid in game.previews()]
        dealt.append((letter_of(game.now_block), shown))
        game.board = game_of([], "").board
        press(modern, game, " ")
    letters = [letter for letter, _ in dealt]
    assert all(sorted(letters[n : n + 7]) == list("IJLOSTZ") for n in range(0, 70, 7))
    assert all(shown == letters[n + 1 : n + 6] for n, (_, shown) in enumerate(dealt[:60]))


def test_hold_is_once_until_the_next_lock():
    game = game_of([], "TIO")
    start = deepcopy(game.now_block)
    press(modern, game, "sswacc")
    assert (letter_of(game.now_block), game.held) == ("I", "T")
    press(modern, game, " c")
    assert (game.now_block, game.held, game.state) == (start, "O", 0)


@pytest.mark.parametrize(("level", "ms"), [(1, 1000), (2, 793), (10, 64.15), (15, 7.06)])
def test_speed(level, ms):
    assert game_of([], "", level=level).wait_ms() == pytest.approx(ms, abs=0.01)


def test_levels_stop_at_fifteen():
    game = game_of([], "")
    for game.lines, level in [(9, 1), (10, 2), (140, 15), (900, 15)]:
        assert game.level == level


def test_a_block_that_locks_wholly_above_ends_the_game():
    assert press(modern, game_of([SPARE] * 20, "O"), "aaaa ").is_over


def test_cells_above_are_kept_and_end_the_game_only_when_in_the_way():
    game = press(modern, game_of([SPARE] * 19, "OO"), "aaaa ")
    assert not game.is_over
    assert game.above[-1][:2] == ["O", "O"]
    assert press(modern, game_of(["....#....."] * 19, "OO"), " ").is_over


def test_sprint_ends_at_forty_rows():
    game = game_of([WELL] * 4, "I", rules=SPRINT)
    game.lines = 36
    assert press(modern, game, I_IN_WELL + " ").is_over


def ms_until_lock(game, keys, every):
    """Play as the timer does, with a key at fixed intervals. Give up after ten minutes."""
    now, due, next_key, board, count = 0, game.wait_ms(), every, deepcopy(game.board), 0
    while game.board == board and not game.is_over and now < 600_000:
        number, now = game.wait_number(), min(due, next_key)
        if now == due:
            modern.BlockDown(game)
            due = now + game.wait_ms()
        else:
            modern.GetPlayerInput(game, keys[count % len(keys)])
            count, next_key = count + 1, now + every
            due = due if game.wait_number() == number else now + game.wait_ms()
    return now


def test_the_lock_delay_restarts_fifteen_times():
    assert ms_until_lock(press(modern, game_of([], "O"), DOWN), "x", 100) == 500
    assert ms_until_lock(press(modern, game_of([], "O"), DOWN), "ad", 400) == 15 * 400 + 500
    assert ms_until_lock(press(modern, game_of([], "O"), "aaaa" + DOWN), "a", 100) == 500


def test_a_new_lowest_row_gives_the_restarts_back():
    game = press(modern, game_of(["#####....."], "O"), "a" + DOWN + "ad" * 7 + "dd" + DOWN)
    assert ms_until_lock(game, "da", 400) == 15 * 400 + 500


@pytest.mark.parametrize(
    ("board", "block", "keys"),
    [([], "I", "w"), ([], "T", "wq"), (["####..####"] * 3, "O", "adda"), ([], "T", "c"),
     ([], "I", "cwws")],
)  # fmt: skip
@pytest.mark.parametrize("every", [20, 130, 490])
def test_turning_sliding_over_a_gap_and_holding_cannot_stall(board, block, keys, every):
    assert ms_until_lock(game_of(board, block), keys, every) < 60_000


@given(st.sampled_from("IJLOSTZ"), st.text("adwqcs", min_size=1, max_size=8), st.integers(15, 499))
def test_no_pattern_of_keys_can_stall(block, keys, every):
    board = ["#..#....##", "##.#..#.##", "##.##.#.##"]
    assert ms_until_lock(game_of(board, block), keys, every) < 120_000


@given(st.integers(0, 999), st.text("adwqcs ", min_size=50, max_size=300))
def test_cells_are_conserved_and_nothing_overlaps(seed, keys):
    game, expected = modern.InitGame(seed, board=["###....###"] * 4), 24
    for key in keys:
        if game.is_over:
            break
        assert game.fits(game.now_block)
        modern.GetPlayerInput(game, key)
        expected += 4 * (key == " ")
        assert len(filled_cells(game.above + game.board)) == expected - 10 * game.lines
