"""What the screens show and do, in the real window."""

import gc
import json

import pytest
from helpers import COUNTDOWN_MS

from common.replay_files import load_replay
from engine.matches.match import summary


def styles(screen, style, player=0):
    return {
        place
        for place, look in screen.views[player].board.tiles.shown.items()
        if look.kind == style
    }


def test_the_menu_works_by_mouse_and_sets_the_level(window):
    plus = window.top.buttons.items[1].value_box
    window.click_at(plus.right - 10, plus.middle[1])
    window.click("Mini")
    assert (window.top.match.setup.mode, window.top.match.games[0].level) == ("mini", 2)


def test_a_new_block_and_its_ghost_are_seen_at_once_and_items_stay_constant(window):
    screen = window.launch(blocks="O")
    assert styles(screen, "solid") == {(-2, 4), (-2, 5), (-1, 4), (-1, 5)}
    assert styles(screen, "ghost") == {(18, 4), (18, 5), (19, 4), (19, 5)}
    items = len(screen.canvas.find_all())
    window.tap(*["a", "w", "space"] * 4)
    window.wait(2000)
    assert len(screen.canvas.find_all()) <= items + 4  # a preview has 4 to 8


def test_the_end_screen_keeps_the_score_and_its_replay(window, tmp_path, monkeypatch):
    screen = window.launch()
    screen.match.games[0].score = 57
    window.lose()
    assert window.name == "SoloResult"
    assert "Score 57 New record!" in window.text() and "Grade A " in window.text()
    window.tap("space", "space")
    assert window.name == "SoloResult"
    path = tmp_path / "[exit] $x {.json"
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **options: str(path))
    window.tap("F4", "Escape")
    assert load_replay(path).inputs == screen.match.inputs
    assert "Best 57" in window.text()
    assert "Continue" not in window.text()


@pytest.mark.parametrize(
    ("keys", "counts"),
    [([], True), (["F6", "F8", "F9"], True), (["BackSpace"], False), (["a"], False),
     (["a", "F9", "BackSpace"], False)],
    ids=["only opened", "looked back", "rewound", "moved", "moved and taken back"],
)  # fmt: skip
def test_only_a_rewind_or_a_move_in_the_step_view_costs_the_record(window, keys, counts):
    screen = window.launch("modern")
    window.tap("space", "F5", *keys, "F5")
    window.lose()
    assert window.best_scores("modern") == ([screen.match.games[0].score] if counts else [])


def test_a_sprint_ends_with_its_time(window):
    screen = window.launch("sprint", board=("####..####",), blocks="O")
    screen.match.is_practice, screen.match.games[0].lines = False, 39
    window.wait(COUNTDOWN_MS + 1500)
    assert window.text().startswith("Time 0:01 ")
    window.lose()
    assert window.text().startswith("Finished! Time 0:01.5 New record!")


@pytest.mark.parametrize("mode", ["classic", "sprint", "modern-duel"])
def test_a_game_that_is_left_can_be_continued(window, mode):
    left = window.launch(mode)
    window.wait(3500)
    window.tap("a", "space", "c")
    window.real.go_to_menu()
    window.click("Continue")
    assert window.top is not left
    assert window.top.match == left.match
    window.wait(3500)
    assert len(window.top.match.inputs) > len(left.match.inputs)


def test_looking_at_a_ready_position_or_a_demo_spares_the_unfinished_game(window):
    left = window.launch()
    window.tap("space")
    window.real.go_to_menu()
    window.click("Positions")
    window.tap("Return", "a", "F5")
    window.real.go_to_menu()
    window.click("Watch the computer")
    window.wait(1000)
    window.real.go_to_menu()
    window.click("Continue")
    assert window.top.match == left.match


def test_looking_back_from_the_end_screen_leaves_the_result_standing(window):
    screen = window.launch("modern")
    window.lose()
    window.tap("F2", "F6", "F5")
    assert (window.name, screen.match.is_practice) == ("SoloResult", False)
    window.tap("F2", "F6", "F9", *["F6"] * 400, "F5")
    assert (window.top, screen.match.is_practice) == (screen, True)


@pytest.mark.system
def test_settings_change_live_and_last(window):
    from common.saved.settings import load_settings

    screen = window.launch(blocks="O")
    window.tap("m", "p")
    window.click("Settings")
    for words in ("Ghost piece: show where it will land", "Letters on the tiles"):
        window.click(words)
    window.tap("Up", "Up", "Up", "Right")
    window.form()["Language"].set("简体中文")
    window.form()["Language"].event_generate("<<ComboboxSelected>>")
    assert "俄罗斯方块" in window.root.title()
    window.tap("Escape", "p")
    assert styles(screen, "ghost") == set()
    assert "得分" in window.text()
    assert "O O O O" in " ".join(window.text().split())
    kept = load_settings(window.real.store)
    assert (kept.language, kept.theme, kept.ghost, kept.letters) == ("zh", "light", False, True)
    assert json.loads((window.folder / "settings.json").read_text())["muted"] is False


def test_a_clash_is_explained_and_a_new_key_works_and_is_in_the_help(window):
    window.click("Settings")
    window.click("Change the keys…")
    window.tap("Return", "d")
    assert 'D is already "Right"' in window.text()
    window.tap("Return", "m")
    assert "M has another job" in window.text()
    window.tap("Return", "j", "Return", "a")
    screen = window.launch()
    window.tap("j", "a", "F1")
    assert [move.key for move in screen.match.inputs] == ["a"]
    assert "←  Numpad 4  J" in window.text()
    assert "Hold" not in window.text()


@pytest.mark.system
def test_resizing_redraws_to_fit(window):
    screen = window.launch()
    window.root.geometry("700x476")
    window.root.update()
    window.root.after(300, window.root.quit)
    window.root.mainloop()
    assert (screen.canvas.winfo_width(), screen.views[0].board.tiles.size) == (700, 21)


def test_an_unexpected_error_is_shown_and_logged_and_the_game_is_kept(window, monkeypatch):
    window.launch()
    window.tap("a")
    with monkeypatch.context() as patch:
        patch.setattr("engine.classic.BlockDown", lambda game: 1 / 0)
        window.tap("s")
    log = window.real.store.folder / "errors.log"
    assert "ZeroDivisionError" in window.text() and "engine/classic.py:" in window.text()
    assert "ZeroDivisionError" in log.read_text()
    log.unlink()
    window.tap("Return", "Return")
    assert (len(window.top.match.inputs), window.timers()) == (1, 1)


def test_damaged_data_is_told_and_the_game_runs(window):
    window.real.store.folder.mkdir()
    (window.real.store.folder / "scores.json").write_text("{")
    window.launch()
    assert "scores.damaged-1.json" in window.real.notice["text"]
    assert window.timers() == 1


def test_hammering_cannot_dismiss_the_result_of_a_duel(window):
    screen = window.launch("duel")
    for tally in ([0, 1], [0, 2]):
        window.lose()
        window.tap(*["space", "Return", "Down", "a"] * 5)
        assert (window.name, screen.tally) == ("DuelResult", tally)
        assert "Right player wins" in window.text()
        window.tap("Up", "Up", "Up", "Up", "Up")
        window.wait(800)
        window.tap("Return")  # after a rest it is a key like any other
        assert f"0 : {tally[1]}" in window.text()


def test_a_modern_attack_is_named_and_waits_in_a_bar_until_the_next_lock(window):
    screen = window.launch("modern-duel", board=("#########.",) * 5, blocks="I")
    window.wait(COUNTDOWN_MS)
    window.tap("w", "d", "d", "d", "d", "space")
    bar, cell = screen.views[1].bar[0], screen.views[1].board.tiles.size
    _, top, _, bottom = screen.canvas.coords(bar)
    assert (bottom - top, "Tetris!" in window.text()) == (4 * cell, True)
    window.tap("Return")
    assert screen.canvas.itemcget(bar, "state") == "hidden"


@pytest.mark.parametrize("rules", [0, 1], ids=["classic", "modern"])
def test_two_computers_play_a_duel_to_its_result(window, rules):
    window.click("Two players")
    for words, times in [("Left player", 3), ("Right player", 1), ("Rules", rules), ("Start", 1)]:
        for _ in range(times):
            window.click(words)
    screen = window.top
    for _ in range(900):
        window.wait(1000, step=200)
    assert (window.name, screen.match.winner) == ("DuelResult", 0)
    assert screen.match.games[0].lines > 0


@pytest.mark.parametrize("mode", ["demo", "modern-demo"])
def test_the_demo_plays_explains_speeds_up_and_hands_over(window, mode):
    screen = window.launch(mode)
    assert styles(screen, "ghost") == set(screen.computer.target.cells())
    assert f"{screen.computer.target.value:.1f}".rstrip("0").rstrip(".") in window.text()
    window.tap("Up", "Up", "Up")
    window.wait(3000, step=20)
    assert screen.match.games[0].lines > 3
    window.tap("Tab")
    count = len(screen.match.inputs)
    window.wait(100)
    window.tap("a")
    assert [move.key for move in screen.match.inputs[count:] if move.key != "tick"] == ["a"]


def test_a_replay_plays_pauses_seeks_and_opens_in_the_inspector(window):
    game = window.launch("modern")
    for _ in range(5):
        window.tap("a", "space")
        window.wait(1000)
    window.lose()
    window.tap("F3")
    screen = window.top
    window.wait(1500)
    window.tap("space")
    window.wait(3000)
    assert screen.match.locks[0] == 2
    slider, canvas = screen.slider, screen.canvas
    canvas.event_generate(
        "<Button-1>", x=canvas.px(slider.left + slider.width * 0.7), y=canvas.px(slider.top)
    )
    assert screen.match.locks[0] == 4
    window.tap("F5", "F8")
    assert window.top.walk.step.file == "engine/modern.py"
    window.tap("F5", "Up", "space")
    window.wait(1000)
    assert summary(screen.match) == summary(game.match)
    window.tap("space")
    window.wait(100)
    assert screen.match.locks[0] == 1


def test_the_menu_opens_a_board_file_or_says_what_is_wrong(window, tmp_path, monkeypatch):
    path = tmp_path / "局面.txt"
    monkeypatch.setattr("tkinter.filedialog.askopenfilename", lambda **options: str(path))
    path.write_text("##\n")
    window.click("Positions")
    window.click("Open a board file…")
    assert "line 1" in window.text()
    path.write_text("＃．．．．．．．．ｔ\r\n", encoding="utf-16")
    window.tap("Return")
    window.click("Open a board file…")
    assert "".join(window.top.match.games[0].board[-1]) == "#        T"


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.slow
def test_every_screen_fits_its_text_and_is_freed_when_closed(window, language):
    from gui.window import Screen
    from tools.tour import misfits, tour

    window.load_in_steps()  # the tour's loading screen never ends
    window.real.change_setting("language", language)
    for name in tour(window.real):
        assert misfits(window.real) == [], name
    window.real.go_to_menu()
    window.real.destroy(*window.real.closed)
    gc.collect()
    screens = [each for each in gc.get_objects() if issubclass(type(each), Screen)]
    assert [each for each in screens if each.window is window.real] == [window.top]


@pytest.mark.system
def test_a_long_message_scrolls_at_full_size_and_is_copied_as_it_was_written(window):
    from gui.dialogs import Message

    words = "\n".join(f"{n}：" + "很长的一行，" * 8 for n in range(20))
    window.real.push(Message(window.real, "error.title", words))
    window.root.update()
    box = window.top.text_box
    window.tap("Next", "Down")
    assert (box.text.yview()[0] > 0, box.scrollbar.winfo_ismapped()) == (True, True)
    box.text.event_generate("<Button-1>", x=5, y=5)
    window.root.update()
    window.event("KeyPress", "c", state=4)
    assert window.root.clipboard_get() == words
    window.tap("Escape", "Return", "a")
    assert window.top.match.inputs[0].key == "a"


def test_the_board_shows_what_update_returns_in_a_duel_and_in_the_step_view(window, monkeypatch):
    from engine.board import empty_grid

    picture = empty_grid(20, 10)
    picture[7][1] = "T"
    monkeypatch.setattr("engine.classic.Update", lambda game: picture)
    window.launch("duel")
    window.wait(6400)
    assert window.solid_cells() == {(7, 1)}
    window.tap("F5", "a", "F8")
    assert {place for place in window.top.board.tiles.shown if place[0] >= 0} == {(7, 1)}


CARDS = ["Classic", "Mini", "Modern", "Sprint"]
CARDS += ["Two players", "Play the computer", "Watch the computer", "Records"]
SMALL = ["Settings", "Help", "Positions", "Seed", "简体中文", "Quit"]


def test_enter_starts_or_continues_and_a_card_starts_a_new_game_beside_an_unfinished_one(window):
    ways = [*CARDS, "Do the assignment", "Teach", *SMALL]
    assert window.buttons() == ways
    window.tap("Return", "a", "Escape")
    left = window.real.last_match
    window.click("Leave the game")
    assert (left.setup.mode, window.buttons()) == ("classic", ["Continue", *ways])
    window.tap("Down", "Left", "Left", "Left", "Return")
    assert (window.top.match.setup.mode, window.top.match.inputs) == ("classic", [])
    window.real.go_to_menu()
    window.tap("Return")
    assert window.top.match == left


def test_the_arrows_reach_every_button_of_the_first_screen(window):
    buttons, reached = window.top.buttons, [0]
    for start in reached:
        for key in ("Left", "Right", "Up", "Down"):
            buttons.set_focus(start)
            window.tap(key)
            reached += {buttons.focus} - set(reached)
    assert sorted(reached) == list(range(len(buttons.items)))


def test_enter_starts_the_duel_that_has_just_been_chosen(window):
    window.go("Play the computer", "Rules", "Right player")
    window.tap("Return")
    assert window.top.match.setup[::5] == ("modern-duel", ("human", "medium"))


def test_a_setting_hides_the_course(window):
    window.go("Settings", "Hide the assignment and teaching", "Back")
    assert window.buttons() == CARDS + SMALL


@pytest.mark.parametrize("size", [(1000, 680), (1000, 760), (1024, 600)], ids=str)
def test_the_board_is_in_the_middle_and_as_tall_as_the_window_allows(window, size):
    screen = window.launch()
    window.root.geometry("{}x{}".format(*size))
    window.root.update()
    window.real.set_zoom(min(size[0] / 1000, size[1] / 680))
    tiles = screen.views[0].board.tiles
    assert abs(tiles.pixel(0, 5)[0] - size[0] / 2) <= 1
    assert size[1] - 45 < 22 * tiles.size <= size[1]


@pytest.mark.parametrize(
    ("then", "expected"),
    [("stay", ["called"]), ("cover", []), ("close", []), ("close and ask again", [])],
)
def test_a_timer_fires_once_and_only_while_its_screen_is_on_top(window, then, expected):
    screen, calls = window.real.open("records"), []

    def action():
        calls.append("called")

    screen.after(0, action)
    screen.after(0, action)
    if then == "cover":
        window.real.open("seed")
    elif then != "stay":
        window.real.pop()
    if then == "close and ask again":
        screen.after(0, action)
    window.root.update()
    assert calls == expected
