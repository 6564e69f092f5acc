"""The screen that shows a class's marks as a table."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from common.texts import text
from course.gradebook.feedback_screen import FeedbackScreen
from course.gradebook.marks_table import MarksRow, count_line, load_marks, marks_columns
from course.results.results_folder import latest_result_file
from course.results.rows import Column
from course.results.table_screen import TableScreen
from course.support.other_programs import open_document
from gui.widgets.buttons import Command
from gui.window import Window


class MarksScreen(TableScreen[MarksRow]):
    """The table of marks, with buttons that open the feedback, the workbook and the summary."""

    def __init__(self, window: Window, folder: Path) -> None:
        rows, self.assignment = load_marks(folder)
        super().__init__(window, folder, rows)

    def title(self) -> str:
        return count_line(self.rows)

    def columns(self) -> list[Column]:
        return marks_columns(self.assignment)

    def commands(self) -> list[Command]:
        return [
            Command("marks.feedback", self.open_row, "Return"),
            Command("marks.workbook", partial(self.open_result, "marks.xlsx")),
            Command("marks.summary", partial(self.open_result, "summary.html")),
        ]

    def notes(self) -> str:
        row = self.chosen
        return f"{row.person}  {row.file or ''}\n{row.remarks()}".strip()

    def open_result(self, name: str) -> None:
        open_document(latest_result_file(self.folder, "marks", name))

    def open_row(self) -> None:
        if self.chosen.code:
            self.window.push(FeedbackScreen(self.window, self.folder, self.chosen, self.assignment))
        else:
            self.window.notify(text("feedback.no_mark"))
