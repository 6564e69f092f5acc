"""Students' computer players: their games, their troubles, the table and the race."""

import json
import os
import time

import pytest
from helpers import ROOT, TESTS, last_json, tetris

from common import texts
from engine import GetPlayerInput, InitGame
from engine.blocks import cells
from engine.computer.drops import all_drops
from engine.game import copy_game
from engine.matches.match import Setup
from gui.contest.podium import PodiumScreen
from lab.contest import games
from lab.contest.games import QUICK_SEED, SAMPLES, playing
from lab.contest.ranking import Entry, load_contest, ranked, troubles
from lab.contest.starter import player_starter
from lab.failure import pattern
from lab.jobs import finish
from tools.guide_reader import follow_guide
from tools.made_up_class import archive, made_up_contest

SIMPLE = (SAMPLES / "simple.py").read_text()
START = "def ChooseKeys(game: Game) -> str:\n"


def with_line(line):
    return SIMPLE.replace(START, f"{START}    {line}\n")


def play(tmp_path, source, seeds=(QUICK_SEED,)):
    (tmp_path / "player.py").write_text(source, encoding="utf-8")
    return finish(playing(tmp_path / "player.py", list(seeds)))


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
def test_each_step_of_the_guide_scores_what_it_says(tmp_path, language):
    texts.use(language)
    steps = [step for step in follow_guide() if step.claim == "scores"]
    scores = [play(tmp_path, step.source).games[0].score for step in steps]
    assert all(f"**{score}**" in step.text for score, step in zip(scores, steps))
    assert scores == sorted(scores) and len(scores) == 4
    assert play(tmp_path, SIMPLE).games[0].score == scores[2]
    assert play(tmp_path, (SAMPLES / "four_rows.py").read_text()).games[0].score > scores[3]


def test_the_best_sample_saves_up():
    played = finish(playing(SAMPLES / "four_rows.py", range(2001, 2021))).games
    assert sorted(game.score for game in played)[9] >= 300
    assert max(game.position["number"] for game in played) == 400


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
        ("import threading; threading.Event().wait()", "too_slow", "hung or crashed"),
    ],
)
def test_a_player_in_trouble_keeps_its_points(tmp_path, trouble, kind, words):
    result = play(tmp_path, with_line(f"if game.lines >= 5: {trouble}"))
    assert 5 <= result.games[0].score < 20 and words in troubles(result, "player.py")[kind]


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
    assert words in troubles(play(tmp_path, source), "player.py")["error"]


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
        (1, "甲"), (2, "乙"), (3, "丙", "unreadable"), (3, "broken", "bad_keys"),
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


def wait_until(window, is_done):
    give_up = time.perf_counter() + 60
    while not is_done() and time.perf_counter() < give_up:
        window.wait(100)
        window.root.update()
        time.sleep(0.005)
    assert is_done()


@pytest.fixture
def quick_answers(monkeypatch):
    """The tests' clock races ahead, so a slow start of one side's process would decide a duel."""

    def wait(game, side, job):
        game.on_answer(side, finish(job))

    monkeypatch.setattr("gui.contest.file_games.FileDuel.wait", wait)


def test_heats_the_podium_and_a_duel(window, tmp_path, quick_answers):
    race = window.real.open("race", made_up_contest(tmp_path / "contest", 25))
    assert [len(heat) for heat in race.heats] == [12, 13]
    for _ in race.heats:
        window.tap("space", "plus", "plus", "plus")
        race.countdown = 0
        wait_until(window, lambda: race.is_over)
        scores = [racer.game.score for racer in race.order]
        assert scores == sorted((racer.entry.score for racer in race.racers), reverse=True)
        window.tap("space")
    window.until(f"{race.entries[0].score} points")
    window.until(str(race.entries[0]))
    window.tap("Escape")

    def click(board):
        x, y = map(race.canvas.px, board.box.middle)
        race.canvas.event_generate("<Button-1>", x=x, y=y)

    first, second = (board.racer.entry.name for board in race.boards[:2])
    click(race.boards[0])
    assert len(race.boards) == 1
    window.tap("d")
    click(race.boards[1])
    duel = window.top
    wait_until(window, lambda: min(duel.match.locks) >= 3)
    assert duel.match.names == (first, second)
    processes = [player.child.process for player in duel.players.values()]
    window.tap("Escape")
    window.click("Leave the game")
    assert window.top is race and all(process.poll() is not None for process in processes)


def test_a_contest_from_the_menu(window, tmp_path):
    (tmp_path / "class.zip").write_bytes(archive({"10001-甲.py": player_starter()}))
    window.click("Teacher")
    window.click("Hold a contest")
    window.choose_file(tmp_path / "class.zip")
    window.click("A zip…")
    window.tap("F5")
    window.until("Press Space")
    window.tap("t", "Return")
    assert window.name == "ReplayScreen" and (tmp_path / "class-contest" / "ranking.xlsx").exists()


def test_a_duel_from_the_table_leaves_the_results_as_they_are(window, tmp_path, quick_answers):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text(
            "def ChooseKeys(game):\n    open(__file__ + '.log', 'w').close()\n    return ''"
        )
    assert tetris("contest", "a.py", "b.py", "--out", "out", "--json", cwd=tmp_path).returncode == 0
    before = set((tmp_path / "out").rglob("*"))
    window.real.open("race", tmp_path / "out")
    window.tap("t", "d", "Down", "d")
    duel = window.top
    wait_until(window, lambda: min(duel.match.locks) >= 2)
    assert duel.driven == {0, 1} and set((tmp_path / "out").rglob("*")) == before


def test_a_race_in_which_nobody_places_a_block_reaches_its_podium(window, tmp_path):
    (tmp_path / "p.py").write_text("def ChooseKeys(game):\n    return 1 / 0")
    assert tetris("contest", "p.py", "--out", "out", "--json", cwd=tmp_path).returncode == 0
    race = window.real.open("race", tmp_path / "out")
    window.tap("space")
    race.countdown = 0
    wait_until(window, lambda: window.name == "PodiumScreen")


def test_the_lab_plays_a_game_at_each_save_and_shows_it(window, tmp_path):
    lab = window.real.open("lab")
    window.choose_file(tmp_path / "mine.py")
    window.click("New player…")
    window.until("The board was full")
    assert "four_rows.py" in window.text()
    lab.editor.set_content(with_line("if game.lines: drop.height"), can_undo=True)
    window.tap("F6")
    demo = window.top
    wait_until(window, lambda: window.name == "Message")
    assert demo.match.games[0].lines == 1 and "drop.height" in window.text()
    window.tap("Escape")
    window.until("It stopped at block")
    assert window.top is lab and lab.editor.text.tag_ranges("error")
    assert lab.session.played.match.games[0].board == demo.match.games[0].board


def test_stepping_through_a_choice_reaches_its_end(window, tmp_path):
    from gui.lab.student_game import step_through_choice
    from lab.contest.positions import position_of

    source = [step.source for step in follow_guide() if step.claim == "scores"][-1]
    (tmp_path / "p.py").write_text(source, encoding="utf-8")
    step_through_choice(window.real, tmp_path / "p.py", position_of(InitGame(blocks="T"), 1))
    window.tap("F8", "F8", "F8", "F7")
    assert window.top.walk.step.function == "rate" and "Drop(keys=" in window.text()
    assert "return" in window.top.walk.recording.steps[-1].variables


def test_a_person_duels_a_file_which_loses_when_it_fails(window, tmp_path, quick_answers):
    (tmp_path / "p.py").write_text("def ChooseKeys(game):\n    return 1 / 0")
    window.click("Duel")
    window.top.choices["right"] = "file"
    window.choose_file(tmp_path / "p.py")
    window.click("Start")
    duel = window.top
    wait_until(window, lambda: "divides by zero" in window.notice())
    window.tap("a")
    window.wait(2000)
    assert duel.match.games[0].now_block.y == 2 and duel.match.games[1].now_block.x > -3
    window.real.go_to_menu()
    assert "Continue" not in window.buttons()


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
    assert "None" in troubles(result, "player.py")["error"]


def test_equal_players_share_a_step_and_the_demo_ends_with_the_game(window, tmp_path, monkeypatch):
    entries = ranked([Entry("", f"p{n}", "", scores=[min(n, 1)] * 5, code="a") for n in range(8)])
    window.real.push(PodiumScreen(window.real, tmp_path, entries))
    window.until("and 3 more")
    assert "p1" in window.text() and "p0" not in window.text()
    monkeypatch.setattr("gui.contest.file_games.BLOCKS", 3)
    demo = window.real.open("file_game", Setup("demo", 1), [SAMPLES / "simple.py"])
    wait_until(window, lambda: window.name == "Message")
    window.tap("r")
    wait_until(window, lambda: demo.match.locks[0] == 1)
