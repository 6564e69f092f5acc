"""The screen that shows a folder of results as a table. The marks and the ranking use it."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Generic

from course.results.rows import Column, Row, table_of
from course.results.table_widget import Table
from course.support.other_programs import open_document
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window


class TableScreen(Screen, Generic[Row]):
    """A screen with a table, the notes on the selected row, and some buttons."""

    has_focused_button = False

    def __init__(self, window: Window, folder: Path, rows: list[Row]) -> None:
        super().__init__(window)
        self.folder, self.rows = folder, rows
        _, *cells = table_of(rows, self.shown_columns())
        self.table = Table(self.canvas, cells, self.show_notes, self.open_row)

    @property
    def chosen(self) -> Row:
        return self.rows[self.table.chosen]

    def shown_columns(self) -> list[Column]:
        return [column for column in self.columns() if column.is_on_screen]

    def draw(self) -> None:
        self.draw_heading(self.title())
        headings = [column.short_heading or column.heading for column in self.shown_columns()]
        self.table.restyle(Box(20, 80, 960, 446), headings)
        self.text_box = TextBox(self.canvas, Box(20, 532, 960, 82), 15, self.canvas.theme.back)
        commands = [*self.commands(), Command("marks.folder", partial(open_document, self.folder))]
        self.buttons.add_commands(Box(20, 622, 960, 44).columns(len(commands)), commands)
        self.show_notes()

    def show_notes(self) -> None:
        self.text_box.replace_text(self.notes(), show_end=False)

    def on_key(self, key: Key) -> None:
        if not self.table.on_key(key) and not self.text_box.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    # A subclass supplies these.

    def title(self) -> str:
        raise NotImplementedError

    def columns(self) -> list[Column]:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def notes(self) -> str:
        """Return the text under the table, which is about the chosen row."""
        raise NotImplementedError

    def open_row(self) -> None:
        """Open the selected row. Enter or a double click calls this."""
        raise NotImplementedError
