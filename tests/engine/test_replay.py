import json

import pytest
from helpers import TESTS, last_json, tetris
from hypothesis import given
from hypothesis import strategies as st

from common.replay_files import MAX_REPLAY_BYTES, load_replay, save_replay
from engine.matches import replay
from engine.matches.match import TICK, Input, Setup, play, start, summary
from engine.matches.modes import MODES
from engine.matches.ready_positions import POSITIONS, ready_timeline
from engine.matches.timeline import Timeline
from engine.problem import Problem
from engine.tracing.stepper import Stepper

FIXTURES = TESTS / "fixtures" / "version1"
MOVES = st.lists(
    st.tuples(st.integers(0, 1), st.sampled_from([*"adwqsc ", TICK])), min_size=5, max_size=25
)


@given(st.sampled_from(list(MODES)), st.integers(0, 99), MOVES, st.randoms(use_true_random=False))
@pytest.mark.slow
def test_stepping_rewinding_and_replaying_reach_the_state_of_plain_play(mode, seed, moves, rng):
    rows = ("#" * (MODES[mode].rules.width - 6) + "..####",) * 2
    setup = Setup(mode, seed, board=rows)
    plain, stepper = start(setup), Stepper(Timeline(start(setup), []), 0)
    states = [summary(plain)]
    for player, key in moves:
        players = (player % len(plain.games),)
        play(plain, Input(0, players, key))
        states.append(summary(plain))
        stepper.press(players, key)
        for _ in range(rng.randrange(4)):
            stepper.advance(rng.choice([-1, 1]), into=rng.random() < 0.5)
    stepper.finish()
    assert stepper.match == plain

    back_to = max(0, stepper.done - rng.randrange(1, 4))
    while stepper.step or stepper.done > back_to:
        stepper.go(-1)
    assert summary(stepper.match) == states[back_to]
    while stepper.step or stepper.done < len(plain.inputs):
        stepper.go(+1)
    assert stepper.match == plain
    assert stepper.match.games[0].random.getstate() == plain.games[0].random.getstate()

    saved = json.loads(json.dumps(replay.to_data(plain)))
    assert Timeline(*replay.from_data(saved)).last_match() == plain


def test_a_new_move_after_rewinding_past_a_snapshot_forgets_the_old_future():
    inputs = [Input(n, (0,), "ad"[n % 2]) for n in range(450)]
    timeline = Timeline(start(Setup(seed=1, blocks="O")), inputs)
    timeline.last_match()
    timeline.branch(150, Input(150, (0,), " "))
    timeline.inputs += inputs[151:]
    assert timeline.last_match().locks[0] == 1


@pytest.mark.parametrize("mode", MODES)
def test_version_1_replays_end_as_they_did(mode):
    ends = json.loads((FIXTURES / "replay-ends.json").read_text())
    assert (
        last_json(tetris("replay", FIXTURES / f"replay-{mode}.json", "--json").stdout) == ends[mode]
    )


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"format": "other"}, "not_a_replay"),
        ({"version": 2}, "newer_file"),
        ({"mode": "chess"}, "damaged_replay"),
        ({"seed": None}, "damaged_replay"),
        ({"level": 99}, "no_such_level"),
        ({"board": ["##"]}, "wrong_width"),
        ({"board": [1]}, "damaged_replay"),
        ({"seats": ["human"]}, "damaged_replay"),
        ({"inputs": [[0, "1", "a"]]}, "damaged_replay"),
        ({"inputs": [[5, "0", "a"], [4, "0", "a"]]}, "damaged_replay"),
        ({"inputs": [[10**400, "0", "a"]]}, "damaged_replay"),
        ({"inputs": [None]}, "damaged_replay"),
        ({"inputs": [0] * 500_001}, "replay_too_long"),
    ],
)
def test_bad_replays_are_refused_by_name(tmp_path, change, name):
    path = tmp_path / "game.json"
    path.write_text(json.dumps({**replay.to_data(start(Setup())), **change}))
    with pytest.raises(Problem) as caught:
        load_replay(path)
    assert (caught.value.name, caught.value.facts["file"]) == (name, path)


def test_cut_foreign_and_oversized_files_are_refused_plainly(tmp_path):
    path = tmp_path / "game.json"
    save_replay(path, start(Setup()))
    contents = {
        path.read_bytes()[:-9]: "cut short",
        b"[" * 100_000: "not valid JSON",
        b"[1, 2]": "not a replay",
        b"\x89PNG\0\0\0\0\0\0": "not a text file",
        b" " * (MAX_REPLAY_BYTES + 1): "16384 KB",
    }
    for content, words in contents.items():
        path.write_bytes(content)
        done = tetris("replay", path, "--json")
        assert (done.returncode, done.stdout) == (2, "")
        assert words in done.stderr


POINTS = {
    "wall": lambda events, game: not events.moved,
    "refused_turn": lambda events, game: not events.turned,
    "four_rows": lambda events, game: events.cleared == (16, 17, 18, 19),
    "gap": lambda events, game: events.cleared == (16, 18),
    "saved": lambda events, game: events.cleared == (0,) and not game.is_over,
    "end": lambda events, game: events.ended,
    "kick": lambda events, game: events.turned and game.kick == 1,
    "t_spin": lambda events, game: events.turned and game.state == 2 and game.is_resting(),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_each_ready_position_is_one_key_from_its_point(name):
    match = ready_timeline(name).last_match()
    assert match.locks[0] == 0
    assert POINTS[name](play(match, Input(0, (0,), POSITIONS[name].try_key))[0], match.games[0])
