"""The form in which a teacher chooses what to mark, and starts the marking."""

from __future__ import annotations

from pathlib import Path

from course.assignment.settings import ASSIGNMENT_FILES, load_assignment
from course.gradebook.mark_class import Marking
from course.results.class_form import ClassForm, run_with_progress
from gui.window import Window


class MarkForm(ClassForm):
    """A ClassForm with an extra row for the assignment."""

    out_ending = "class.marks"

    def __init__(self, window: Window, gradebook: Path | None = None) -> None:
        """`gradebook` is the one whose table lies under this form, to add work to."""
        super().__init__(window)
        self.gradebook = gradebook
        if gradebook:
            self.paths["out"], self.is_out_chosen = gradebook, True
        elif file := window.remembered.get("assignment_file"):
            self.paths["assignment"] = file

    def draw(self) -> None:
        self.draw_first_rows()
        self.draw_file_row(2, "assignment", ASSIGNMENT_FILES)
        self.draw_last_row("marks.add" if self.gradebook else "teacher.mark", self.start)

    def nothing_chosen(self, name: str) -> str:
        is_kept = self.gradebook and name in ("roster", "assignment")
        return "class.kept" if is_kept else super().nothing_chosen(name)

    def start(self) -> None:
        file = self.paths.get("assignment")
        assignment = load_assignment(file) if file else None
        marking = Marking(self.export(), self.paths.get("roster"), assignment, self.paths["out"])
        run_with_progress(self.window, marking.run, self.show_table, marking.warnings)

    def show_table(self) -> None:
        if self.paths["out"] == self.gradebook:
            self.window.pop()
        else:
            self.window.open("gradebook", self.paths["out"])
