"""The screen on which the keys are changed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from common.saved import bindings
from common.texts import explain, text
from engine.problem import Problem
from gui.keyboard import Key
from gui.page import Box
from gui.screen import Screen

if TYPE_CHECKING:
    from gui.app import App


class KeysScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.waiting: tuple[str, str] | None = None  # the seat and action that want a key
        self.trouble: Problem | None = None

    def draw(self) -> None:
        page, keys = self.page, self.app.settings.keys
        heading, *rows = Box(220, 80, 740, 440).rows(len(bindings.ACTIONS) + 1, gap=8)
        for row, action in zip(rows, bindings.ACTIONS):
            page.write(row.but(left=40, width=170), text(f"action.{action}"), 18)
        for column, seat in enumerate(bindings.DEFAULTS):
            page.write(
                heading.columns(3)[column], text(f"seat.{seat}"), 18, align="center", bold=True
            )
            for row, action in zip(rows, bindings.ACTIONS):
                words = bindings.labels(keys[seat][action])
                wait = partial(self.wait, (seat, action))
                self.buttons.add(row.columns(3)[column], words, wait)
        reset = partial(self.app.change, "keys", bindings.DEFAULTS)
        self.buttons.add(Box(40, 612, 260, 44), text("keys.reset"), reset)
        self.draw_heading(text("keys.title"))

        words, colour = text("keys.choose"), page.theme.faint
        if self.waiting:
            words, colour = text("keys.press"), page.theme.warm
        elif self.trouble:
            words, colour = explain(self.trouble), page.theme.bad
        page.write(Box(40, 534, 920, 64), words, 18, colour, wrap=True)

    def wait(self, place: tuple[str, str] | None) -> None:
        self.waiting, self.trouble, self.takes_every_key = place, None, place is not None
        self.redraw()

    def on_key(self, key: Key) -> None:
        across = {"Left": -1, "Right": +1}.get(key.name)
        if self.waiting and not key.is_repeat:
            self.bind_key(*self.waiting, key.name)
        elif across and not self.waiting:
            rows = len(bindings.ACTIONS)
            self.buttons.set_focus(((self.buttons.focus or 0) + across * rows) % (3 * rows))
        elif not self.waiting:
            super().on_key(key)

    def bind_key(self, seat: str, action: str, name: str) -> None:
        self.wait(None)
        if name != "Escape":
            try:
                self.app.change(
                    "keys", bindings.toggled(self.app.settings.keys, seat, action, name)
                )
            except Problem as problem:
                self.trouble = problem
                self.redraw()
