"""The inspector and a student's game, in the real window."""

import sys

import pytest
from helpers import ROOT, TESTS, stack
from student_files import CASES, on_the_new_starter

from engine.matches.match import summary


def marked(window, file=None):
    """Return the marked line, once it is certain that the source file has it at that number."""
    text = window.top.source.text
    number, line = text.get(*text.tag_ranges("current")).rstrip("\n").lstrip().split(" ", 1)
    source = (file or ROOT / window.top.walk.step.file).read_text(encoding="utf-8-sig")
    assert source.split("\n")[int(number) - 1] == line
    assert text.bbox(f"{number}.0")
    return line.split("#")[0].strip()


def walk(window, key):
    lines = []
    window.tap(key)
    while window.top.walk.step:
        lines.append(marked(window))
        window.tap(key)
    return lines


def open_position(window, name):
    window.click("Positions")
    window.pick(name)
    window.tap("Return")
    return summary(window.top.walk.match)


def test_through_a_refused_rotation_and_back(window):
    before = open_position(window, "A refused turn")
    window.tap("w")
    forwards = [marked(window), *walk(window, "F8")]
    assert forwards.count("turned.block[i][j] = now.block[j][size - 1 - i]") == 16
    assert "game.now_block = turned" not in forwards
    assert summary(window.top.walk.match) == before
    assert walk(window, "F6") == forwards[::-1]
    window.tap("w")
    while "is_blocked" not in marked(window):
        window.tap("F8")
    assert "Step 3: Test whether" in window.text()
    assert "cell (16, 3) is already filled" in window.text()
    assert window.text().count("×") == 3
    window.tap("F7")
    assert marked(window) == "for x, y in cells(block):"


def test_through_a_two_row_clear_and_back_and_into_earlier_moves(window):
    before = open_position(window, "Rows with a gap between them")
    window.tap("F4")
    forwards = [marked(window), *walk(window, "F8")]
    assert "count = remove_full_rows(grid)" in forwards
    assert stack(window.top.walk.match.games[0]) == ["##.######I", "####.####I"]
    assert walk(window, "F6") == forwards[::-1]
    assert summary(window.top.walk.match) == before
    assert "game.now_block = lower" in walk(window, "F6")
    window.tap("F5")
    assert (window.top.match.games[0].now_block.x, window.timers()) == (15, 1)
    window.tap("space")
    assert window.top.match.games[0].score == 4


def test_backspace_takes_back_a_drop_and_the_ticks_since(window):
    screen = window.launch(blocks="OO")
    window.tap("a", "space")
    window.wait(2500)
    window.tap("p", "F5", "BackSpace")
    assert stack(window.top.walk.match.games[0]) == []
    window.tap("d", "F8", "BackSpace")  # a move that is half done goes too
    window.tap("F5", "a", "space")
    assert stack(screen.match.games[0]) == ["..OO......"] * 2
    window.tap("F5", *["BackSpace"] * 5, "F5")
    assert (window.top, screen.match.inputs) == (screen, [])


def test_a_lost_game_goes_on_from_before_its_last_key(window):
    screen = window.launch()
    window.lose()
    count = len(screen.match.inputs)
    window.tap("F5", "BackSpace", "F5", "a")
    assert (window.top, screen.match.is_over, screen.match.is_practice) == (screen, False, True)
    assert [move.key for move in screen.match.inputs[count - 1 :]] == ["a"]


def test_the_source_is_copied_without_its_line_numbers(window):
    open_position(window, "Against the wall")
    window.event("KeyPress", "c", state=4)
    assert window.root.clipboard_get() == (ROOT / "engine" / "classic.py").read_text()


def test_each_kick_is_shown(window):
    open_position(window, "Modern: a wall kick")
    window.tap("w")
    tried = []
    while window.top.walk.step:
        if marked(window) == "if game.fits(turned):":
            tried.append((window.top.walk.step.trial.y, "beyond the wall" in window.text()))
        window.tap("F8")
    assert tried == [(-1, True), (0, False)]


@pytest.mark.parametrize("mode", ["classic", "mini", "sprint", "duel", "modern-duel"])
def test_the_live_view_explains_a_refusal_and_leaves_no_tracer(window, mode):
    tracer = sys.gettrace()
    screen = window.launch(mode, blocks="O")
    window.wait(2400 if "duel" in mode else 0)
    window.tap("F2", *["a"] * 5)
    assert "BlockMove(-1): refused, cell (-2, -1) is beyond the wall" in " ".join(
        window.text().split()
    )
    window.tap("F5", "F4", "F8", "F2")
    assert (window.top, screen.inspector, sys.gettrace()) == (screen, None, tracer)
    assert screen.match.inputs[-1].key == "tick"


def test_the_text_size_changes(window):
    open_position(window, "Against the wall")
    before = window.top.source.text["font"]
    window.click("Aa")
    assert (window.real.settings.text_size, window.top.source.text["font"] != before) == (15, True)


def play(window, tmp_path, source, function=None):
    """Do in this process what the Lab's Play and Step do in one of their own."""
    from gui.lab.student_game import begin

    (tmp_path / "work.py").write_text(source)
    begin(window.real, tmp_path / "work.py", "step" if function else "play", function)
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
