"""The way in for a teacher."""

from __future__ import annotations

from pathlib import Path

from common.texts import text
from gui.teacher.assignment_form import AssignmentForm
from gui.teacher.mark_form import MarkForm
from gui.teacher.marks_screen import MarksScreen
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.file_dialog import choose_folder
from gui.window import Screen


class TeacherScreen(Screen):
    """A button for each of a teacher's jobs."""

    def draw(self) -> None:
        window = self.window
        jobs: dict[str, Action] = {
            "set": lambda: window.push(AssignmentForm(window)),
            "mark": lambda: window.push(MarkForm(window)),
            "contest": lambda: window.open("contest"),
            "earlier": self.open_earlier,
            "page": lambda: window.open("guide", "teaching"),
        }
        for box, name in zip(Box(40, 100, 920, 540).rows(len(jobs), gap=14), jobs):
            button, about = box.split([1, 2], gap=24)
            self.buttons.add(button, text(f"teacher.{name}"), jobs[name], size=22)
            words = text(f"teacher.{name}.about")
            self.canvas.write(about, words, 17, self.canvas.theme.faint, wrap=True)
        self.draw_heading(text("teacher"))

    def open_earlier(self) -> None:
        if folder := choose_folder(self.window.root, "teacher.earlier"):
            if Path(folder, "replays").is_dir():
                self.window.open("race", Path(folder))
            else:
                self.window.push(MarksScreen(self.window, Path(folder)))
