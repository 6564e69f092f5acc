"""The pause dialog."""

from __future__ import annotations

from functools import partial

from common.texts import text
from gui.dialogs import Dialog
from gui.game.result import GameActions
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.window import Window


class PauseDialog(Dialog):
    """The buttons of a paused game. R is next to the game keys, so a first R only opens this."""

    width, height = 324, 430

    def __init__(self, window: Window, actions: GameActions, is_restart: bool) -> None:
        super().__init__(window)
        self.actions, self.is_restart = actions, is_restart

    def draw(self) -> None:
        self.draw_frame(text("pause.restart_title" if self.is_restart else "pause.title"))
        commands = [
            Command("resume", self.window.pop, "p"),
            Command("restart", self.closing(self.actions.restart), "r"),
            Command("inspector", self.closing(self.actions.step_through), "F2"),
            Command("settings", partial(self.window.open, "settings")),
            Command("help", self.window.toggle_help, "F1"),
            Command("menu", self.actions.leave),
        ]
        self.buttons.add_commands(Box(22, 84, 280, 318).rows(len(commands)), commands, align="w")

    def on_key(self, key: Key) -> None:
        """Only Enter presses a button: a player who was dropping blocks may not have stopped."""
        if key.name == "Escape" and not key.is_repeat:
            self.window.pop()
        elif key.name == "F5" and not key.is_repeat:  # as in the game
            self.buttons.press_hotkey("F2")
        elif key.name != "space":
            super().on_key(key)
