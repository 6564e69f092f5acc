"""The settings screen."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from common.saved.settings import CHOICES, stepped
from common.texts import text
from gui.keys_screen import KeysScreen
from gui.page import Box
from gui.screen import Screen
from gui.tiles import GHOST, Look, Tiles, solid_looks

if TYPE_CHECKING:
    from gui.app import App

SAMPLE = ["  TTT ", "   T  ", "      ", "      ", "      ", "I     ", "I    L", "IOO  L", "IOO LL"]


def value_text(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return text("yes" if value else "no")
    if isinstance(value, int):
        return text(f"value.{name}", value=value)
    return text("language.name" if name == "language" else f"theme.{value}")


def adjust(app: App, name: str, direction: int) -> None:
    app.change(name, stepped(CHOICES[name], getattr(app.settings, name), direction))


class SettingsScreen(Screen):
    def draw(self) -> None:
        app = self.app
        *boxes, last = Box(40, 96, 600, 550).rows(len(CHOICES) + 1)
        for box, name in zip(boxes, CHOICES):
            change = partial(adjust, app, name)
            value = value_text(name, getattr(app.settings, name))
            words = text(f"setting.{name}")
            self.buttons.add(box, words, partial(change, +1), value=value, adjust=change)
        self.buttons.add(last, text("keys.open"), lambda: app.push(KeysScreen(app)), align="w")
        self.draw_heading(text("settings"))

        tiles = Tiles(self.page, (690, 150), range(len(SAMPLE)), 6, 44, app.settings.letters)
        looks = solid_looks([list(row) for row in SAMPLE])
        if app.settings.ghost:
            ghost = Look(GHOST, looks[0, 2].colour)
            looks.update(dict.fromkeys([(6, 2), (6, 3), (6, 4), (7, 3)], ghost))
        tiles.paint(looks)
