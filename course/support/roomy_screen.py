"""A screen that uses a larger window to show more, where the others grow larger."""

from __future__ import annotations

from common.theme import THEMES
from gui.dialogs import Dialog
from gui.widgets.box import HEIGHT, WIDTH
from gui.window import Screen


class RoomyScreen(Screen):
    """Its `width` and `height` follow the window. They are never less than those of a Screen."""

    hiding = "none"  # a timer

    def redraw(self) -> None:
        window = self.window
        zoom = min(window.zoom, window.first_zoom)
        self.width = max(WIDTH, int(window.size[0] / zoom))
        self.height = max(HEIGHT, int(window.size[1] / zoom))
        self.canvas.reset(self.width, self.height, zoom, THEMES[window.settings.theme])
        self.buttons.items.clear()
        self.draw()
        self.show_or_hide()

    def on_enter(self) -> None:
        self.show_or_hide()

    def on_cover(self) -> None:
        self.canvas.after_cancel(self.hiding)
        self.hiding = self.canvas.after_idle(self.show_or_hide)  # once the other screen is there

    def on_close(self) -> None:
        self.canvas.after_cancel(self.hiding)

    def show_or_hide(self) -> None:
        """Hide under a full screen, or this one's edges would show around it."""
        screens = self.window.screens
        if self in screens:
            is_seen = all(isinstance(each, Dialog) for each in screens[screens.index(self) + 1 :])
            self.canvas.place_configure(relx=0.5 if is_seen else 2)
