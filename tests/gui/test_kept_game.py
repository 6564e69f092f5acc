"""The unfinished game, long games, and saved files that hold anything at all."""

import json
import shutil
from copy import deepcopy
from functools import lru_cache

import pytest
from folders import FOLDERS
from helpers import TESTS

from common.replay_files import load_replay
from common.saved.store import Store
from common.saved.unfinished import UnfinishedGames
from common.tasks import run_to_end
from engine.matches import replay
from engine.matches.match import Input, Setup, play, start, summary
from engine.problem import Problem

pytestmark = pytest.mark.system

SAVED = TESTS / "fixtures" / "version1" / "saved"


def leave_a_game(window, **options):
    screen = window.launch(**options)
    window.tap("a", "space", "p")
    window.click("Leave the game")
    return screen.match


def continued(window):
    window.click("Continue")
    window.finish_loading()
    return window.top.match


@pytest.mark.parametrize("folder", FOLDERS)
def test_other_games_that_are_not_left_spare_the_kept_one(window, monkeypatch, folder):
    FOLDERS[folder](window.folder, monkeypatch)
    window.use_seed(7)
    left = leave_a_game(window, seed=7)
    window.launch(seed=7)
    window.tap("d", "r", "r")
    window.wait(1000)
    window.real.go_to_menu()
    window.launch(seed=7)
    window.tap("d", "p", "p")
    window.lose()
    window.real.go_to_menu()
    window.launch("duel", seats=("easy", "hard"))
    window.wait(4000)
    window.real.go_to_menu()
    assert continued(window) == left


@pytest.mark.parametrize(("answer", "mode"), [("The earlier one", "modern"), ("This one", "mini")])
def test_a_longer_game_is_replaced_only_after_asking(window, answer, mode):
    window.launch("modern")
    window.tap("a")
    window.wait(31_000, step=200)
    window.real.go_to_menu()
    leave_a_game(window, mode="mini")
    assert "Modern, played for 0:3" in window.text()
    window.tap("Escape")
    window.go("Leave the game", answer)
    assert continued(window).setup.mode == mode


def test_only_one_window_can_continue_a_game(window):
    left = leave_a_game(window)
    other = UnfinishedGames(Store(window.folder))
    assert run_to_end(other.take()).last_match() == left
    window.click("Continue")
    assert "in another window" in window.text()
    window.tap("Return")
    assert "Continue" not in window.buttons()
    other.leave(left)
    other.close()
    window.tap("F1", "Escape")
    assert continued(window) == left


def test_a_game_is_saved_every_minute(window):
    window.launch()
    window.tap("a")
    window.wait(60_000, step=100)
    window.reopen(is_crash=True)
    assert continued(window).ms > 0


@pytest.mark.parametrize("event", ["logging off", "Cmd+Q"])
def test_the_system_ending_the_program_keeps_the_game(window, event):
    screen = window.launch()
    window.tap("a")
    log_off = window.root.protocol("WM_SAVE_YOURSELF")
    window.root.tk.call(log_off if event == "logging off" else "::tk::mac::Quit")
    window.reopen(is_crash=True)
    assert continued(window) == screen.match


def test_rewinding_past_a_snapshot_twice_keeps_the_board_that_was_played(window):
    screen = window.launch()
    window.tap(*"ad" * 101, "F5")
    while window.top.walk.done > 198:
        window.tap("F6")
    window.tap("F5", "a", "a", "space", *"ad" * 3)
    played = summary(screen.match)
    window.tap("F5", "F5")
    assert summary(screen.match) == played


@lru_cache(maxsize=None)
def long_game(count=30_000):
    match = start(Setup(seed=1))
    for number in range(count):
        play(match, Input(10 * number, (0,), "adw"[number % 3]))
    return match


def keep_long_game(folder, edit=str, **layout):
    folder.mkdir(exist_ok=True)
    content = json.dumps({"replay": replay.to_data(long_game()), "version": 1}, **layout)
    (folder / "unfinished.json").write_text(edit(content))


@pytest.mark.parametrize("layout", [{}, {"indent": 2, "sort_keys": True}], ids=["plain", "tidied"])
def test_the_menu_says_how_far_a_long_game_has_come(tmp_path, layout):
    keep_long_game(tmp_path, **layout)
    assert UnfinishedGames(Store(tmp_path)).saved_game() == ("classic", 299_990)


@pytest.mark.parametrize("folder", FOLDERS)
@pytest.mark.slow
def test_opening_a_long_game_can_be_cancelled_and_done_again(window, monkeypatch, folder):
    keep_long_game(window.folder)
    FOLDERS[folder](window.folder, monkeypatch)
    window.real.go_to_menu()
    window.load_in_steps()
    window.click("Continue")
    while not window.top.task.status:
        window.root.tk.dooneevent()
    assert window.top.task.status < 1
    window.tap("Escape")
    assert continued(window) == long_game()
    window.tap("a")
    assert len(window.top.match.inputs) == 30_001


def test_damage_among_the_inputs_is_told_once_and_the_file_is_kept(window):
    keep_long_game(window.folder, lambda content: content.replace("[150000,", "[true,"))
    window.real.go_to_menu()
    window.click("Continue")
    window.finish_loading()
    assert "inputs[15000]" in window.text()
    window.tap("Return")
    assert "Continue" not in window.buttons()
    assert "[true," in next(window.folder.glob("*.damaged-1.json")).read_text()


def test_a_long_replay_is_read_in_pieces_as_json_would_read_it(tmp_path):
    path = tmp_path / "game.json"
    content = json.dumps(replay.to_data(long_game()), indent=1)
    path.write_text(content, encoding="utf-16")
    assert load_replay(path).inputs == long_game().inputs
    for broken in (content.replace("150000,", "150000"), content[:-30]):
        path.write_text(broken)
        with pytest.raises(ValueError) as by_json:
            json.loads(broken)
        with pytest.raises(Problem) as by_us:
            load_replay(path)
        assert by_us.value.facts["line"] == by_json.value.lineno


ODD_VALUES = [1, 1.0, -1, 10**400, None, True, "", "\ud800", "a\0[exit]{", "keypad", [], {}]


def places(value, path=()):
    """Yield the path to each part of a saved file. Of many parts alike, the first and the last."""
    yield path
    keys = (
        list(value) if isinstance(value, dict) else [0] if isinstance(value, list) and value else []
    )
    for key in keys[:1] if path[:1] == ("keys",) else keys:
        yield from places(value[key], (*path, key))


@pytest.mark.parametrize("name", ["settings", "scores", "unfinished"])
@pytest.mark.slow
def test_no_value_in_a_saved_file_stops_a_screen(window, name):
    from common.saved.settings import load_settings

    saved = TESTS / "fixtures" / "version2" / "saved" if name == "scores" else SAVED
    whole = json.loads((saved / f"{name}.json").read_text())
    if name == "unfinished":
        del whole["replay"]["inputs"][3:]
    for *path, last in filter(None, places(whole)):
        for odd in ODD_VALUES:
            part = data = deepcopy(whole)
            for key in path:
                part = part[key]
            part[last] = odd
            window.folder.mkdir(exist_ok=True)
            (window.folder / f"{name}.json").write_text(json.dumps(data))
            window.real.settings = load_settings(window.real.store)
            window.real.go_to_menu()
            if name == "settings":
                window.real.open("settings")
                window.tap("F1")
            else:
                window.real.open("records")
                window.tap("Escape")
                window.tap("Return")
                window.finish_loading()
            assert window.name != "Message", (path, last, odd, window.text())
            window.real.go_to_menu()
            shutil.rmtree(window.folder, ignore_errors=True)
