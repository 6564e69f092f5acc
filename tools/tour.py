"""A walk through every screen. The screenshots are taken along it, and a test checks its text."""

from __future__ import annotations

from pathlib import Path
from typing import Iterator

from common.saved import scores
from common.saved.settings import Settings
from common.saved.store import Store
from common.texts import explain
from engine.match import Setup
from engine.modern_game import ModernGame
from engine.pilot import STRENGTHS, Pilot
from engine.problem import Problem
from gui.app import App
from gui.duel_setup import DuelSetup
from gui.keyboard import Key
from gui.keys_screen import KeysScreen
from gui.lab_screen import LabScreen
from gui.launch import launch
from gui.play import PlayScreen
from gui.positions import PositionsScreen
from gui.screen import Message
from gui.settings_screen import SettingsScreen
from lab.runner import check_file
from lab.starter import starter_text

STUDENT = """
def Update(game):
    picture = copy_grid(game.board)
    for x, y in cells(game.now_block):
        if x >= 0:
            picture[x][y] = "#"
    return picture

def BlockMove(game, dy):
    moved = game.now_block  # 1. copy
    moved.y += dy  # 2.
    if not is_blocked(game.board, moved):  # 3.
        game.now_block = moved  # 4.

def BlockRotate(game):
    turns = 0
    while turns < 1:
        game.now_block.block = game.now_block.block
"""


def open_app(folder: Path, language: str = "en", theme: str = "dark") -> App:
    app = App(Store(folder), Settings(language, theme, muted=True))
    app.go_home()
    app.root.update()
    return app


def press(app: App, *names: str) -> None:
    for name in names:
        app.screens[-1].on_key(Key(name))


def mid_game(app: App, setup: Setup, blocks: int = 31) -> PlayScreen:
    """Return a game that a careless computer has played for a while, with its clock stopped."""
    screen = launch(app, setup)
    screen.timer.stop()
    screen.timer.now = 83_400
    for player, game in enumerate(screen.match.games):
        pilot = Pilot(STRENGTHS["easy"], seed=player)
        while screen.match.locks[player] < blocks and not screen.match.is_over:
            screen.send((player,), pilot.next_key(game))
        for key in "csssss":
            screen.send((player,), key)
    screen.redraw()
    return screen


def lose(screen: PlayScreen) -> None:
    while not screen.match.is_over:
        screen.send((0,), " ")
    screen.show_result()


def games(app: App) -> Iterator[str]:
    screen = mid_game(app, Setup("classic", seed=12), 29)
    yield "classic"
    screen.toggle_inspector()
    for key in "waaaaas":
        screen.send((0,), key)
    screen.paint()
    yield "inspector-live"
    screen.toggle_inspector()
    screen.pause()
    yield "pause"
    app.show_help()
    yield "help"
    press(app, "Escape", "Escape")
    lose(screen)
    yield "result"
    press(app, "F3", "p", "End", "Left")
    yield "replay"
    for mode in ("mini", "modern", "sprint", "demo", "modern-demo"):
        app.go_home()
        mid_game(app, Setup(mode, seed=3), 9 if mode == "mini" else 24)
        yield mode


def duels(app: App) -> Iterator[str]:
    app.push(DuelSetup(app, print))
    yield "duel-setup"
    app.go_home()
    launch(app, Setup("duel", seed=2)).timer.run()
    yield "countdown"
    for mode in ("modern-duel", "duel"):
        app.go_home()
        screen = mid_game(app, Setup(mode, seed=2), 14)
        if isinstance(screen.match.games[1], ModernGame):
            screen.match.games[1].incoming = (4,)
            screen.paint()
        yield mode
        app.show_help()
        yield f"help-{mode}"
        app.pop()
    screen.toggle_inspector()
    yield "inspector-duel"
    screen.toggle_inspector()
    lose(screen)
    yield "duel-result"
    press(app, "F3", "p", "End")
    yield "duel-replay"


def inspector(app: App) -> Iterator[str]:
    stops = {
        "wall": ["a", *["F8"] * 5],
        "refused_turn": ["w", *["F8"] * 45],
        "gap": ["s", *["F8"] * 10],
        "kick": ["w", *["F8"] * 12],
        "t_spin": [],
    }
    for name, keys in stops.items():
        app.go_home()
        positions = PositionsScreen(app)
        app.push(positions)
        if name == "wall":
            yield "positions"
        positions.open(name)
        press(app, *keys)
        yield f"step-{name}"
    press(app, "w", "F5", "space")
    yield "t-spin"


def lab(app: App) -> Iterator[str]:
    app.push(LabScreen(app))
    yield "lab-welcome"
    path = Path(app.store.folder, "my_tetris.py")
    path.write_text(starter_text() + STUDENT, encoding="utf-8")
    screen = LabScreen(app)
    app.push(screen)
    screen.file = path
    screen.show_report(check_file(path))
    screen.on_cover()
    yield "lab"
    press(app, "F2", "F8", "F8")
    yield "lab-step"
    app.pop()
    screen.check = None
    screen.redraw()
    press(app, "p", "w")
    yield "lab-fault"


def menus(app: App) -> Iterator[str]:
    app.push(SettingsScreen(app))
    yield "settings"
    app.push(KeysScreen(app))
    press(app, "Return", "d")
    yield "keys"
    for score in (41, 112):
        result = {
            "score": score,
            "lines": score * 2 // 3,
            "level": 2,
            "ms": 1,
            "date": "2026-12-25",
        }
        scores.add_result(app.store, "classic", result)
    app.go_home()
    app.notify(explain(Problem("damaged_data", file="scores.json", kept="scores.damaged-1.json")))
    app.push(Message(app, "error.problem", explain(Problem("full_row", file="board.txt", line=3))))
    yield "trouble"
    assert app.notice
    app.notice.place_forget()
    press(app, "Escape", "Down")
    yield "menu"


def tour(app: App) -> Iterator[str]:
    """Yield a name whenever a screen is ready to be looked at."""
    for part in (games, duels, inspector, lab, menus):
        app.go_home()
        for name in part(app):
            app.root.update_idletasks()
            yield name
