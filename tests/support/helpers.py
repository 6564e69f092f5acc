import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from engine.blocks import cells
from engine.board import as_text
from engine.matches.match import Input, Setup, play

ROOT = Path(__file__).resolve().parents[2]
TESTS = ROOT / "tests"
COUNTDOWN_MS = 1800
TETRIS = [sys.executable, str(ROOT / "tetris.py")]


def lacking(what):
    """On a developer's machine a missing tool skips a test. In CI it fails it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def cases(name):
    return [json.loads(line) for line in (TESTS / "cases" / name).read_text().splitlines()]


def press(rule_set, game, keys):
    for key in keys:
        rule_set.GetPlayerInput(game, key)
    return game


def send(match, player, keys):
    for key in keys:
        events = play(match, Input(match.ms, (player,), key))
    return events


def stack(game):
    """The rows of the board from the highest filled one down."""
    rows = as_text(game.board)
    while rows and not rows[0].strip("."):
        del rows[0]
    return rows


def columns(game):
    return sorted({y for x, y in cells(game.now_block)})


def tetris(*arguments, cwd=None, encoding="utf-8", **environment):
    return subprocess.run(
        [*TETRIS, *map(str, arguments)],
        capture_output=True,
        stdin=subprocess.DEVNULL,
        encoding=encoding,
        cwd=cwd,
        timeout=120,
        env={**os.environ, "PYTHONIOENCODING": encoding, **environment},
    )


def last_json(output):
    return json.loads(output.splitlines()[-1])


class Window:
    """Sends Tk events to the real window, and stands in for its clock."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        self.ms = self.stamp = 1000
        never_early = 999.9999
        monkeypatch.setattr("gui.game.clock.perf_counter", lambda: self.ms / never_early)
        monkeypatch.setattr("gui.screens.loading.WORK_SECONDS", 30)  # it loads in one go
        self.open()

    def open(self):
        from tools.tour import open_window

        self.real = open_window(self.folder)
        self.root = self.real.root

    def reopen(self, is_crash=False):
        """Close the window and start again. In a crash, nothing is saved on the way out."""
        defaults = self.real.defaults
        if is_crash:
            self.monkeypatch.setattr(self.real.unfinished, "leave", lambda match: None)
            self.monkeypatch.setattr(self.real.unfinished, "save", lambda match: None)
        self.real.close()
        self.open()
        self.real.defaults = defaults
        self.top.redraw()  # the menu shows the seed

    def use_seed(self, seed):
        self.real.defaults = Setup(seed=seed)
        self.top.redraw()

    def load_in_steps(self):
        self.monkeypatch.setattr("gui.screens.loading.WORK_SECONDS", 0.002)

    def finish_loading(self):
        while self.name == "LoadingScreen":
            self.root.update()

    def until(self, words):
        give_up = time.perf_counter() + 60
        while words not in self.text() and time.perf_counter() < give_up:
            self.root.update()
            time.sleep(0.02)
        assert words in self.text()

    def choose_file(self, path):
        """Answer the next file dialogs."""
        for name in ("askopenfilename", "asksaveasfilename"):
            self.monkeypatch.setattr(f"tkinter.filedialog.{name}", lambda **options: str(path))

    def lose(self):
        self.wait(COUNTDOWN_MS if self.top.countdown.number else 0)
        for _ in range(100):
            if not self.top.match.is_over:
                self.tap("space")
        self.wait(800)

    def lose_focus(self):
        """Tk tells us that another program has the keyboard. test_real_keys.py really takes it."""
        with self.monkeypatch.context() as patch:
            patch.setattr(self.root, "focus_get", lambda: None)
            self.root.event_generate("<FocusOut>")

    def buttons(self):
        return [button.words for button in self.top.buttons.items] + list(self.form())

    def form(self):
        """Return the controls of the settings form, by their labels."""
        rows = self.top.rows if self.name == "SettingsScreen" else []
        return {row.frame.winfo_children()[-1]["text"]: row.control for row in rows}

    def solid_cells(self):
        board = self.top.inspector.boards[0] if self.top.inspector else self.top.views[0].board
        shown = board.tiles.shown
        return {(x, y) for x, y in shown if x >= 0 and shown[x, y].kind == "solid"}

    def best_scores(self, mode):
        from common.saved.scores import best_results

        return [result["score"] for result in best_results(self.real.store, mode)]

    def another_window_can_continue(self):
        from common.saved.store import Store
        from common.saved.unfinished import UnfinishedGames

        return bool(UnfinishedGames(Store(self.folder)).saved_game())

    @property
    def top(self):
        return self.real.top

    @property
    def name(self):
        return type(self.top).__name__

    def launch(self, mode="classic", **options):

        return self.real.start_game(Setup(mode, **{"seed": 1, **options}))

    def event(self, kind, keysym, after=10, **options):
        self.stamp += after
        self.root.event_generate(f"<{kind}>", keysym=keysym, time=self.stamp, **options)

    def down(self, keysym):
        self.event("KeyPress", keysym)

    def up(self, keysym):
        self.event("KeyRelease", keysym)

    def tap(self, *keysyms):
        for keysym in keysyms:
            self.down(keysym)
            self.up(keysym)
        self.root.update_idletasks()

    def wait(self, ms, step=10):
        """Move the clock on in steps, firing the pending after() whenever it is due."""
        for _ in range(round(ms / step)):
            self.ms += step
            clock = getattr(self.top, "clock", None)
            if clock and clock.timer and clock.read() + clock.speed > clock.next_deadline():
                clock.catch_up()

    def go(self, *buttons):
        for words in buttons:
            self.click(words)

    def click(self, words, across=0.2):
        self.root.update_idletasks()
        if words in self.form():
            self.form()[words].invoke()
            return
        if words not in self.buttons():
            self.click_under_more(words)
            return
        button = next(button for button in self.top.buttons.items if button.words == words)
        self.click_at(button.box.left + button.box.width * across, button.box.middle[1])

    def click_under_more(self, words):
        assert words in [command.title() for command in self.top.buttons.in_menus], self.buttons()
        with self.monkeypatch.context() as patch:
            patch.setattr("tkinter.Menu.tk_popup", lambda *place: None)  # it waits for the mouse
            self.click("More…")
        self.root.nametowidget("pop_up").invoke(words)

    def click_at(self, x, y):
        canvas = self.top.canvas
        canvas.event_generate("<Button-1>", x=canvas.px(x), y=canvas.px(y))

    def rows(self):
        tree = self.top.list_box.tree
        return [tree.item(row, "text").strip() for row in tree.get_children()]

    def pick(self, words):
        """Click a row of the screen's list."""
        tree, row = self.top.list_box.tree, str(self.rows().index(words))
        tree.see(row)
        self.root.update()
        tree.event_generate("<Button-1>", x=30, y=tree.bbox(row)[1] + 5)

    def control(self, letter):
        self.event("KeyPress", letter, state=4)
        self.up(letter)
        self.root.update()

    def notice(self):
        return self.real.notice["text"]

    def text(self):
        canvas = self.top.canvas
        items = [item for item in canvas.find_all() if canvas.type(item) == "text"]
        parts = [canvas.itemcget(item, "text") for item in items]
        if hasattr(self.top, "text_box"):
            parts.append(self.top.text_box.text.get("1.0", "end"))
        return " ".join(parts).replace("\xa0", " ")

    def timers(self):
        from tools.soak import game_timers

        return game_timers(self.real)


def marked(window, file=None):
    """Return the marked line, once it is certain that the source file has it at that number."""
    text = window.top.source.text
    number, line = text.get(*text.tag_ranges("current")).rstrip("\n").lstrip().split(" ", 1)
    source = (file or ROOT / window.top.walk.step.file).read_text(encoding="utf-8-sig")
    assert source.split("\n")[int(number) - 1] == line
    assert text.bbox(f"{number}.0")
    return line.split("#")[0].strip()
