"""For a lecture: the position editor, the step view at its largest, seeds and practice games."""

import json
import shutil

import pytest
from helpers import TESTS, stack, tetris

from common.saved.positions import saved_positions
from common.saved.store import Store
from engine.matches.ready_positions import POSITIONS


def mouse(window, event, x, y):
    canvas, (across, down) = window.top.canvas, window.top.board.tiles.box(x, y).middle
    canvas.event_generate(event, x=canvas.px(across), y=canvas.px(down))


def draw_a_slot(window):
    window.click("Positions")
    window.tap("n")
    window.root.update()
    mouse(window, "<Button-1>", 19, 0)
    for y in range(1, 10):
        mouse(window, "<B1-Motion>", 19, y)
    assert "needs an empty cell" in window.notice()
    mouse(window, "<Button-1>", 19, 8)
    window.click("O")
    window.click("T")
    window.tap(*["Right"] * 6, *["s"] * 25)


def save_as(window, name):
    window.top.field.delete(0, "end")
    window.top.field.insert(0, name)
    window.control("s")


def test_a_drawn_position_is_stepped_saved_listed_and_deleted(window):
    draw_a_slot(window)
    window.tap("F2")
    window.wait(2000)
    game = window.top.walk.match.games[0]
    assert (stack(game), game.now_block.x, game.now_block.y) == (["########.."], 17, 7)
    window.tap("s", "F9")
    assert window.top.walk.match.games[0].score == 1
    window.tap("Escape")
    save_as(window, "第 5 周 [x] $y")
    window.reopen()
    window.click("Positions")
    window.pick("第 5 周 [x] $y")
    window.tap("Return", "s", "F9", "F5", "space")
    assert stack(window.top.match.games[0]) == ["...TTT....", "....T...OO"]
    window.real.go_to_menu()
    window.click("Positions")
    window.pick("第 5 周 [x] $y")
    window.tap("Delete")
    window.click("Delete")
    assert window.rows()[-1] == "Modern: a T-spin double" and not saved_positions(window.real.store)


def test_the_editor_loses_no_work(window):
    draw_a_slot(window)
    save_as(window, "")
    assert "Give the position a name" in window.notice()
    window.tap(*"ham", "Return", "Escape", "n", "s")
    save_as(window, "ham")
    assert "already a position" in window.text()
    window.tap("Escape", "Escape")
    assert "not saved" in window.text()
    window.tap("Return")
    assert window.top.position.keys == "s"
    assert saved_positions(window.real.store)["ham"].blocks == "OT"


def test_a_quick_drag_misses_no_cell_and_space_lowers_the_block(window):
    draw_a_slot(window)
    mouse(window, "<Button-1>", 15, 0)
    mouse(window, "<B1-Motion>", 15, 5)
    assert window.top.rows()[15] == "######...."
    window.tap("space")
    assert window.top.game.room_below() == 0 and window.top.game.now_block.x > 10


def test_a_cell_in_the_blocks_way_lifts_it_and_another_mode_keeps_what_fits(window):
    draw_a_slot(window)
    mouse(window, "<Button-1>", 10, 8)
    assert window.top.game.now_block.x == 7
    window.click("Rules")
    assert (stack(window.top.game), window.top.position.blocks) == (["######."], "O")


def test_positions_of_format_1_open_and_a_bad_one_is_explained(window, tmp_path):
    store = Store(shutil.copytree(TESTS / "fixtures" / "version1" / "saved", tmp_path / "saved"))
    assert saved_positions(store)["第 5 周"][:4] == (
        *("classic", ["..........", "####..####"], "OT", "sssss"),
    )
    bad = {"mode": "classic", "board": ["###"], "blocks": "", "keys": ""}
    entries = {"short": bad, "chess": {**bad, "mode": "chess"}}
    window.folder.mkdir(exist_ok=True)
    (window.folder / "positions.json").write_text(json.dumps({"version": 1, "positions": entries}))
    window.click("Positions")
    for name, cause in [("short", "line 1"), ("chess", "classic")]:
        window.pick(name)
        window.tap("Return")
        assert window.name == "Message" and cause in window.text().lower()
        window.tap("Escape")


def click_line(window, words):
    text = window.top.source.text
    place = text.search(words, "@0,0")
    text.see(place)
    window.root.update()
    left, top, _, _ = text.bbox(place)
    text.event_generate("<Button-1>", x=left, y=top + 4)


def test_run_to_a_line_and_step_out(window):
    window.real.open("positions").open_ready("four_rows")
    window.tap("s", "F3")
    assert "First click the line" in window.notice()
    click_line(window, "game.now_block = lower")
    window.tap("F3")
    assert "does not run" in window.notice() and window.top.walk.index == 0
    click_line(window, "full_row = grid.pop")
    window.tap("F3", "F3", "F3")
    step = window.top.walk.step
    assert (step.function, step.variables["count"]) == ("remove_full_rows", 2)
    window.tap("F10")
    step = window.top.walk.step
    assert (step.function, step.variables["count"]) == ("BlockDown", 4)
    window.tap("F10", "F10")
    assert window.top.walk.step is None and window.top.walk.match.games[0].score == 10


@pytest.mark.parametrize("size", [19, 21, 27])
@pytest.mark.parametrize("name", ["wall", "refused_turn", "saved", "kick"])
@pytest.mark.slow
def test_the_step_view_shows_ten_lines_and_breaks_no_word(window, name, size):
    window.real.change_setting("text_size", size)
    window.real.open("positions").open_ready(name)
    window.tap(POSITIONS[name].try_key)
    text, seen = window.top.source.text, set()
    while step := window.top.walk.step:
        window.root.update()
        if (step.file, step.line) not in seen:
            seen.add((step.file, step.line))
            lines, y = set(), 5
            while (
                (place := text.dlineinfo(f"@0,{y}"))
                and y < place[1] + place[3]
                and place[3] > place[4]
            ):
                start, y = text.index(f"@0,{y}"), place[1] + place[3]
                lines.add(start.split(".")[0])
                assert text.get(f"{start}-1c").isspace() or start == "1.0", text.get(start)
            assert len(lines) >= 10 and str(step.line) in lines, (step.file, step.line)
        window.tap("F8")
    assert len(seen) > 5


def test_a_game_starts_from_the_seed_that_an_end_screen_shows(window):
    window.click("Classic")
    first = window.top.match
    window.lose()
    assert f"Seed {first.setup.seed}" in window.text() and "Practice" not in window.text()
    window.tap("Escape")
    window.click("Seed")
    window.root.update()
    window.tap("h", "Return")
    assert "whole number" in window.text()
    window.tap("BackSpace", *str(first.setup.seed), "Return")
    window.click("Classic")
    window.lose()
    assert window.real.last_match.games == first.games
    window.tap("Escape")
    window.click(f"Seed {first.setup.seed}")
    window.root.update()
    window.tap("BackSpace", "Return")
    assert window.real.defaults.seed is None and "Seed" in window.buttons()


@pytest.mark.parametrize("mode", ["classic", "duel"])
def test_a_replay_says_if_it_was_practice_as_one_from_keys_is(window, tmp_path, mode):
    keys = ["--keys", "a "] * (2 if mode == "duel" else 1)
    tetris(mode, *keys, "--seed", 5, "--record", tmp_path / "keys.json")
    window.choose_file(tmp_path / "keys.json")
    window.go("Records", "Open a replay file…")
    window.finish_loading()
    assert "Seed 5  ·  Practice game" in window.text()


def test_escape_goes_from_a_position_back_to_the_list_and_f5_plays_on(window):
    window.click("Positions")
    positions = window.top
    window.tap("Down", "Return", "a", "F8", "Escape")
    assert (window.top, positions.chosen, window.timers()) == (positions, 2, 0)
    window.tap("Return")
    window.click("Positions")
    assert window.top is positions
    window.tap("Return", "F5", "s")
    assert (window.name, window.top.match.inputs[-1].key) == ("PlayScreen", "s")
    window.tap("Escape")
    window.click("Leave the game")
    assert window.top is positions
    window.tap("Escape", "Escape")
    assert window.buttons()[0] == "Classic"
