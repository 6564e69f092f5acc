"""Records: places, names, the replays of the top five, and the first screen's cards."""

import json
import shutil

import pytest
from folders import FOLDERS
from helpers import COUNTDOWN_MS, TESTS

from common.saved import scores
from common.saved.settings import load_settings
from common.saved.store import Store
from engine.matches.match import summary


def play(window, drops):
    """Lose a modern game. Each drop in the middle first earns a few more points."""
    window.real.go_to_menu()
    screen = window.launch("modern")
    window.tap(*["a", "a", "a", "a", "space"] * drops)
    window.lose()
    return screen.match


def type_name(window, name):
    window.tap("n")
    window.top.field.delete(0, "end")
    window.top.field.insert(0, name)
    window.tap("Return")


def table(window):
    return [
        (each["score"], each["name"]) for each in scores.best_results(window.real.store, "modern")
    ]


@pytest.mark.system
def test_a_record_takes_a_name_which_is_remembered_and_its_game_can_be_watched(window):
    first = play(window, 3)
    assert "New record!" in window.text()
    type_name(window, "x" * 17)
    assert window.name == "Question" and "at most 16 characters" in window.text()
    window.tap("Escape")
    type_name(window, " 小明  [exit] ")
    window.tap("Return", "a")
    assert window.top.match.inputs[0].key == "a"
    window.reopen()
    second = play(window, 0)
    assert "No. 2 of all time 小明 [exit]" in window.text()
    type_name(window, "B")
    points = [match.games[0].score for match in (first, second)]
    assert table(window) == list(zip(points, ["小明 [exit]", "B"]))
    window.tap("Escape")
    assert f"Best {points[0]}   小明 [exit]" in window.text()
    window.go("Records", str(points[1]))
    window.tap("End")
    assert summary(window.top.match) == summary(second)
    window.tap("Escape")
    assert window.name == "RecordsScreen"


@pytest.mark.system
def test_only_the_top_five_keep_their_replays(window):
    for drops in [1, 2, 3, 4, 5, 6, 0]:
        play(window, drops)
    assert "Enter your name" not in window.buttons()
    results = scores.best_results(window.real.store, "modern")
    kept = sorted(path.name for path in window.folder.glob("best-*"))
    assert (len(results), kept) == (7, sorted(f"best-{each['id']}.json" for each in results[:5]))


def test_an_id_in_an_edited_file_cannot_name_another_file(tmp_path):
    assert scores.replay_path(Store(tmp_path), {"id": "/../settings"}) == ""


@pytest.mark.parametrize("folder", [name for name in FOLDERS if name != "normal"])
def test_in_a_folder_that_cannot_be_written_a_record_lasts_until_the_window_closes(
    window, monkeypatch, folder
):
    FOLDERS[folder](window.folder, monkeypatch)
    match = play(window, 1)
    type_name(window, "A")
    assert table(window) == [(match.games[0].score, "A")]
    window.tap("F3")
    assert window.name == "ReplayScreen"


def test_best_follows_the_score_once_it_is_beaten(window):
    best = play(window, 0).games[0].score
    window.tap("r")
    screen, shown = window.top, set()
    while not screen.match.is_over:
        window.tap("a", "a", "a", "space", "d", "d", "d", "space")
        score = screen.match.games[0].score
        assert screen.views[0].numbers["best"].words == str(max(best, score))
        shown.add(score > best)
    assert shown == {False, True}


def test_the_result_has_the_time_the_pace_and_the_clears_by_size(window):
    window.launch(board=("####..####",) * 3, blocks="OO")
    window.tap("space", "space")
    window.wait(1000)
    window.real.go_to_menu()
    window.click("Continue")
    match = window.top.match
    window.lose()
    pace = f"{match.locks[0]:.2f}"
    assert (
        f"Time 0:01.0 Lines 3 Blocks a second {pace} Singles 1 Doubles 1 Triples 0 Tetrises 0"
        in window.text()
    )


def test_the_cards_of_the_duels_show_who_has_won(window):
    for seats, loser in [(("human", "human"), 0), (("human", "medium"), 1), (("hard", "human"), 1)]:
        screen = window.launch("duel", seats=seats)
        window.wait(COUNTDOWN_MS)
        while not screen.match.is_over:
            screen.apply_input((loser,), " ")
        window.real.go_to_menu()
    assert scores.wins(window.real.store) == {"right": 1, "medium": 1}
    assert "Two players Wins 0 : 1 Play the computer Beat Medium computer" in window.text()


def test_scores_of_format_1_become_format_2_and_keep_every_result(window):
    shutil.copytree(TESTS / "fixtures" / "version1" / "saved", window.folder)
    before = json.loads((window.folder / "scores.json").read_text())
    play(window, 0)
    after = json.loads((window.folder / "scores.json").read_text())
    assert (before["version"], after["version"], len(after["best"].pop("modern"))) == (1, 2, 1)
    assert after["best"] == before["best"]
    window.real.go_to_menu()
    window.click("Records")
    assert "112 2026-12-25  40 lines" in window.text()


def test_saved_data_with_scores_of_format_2_opens_whole(window):
    shutil.copytree(TESTS / "fixtures" / "version2" / "saved", window.folder)
    store = window.real.store
    settings = load_settings(store)
    assert (settings.less_motion, settings.games_only) == (True, True)
    assert (scores.latest_name(store), scores.wins(store)) == ("小明", {"left": 2, "easy": 1})
    ((score, name),) = table(window)
    window.go("Records", str(score))
    window.tap("End")
    assert (window.top.match.games[0].score, name, store.warnings) == (score, "小明", [])


def test_a_record_that_is_beaten_stands_even_if_the_game_is_restarted(window):
    best = {"score": 50, "lines": 0, "level": 1, "ms": 1, "date": ""}
    scores.add_result(window.real.store, "modern", best)
    screen = window.launch("modern")
    window.tap("space", "r", "Return")
    assert (window.top, screen.match.inputs, window.best_scores("modern")) == (screen, [], [50])
    window.tap("space", "space")
    score = screen.match.games[0].score
    window.tap("r", "r", "a")
    assert (window.best_scores("modern"), len(screen.match.inputs)) == ([score, 50], 1)
