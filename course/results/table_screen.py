"""The screen that shows a folder of results as a table. The marks and the ranking use it."""

from __future__ import annotations

from typing import Generic, TypeVar

from course.results.rows import Column, table_of
from course.results.table_widget import Table
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window

Line = TypeVar("Line")


class TableScreen(Screen, Generic[Line]):
    """A screen with a table, and under it the notes on the selected row."""

    has_focused_button = False

    def __init__(self, window: Window, rows: list[Line]) -> None:
        super().__init__(window)
        self.rows = rows
        self.table = Table(self.canvas, self.show_notes, self.open_row)

    @property
    def chosen(self) -> Line:
        return self.rows[self.table.chosen or 0]

    def draw_table(self, box: Box, notes: Box) -> None:
        self.text_box = TextBox(self.canvas, notes, 15, self.canvas.theme.back)
        self.fill_table()
        self.table.restyle(box)

    def fill_table(self) -> None:
        columns = self.columns()
        headings = [column.heading for column in columns]
        shown = [number for number, row in enumerate(self.rows) if self.is_shown(row)]
        self.table.fill(headings, table_of(self.rows, columns)[1:], shown)

    def show_notes(self) -> None:
        self.text_box.replace_text(
            "" if self.table.chosen is None else self.notes(), show_end=False
        )

    def on_key(self, key: Key) -> None:
        if not self.table.on_key(key) and not self.text_box.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    # A subclass supplies these.

    def is_shown(self, row: Line) -> bool:
        return True

    def columns(self) -> list[Column]:
        raise NotImplementedError

    def notes(self) -> str:
        """Return the text under the table, which is about the chosen row."""
        raise NotImplementedError

    def open_row(self) -> None:
        """Open the selected row. Enter or a double click calls this."""
        raise NotImplementedError
