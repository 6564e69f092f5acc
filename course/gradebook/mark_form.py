"""The form in which a teacher chooses what to mark, and starts the marking."""

from __future__ import annotations

from course.assignment.settings import ASSIGNMENT_FILES, default_assignment, load_assignment
from course.gradebook.mark_class import Marking
from course.gradebook.marks_screen import MarksScreen
from course.results.class_form import ClassForm
from gui.window import Window


class MarkForm(ClassForm):
    """A ClassForm with an extra row for the assignment."""

    out_ending = "class.marks"

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        if file := window.remembered.get("assignment_file"):
            self.paths["assignment"] = file

    def draw(self) -> None:
        self.draw_first_rows()
        self.draw_file_row(2, "assignment", ASSIGNMENT_FILES)
        self.draw_last_row("teacher.mark", self.start)

    def start(self) -> None:
        window, file = self.window, self.paths.get("assignment")
        assignment = load_assignment(file) if file else default_assignment(window.store.folder)
        marking = Marking(self.export(), self.paths.get("roster"), assignment, self.paths["out"])
        folder = marking.output.folder
        self.run(marking.run, lambda: window.push(MarksScreen(window, folder)), marking.warnings)
