import pytest

from engine.computer import features
from engine.computer.player import STRENGTHS, ComputerPlayer, Strength
from engine.matches.match import TICK, Input, Setup, play, start
from engine.position import read_board
from engine.rules import Rules
from tools.computer_benchmark import blocks_survived


def test_features_of_a_board_worked_out_on_paper():
    board = read_board(["#...", "..#.", "#.##"], Rules(height=4, width=4))
    drop = features.Drop([(2, 2), (3, 2), (3, 3)], [3], board)
    measured = [features.measure(name, drop) for name in features.WEIGHTS]
    assert measured == [0.5, 2, 10, 6, 1, 2, 1, 1, 2]


@pytest.mark.slow
def test_it_survives_by_keys():
    assert blocks_survived(0, most=400) == 400


def contest(mode, seed, strengths):
    """Play a duel at each side's own pace, with gravity, and return the winner."""
    match = start(Setup(mode, seed))
    computers = [ComputerPlayer(strength, seed + n) for n, strength in enumerate(strengths)]
    due = [0, 0, 800]
    while not match.is_over:
        who = due.index(min(due))
        if who == 2:
            play(match, Input(0, (0, 1), TICK))
            due[2] += 800
        else:
            play(match, Input(0, (who,), computers[who].next_key(match.games[who])))
            due[who] += 1 if match.is_over else computers[who].pause_ms(match.games[who])
    return match.winner


BEGINNER = Strength(
    key_ms=700, drop_ms=3000, mistake_rate=0.25
)  # slow, and every fourth block is a guess


@pytest.mark.parametrize("mode", ["duel", "modern-duel"])
@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [(BEGINNER, STRENGTHS["easy"]), (STRENGTHS["medium"], BEGINNER),
     (STRENGTHS["hard"], STRENGTHS["medium"])],
)  # fmt: skip
@pytest.mark.slow
def test_the_strengths_are_in_order_and_a_beginner_beats_the_weakest(mode, stronger, weaker):
    assert [contest(mode, seed, (stronger, weaker)) for seed in range(6)].count(0) >= 4
