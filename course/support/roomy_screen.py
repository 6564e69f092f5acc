"""A screen that uses a larger window to show more, where the others grow larger."""

from __future__ import annotations

from gui.window import Screen


class RoomyScreen(Screen):
    """Its `width` and `height` follow the window. They are never less than those of a Screen."""

    fills_window = True

    def zoom(self) -> float:
        return min(self.window.zoom, self.window.first_zoom)
