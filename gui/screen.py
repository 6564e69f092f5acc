"""What all screens have in common. A screen keeps its state, and can draw itself afresh."""

from __future__ import annotations

import tkinter as tk
from typing import TYPE_CHECKING, Any, Callable, Sequence

from common.texts import text
from gui.buttons import Action, Buttons
from gui.keyboard import Key
from gui.page import HEIGHT, WIDTH, Box, Page

if TYPE_CHECKING:
    from gui.app import App


class Screen:
    width, height = WIDTH, HEIGHT
    has_focus_ring = True  # False where the arrow keys belong to the game
    takes_every_key = False  # True: even H, M, F1 and F11 come here

    def __init__(self, app: App) -> None:
        self.app = app
        self.page = Page(app.root, app.theme)
        self.buttons = Buttons(self.page, self.on_focus)
        self.buttons.focus = 0 if self.has_focus_ring else None
        self.bind_mouse("<Motion>", self.on_hover)
        self.bind_mouse("<Button-1>", self.on_click)

    def bind_mouse(self, sequence: str, handler: Callable[[float, float], None]) -> None:
        def in_units(event: tk.Event[Any]) -> None:
            if self.app.screens[-1] is self:  # a covered screen ignores the mouse
                handler(event.x / self.page.zoom, event.y / self.page.zoom)

        self.page.bind(sequence, in_units)

    def redraw(self) -> None:
        self.page.reset(self.width, self.height, self.app.zoom, self.app.theme)
        self.buttons.items.clear()
        self.draw()

    def draw_heading(self, words: str) -> None:
        """A title at the top left, and the way back at the top right."""
        self.page.write(Box(40, 20, 740, 50), words, 30, bold=True)
        self.buttons.add(Box(810, 26, 150, 40), text("back"), self.app.pop, "Escape")

    def draw(self) -> None:
        raise NotImplementedError

    def on_key(self, key: Key) -> None:
        self.buttons.on_key(key)

    def on_click(self, x: float, y: float) -> None:
        self.buttons.click(x, y)

    def on_hover(self, x: float, y: float) -> None:
        index = self.buttons.index_at(x, y)
        if index is not None or not self.has_focus_ring:
            self.buttons.set_focus(index)

    def on_focus(self) -> None:
        """Another button is lit."""

    def on_enter(self) -> None:
        """This screen is now on top."""

    def on_cover(self) -> None:
        """This screen is no longer on top."""

    def on_blur(self) -> None:
        """The window has lost the keyboard."""

    def save(self) -> None:
        """The program may end at any moment."""

    def on_close(self) -> None:
        """This screen is about to go."""

    def help_mode(self) -> str:
        """The mode that the help should be about."""
        below = self.app.screens[: self.app.screens.index(self)]
        return below[-1].help_mode() if below else "classic"


class Dialog(Screen):
    """A smaller screen that lies on top of another."""

    def draw_frame(self, title: str, colour: str = "") -> None:
        page = self.page
        whole = Box(0, 0, self.width, self.height)
        page.rectangle(whole.inset(2, 2), page.theme.back, page.theme.accent, line=2)
        page.write(Box(24, 18, self.width - 48, 50), title, 30, colour, "center", bold=True)

    def closing(self, action: Action) -> Action:
        """Return an action that first puts this dialog away."""

        def close_and_act() -> None:
            self.app.pop()
            action()

        return close_and_act


class Message(Dialog):
    """A title, a paragraph and a row of choices. Texts are given by key, the paragraph as it is."""

    width, height = 720, 380

    def __init__(
        self, app: App, title: str, words: str, choices: Sequence[tuple[str, Action, str]] = ()
    ) -> None:
        super().__init__(app)
        self.title, self.words = title, words
        self.choices = choices or [("ok", lambda: None, "Escape")]

    def draw(self) -> None:
        self.draw_frame(text(self.title))
        self.page.write(Box(32, 84, 656, 210), self.words, 18, align="nw", wrap=True)
        row = Box(32, 310, 656, 46).inset(110 * (3 - len(self.choices)), 0)
        for box, (name, action, hotkey) in zip(row.columns(len(self.choices)), self.choices):
            self.buttons.add(box, text(name), self.closing(action), hotkey)
