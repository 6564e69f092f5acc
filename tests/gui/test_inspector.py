"""The inspector, in the real window."""

import re
import sys

import pytest
from helpers import COUNTDOWN_MS, ROOT, marked, stack

from engine.matches.match import start, summary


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


def lines_that_ran(window):
    text = window.top.inspector.source.text
    ends = text.tag_ranges("current")
    code = "".join(text.get(start, end) for start, end in zip(ends[::2], ends[1::2]))
    return [line.split("#")[0].strip() for line in code.splitlines()]


MOVE_IS_TRIED = [
    "if game.is_over:",
    "now = game.now_block",
    "moved = BlockType(now.block, now.x, now.y + dy)",
    "if not is_blocked(game.board, moved):",
]


def test_the_live_view_marks_the_lines_that_ran_beside_the_score_and_the_next_block(window):
    screen = window.launch(board=("..########",), blocks="OOT")
    window.tap("F2", *"aaaa")
    assert lines_that_ran(window) == [*MOVE_IS_TRIED, "game.now_block = moved"]
    window.tap("a")
    window.wait(2900)
    assert lines_that_ran(window) == MOVE_IS_TRIED
    window.wait(200)
    assert lines_that_ran(window)[-1] == "game.now_block = lower"
    window.tap("space")
    assert lines_that_ran(window)[-1] == "game.next_block = GenerateBlock(game)"
    live = screen.inspector
    assert (live.score.words, {each.letter for each in live.next_block.shown.values()}) == (
        "1",
        {"T"},
    )


def test_a_pause_in_the_live_view_freezes_it_and_each_function_can_be_shown(window):
    screen = window.launch()
    window.tap("F2", "w", "a", "space", "p")
    count, last_lines = len(screen.match.inputs), []
    window.wait(2000)
    for _ in range(7):
        window.tap("d", "Next")
        last_lines.append(lines_that_ran(window)[-1])
    assert (window.top, len(screen.match.inputs), window.timers()) == (screen, count, 0)
    assert last_lines == [
        "return BlockType(grid, x=1 - len(grid), y=middle)",
        "return picture",
        "return game",
        "BlockDown(game)",
        "game.now_block = moved",
        "game.now_block = turned",
        "game.next_block = GenerateBlock(game)",
    ]
    window.tap("F1", "F1", "d", "p", "a")
    assert [move.key for move in screen.match.inputs[count:]] == ["a"]
    window.tap("Escape", "F2")
    assert window.name == "PauseDialog"
    window.tap("p", "F2", "p", "r", "r", "d")
    assert ([move.key for move in screen.match.inputs], window.timers()) == (["d"], 1)


def test_the_live_view_hides_what_the_assignment_hides(window):
    window.folder.mkdir(exist_ok=True)
    (window.folder / "assignment.ini").write_text("[assignment]\nshow_model = no\n")
    window.launch()
    window.tap("F2", "a")
    assert "moved" not in window.top.inspector.source.text.get("1.0", "end")


@pytest.mark.parametrize("mode", ["classic", "mini", "modern"])
def test_stepping_through_init_game_and_update_changes_nothing(window, mode):
    screen = window.launch(mode)
    window.tap("a", "F5", "i")
    chains, first = set(), start(screen.match.setup).games[0]
    while step := window.top.walk.step:
        chains.add(" ".join(each.function for each in (*step.callers, step)))
        last, shown = step, window.text()
        marked(window)
        window.tap("F8")
    assert "InitGame GenerateBlock" in chains and last.game == first
    assert f"A new game  ›  InitGame:{last.line}" in shown
    window.tap("u")
    assert marked(window) == "picture = copy_grid(game.board)"
    assert walk(window, "F8")[-1] == "return picture"
    window.tap("u", "F5", "d")
    assert ([move.key for move in screen.match.inputs], screen.match.is_practice) == (
        ["a", "d"],
        False,
    )


def test_the_chain_of_calls_leads_from_the_key_to_the_line(window):
    open_position(window, "Four rows at once")
    window.tap("s")
    while "remove_full_rows" not in marked(window):
        window.tap("F8")
    window.tap("F7")
    assert re.search(
        r"Key press  ›  GetPlayerInput:\d+  ›  BlockDown:\d+  ›  remove_full_rows:", window.text()
    )


def test_a_function_that_is_not_on_show_keeps_up_with_its_latest_call(window):
    window.launch()
    window.tap("F2", "space", "a")
    window.wait(1000)
    window.tap("p", "Next", "Next")
    assert lines_that_ran(window)[-1] == "game.now_block = lower"


def test_a_remote_alone_runs_a_position_and_a_refusal_shows_only_once_it_is_tested(window):
    open_position(window, "A refused turn")
    window.tap("Next")
    while "is_blocked" not in marked(window):
        assert "×" not in window.text() and "already filled" not in window.text()
        window.tap("Next")
    assert "already filled" in window.text()


def test_update_is_seen_to_put_the_block_into_the_picture(window):
    window.launch(blocks="O")
    window.tap("s", "s", "F5", "u", "F8")
    assert window.top.board.tiles.shown == {}
    window.tap("F8", "F8")
    assert set(window.top.board.tiles.shown) == {(0, 4), (0, 5), (1, 4), (1, 5)}


def test_the_text_size_changes(window):
    open_position(window, "Against the wall")
    before = window.top.source.text["font"]
    window.click("Aa")
    assert (window.real.settings.text_size, window.top.source.text["font"] != before) == (15, True)
