"""Where a student begins, and where a teacher begins. The menu opens these two screens."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from common.texts import text
from course.assignment.assignment_form import AssignmentForm
from course.gradebook.marking_screens import MarkForm
from course.lab.hidden_answers import hidden_functions
from gui.dialogs import Message
from gui.widgets.buttons import MAIN, PLAIN, Action, Command
from gui.widgets.file_dialog import choose_folder
from gui.window import Screen


class StartScreen(Screen):
    """A button for each of somebody's jobs, with a sentence beside it. The first stands out."""

    button_size = 20

    def jobs(self) -> dict[str, Action]:
        raise NotImplementedError

    def draw(self) -> None:
        jobs = self.jobs()
        for box, job in zip(self.body.inset(0, 12).rows(len(jobs), gap=14), jobs):
            button, about = box.centred(box.width, 76).split([1, 2], gap=24)
            look = PLAIN if self.buttons.items else MAIN
            self.buttons.add(button, text(f"{self.name}.{job}"), jobs[job], look=look)
            words = text(f"{self.name}.{job}.about")
            self.canvas.write(about, words, 17, self.canvas.theme.faint, wrap=True)
        self.draw_heading(text(f"menu.{self.name}"))


class StudentScreen(StartScreen):
    """The steps of doing the assignment, in their order."""

    def jobs(self) -> dict[str, Action]:
        read = partial(self.window.open, "guide")
        return {
            "guide": read,
            "lab": partial(self.window.open, "lab"),
            "hand_in": partial(read, "guide/18-handing-in"),
            "player": partial(read, "guide/23-ChooseKeys"),
        }


class TeacherScreen(StartScreen):
    """A teacher's jobs."""

    def jobs(self) -> dict[str, Action]:
        window = self.window
        return {
            "set": lambda: window.push(AssignmentForm(window)),
            "mark": lambda: window.push(MarkForm(window)),
            "contest": partial(window.open, "contest"),
            "earlier": self.open_earlier,
            "lecture": self.lecture,
            "page": partial(window.open, "guide", "teaching"),
        }

    def lecture(self) -> None:
        """Open the positions. If the assignment hides our code, first offer to show it."""
        window = self.window

        def show_answers() -> None:
            window.remembered["shows_answers"] = True

        window.open("positions")
        if hidden_functions(window):
            commands = [
                Command("teacher.show_code", show_answers),
                Command("teacher.keep_hidden", lambda: None, "Escape"),
            ]
            window.push(Message(window, "teacher.lecture", text("teacher.is_hidden"), commands))

    def open_earlier(self) -> None:
        if folder := choose_folder(self.window.root, "teacher.earlier"):
            if Path(folder, "replays").is_dir():
                self.window.open("race", Path(folder))
            else:
                self.window.open("gradebook", Path(folder))
