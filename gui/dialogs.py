"""Small screens that lie on top of another."""

from __future__ import annotations

from typing import Sequence

from common.texts import text
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Command
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window


class Dialog(Screen):
    """A screen with a frame and a title."""

    def draw_frame(self, title: str, colour: str = "") -> None:
        canvas = self.canvas
        whole = Box(0, 0, self.width, self.height)
        canvas.rectangle(whole.inset(2, 2), canvas.theme.back, canvas.theme.accent, line=2)
        canvas.write(Box(24, 18, self.width - 48, 50), title, 30, colour, "center", bold=True)

    def closing(self, action: Action) -> Action:
        """Return an action that first closes this dialog."""

        def close_and_act() -> None:
            self.window.pop()
            action()

        return close_and_act


class Message(Dialog):
    """A title, some text that can be scrolled and copied, and a row of buttons."""

    width, height = 720, 380

    def __init__(
        self, window: Window, title: str, words: str, commands: Sequence[Command] = ()
    ) -> None:
        """`title` is the name of a text. `words` are shown as they are."""
        super().__init__(window)
        self.title, self.words = title, words
        self.commands = commands or [Command("ok", lambda: None, "Escape")]

    def draw(self) -> None:
        self.draw_frame(text(self.title))
        self.text_box = TextBox(self.canvas, Box(28, 80, 664, 216), 18, self.canvas.theme.back)
        self.text_box.add(self.words)
        row = Box(32, 310, 656, 46).inset(110 * (3 - len(self.commands)), 0)
        commands = [each._replace(action=self.closing(each.action)) for each in self.commands]
        self.buttons.add_commands(row.columns(len(commands)), commands)

    def on_key(self, key: Key) -> None:
        if not self.text_box.on_key(key):
            super().on_key(key)
