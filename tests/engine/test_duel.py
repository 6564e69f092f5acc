import pytest
from helpers import send, stack

from engine.blocks import cells, letter_of
from engine.matches.match import TICK, Input, Setup, play, start
from engine.position import read_board
from engine.rules import DUEL

SLOT, WELL = "####..####", "#########."
STRIPES = {"#.#.#.#.#.", ".#.#.#.#.#"}
BOTH = Input(0, (0, 1), TICK)


def duel(left, right, blocks="OO", mode="duel"):
    match = start(Setup(mode, seed=1, blocks=blocks))
    for game, rows in zip(match.games, (left, right)):
        game.board = read_board(rows, DUEL)
    return match


def sink(match, player):
    send(match, player, "s" * match.games[player].room_below())


def test_each_removed_row_scores_100_and_raises_the_other_stack():
    match = duel([SLOT] * 2, ["JJ........"])
    events = send(match, 0, " ")
    assert (match.games[0].score, match.games[0].wait_ms(), events[1].risen) == (200, 800, 2)
    top, *new = stack(match.games[1])
    assert top == "JJ........"
    assert len(new) == 2
    assert set(new) <= STRIPES


def test_rows_under_a_falling_block_lift_it_just_clear():
    match = duel([SLOT] * 2, [])
    send(match, 1, "s" * 19)  # one row above the floor
    send(match, 0, " ")
    assert {x for x, y in cells(match.games[1].now_block)} == {16, 17}


def test_a_block_with_room_is_not_lifted():
    match = duel([SLOT], [])
    send(match, 0, " ")
    assert match.games[1].now_block.x == -3


@pytest.mark.parametrize(("height", "winner"), [(18, None), (19, 0)])
def test_a_fixed_cell_pushed_over_the_top_loses(height, winner):
    match = duel([SLOT] * 2, ["#........."] * height)
    send(match, 0, " ")
    assert match.winner == winner


def test_a_block_lifted_above_the_board_can_still_move_away():
    match = duel([SLOT] * 2, ["....#....."] * 18)
    sink(match, 1)
    send(match, 0, " ")
    assert max(x for x, y in cells(match.games[1].now_block)) == -1
    send(match, 1, "dd ")
    assert match.winner is None


def test_rows_for_both_at_the_same_moment():
    match = duel([SLOT] * 2, [SLOT])
    sink(match, 0)
    sink(match, 1)
    events = play(match, BOTH)
    assert [each.risen for each in events] == [1, 2]
    assert [len(stack(game)) for game in match.games] == [1, 3]


def test_topping_out_together_is_a_draw_and_then_nothing_moves():
    match = duel(*[["....#....."] * 20] * 2)
    play(match, BOTH)
    send(match, 0, "a")
    assert (match.winner, len(match.inputs)) == ("draw", 1)


def test_incoming_rows_never_disturb_the_sequence_of_blocks():
    match, dealt = duel([SLOT] * 2, []), [[], []]
    for player in (0, 1):
        for _ in range(20):
            dealt[player].append(letter_of(match.games[player].now_block))
            send(match, player, " ")
            match.games[player].board = read_board([], DUEL)
    assert dealt[0] == dealt[1]


@pytest.mark.parametrize(
    ("board", "block", "keys", "sent"),
    [
        *[([WELL] * n + [".........#"], "I", "wdddd ", s) for n, s in enumerate([0, 1, 2, 4], 1)],
        ([WELL] * 4, "I", "wdddd ", 10),
        (["####......", "###...####", "####.#####"], "T", "w" + "s" * 25 + "w ", 4),
        ([WELL] * 9, "II", "wdddd " * 2, 4 + 5),
    ],
)
def test_modern_attacks(board, block, keys, sent):
    match = duel(board, [], block, "modern-duel")
    send(match, 0, keys)
    assert sum(match.games[1].incoming) == sent
    assert stack(match.games[1]) == []


def test_modern_rows_are_cancelled_first_and_the_rest_rise_with_one_hole_an_attack():
    match = duel([WELL] * 3, [], "I", "modern-duel")
    match.games[0].incoming = (1, 4, 2)
    events = send(match, 0, "wdddd ")
    assert (events[0].risen, match.games[0].incoming, match.games[1].incoming) == (5, (), ())
    rows = stack(match.games[0])[1:]
    assert [row.count(".") for row in rows] == [1] * 5
    assert rows[0] == rows[1] == rows[2]
    assert rows[3] == rows[4]


def test_modern_rows_that_rise_into_the_new_block_lose():
    match = duel(["....#....."] * 17, [], "OO", "modern-duel")
    match.games[0].incoming = (4,)
    send(match, 0, "aaaa ")
    assert match.winner == 1
