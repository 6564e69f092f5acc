"""The form that asks where a class's submissions are, and then runs a job with a progress bar."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Callable

from common.texts import text
from course.support.jobs import Job, Progress, pause_if_waiting
from engine.problem import Problem
from gui.dialogs import Message
from gui.screens.loading import LoadingScreen, Steps
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Command
from gui.widgets.file_dialog import choose_file, choose_folder
from gui.window import Screen, Window

ZIP_FILES, ROSTER_FILES = (".zip",), (".csv", ".xlsx", ".xls", ".txt")


class ClassForm(Screen):
    """A form for choosing paths: "export", "roster", "out", and any that a subclass adds."""

    out_ending = ""  # the name of the text that ends the suggested results folder's name

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.paths: dict[str, Path] = {}
        self.is_out_chosen = False

    def choose(self, name: str, endings: tuple[str, ...] = ()) -> None:
        """Ask for a file with one of these extensions, or for a folder if none is given."""
        root, title = self.window.root, f"class.{name}"
        chosen = choose_file(root, title, endings) if endings else choose_folder(root, title)
        if chosen:
            self.paths[name] = path = Path(chosen)
            self.is_out_chosen |= name == "out"
            if name == "export" and not self.is_out_chosen:
                stem = path.stem if endings else path.name
                self.paths["out"] = path.parent / f"{stem}-{text(self.out_ending)}"
            self.redraw()

    def forget(self, name: str) -> None:
        self.paths.pop(name, None)
        self.redraw()

    def export(self) -> Path:
        """Return the chosen folder or zip file of submissions. Raise Problem if there is none."""
        if "export" not in self.paths:
            raise Problem("choose_class")
        return self.paths["export"]

    def nothing_chosen(self, name: str) -> str:
        """Return the name of the text for a row in which nothing has been chosen."""
        return f"class.{name}.none"

    def draw_first_rows(self) -> None:
        """Draw the first two rows: the submissions and the roster."""
        archive = Command("class.zip", partial(self.choose, "export", ZIP_FILES))
        self.draw_row(0, "export", archive, Command("class.folder", partial(self.choose, "export")))
        self.draw_file_row(1, "roster", ROSTER_FILES)

    def draw_file_row(self, number: int, name: str, endings: tuple[str, ...]) -> None:
        choose = Command("class.choose", partial(self.choose, name, endings))
        self.draw_row(number, name, choose, Command("class.none", partial(self.forget, name)))

    def draw_last_row(self, title: str, start: Action) -> None:
        """Draw the row for the results folder, the heading and the buttons."""
        self.draw_row(3, "out", Command("class.folder", partial(self.choose, "out")))
        self.buttons.add(Box(660, 600, 300, 52), text("class.start"), start, "F5", size=22)
        self.draw_heading(text(title))
        words, faint = text("class.no_sandbox"), self.canvas.theme.faint
        self.canvas.write(Box(40, 596, 600, 60), words, 15, faint, wrap=True)

    def draw_row(self, number: int, name: str, *commands: Command, words: str = "") -> None:
        canvas, top = self.canvas, 96 + 122 * number
        canvas.write(Box(40, top, 920, 32), f"{number + 1}. {text(f'class.{name}')}", 19, bold=True)
        place, *buttons = Box(40, top + 38, 920, 56).split([9, 2, 2])
        canvas.card(place, canvas.theme.well)
        chosen = words or str(self.paths.get(name, ""))
        colour = canvas.theme.warm if chosen else canvas.theme.faint
        shown = chosen if len(chosen) < 110 else "…" + chosen[-108:]
        canvas.write(
            place.inset(12, 2), shown or text(self.nothing_chosen(name)), 16, colour, wrap=True
        )
        self.buttons.add_commands(buttons, commands)


def run_with_progress(
    window: Window, job: Callable[[Progress], Job[Any]], show: Action, warnings: list[str]
) -> None:
    """Run a job with a progress bar, then show its results and any warnings."""
    latest = [0.0]

    def on_progress(done: int, total: int, student: str) -> None:
        latest[0], screen.words = done / total, f"{done} / {total}   {student}"

    def steps() -> Steps:
        with closing(job(on_progress)) as running:
            for state in running:
                pause_if_waiting(state)
                yield latest[0]

    def on_done(result: None) -> None:
        show()
        if warnings:
            window.push(Message(window, "summary.eye", "\n\n".join(warnings)))

    screen = LoadingScreen(window, steps(), on_done, "class.working")
    window.push(screen)
