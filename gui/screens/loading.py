"""Open a long game a little at a time, with a progress bar and a way to cancel."""

from __future__ import annotations

import gc
from time import perf_counter
from typing import Any, Callable, Generator

from common.tasks import Task
from common.texts import text
from gui.dialogs import Dialog
from gui.widgets.box import REST
from gui.window import Window

WORK_SECONDS = 0.02  # how long to work before checking the keys again
Steps = Generator[float, None, Any]  # it yields the share that is done, and returns its result


class LoadingScreen(Dialog):
    """A long job that is under way, and what to do with its result."""

    width, height = 520, 220

    def __init__(
        self, window: Window, steps: Steps, on_done: Callable[[Any], object], title: str = "loading"
    ) -> None:
        super().__init__(window)
        self.task, self.on_done = Task(steps), on_done
        self.title, self.words = title, ""

    def draw(self) -> None:
        self.draw_frame(text(self.title))
        self.bar, self.caption, row = self.body.inset(12, 4).rows([20, REST, 46], gap=4)
        self.canvas.rectangle(self.bar, self.canvas.theme.edge)
        self.buttons.add(row.centred(200, row.height), text("cancel"), self.window.pop, "Escape")

    def on_enter(self) -> None:
        """Work for a moment, and ask Tk to come back after it has drawn and read the keys."""
        stop = perf_counter() + WORK_SECONDS
        try:
            while not self.task.step() and perf_counter() < stop:
                pass
        except Exception:
            self.window.pop()
            raise
        if self.task.is_done:
            self.window.remove_top()
            self.on_done(self.task.result)
            return
        gc.freeze()  # or the garbage collector would stop to look through all that is loaded
        with self.canvas.layer("bar"):
            done = self.bar.replace(width=self.bar.width * self.task.status)
            self.canvas.rectangle(done, self.canvas.theme.accent)
            self.canvas.write(self.caption, self.words, 15, self.canvas.theme.faint, "center")
        self.after(2, self.on_enter)

    def on_close(self) -> None:
        gc.unfreeze()
        self.task.cancel()
