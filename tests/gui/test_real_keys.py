"""The whole program in its own process, on the real clock, with keys from the X server."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from helpers import TETRIS, lacking, last_json, tetris

from tools.outside import final_state, focus, keys, running, xdotool

pytestmark = pytest.mark.usefixtures("real_keys")


def falling_columns(state):
    return [sorted({y for x, y in player["falling"]}) for player in state["players"]]


def test_from_the_menu_to_the_end_screen(tmp_path):
    record = tmp_path / "game.json"
    with running([*TETRIS, "--mute", "--json", "--seed", "1", "--record", str(record)]) as game:
        keys("Right", "Right", "equal", "Return")
        keys("a", "Up", "KP_Right", *["space"] * 25)
        time.sleep(1)
        keys("space", "space")
        state = final_state(game)
    assert (state["mode"], state["players"][0]["level"], state["players"][0]["over"]) == (
        "modern",
        2,
        True,
    )
    assert last_json(tetris("replay", record, "--json").stdout) == state
    assert [key for _, _, key in json.loads(record.read_text())["inputs"] if key != "tick"][:3] == [
        *"awd"
    ]
    best = json.loads((tmp_path / "home" / "scores.json").read_text())["best"]
    assert best["modern"][0]["score"] == state["players"][0]["score"]


@pytest.mark.slow
def test_both_duel_players_hold_a_key_and_reach_their_walls():
    with running([*TETRIS, "duel", "--mute", "--json", "--blocks", "O"]) as game:
        time.sleep(2)
        xdotool("keydown", "a", "keydown", "Right", "sleep", "1.5", "keyup", "a", "keyup", "Right")
        assert falling_columns(final_state(game)) == [[0, 1], [8, 9]]


def recorded_keys(record, player="0"):
    inputs = json.loads(record.read_text())["inputs"]
    return "".join(key for _, who, key in inputs if key != "tick" and who == player)


@pytest.mark.slow
def test_taps_as_far_apart_as_the_repeat_delay_move_once_each(tmp_path):
    record = tmp_path / "game.json"
    with running([*TETRIS, "classic", "--mute", "--json", "--record", str(record)]) as game:
        for pause in range(160, 175):
            xdotool(*["key", "--delay", "0", "Left", "sleep", str(pause / 1000)] * 4)
        final_state(game)
    assert recorded_keys(record) == "a" * 60


@pytest.mark.slow
def test_down_that_is_held_for_three_seconds_lands_one_block():
    with running([*TETRIS, "classic", "--mute", "--json", "--blocks", "OOO"]) as game:
        xdotool("keydown", "Down", "sleep", "3", "keyup", "Down")
        assert "".join(final_state(game)["players"][0]["board"]).count("O") == 4


@pytest.mark.slow
def test_a_new_game_beside_a_kept_one_with_arrows_against_the_computer(tmp_path):
    record = tmp_path / "game.json"
    with running([*TETRIS, "--mute", "--json", "--record", str(record)]) as game:
        keys("Return", "space", "Escape", "Up", "Return")  # leave a game unfinished
        keys("Down", "Down", "Left", "Return", "Return")
        time.sleep(2.2)
        keys("Left", "Up", "F5", "F5")
        assert final_state(game)["mode"] == "duel"
    assert (recorded_keys(record), json.loads(record.read_text())["practice"]) == ("aw", False)


@pytest.mark.slow
def test_keys_that_pile_up_over_the_inspector_all_count():
    """X11 addresses each key to the widget under the mouse, which is the one with the source."""
    with running([*TETRIS, "classic", "--mute", "--json", "--blocks", "O"]) as game:
        xdotool("mousemove", "600", "300", "key", "F2", "sleep", "1")
        for names in (["p", "p", "a", "F5"], ["F5", "a"]):
            game.send_signal(signal.SIGSTOP)
            keys(*names)
            game.send_signal(signal.SIGCONT)
            time.sleep(1)
        assert falling_columns(final_state(game)) == [[2, 3]]


def test_a_held_drop_key_drops_once_and_caps_lock_changes_nothing():
    with running([*TETRIS, "classic", "--mute", "--json", "--blocks", "OO"]) as game:
        xdotool("keydown", "space", "sleep", "1.3", "keyup", "space")
        keys("Caps_Lock", "a", "Caps_Lock", "KP_4")
        state = final_state(game)
    assert "".join(state["players"][0]["board"]).count("O") == 4
    assert falling_columns(state) == [[2, 3]]


@pytest.mark.parametrize("layout", ["ru", "il", "gr", "us,ru"])
@pytest.mark.slow
def test_another_alphabet_plays_by_the_keys_places(tmp_path, layout):
    if not shutil.which("setxkbmap"):
        lacking("sudo apt install x11-xkb-utils")
    record = tmp_path / "game.json"
    subprocess.run(["setxkbmap", layout], check=True)
    try:
        with running([*TETRIS, "modern-duel", "--mute", "--json", "--record", str(record)]) as game:
            time.sleep(2)
            keys("38", "25", "24", "60", "61")  # the places of A W Q . /
            subprocess.run(["setxkbmap", "us"], check=True)
            final_state(game)
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)
    inputs = json.loads(record.read_text())["inputs"]
    assert [who + key for _, who, key in inputs if key != "tick"] == ["0a", "0w", "0q", "1q", "1c"]


@pytest.mark.slow
def test_the_game_pauses_when_another_program_takes_the_keyboard():
    with running([*TETRIS, "classic", "--mute", "--json", "--blocks", "O"]) as game:
        ours = xdotool("getwindowfocus").strip()
        focus(xdotool("search", "--maxdepth", "0", "").split()[0])  # the root window
        focus(ours)
        keys("a", "p", "d")
        assert falling_columns(final_state(game)) == [[5, 6]]


@pytest.mark.slow
def test_a_game_that_is_killed_in_a_pause_can_be_continued():
    with running([*TETRIS, "classic", "--mute"]) as game:
        keys("space", "p")
        time.sleep(0.5)
        game.kill()
    with running([*TETRIS, "--mute", "--json"]) as game:
        keys("Return")
        assert "".join(final_state(game)["players"][0]["board"]).count(".") == 196


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.slow
def test_being_terminated_keeps_the_game_and_leaves_no_file(tmp_path, request, name):
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, before))
    (tmp_path / "temp").mkdir()
    with running([*TETRIS, "classic"], {**os.environ, "TMPDIR": str(tmp_path / "temp")}) as game:
        keys("space", "p")
        game.send_signal(getattr(signal, name))
        assert game.wait(30) == 0
    assert list((tmp_path / "temp").iterdir()) == []
    with running([*TETRIS, "--mute", "--json"]) as game:
        keys("Return")
        assert "".join(final_state(game)["players"][0]["board"]).count(".") == 196


@pytest.mark.slow
def test_a_quick_tap_that_redraws_the_screen_counts_every_time(tmp_path):
    """With the mouse over the page, a release is addressed to a widget that the press destroys."""
    with running([*TETRIS, "guide", "--json"]) as game:
        xdotool("mousemove", "600", "400")
        for _ in range(3):
            xdotool("key", "--delay", "0", "equal", "sleep", "0.7")
        final_state(game)
    assert json.loads((tmp_path / "home" / "settings.json").read_text())["text_size"] == 23


@pytest.mark.slow
def test_a_key_whose_release_was_lost_works_again_after_other_keys():
    """F5 closes the step view under the mouse, and its release goes with it."""
    with running([*TETRIS, "classic", "--mute", "--json", "--blocks", "O"]) as game:
        xdotool("mousemove", "600", "400")
        for name in ["F5", "F5", "p", "F2", "F9", "F5", "p", "a"]:  # A moves only in the step view
            xdotool("key", "--delay", "0", name, "sleep", "0.4")
        assert falling_columns(final_state(game)) == [[4, 5]]
