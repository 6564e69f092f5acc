"""Small screens that lie on top of another."""

from __future__ import annotations

from typing import Callable, Sequence

from common.line_breaks import console_width
from common.texts import text
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
from gui.widgets.buttons import Action, Command
from gui.widgets.field import Field
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window


class Dialog(Screen):
    """A screen with a frame and a title."""

    is_dialog = True

    @property
    def body(self) -> Box:
        return self.box.inset(28, 22).cut_top(48)[1]

    def draw_frame(self, title: str, colour: str = "") -> None:
        canvas = self.canvas
        canvas.rectangle(self.box.inset(1, 1), canvas.theme.back, canvas.theme.edge, line=2)
        place = self.box.inset(24, 18).replace(height=50)
        canvas.write(place, title, 30, colour, "center", bold=True)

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
        self.height = 580 if console_width(words) + 30 * words.count("\n") > 450 else self.height
        super().__init__(window)
        self.title, self.words = title, words
        self.commands = commands or [Command("ok", lambda: None, "Escape")]

    def draw(self) -> None:
        self.draw_frame(text(self.title))
        words, row = self.body.rows([REST, 46], gap=14)
        self.text_box = TextBox(self.canvas, words, 18, self.canvas.theme.back)
        self.text_box.add(self.words)
        row = row.inset(110 * (3 - len(self.commands)), 0)
        commands = [each._replace(action=self.closing(each.action)) for each in self.commands]
        self.buttons.add_commands(row.columns(len(commands)), commands)

    def on_key(self, key: Key) -> None:
        if not self.text_box.on_key(key):
            super().on_key(key)


class Question(Dialog):
    """A line to type in. The texts NAME and NAME.about say what is asked."""

    width, height = 560, 310
    has_focused_button = False
    is_for_typing = True

    def __init__(self, window: Window, name: str, typed: str, accept: Callable[[str], str]) -> None:
        """`accept` gets the answer. It returns what is wrong with it, or "" once it has used it."""
        super().__init__(window)
        self.topic, self.accept = name, accept
        self.complaint = ""
        self.field = Field(self.canvas, lambda: None, typed)
        self.canvas.lasting_widgets.append(self.field)

    def draw(self) -> None:
        self.draw_frame(text(self.topic))
        about, field, buttons = self.body.rows([REST, 52, 46], gap=16)
        colour = self.canvas.theme.bad if self.complaint else ""
        words = self.complaint or text(f"{self.topic}.about")
        self.canvas.write(about, words, 17, colour, wrap=True)
        self.field.restyle(field, 26)
        commands = [
            Command("ok", self.answer, "Return"),
            Command("cancel", self.window.pop, "Escape"),
        ]
        self.buttons.add_commands(buttons.columns(2), commands)

    def on_enter(self) -> None:
        self.field.begin()

    def on_key(self, key: Key) -> None:
        if not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def answer(self) -> None:
        self.complaint = self.accept(self.field.get().strip())
        if self.complaint:
            self.redraw()
        else:
            self.window.pop()
