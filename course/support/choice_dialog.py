"""A dialog that asks which of several things is meant."""

from __future__ import annotations

from typing import Callable

from common.texts import text
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.field import Field
from gui.widgets.list_box import ListBox
from gui.window import Window


class ChoiceDialog(Dialog):
    """A list to choose from. Typing narrows it."""

    width, height = 720, 560
    has_focused_button = False
    is_for_typing = True

    def __init__(
        self, window: Window, title: str, choices: list[str], on_choose: Callable[[int], object]
    ) -> None:
        """`on_choose` is called with the index of the choice."""
        super().__init__(window)
        self.title, self.choices, self.on_choose = title, choices, on_choose
        self.field = Field(self.canvas, self.fill_list)
        self.canvas.lasting_widgets.append(self.field)

    def draw(self) -> None:
        self.draw_frame(text(self.title))
        self.field.restyle(Box(28, 78, 664, 34), 16, text("marks.find"))
        self.list_box = ListBox(self.canvas, Box(28, 120, 664, 360), self.select)
        self.list_box.tree.bind("<Double-1>", lambda event: self.accept())
        commands = [
            Command("ok", self.accept, "Return"),
            Command("cancel", self.window.pop, "Escape"),
        ]
        self.buttons.add_commands(Box(140, 494, 440, 46).columns(2), commands)
        self.fill_list()

    def fill_list(self) -> None:
        words = self.field.get().strip().casefold()
        self.shown = [n for n, choice in enumerate(self.choices) if words in choice.casefold()]
        self.list_box.fill([(self.choices[number], True) for number in self.shown])
        self.select(0)

    def select(self, line: int) -> None:
        self.line = line
        self.list_box.select(line if self.shown else None)

    def accept(self) -> None:
        if self.shown:
            self.window.pop()
            self.on_choose(self.shown[self.line])

    def on_enter(self) -> None:
        self.field.focus_set()

    def takes_key(self, key: Key) -> bool:
        return len(key.name) == 1

    def on_key(self, key: Key) -> None:
        if key.name in ("Up", "Down"):
            self.list_box.step(1 if key.name == "Down" else -1)
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)
