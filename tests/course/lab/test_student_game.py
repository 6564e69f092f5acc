"""Playing a student's game and stepping through it, in the real window."""

import pytest
from helpers import TESTS, marked
from student_files import CASES, on_the_new_starter

from engine.matches.match import summary
from engine.matches.modes import SEVEN


def play(window, tmp_path, source, function=None):
    """Do in this process what the Lab's Play and Step do in one of their own."""
    from course.lab.student_game import begin

    (tmp_path / "work.py").write_text(source)
    begin(window.real, tmp_path / "work.py", "step" if function else "play", [function])
    return window.top


def test_a_restart_takes_the_file_as_it_now_is(window, tmp_path):
    screen = play(window, tmp_path, "def BlockMove(game, dy):\n    game.now_block.y += dy\n")
    (tmp_path / "work.py").write_text("def BlockMove(game, dy:")
    window.tap("r", "r")
    window.until("Line 1")
    (tmp_path / "work.py").write_text("def BlockMove(game, dy):\n    game.now_block.y -= 2 * dy\n")
    window.tap("p", "r", "r", "a")
    assert screen.match.games[0].now_block.y == 5


@pytest.mark.parametrize("function", [None, "BlockMove"], ids=["Play", "Step"])
@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("grid_for_block", "if not is_blocked(game.board, moved.block):", "Write moved instead"),
        ("sleeps_for_ever", "time.sleep(0.1)", "sleeps for more than"),
    ],
)
def test_stepping_opens_at_the_line_that_failed(window, tmp_path, function, name, line, words):
    play(window, tmp_path, CASES[name][1], function)
    window.tap(*([] if function else ["a", "F2"]))
    assert (marked(window, tmp_path / "work.py"), words in window.text()) == (line, True)


def test_stepping_ends_with_what_is_wrong_about_the_result(window, tmp_path):
    play(window, tmp_path, CASES["short_range"][1], "BlockRotate")
    window.tap("F9")
    assert "Both loops must reach 3" in window.text()
    assert "BlockRotate(): turned" not in window.text()


def test_the_step_view_shows_every_function_that_the_student_has_written(window, tmp_path):
    play(window, tmp_path, on_the_new_starter(CASES["own_repr"][1]))
    window.tap("F5")
    assert window.top.source.file == str(tmp_path / "work.py")
    window.real.go_to_menu()
    play(window, tmp_path, on_the_new_starter(CASES["own_repr"][1]), "GetPlayerInput")
    window.tap(*["F8"] * 4)
    assert marked(window, tmp_path / "work.py") == "now = game.now_block"
    assert "Shift(-1)" in window.text()


def test_closing_the_window_after_only_looking_back_changes_no_file(window, tmp_path):
    window.real.record_to = path = tmp_path / "game.json"
    window.launch()
    window.lose()
    recorded = path.read_bytes()
    window.tap("F2", *["F6"] * 60)
    assert window.top.walk.done < len(window.top.walk.timeline.inputs) - 1
    window.reopen()
    assert (path.read_bytes(), "Continue" in window.buttons()) == (recorded, False)


@pytest.mark.parametrize("line", ["while game.score == 0: pass", "game.board[99] = []", "input()"])
@pytest.mark.parametrize("inspector", [[], ["F2"]], ids=["plain", "live"])
@pytest.mark.slow
def test_a_fault_in_their_code_pauses_and_shows_the_line(window, tmp_path, line, inspector):
    screen = play(window, tmp_path, f"def BlockRotate(game):\n    game.lines = 5\n    {line}\n")
    window.tap(*inspector, "a", "w", "space")
    assert f"Line 3: {line}" in window.text()
    assert (window.timers(), screen.match.games[0].lines, len(screen.match.inputs)) == (0, 0, 1)
    window.tap("F2")
    assert marked(window, tmp_path / "work.py") == line
    window.tap("Escape", "p", "space")
    assert (screen.match.locks[0], window.timers()) == (1, 1)


def test_rewinding_deals_the_same_blocks_however_the_student_draws_them(window, tmp_path):
    screen = play(window, tmp_path, (TESTS / "solutions" / "in_place.py").read_text())
    window.tap(*["space"] * 4)
    before = summary(screen.match)
    window.tap("F5", "F6")
    marked(window, tmp_path / "work.py")
    window.tap("F5")
    assert summary(screen.match) == before


def test_the_live_view_shows_each_of_a_students_functions(window, tmp_path):
    file = TESTS / "solutions" / "plain.py"
    play(window, tmp_path, file.read_text())
    for keys in (["F2"], ["a", "w", "space"]):  # before they have been called, and after
        window.tap(*keys)
        for name in SEVEN:
            window.click(name)
            shown = window.top.inspector.source.text.get("1.0", "end")
            assert shown.startswith(f"def {name}(") and shown.strip() in file.read_text()
    window.tap("F5", "i", "F8", "F9", "u", "F5", "d")
    assert window.top.match.inputs[-1].key == "d"
