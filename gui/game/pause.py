"""The pause dialog."""

from __future__ import annotations

from functools import partial

from common.saved.scores import time_text
from common.texts import mode_title, text
from gui.dialogs import Dialog
from gui.game.play_screen import PlayScreen
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.window import Window


class PauseDialog(Dialog):
    """The buttons of a paused game. R is next to the game keys, so a first R only opens this."""

    width, height = 324, 430

    def __init__(self, window: Window, game: PlayScreen, is_restart: bool) -> None:
        super().__init__(window)
        self.game, self.is_restart = game, is_restart
        if is_restart and "Return" not in game.game_keys():  # or a drop would restart the game
            self.buttons.focus = 1

    def draw(self) -> None:
        self.draw_frame(text("pause.restart_title" if self.is_restart else "pause.title"))
        commands = [
            Command("resume", self.window.pop, "p"),
            Command("restart", self.closing(self.game.restart), "r"),
            Command("live.step", self.closing(self.game.step_through), "F5"),
            Command("settings", partial(self.window.open, "settings")),
            Command("help", self.window.toggle_help, "F1"),
            Command("menu", self.leave),
        ]
        self.buttons.add_commands(Box(22, 84, 280, 318).rows(len(commands)), commands, align="w")

    def leave(self) -> None:
        """Only one unfinished game is kept. Before a longer one is replaced, ask."""
        game, kept = self.game, self.game.saver.rival(self.game.match)
        if not kept:
            game.leave()
            return

        def keep_the_other() -> None:
            game.saver.give_up(game.match)
            game.saver.can_continue = False
            game.leave()

        commands = [Command("keep.other", keep_the_other), Command("keep.this", game.leave)]
        commands.append(Command("cancel", lambda: None, "Escape"))
        words = text("keep.about", mode=mode_title(kept.mode), time=time_text(kept.ms))
        self.window.open("message", "keep", words, commands)

    def on_key(self, key: Key) -> None:
        """Only Enter presses a button: a player who was dropping blocks may not have stopped."""
        if key.name == "Escape" and not key.is_repeat:
            self.window.pop()
        elif key.name == "F2" and not key.is_repeat:
            self.buttons.press_hotkey("F5")
        elif key.name != "space":
            super().on_key(key)
