"""The inspector, in the real window."""

import sys

import pytest
from helpers import COUNTDOWN_MS, ROOT, marked, stack

from engine.matches.match import summary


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
    window.wait(COUNTDOWN_MS if "duel" in mode or mode == "sprint" else 0)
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
