"""Keys and time in the real window. Each row of the table in docs/platforms.md has a test here."""

import sys
from types import SimpleNamespace

import pytest
from helpers import COUNTDOWN_MS, columns

from engine.blocks import letter_of
from engine.matches.match import TICK

pytestmark = pytest.mark.system


def pressed(screen, player=0):
    return "".join(i.key for i in screen.match.inputs if i.key != TICK and i.players == (player,))


def ticks(screen):
    return [move.ms for move in screen.match.inputs if move.key == TICK]


def test_letters_in_either_case_and_arrows(window):
    screen = window.launch()
    window.tap("a", "d", "w", "s", "A", "D", "Left", "Right", "Up", "Down", "space", "j")
    assert pressed(screen) == "adwsadadws "


@pytest.mark.parametrize(
    ("system", "keysym", "keycode", "char", "state", "name"),
    [
        ("x11", "KP_Left", 83, "", 0, "KP_4"),
        ("x11", "KP_4", 83, "4", 0x10, "KP_4"),
        ("x11", "KP_Enter", 104, "\r", 0, "Return"),
        ("x11", "Cyrillic_ef", 38, "ф", 0, "a"),
        ("x11", "Cyrillic_shorti", 24, "\x11", 4, "ctrl+q"),
        ("x11", "z", 25, "z", 0, "z"),
        ("win32", "4", 100, "4", 8, "KP_4"),
        ("win32", "4", 52, "4", 8, "4"),
        ("win32", "??", 65, "ф", 8, "a"),
        ("win32", "ocircumflex", 65, "ф", 0, "a"),
        ("win32", "Q", 81, "\x11", 6, "ctrl+q"),
        ("darwin", "4", 86 << 24 | 52, "4", 0, "KP_4"),
        ("darwin", "ф", 0x444, "ф", 0, "a"),
        ("darwin", "q", 12 << 24, "q", 8, "ctrl+q"),
    ],
)
def test_key_names_on_each_system(screen, system, keysym, keycode, char, state, name):
    assert name_of(system, keysym, keycode, char, state, "Cyrillic" not in keysym) == name


def name_of(system, keysym, keycode, char="", state=0, is_latin=True, tk="8.6.13"):
    from gui.input.key_names import key_name

    widget = SimpleNamespace(getvar=lambda name: tk)
    event = SimpleNamespace(keysym=keysym, keycode=keycode, char=char, state=state, widget=widget)
    return key_name(event, system, lambda: is_latin)


@pytest.mark.parametrize(
    ("keysym", "name"),
    [
        (".", "period"),
        ("/", "slash"),
        ("+", "plus"),
        ("=", "plus"),
        ("-", "minus"),
        (">", "period"),
    ],
)
def test_tk_9_gives_punctuation_as_characters(screen, keysym, name):
    assert name_of("darwin", keysym, 47 << 24, keysym, tk="9.0.1") == name


def test_a_layout_that_is_not_latin_goes_by_place_and_a_latin_one_by_name(screen):
    assert name_of("win32", "apostrophe", 87, "'", is_latin=False) == "w"
    assert name_of("win32", "period", 191, ".", is_latin=False) == "slash"
    assert name_of("darwin", ";", 12 << 24, ";", is_latin=False) == "q"
    assert name_of("x11", "comma", 25, ",") == "comma"  # Dvorak
    assert name_of("x11", "odiaeresis", 47, "ö") == "odiaeresis"


def test_an_old_tk_on_macos_tells_keys_apart_by_keysym(screen):
    from gui.input.key_names import key_code

    old = SimpleNamespace(getvar=lambda name: "8.6.8")
    events = [SimpleNamespace(keysym=key, keycode=ord(key), widget=old) for key in "aAd"]
    assert [key_code(event, "darwin") for event in events] == ["a", "a", "d"]
    assert name_of("darwin", "d", 2 << 16 | 100, "d", is_latin=False, tk="8.6.8") == "d"


def test_a_key_that_is_released_under_alt_stops_repeating(window):
    screen = window.launch()
    window.down("a")
    window.event("KeyRelease", "a", state=0x20000 if sys.platform == "win32" else 0x8)
    window.wait(400)
    assert pressed(screen) == "a"
    assert not [each for each in window.root.bind_all() if "Alt_" in each or "F10" in each]


def test_shift_tab_goes_backwards(window):
    window.tap("Tab", "Tab")
    window.event("KeyPress", "Tab", state=1)
    window.up("Tab")
    window.tap("Return")
    assert window.top.match.setup.mode == "mini"


@pytest.mark.parametrize("mode", ["classic", "sprint", "duel"])
@pytest.mark.parametrize("first", ["r", "Escape"])
def test_the_keys_work_after_a_restart(window, mode, first):
    screen = window.launch(mode)
    window.tap(first, "r")
    window.wait(COUNTDOWN_MS)
    window.tap("a", "space")
    assert pressed(screen) == "a "


def test_a_held_key_repeats_after_170_ms_and_then_every_40(window):
    screen = window.launch()
    window.down("a")
    window.wait(260)
    window.up("a")
    window.wait(200)
    assert [move.ms for move in screen.match.inputs] == [0, 170, 210, 250]


def test_the_soft_drop_has_a_speed_of_its_own(window):
    window.real.change_setting("drop_speed", 4)
    screen = window.launch()
    window.down("a")
    window.down("s")
    window.wait(210)
    times = [[move.ms for move in screen.match.inputs if move.key == key] for key in "as"]
    assert times == [[0, 170, 210], [0, 170, 180, 190, 200, 210]]


def test_a_tap_moves_once_even_if_the_timer_of_the_tap_before_is_late(window):
    screen = window.launch()
    for _ in range(6):
        window.tap("Left")
        window.ms += 172  # the repeat is due, but Tk's timer has not fired yet
    assert pressed(screen) == "a" * 6


@pytest.mark.parametrize("with_system_repeats", [False, True])
def test_a_held_down_ends_with_its_block_under_the_classic_rules(window, with_system_repeats):
    screen = window.launch()
    window.down("Down")
    for _ in range(100):
        window.wait(30)
        if with_system_repeats:
            window.down("Down")
    assert screen.match.locks[0] == 1 and screen.match.games[0].now_block.x <= 2
    window.up("Down")
    window.down("Down")
    window.wait(1100)
    assert screen.match.locks[0] == 2


def test_a_held_down_goes_on_under_the_modern_rules_where_it_lands_nothing(window):
    screen = window.launch("modern")
    window.down("Down")
    window.wait(3000)
    assert screen.match.locks[0] == 2


@pytest.mark.parametrize("side", [0, 1])
def test_against_the_computer_a_person_has_all_the_one_player_keys(window, side):
    screen = window.launch("modern-duel", seats=("human", "easy")[:: 1 - 2 * side])
    window.wait(COUNTDOWN_MS)
    window.tap("Left", "d", "Up", "x", "z", "c", "Down", "space")
    assert (pressed(screen, side), pressed(screen, 1 - side)) == ("adwwqcs ", "")
    window.tap("F1")
    assert "Left A  ←  Numpad 4 Right" in window.text()


@pytest.mark.parametrize("with_releases", [True, False], ids=["X11", "Windows"])
def test_the_systems_own_repeat_adds_nothing(window, with_releases):
    if with_releases and sys.platform == "win32":
        pytest.skip("on Windows these are taps")
    screen = window.launch()
    for keysym in ("w", "space", "a"):
        window.down(keysym)
        for _ in range(5):
            window.wait(30)
            if with_releases:
                window.up(keysym)
            window.event("KeyPress", keysym, after=0)
        window.up(keysym)
    assert pressed(screen) == "w a"


def test_on_windows_two_taps_that_arrive_together_both_count(window, monkeypatch):
    monkeypatch.setattr("gui.input.keyboard.SYSTEM", "win32")
    screen = window.launch()
    window.tap("w")
    window.event("KeyPress", "w", after=0)
    assert pressed(screen) == "ww"


def test_of_left_and_right_the_later_wins_until_it_is_released(window):
    screen = window.launch()
    window.down("a")
    window.down("d")
    window.wait(220)
    window.up("d")
    window.wait(40)
    assert pressed(screen) == "addda"


def test_a_release_in_another_case_still_ends_the_repeat(window):
    screen = window.launch()
    window.down("a")
    window.up("A")
    window.wait(400)
    assert pressed(screen) == "a"


def test_shift_can_be_made_the_key_for_hold(window):
    window.real.open("keys").bind_key("solo", "hold", "Shift_L")
    screen = window.launch("modern")
    window.down("Shift_L")
    window.tap("A")
    window.up("Shift_L")
    window.tap("d")
    assert pressed(screen) == "cad"


def test_losing_the_focus_pauses_and_forgets_held_keys(window):
    screen = window.launch()
    window.down("a")
    window.lose_focus()
    assert (window.name, window.timers()) == ("PauseDialog", 0)
    window.tap("p")
    window.wait(400)
    assert pressed(screen) == "a"


def test_gravity_keeps_to_its_deadlines_when_the_timer_fires_late(window):
    screen = window.launch()
    window.wait(5200, step=130)
    assert ticks(screen) == list(range(500, 5001, 500))


def test_after_a_stall_it_does_not_catch_up(window):
    screen = window.launch()
    window.wait(60_000, step=60_000)
    window.wait(500)
    assert ticks(screen) == [500, 1000]


def test_with_too_much_to_do_the_game_slows_down_and_the_window_stays_alive(window):
    screen = window.launch("modern", level=15)
    send = screen.apply_input

    def slow(players, key):
        window.ms += 20
        send(players, key)

    screen.apply_input = slow
    window.wait(100, step=100)
    assert (len(ticks(screen)), window.timers()) == (2, 1)


def test_at_level_15_a_block_falls_several_rows_a_frame_and_still_gets_its_lock_delay(window):
    screen = window.launch("modern", level=15, blocks="O")
    window.wait(48, step=16)
    assert len(ticks(screen)) == 6
    window.wait(640 - 48, step=16)
    assert screen.match.locks[0] == 0
    window.wait(16, step=16)
    assert (screen.match.locks[0], ticks(screen)[20]) == (1, int(20 * 7.059 + 500))


def test_a_move_on_the_ground_restarts_the_lock_delay(window):
    screen = window.launch("modern", blocks="O")
    window.tap(*["s"] * 22)
    window.wait(400)
    window.tap("a")
    window.wait(490)
    assert screen.match.locks[0] == 0
    window.wait(20)
    assert screen.match.locks[0] == 1


def test_pause_help_and_restart_never_leave_two_timers(window):
    window.launch()
    for keys in (
        ["p", "p"],
        ["Escape", "Escape"],
        ["F1", "F1"],
        ["h", "Escape"],
        ["r", "r"],
        ["F5", "F5"],
    ):
        window.tap(keys[0])
        assert window.timers() == 0
        window.tap(keys[1])
        assert (window.name, window.timers()) == ("PlayScreen", 1)


def test_a_pause_keeps_what_is_left_of_the_wait(window):
    screen = window.launch()
    window.wait(300)
    window.tap("p")
    window.wait(5000)
    window.tap("p")
    window.wait(210)
    assert ticks(screen) == [500]


def test_modern_keys_and_a_restart_begins_a_fresh_bag(window):
    screen = window.launch("modern")
    window.tap("x", "Up", "z", "c", "space", "space")
    assert pressed(screen) == "wwqc  "
    window.tap("r", "r")
    game = screen.match.games[0]
    bag = [letter_of(game.now_block), letter_of(game.next_block), *game.queue[:5]]
    assert (sorted(bag), game.held, screen.match.inputs) == (list("IJLOSTZ"), "", [])


def test_both_duel_players_hold_a_key_after_the_countdown(window):
    screen = window.launch("duel", blocks="O")
    window.tap("space")
    window.wait(COUNTDOWN_MS)
    assert screen.match.inputs == []
    window.down("a")
    window.down("Right")
    window.wait(400)
    assert [columns(game) for game in screen.match.games] == [[0, 1], [8, 9]]
    window.wait(400)
    assert ticks(screen) == [800]
