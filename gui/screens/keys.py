"""The screen on which the keys are changed."""

from __future__ import annotations

from functools import partial

from common.saved import bindings
from common.texts import explain, text
from engine.problem import Problem
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.window import Screen, Window


class KeysScreen(Screen):
    """A button for each action of each side, and the one that is waiting for a key."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.waiting: tuple[str, str] | None = None  # the side and action that want a key
        self.problem: Problem | None = None

    def draw(self) -> None:
        canvas, keys = self.canvas, self.window.settings.keys
        heading, *rows = Box(220, 80, 740, 440).rows(len(bindings.ACTIONS) + 1, gap=8)
        for row, action in zip(rows, bindings.ACTIONS):
            canvas.write(row.replace(left=40, width=170), bindings.action_title(action), 18)
        for column, side in enumerate(bindings.DEFAULTS):
            canvas.write(
                heading.columns(3)[column], text(f"side.{side}"), 18, align="center", bold=True
            )
            for row, action in zip(rows, bindings.ACTIONS):
                words = bindings.labels(keys[side][action])
                wait = partial(self.wait, (side, action))
                self.buttons.add(row.columns(3)[column], words, wait)
        reset = partial(self.window.change_setting, "keys", bindings.DEFAULTS)
        self.buttons.add(Box(40, 612, 260, 44), text("keys.reset"), reset)
        self.draw_heading(text("keys.title"))

        words, colour = text("keys.choose"), canvas.theme.faint
        if self.waiting:
            words, colour = text("keys.press"), canvas.theme.warm
        elif self.problem:
            words, colour = explain(self.problem), canvas.theme.bad
        canvas.write(Box(40, 534, 920, 64), words, 18, colour, wrap=True)

    def wait(self, place: tuple[str, str] | None) -> None:
        self.waiting, self.problem = place, None
        self.redraw()

    def takes_key(self, key: Key) -> bool:
        return self.waiting is not None

    def on_key(self, key: Key) -> None:
        across = {"Left": -1, "Right": +1}.get(key.name)
        if self.waiting and not key.is_repeat:
            self.bind_key(*self.waiting, key.name)
        elif across and not self.waiting:
            rows = len(bindings.ACTIONS)
            self.buttons.set_focus(((self.buttons.focus or 0) + across * rows) % (3 * rows))
        elif not self.waiting:
            super().on_key(key)

    def bind_key(self, side: str, action: str, name: str) -> None:
        self.wait(None)
        if name != "Escape":
            try:
                self.window.change_setting(
                    "keys", bindings.toggled(self.window.settings.keys, side, action, name)
                )
            except Problem as problem:
                self.problem = problem
                self.redraw()
