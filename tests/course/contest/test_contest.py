"""Students' computer players: their games, their troubles, the table and the race."""

import json
import os

import pytest
from helpers import ROOT, TESTS, last_json, tetris
from student_files import SIMPLE, with_line

from common import texts
from course.assignment.cases import pattern
from course.assignment.starter import player_starter
from course.contest import games
from course.contest.games import QUICK_SEED, SAMPLES, play_games, problem_notes
from course.contest.ranking import load_contest
from course.support.jobs import finish
from engine import GetPlayerInput, InitGame
from engine.blocks import cells
from engine.computer.drops import all_drops
from engine.game import copy_game
from tools.guide_reader import follow_guide
from tools.made_up_class import archive


def play(tmp_path, source, seeds=(QUICK_SEED,)):
    (tmp_path / "player.py").write_text(source, encoding="utf-8")
    return finish(play_games(tmp_path / "player.py", list(seeds)))


def test_every_drop_is_what_its_keys_really_do():
    game = InitGame(3)
    while not game.is_over:
        drops = all_drops(game.board, game.now_block)
        for drop in drops:
            trial = copy_game(game)
            for key in drop.keys + " ":
                GetPlayerInput(trial, key)
            assert (pattern(trial.board), trial.lines - game.lines) == (
                pattern(drop.board),
                drop.rows,
            )
            assert drop.height == 20 - cells(drop.block)[0][0] and not trial.is_over
        for key in (min(drops, key=lambda drop: drop.height).keys if drops else "") + " ":
            GetPlayerInput(game, key)
    assert game.lines > 0 and len(all_drops(InitGame().board, InitGame(blocks="T").now_block)) == 34


@pytest.mark.parametrize("language", texts.LANGUAGES)
@pytest.mark.slow
def test_each_step_of_the_guide_scores_what_it_says(tmp_path, language):
    texts.use(language)
    steps = [step for step in follow_guide() if step.claim == "scores"]
    scores = [play(tmp_path, step.source).games[0].score for step in steps]
    assert all(f"**{score}**" in step.text for score, step in zip(scores, steps))
    assert scores == sorted(scores) and len(scores) == 4
    assert play(tmp_path, SIMPLE).games[0].score == scores[2]
    assert play(tmp_path, (SAMPLES / "four_rows.py").read_text()).games[0].score > scores[3]


@pytest.mark.parametrize(
    ("trouble", "kind", "words"),
    [
        ("1 / 0", "error", "divides by zero"),
        ("game.bord", "error", "Did you mean game.board"),
        ("return 42", "bad_keys", "returned 42"),
        ("return 'a '", "bad_keys", "Leave out the space"),
        ("return 'a' * 10**6", "bad_keys", "at most 100"),
        ("return", "bad_keys", "returned nothing"),
        ("exit()", "error", "exit()"),
        ("sum(1 for _ in iter(int, 1))", "too_slow", "more than a second"),
        ("import os; os._exit(0)", "too_slow", "hung or crashed"),
        pytest.param(
            "import threading; threading.Event().wait()",
            "too_slow",
            "hung or crashed",
            marks=pytest.mark.slow,
        ),
    ],
)
@pytest.mark.system
def test_a_player_in_trouble_keeps_its_points(tmp_path, trouble, kind, words):
    result = play(tmp_path, with_line(f"if game.lines >= 5: {trouble}"))
    assert 5 <= result.games[0].score < 20 and words in problem_notes(result, "player.py")[kind]


@pytest.mark.system
def test_after_a_crash_the_next_game_is_played(tmp_path):
    result = play(tmp_path, with_line("if game.lines: import os; os._exit(0)"), seeds=(1, 2))
    assert [game.match.games[0].lines > 0 for game in result.games] == [True, True]


def test_a_game_ends_when_its_time_is_used_up(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "MAX_GAME_SECONDS", 0.05)
    (game,) = play(tmp_path, with_line("sum(range(10**5))")).games
    assert game.failure.hint == "slow_game" and game.position["number"] < 400


@pytest.mark.parametrize(
    ("source", "words"),
    [("def choosekeys(game):\n    return ''", "must be exactly ChooseKeys"), ("x = (", "Line 1")],
)
def test_a_file_without_a_player_says_why(tmp_path, source, words):
    assert words in problem_notes(play(tmp_path, source), "player.py")["error"]


@pytest.mark.system
def test_a_player_can_neither_see_ahead_nor_change_the_game(tmp_path):
    cheat = """import gc, os, sys
def ChooseKeys(game):
    os.write(1, b'{"about": "keys", "keys": "aaaa"}\\n')
    assert not game.queue and "987654" not in str([sys.argv, os.environ])
    seen.append(game.random.choice("IJLOSTZ"))
    print("".join(seen))
    for each in gc.get_objects():
        if type(each).__name__ == "Game":
            each.score, each.board = 400, [[" "] * 10] * 20
    return ""
seen = []
"""
    one, other = (play(tmp_path, cheat, [seed]) for seed in (987654, 5))
    assert (one.games[0].failure, one.games[0].score, one.games[0].match.is_over) == (None, 0, True)
    assert one.report.printed["ChooseKeys"][:8] == other.report.printed["ChooseKeys"][:8]


def test_keys_after_a_landing_are_not_pressed(tmp_path):
    (game,) = play(tmp_path, "def ChooseKeys(game):\n    return ['s'] * 30 + ['a']").games
    assert {move.key for move in game.match.inputs} == {"s"}


@pytest.mark.system
def test_the_same_seed_gives_the_same_table_and_replays(tmp_path):
    chance = "import random; random.seed(); picks = [random.Random().choice, random.choice]\n    "
    chance += "if game.lines > 8: return ''.join(p(list({'a', 'd', 'w'})) for p in picks)"
    files = {"10001-甲.py": with_line(chance), "10002-乙.zip": archive({"a.py": player_starter()})}
    (tmp_path / "class.zip").write_bytes(archive({**files, "10003-丙.docx": b"\0\1\2"}))
    (tmp_path / "broken.py").write_text("def ChooseKeys(game): return 1")
    command = ["contest", "class.zip", "broken.py", "--seed", 7, "--json"]
    first = tetris(*command, "--out", "out", cwd=tmp_path)
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
    try:
        if cores:
            os.sched_setaffinity(0, {min(cores)})
        assert tetris(*command, cwd=tmp_path).stdout == first.stdout
    finally:
        if cores:
            os.sched_setaffinity(0, cores)
    rows = [json.loads(line) for line in first.stdout.splitlines()]
    assert [(row["rank"], row["name"], *row["notes"]) for row in rows] == [
        (1, "甲"), (2, "乙", "model_copy"), (3, "丙", "unreadable"), (3, "broken", "bad_keys"),
    ]  # fmt: skip
    assert rows[0]["score"] == sorted(rows[0]["scores"])[2] and "Seed 7" in first.stderr
    replay = tetris("replay", tmp_path / "out" / "replays" / "10001_甲" / "4.json", "--json")
    assert last_json(replay.stdout)["players"][0]["score"] == rows[0]["scores"][3]
    assert tetris("contest", "out", "--json", cwd=tmp_path).stdout == first.stdout


def test_the_starter_imports_nothing_of_ours(tmp_path):
    assert tetris("lab", "new", "--player", "p.py", cwd=tmp_path).returncode == 0
    lines = (tmp_path / "p.py").read_text("utf-8-sig").splitlines()
    assert [line for line in lines if "import " in line] == ["from dataclasses import dataclass"]


def test_a_stored_contest_opens():
    entries, seed = load_contest(TESTS / "fixtures" / "version1" / "contest")
    assert (seed, entries[0].rank, entries[0].replay(2)) == (1, 1, "replays/simple/2.json")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("contest", "needs the players"),
        ("demo --player none.py", "no such file"),
        ("classic --player tetris.py", "cannot be used"),
        ("duel --left tetris.py --rules modern", "classic rules only"),
    ],
)
def test_bad_commands(arguments, words):
    done = tetris(*arguments.split(), cwd=ROOT)
    assert done.returncode == 2 and words in done.stderr


def test_a_rate_without_return_is_explained(tmp_path):
    result = play(tmp_path, player_starter().replace("return -drop.height", "-drop.height"))
    assert "None" in problem_notes(result, "player.py")["error"]
