"""Choose what to mark, and mark it."""

from __future__ import annotations

from gui.teacher.class_form import ClassForm
from gui.teacher.marks_screen import MarksScreen
from gui.widgets.file_dialog import ASSIGNMENTS
from gui.window import Window
from lab.assignment import default_assignment, load_assignment
from lab.marking.marker import Marking


class MarkForm(ClassForm):
    """A class's form, with a row for the assignment."""

    out_ending = "class.marks"

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        if window.assignment_file:
            self.paths["assignment"] = window.assignment_file

    def draw(self) -> None:
        self.draw_class()
        self.draw_file_row(2, "assignment", ASSIGNMENTS)
        self.draw_end("teacher.mark", self.start)

    def start(self) -> None:
        window, file = self.window, self.paths.get("assignment")
        assignment = load_assignment(file) if file else default_assignment(window.store.folder)
        marking = Marking(self.export(), self.paths.get("roster"), assignment, self.paths["out"])
        folder = marking.output.folder
        self.run(marking.run, lambda: window.push(MarksScreen(window, folder)), marking.warnings)
