"""The table of a marked class."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from common.programs import open_document
from common.texts import text
from gui.input.keyboard import Key
from gui.teacher.feedback_screen import FeedbackScreen
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.table import Table
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window
from lab.marking.output import load_marks, newest
from lab.marking.rows import head_count, table_of

SHORT_NAMES = {
    "BlockMove": "Move", "BlockRotate": "Rotate", "GenerateBlock": "Generate", "InitGame": "Init",
    "BlockDown": "Down", "GetPlayerInput": "Input",
}  # fmt: skip


class MarksScreen(Screen):
    """A folder of results, as a table."""

    has_focused_button = False

    def __init__(self, window: Window, folder: Path) -> None:
        self.folder = folder
        self.rows, self.assignment = load_marks(folder)
        super().__init__(window)
        cells = [[*row[:-2], row[-1]] for row in table_of(self.rows, self.assignment)[1:]]
        self.table = Table(self.canvas, cells, self.show_notes, self.open_feedback)

    def draw(self) -> None:
        canvas, folder = self.canvas, self.folder
        self.draw_heading(head_count(self.rows))
        number, name, mark, *functions, _, notes = table_of([], self.assignment)[0]
        if len(functions) > 4:
            functions = [SHORT_NAMES.get(str(each), each) for each in functions]
        widths = [canvas.measure(canvas.font(14), f"MM{each}") / canvas.zoom for each in functions]
        headings = [number, name, mark, *functions, notes]
        self.table.restyle(Box(20, 80, 960, 466), headings, [135, 120, 66, *widths, 40])
        self.text_box = TextBox(canvas, Box(20, 552, 960, 62), 15, canvas.theme.back)
        commands = [
            Command("marks.feedback", self.open_feedback, "Return"),
            Command("marks.workbook", partial(self.open_result, "marks.xlsx")),
            Command("marks.summary", partial(self.open_result, "summary.html")),
            Command("marks.folder", partial(open_document, folder)),
        ]
        self.buttons.add_commands(Box(20, 622, 960, 44).columns(4), commands)
        self.show_notes()

    def show_notes(self) -> None:
        row = self.rows[self.table.chosen]
        self.text_box.replace_text(f"{row}  {row.file or ''}\n{row.remarks()}".strip(), False)

    def open_result(self, name: str) -> None:
        open_document(newest(self.folder, "marks", name))

    def open_feedback(self) -> None:
        row = self.rows[self.table.chosen]
        if row.code:
            self.window.push(FeedbackScreen(self.window, self.folder, row, self.assignment))
        else:
            self.window.notify(text("feedback.no_mark"))

    def on_key(self, key: Key) -> None:
        if not self.table.on_key(key) and not self.text_box.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)
