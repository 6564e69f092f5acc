"""The name of each screen. window.open("help", ...) shows HelpScreen(window, ...), and so on.

A screen's file is imported when the screen is first opened, so that the game starts quickly.
These are real import statements, because PyInstaller finds our files by reading them.
"""

from __future__ import annotations

from typing import Callable

from gui.window import Screen


def find_screen(name: str) -> Callable[..., Screen]:
    """Return the class or function that makes a screen."""
    # fmt: off
    if name == "menu":
        from gui.screens.menu import MenuScreen
        return MenuScreen
    if name == "game":
        from gui.game.play_screen import PlayScreen
        return PlayScreen
    if name == "duel":
        from gui.game.duel import DuelScreen
        return DuelScreen
    if name == "demo":
        from gui.game.demo import DemoScreen
        return DemoScreen
    if name == "pause":
        from gui.game.pause import PauseDialog
        return PauseDialog
    if name == "result":
        from gui.game.result import SoloResult
        return SoloResult
    if name == "duel_result":
        from gui.game.result import DuelResult
        return DuelResult
    if name == "replay":
        from gui.game.replay_screen import ReplayScreen
        return ReplayScreen
    if name == "steps":
        from gui.inspector.match_steps import MatchSteps
        return MatchSteps
    if name == "duel_setup":
        from gui.screens.duel_setup import DuelSetup
        return DuelSetup
    if name == "records":
        from gui.screens.records import RecordsScreen
        return RecordsScreen
    if name == "positions":
        from gui.screens.positions import PositionsScreen
        return PositionsScreen
    if name == "settings":
        from gui.screens.settings import SettingsScreen
        return SettingsScreen
    if name == "keys":
        from gui.screens.keys import KeysScreen
        return KeysScreen
    if name == "seed":
        from gui.screens.seed import seed_dialog
        return seed_dialog
    if name == "help":
        from gui.screens.help import HelpScreen
        return HelpScreen
    if name == "loading":
        from gui.screens.loading import LoadingScreen
        return LoadingScreen
    if name == "message":
        from gui.dialogs import Message
        return Message
    # fmt: on
    raise KeyError(f"gui/find_screen.py has no screen named {name!r}")
