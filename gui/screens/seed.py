"""The dialog that sets the seed, so that a whole class can play the same blocks."""

from __future__ import annotations

import re

from common.texts import text
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.field import Field
from gui.window import Window

MAX_DIGITS = 18


class SeedDialog(Dialog):
    """A field for the number. It holds for every game until the window closes, as --seed does."""

    width, height = 560, 330
    has_focused_button = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        seed = window.defaults.seed
        self.field = Field(self.canvas, lambda: None, "" if seed is None else str(seed))
        self.canvas.lasting_widgets.append(self.field)

    def draw(self) -> None:
        self.draw_frame(text("seed"))
        self.canvas.write(Box(30, 80, 500, 96), text("seed.about"), 17, align="nw", wrap=True)
        self.field.restyle(Box(30, 186, 500, 52), 26)
        commands = [
            Command("ok", self.accept, "Return"),
            Command("cancel", self.window.pop, "Escape"),
        ]
        self.buttons.add_commands(Box(30, 256, 500, 46).columns(2), commands)

    def on_enter(self) -> None:
        self.field.begin()

    def on_key(self, key: Key) -> None:
        if not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def takes_key(self, key: Key) -> bool:
        return len(key.name) == 1

    def accept(self) -> None:
        typed = self.field.get().strip()
        if typed and not re.fullmatch(rf"-?\d{{1,{MAX_DIGITS}}}", typed):
            self.window.notify(text("seed.bad", most=MAX_DIGITS))
            return
        self.window.defaults = self.window.defaults._replace(seed=int(typed) if typed else None)
        self.window.pop()
