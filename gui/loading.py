"""Open a long game a little at a time, with a progress bar and a way to cancel."""

from __future__ import annotations

from time import perf_counter
from typing import TYPE_CHECKING, Any, Callable, Generator

from common.texts import text
from gui.page import Box
from gui.screen import Dialog

if TYPE_CHECKING:
    from gui.app import App

WORK_SECONDS = 0.02  # between two looks at the keyboard
BAR = Box(40, 96, 440, 20)
Steps = Generator[float, None, Any]  # it yields the share that is done, and returns its result


class LoadingScreen(Dialog):
    width, height = 520, 220

    def __init__(self, app: App, steps: Steps, on_done: Callable[[Any], object]) -> None:
        super().__init__(app)
        self.steps, self.on_done = steps, on_done
        self.share = 0.0
        self.timer = "none"

    def draw(self) -> None:
        self.draw_frame(text("loading"))
        self.page.rectangle(BAR, self.page.theme.edge)
        self.buttons.add(Box(160, 146, 200, 46), text("cancel"), self.app.pop, "Escape")

    def on_enter(self) -> None:
        """Work for a moment, and ask Tk to come back after it has drawn and read the keys."""
        stop = perf_counter() + WORK_SECONDS
        try:
            while perf_counter() < stop:
                self.share = next(self.steps)
        except StopIteration as end:
            self.app.remove_top()
            self.on_done(end.value)
            return
        except Exception:
            self.app.pop()
            raise
        with self.page.layer("bar"):
            self.page.rectangle(BAR.but(width=BAR.width * self.share), self.page.theme.accent)
        self.timer = self.page.after(2, self.on_enter)

    def on_cover(self) -> None:
        self.page.after_cancel(self.timer)

    def on_close(self) -> None:
        self.steps.close()


def load(app: App, steps: Steps, on_done: Callable[[Any], object]) -> None:
    app.push(LoadingScreen(app, steps, on_done))
