"""The race, the podium, the ranking and players' games, in the real window."""

import time

import pytest
from helpers import tetris
from student_files import with_line

from course.assignment.starter import player_starter
from course.contest.games import SAMPLES
from course.contest.ranking import RankingRow, ranked
from course.contest.ranking_screen import PodiumScreen
from course.submissions.roster import Person
from course.support.jobs import finish
from engine import InitGame
from engine.matches.match import Setup
from tools.guide_reader import follow_guide
from tools.made_up_class import archive, made_up_contest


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

    def wait(game, side, answer):
        game.on_answer(side, finish(answer.steps))

    monkeypatch.setattr("course.contest.file_games.FileDuel.wait", wait)


@pytest.mark.slow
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

    first, second = (board.racer.entry.person.name for board in race.boards[:2])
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
    window.click("Teach")
    window.click("Hold a contest")
    window.choose_file(tmp_path / "class.zip")
    window.click("A zip…")
    window.tap("F5")
    window.until("Press Space")
    window.tap("t", "Return")
    assert window.name == "ReplayScreen" and (tmp_path / "class-contest" / "ranking.xlsx").exists()


@pytest.mark.system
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
    assert duel.working_sides == {0, 1} and set((tmp_path / "out").rglob("*")) == before


def test_a_race_in_which_nobody_places_a_block_reaches_its_podium(window, tmp_path):
    (tmp_path / "p.py").write_text("def ChooseKeys(game):\n    return 1 / 0")
    assert tetris("contest", "p.py", "--out", "out", "--json", cwd=tmp_path).returncode == 0
    race = window.real.open("race", tmp_path / "out")
    window.tap("space")
    race.countdown = 0
    wait_until(window, lambda: window.name == "PodiumScreen")


@pytest.mark.slow
def test_the_lab_plays_a_game_at_each_save_and_shows_it(window, tmp_path):
    lab = window.real.open("lab")
    window.choose_file(tmp_path / "mine.py")
    window.click("New player…")
    window.until("The board was full")
    assert "four_rows.py" in window.text()
    lab.editor.set_content(with_line("if game.lines: drop.height"), can_undo=True)
    window.control("s")
    setup = Setup("demo", lab.session.trials.shown_seed())  # as Play does in its own process
    demo = window.real.open("file_game", setup, [lab.session.main.path])
    wait_until(window, lambda: window.name == "Message")
    assert demo.match.games[0].lines == 1 and "drop.height" in window.text()
    window.tap("Escape")
    window.until("It stopped at block")
    assert window.top is lab and lab.editor.text.tag_ranges("error")
    assert lab.session.trials.shown.match.games[0].board == demo.match.games[0].board


@pytest.mark.slow
def test_stepping_through_a_choice_reaches_its_end(window, tmp_path):
    from course.contest.player_main import position_of
    from course.lab.student_game import step_through_choice

    source = [step.source for step in follow_guide() if step.claim == "scores"][-1]
    (tmp_path / "p.py").write_text(source, encoding="utf-8")
    step_through_choice(window.real, tmp_path / "p.py", position_of(InitGame(blocks="T"), 1))
    window.tap("F8", "F8", "F8", "F7")
    assert window.top.walk.step.function == "rate" and "Drop(keys=" in window.text()
    assert "return" in window.top.walk.recording.steps[-1].variables


def test_a_person_duels_a_file_which_loses_when_it_fails(window, tmp_path, quick_answers):
    (tmp_path / "p.py").write_text("def ChooseKeys(game):\n    return 1 / 0")
    window.click("Two players")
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


def test_equal_players_share_a_step_and_the_demo_ends_with_the_game(window, tmp_path, monkeypatch):
    entries = ranked(
        [RankingRow(Person("", f"p{n}"), "", scores=[min(n, 1)] * 5, code="a") for n in range(8)]
    )
    window.real.push(PodiumScreen(window.real, tmp_path, entries))
    window.until("and 3 more")
    assert "p1" in window.text() and "p0" not in window.text()
    monkeypatch.setattr("course.contest.file_games.BLOCKS", 3)
    demo = window.real.open("file_game", Setup("demo", 1), [SAMPLES / "simple.py"])
    wait_until(window, lambda: window.name == "Message")
    window.tap("r")
    wait_until(window, lambda: demo.match.locks[0] == 1)
