"""What is seen when something happens, and that none of it gets in the player's way."""

from random import Random

import pytest
from helpers import COUNTDOWN_MS

from common.theme import LEVEL_COLOURS
from engine.computer.player import STRENGTHS, ComputerPlayer

WELL = ("T.........", "#########.", "##.######.", "#########.", "#########.")  # an I clears three
INTO_THE_WELL = ["w", "d", "d", "d", "d", "space"]


def running(screen, player=0):
    tag = screen.views[player].board.tiles.tag
    return {name.split("-")[0] for name in screen.animations.running if name.endswith(tag)}


def items(screen, effect, player=0):
    return screen.canvas.find_withtag(screen.effects[player].name(effect))


def words(screen, effect):
    return {screen.canvas.itemcget(item, "text") for item in items(screen, effect)}


def displaced(screen, player=0):
    """Return each cell that is not drawn in its own place, and by how many rows."""
    tiles, found = screen.views[player].board.tiles, {}
    for place, item in tiles.items.items():
        if down := screen.canvas.coords(item)[1] - tiles.pixel(*place)[1]:
            found[place] = round(down / tiles.size, 1)
    return found


def test_a_clear_flashes_and_the_rows_above_fall_while_the_next_key_acts(window):
    screen = window.launch(board=WELL, blocks="IO")
    window.tap(*INTO_THE_WELL, "a")
    canvas, tiles = screen.canvas, screen.views[0].board.tiles
    lit = {
        round((canvas.coords(i)[1] - tiles.pixel(0, 0)[1]) / tiles.size)
        for i in items(screen, "clear")
    }
    assert lit == {16, 18, 19}
    assert displaced(screen) == {(18, 0): -3, **{(19, y): -2 for y in range(10) if y != 2}}
    assert (words(screen, "points"), screen.match.games[0].now_block.y) == ({"+7"}, 2)
    height = canvas.coords(items(screen, "points")[0])[1]
    window.wait(280)
    assert -3 < displaced(screen)[18, 0] < 0
    assert canvas.coords(items(screen, "points")[0])[1] < height
    window.wait(100)
    assert (displaced(screen), items(screen, "clear")) == ({}, ())


def test_a_drop_leaves_a_trail_and_glints_and_then_only_gravity_has_a_timer(window):
    screen = window.launch(blocks="OO")
    count = len(screen.canvas.find_all())
    window.tap("space")
    assert (running(screen), len(items(screen, "glint"))) == ({"trail", "glint"}, 4)
    window.wait(300)
    assert set(screen.clock.jobs) == {"tick", "save"}
    assert abs(len(screen.canvas.find_all()) - count) <= 4  # a preview has 4 to 8 items
    window.tap(*["s"] * 21)
    assert running(screen) == {"glint"}


@pytest.mark.parametrize(
    ("mode", "board", "blocks", "keys", "lines", "banner"),
    [
        ("classic", ["#########."] * 5, "I", INTO_THE_WELL, 0, "Tetris!\nLevel 2"),
        ("classic", ["####..####"] * 5, "OO", ["space", "space"], 0, "Combo ×2"),
        ("modern", ["####..####"] * 3, "O", ["space"], 9, "Level 2"),
        ("modern", ["####......", "###...####", "####.#####"], "T",
         ["w", *"s" * 20, "w", "space"], 0, "T-spin double"),
        ("modern", ["#########."] * 8, "II", INTO_THE_WELL * 2, 0,
         "Back-to-back\nTetris!\nCombo ×2\nAll clear!"),
    ],
)  # fmt: skip
def test_banners(window, mode, board, blocks, keys, lines, banner):
    screen = window.launch(mode, board=tuple(board), blocks=blocks)
    screen.match.games[0].lines = lines
    window.tap(*keys)
    assert words(screen, "banner") == {banner}
    window.wait(1200)
    assert words(screen, "banner") == set()


def test_the_walls_warn_of_a_high_pile_until_it_is_lower(window):
    screen = window.launch(board=("####..####",) * 2, blocks="O")
    assert screen.views[0].board.wall_colour == LEVEL_COLOURS[0]
    screen = window.launch(board=("####..####",) * 16, blocks="O")
    assert screen.views[0].board.wall_colour == screen.canvas.theme.bad
    window.tap("space")
    assert screen.views[0].board.wall_colour == LEVEL_COLOURS[0]


def test_at_the_end_the_board_greys_out_from_the_bottom(window):
    screen = window.launch(board=("....O.....",) * 19, blocks="O")
    shown, seen = screen.views[0].board.tiles, []
    colour = shown.shown[19, 4].colour
    window.tap("space")
    for _ in range(3):
        seen.append([x for x in range(20) if shown.shown[x, 4].colour == colour])
        window.wait(310)
    assert seen == [list(range(20)), list(range(9)), []]
    assert window.name == "SoloResult"


def test_rows_fly_across_and_shake_the_other_board_as_they_arrive(window):
    screen = window.launch("duel", board=WELL, blocks="I")
    window.wait(COUNTDOWN_MS)
    window.tap(*INTO_THE_WELL)
    boards, canvas = screen.boards(), screen.canvas
    for board in boards:
        bars = [canvas.extent(item).middle for item in items(screen, "send")]
        assert [board.box.contains(*middle) for middle in bars] == [True] * 3
        window.wait(420 if board is boards[0] else 70)
    assert set(displaced(screen, 1).values()) == {-0.4}
    window.wait(200)
    assert displaced(screen, 1) == {}


def test_with_less_motion_nothing_moves_or_flashes_but_the_words_are_there(window):
    window.real.change_setting("less_motion", True)
    screen = window.launch("duel", board=("#########.",) * 5, blocks="I")
    window.wait(COUNTDOWN_MS)
    window.tap(*INTO_THE_WELL)
    assert (running(screen), running(screen, 1)) == ({"points", "banner"}, set())
    places = [screen.canvas.coords(item) for item in screen.canvas.find_all()]
    window.wait(500)
    assert [screen.canvas.coords(item) for item in screen.canvas.find_all()] == places


def test_an_effect_waits_when_an_overloaded_clock_falls_back(window):
    screen = window.launch(blocks="OO")
    window.wait(400)
    window.tap("space")
    screen.clock.set_time(0)
    screen.animations.show_frame()
    assert running(screen) == {"trail", "glint"}


def test_nothing_flashes_more_than_three_times_a_second(window):
    screen, flashes = window.launch("demo"), []
    window.tap(*["Up"] * 3)
    start, colour = screen.animations.start, screen.canvas.theme.flash

    def watch(name, ms, step):
        start(name, ms, step)
        drawn = screen.canvas.find_withtag(name)
        is_lit = name.startswith("clear") and screen.canvas.itemcget(drawn[0], "fill") == colour
        if is_lit or name.startswith("glint"):
            flashes.append(window.ms)

    screen.animations.start = watch
    window.wait(4000)
    assert screen.match.locks[0] > 25 and len(flashes) > 6
    assert min(fourth - first for first, fourth in zip(flashes, flashes[3:])) >= 1000


@pytest.mark.parametrize("mode", ["classic", "modern-duel", "duel"])
def test_whatever_interrupts_an_effect_leaves_every_tile_in_its_place(window, mode):
    screen, rng = window.launch(mode, board=("####..####",) * 6, blocks="OOO"), Random(mode)
    computer = ComputerPlayer(STRENGTHS["hard"])
    while screen.match.locks[0] < 25 and not screen.match.is_over:
        screen.countdown.skip()
        window.tap(computer.next_key(screen.match.games[0]).replace(" ", "space"))
        window.wait(rng.choice([0, 20, 100]))
        window.tap(*rng.choice([[]] * 12 + [["p", "p"], ["m"], ["Return"]]))
    window.wait(690)
    assert screen.match.games[0].lines >= 6
    assert [displaced(screen, player) for player in range(len(screen.views))] == [{}] * len(
        screen.views
    )


@pytest.mark.parametrize("mode", ["sprint", "duel"])
def test_a_countdown_begins_the_game_and_follows_a_pause_and_costs_no_time(window, mode):
    screen = window.launch(mode)
    for _ in range(2):
        shown = []
        for _ in range(3):
            window.tap("d")
            window.wait(COUNTDOWN_MS / 3 - 10)
            shown += {
                screen.canvas.itemcget(i, "text") for i in screen.canvas.find_withtag("countdown")
            }
            window.wait(10)
        assert (shown, screen.canvas.find_withtag("countdown")) == (["3", "2", "1"], ())
        window.wait(300)
        window.tap("a", "p")
        window.wait(5000)
        window.tap("p")
    assert [(move.ms, move.key) for move in screen.match.inputs] == [(300, "a"), (600, "a")]


def test_a_dialog_dims_the_screen_behind_it_and_its_widgets_until_it_closes(window):
    window.click("Positions")
    screen = window.top
    frame, tree = screen.list_box, screen.list_box.tree

    def look():
        return frame["background"], tree["style"], bool(screen.canvas.find_withtag("dark"))

    window.real.open("message", "help", "")
    assert look() == ("#0b0e14", "Dark.Large.Treeview", True)
    window.real.remove_top()
    assert look() == ("#1c2232", "Large.Treeview", False)
