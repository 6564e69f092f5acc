import json
import os
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, TESTS

from common.files import file_errors
from common.saved.bindings import DEFAULTS
from common.saved.locks import try_lock
from common.saved.scores import add_result, best_results
from common.saved.settings import load_settings, save_setting
from common.saved.store import Store, data_folder
from common.saved.unfinished import UnfinishedGames
from common.tasks import run_to_end
from common.texts import explain
from engine.matches.match import summary

pytestmark = pytest.mark.system


def result(score, ms=1):
    return {
        "score": score,
        "lines": 1,
        "level": 1,
        "ms": ms,
        "date": "2026-01-01",
        "name": "",
        "id": "",
    }


def scores(folder, mode="classic"):
    return [entry["score"] for entry in best_results(Store(folder), mode)]


def test_version_1_data_opens_whole(tmp_path):
    store = Store(shutil.copytree(TESTS / "fixtures" / "version1" / "saved", tmp_path / "saved"))
    settings = load_settings(store)
    assert (settings.language, settings.theme, settings.muted) == ("zh", "light", True)
    assert (settings.repeat_delay, settings.keys["solo"]["drop"]) == (200, ["space", "j"])
    assert scores(store.folder) == [112, 41]
    assert best_results(store, "sprint")[0]["ms"] == 83_400
    ends = json.loads((TESTS / "fixtures" / "version1" / "replay-ends.json").read_text())
    assert summary(run_to_end(UnfinishedGames(store).take()).last_match()) == ends["modern"]
    assert store.warnings == []


def test_a_sprint_is_ranked_by_time(tmp_path):
    for score, ms in [(1, 50), (2, 70), (3, 60)]:
        add_result(Store(tmp_path), "sprint", result(score, ms))
    assert scores(tmp_path, "sprint") == [1, 3, 2]


@pytest.mark.parametrize(
    "content",
    [b"", b'{"version": 1, "be', b"[]", b"\0\0\0", b'{"version": 1, "best": {"classic": [3]}}'],
)
def test_a_damaged_file_is_kept_and_the_player_is_told(tmp_path, content):
    for number in (1, 2):
        (tmp_path / "scores.json").write_bytes(content)
        store = Store(tmp_path)
        add_result(store, "classic", result(5))
        assert (tmp_path / f"scores.damaged-{number}.json").read_bytes() == content
        assert [problem.name for problem in store.warnings] == ["damaged_data"]
        assert scores(tmp_path) == [5]


def test_a_newer_file_stays_and_ours_goes_beside_it(tmp_path):
    (tmp_path / "scores.json").write_text('{"version": 3}')
    store = Store(tmp_path)
    add_result(store, "classic", result(5))
    assert (tmp_path / "scores.json").read_text() == '{"version": 3}'
    assert ([problem.name for problem in store.warnings], scores(tmp_path)) == (["newer_data"], [5])


def test_a_folder_that_cannot_be_written_keeps_results_in_memory(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "data")
    for score in (5, 9):
        add_result(store, "classic", result(score))
    assert [entry["score"] for entry in best_results(store, "classic")] == [9, 5]
    assert [problem.name for problem in store.warnings] == ["cannot_save"]


def test_a_failed_write_is_counted_once_and_spares_the_old_file(tmp_path, monkeypatch):
    store = Store(tmp_path)
    add_result(store, "classic", result(5))

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    add_result(store, "classic", result(9))
    assert [entry["score"] for entry in best_results(store, "classic")] == [9, 5]
    assert (scores(tmp_path), list(tmp_path.glob("*.tmp"))) == ([5], [])


def test_a_lock_that_is_held_delays_a_save_and_loses_nothing(tmp_path):
    store = Store(tmp_path)
    with try_lock(store.path("lock")):
        add_result(store, "classic", result(5))
        assert [problem.name for problem in store.warnings] == ["folder_busy"]
        assert (best_results(store, "classic"), scores(tmp_path)) == ([result(5)], [])
    add_result(Store(tmp_path), "classic", result(7))
    store.write_unsaved()
    assert scores(tmp_path) == [7, 5]


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "in use")] * 3, os.replace

    def busy(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr("os.replace", busy)
    add_result(Store(tmp_path), "classic", result(5))
    assert scores(tmp_path) == [5]


def test_a_file_that_cannot_be_read_for_a_moment_is_not_taken_for_damaged(tmp_path, monkeypatch):
    def refuse(path, most):
        with file_errors(path):
            raise PermissionError(13, "in use")

    store = Store(tmp_path)
    add_result(store, "classic", result(5))
    with monkeypatch.context() as patch:
        patch.setattr("common.saved.store.read_json", refuse)
        add_result(store, "classic", result(9))
    store.write_unsaved()
    assert scores(tmp_path) == [9, 5]


def test_two_processes_lose_none_of_each_others_scores(tmp_path):
    code = (
        "import sys; from common.saved import scores, store\n"
        "own = store.Store(sys.argv[1])\n"
        "for n in range(int(sys.argv[2]), 80, 2):\n"
        f"    scores.add_result(own, 'classic', dict({result(0)}, score=n))\n"
        "own.write_unsaved()"
    )
    commands = [[sys.executable, "-c", code, str(tmp_path), first] for first in "01"]
    writers = [
        subprocess.Popen(command, cwd=ROOT, stdin=subprocess.DEVNULL) for command in commands
    ]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert sorted(scores(tmp_path)) == list(range(80))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('{"language": "zh"}', 'lacks "version": 1'),
        ('{"version": 1,\n"muted": True}', "line 2: "),
        ('{"version": 1, "language": "Chinese"}', 'can be: "en", "zh".'),
        ('{"version": 1, "text_size": 100}', "can be: 13–27."),
    ],
)
def test_a_slip_in_typed_settings_is_named_and_the_text_is_kept(tmp_path, typed, cause):
    (tmp_path / "settings.json").write_text(typed)
    store = Store(tmp_path)
    load_settings(store)
    (warning,) = store.warnings
    assert cause in explain(warning)
    assert [path.read_text() for path in tmp_path.glob("settings*.json")] == [typed]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_settings_that_a_teacher_typed(tmp_path, encoding):
    typed = '{"version": 1,\r\n"Language": "ZH", "muted": true, "theme": "粉", "keys": {"solo": 1}}'
    (tmp_path / "settings.json").write_bytes(typed.encode(encoding))
    store = Store(tmp_path)
    settings = load_settings(store)
    assert (settings.language, settings.muted, settings.theme) == ("zh", True, "dark")
    assert [problem.facts["part"] for problem in store.warnings] == ["theme", "keys"]
    save_setting(store, "language", "en")
    assert load_settings(store).language == "en"
    assert store.read("settings", bool)["theme"] == "粉"


def test_saved_keys_have_the_same_names_under_every_tk_and_1_means_true(tmp_path):
    keys = json.loads(json.dumps(DEFAULTS))
    keys["right"].update(back=["."], hold=["Cyrillic_zhe"])
    (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "muted": 1, "keys": keys}))
    settings = load_settings(Store(tmp_path))
    assert settings.muted is True
    assert [settings.keys["right"][each] for each in ("back", "hold")] == [
        ["period"],
        ["semicolon"],
    ]


def test_where_data_lives(tmp_path, monkeypatch):
    assert data_folder() == str(tmp_path / "home")
    monkeypatch.delenv("TETRIS_HOME")
    monkeypatch.setattr("common.saved.store.IS_EXE", True)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "tetris.exe"))
    assert data_folder().endswith("classroom-tetris")
    (tmp_path / "tetris-data").mkdir()
    assert data_folder() == str(tmp_path / "tetris-data")
