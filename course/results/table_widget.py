"""A table widget. Clicking a heading sorts by that column."""

from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import Any, Callable, Sequence

from common.line_breaks import console_width
from common.texts import printable
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import SCROLLBAR

MAX_COLUMN, MIN_LAST_COLUMN, PADDING = 150, 60, 14  # in units
STEPS = {"Up": -1, "Down": +1, "Prior": -15, "Next": +15, "Home": -(10**6), "End": 10**6}


def cell_text(cell: object) -> str:
    return "" if cell is None else printable(str(cell))


def sort_key(cell: object) -> tuple[bool, Any]:
    """Return the key for sorting a cell. A missing number comes first, and an empty text last.

    A column holds either text or numbers.
    """
    return (not cell, cell) if isinstance(cell, str) else (cell is not None, cell or 0)


class Table(tk.Frame):
    """A sortable table. It is kept during a redraw, so it stays sorted and scrolled."""

    def __init__(
        self,
        canvas: ScaledCanvas,
        rows: Sequence[Sequence[object]],
        on_choose: Callable[[], object],
        on_open: Callable[[], object],
    ) -> None:
        super().__init__(canvas)
        self.canvas, self.rows, self.on_choose = canvas, rows, on_choose
        self.headings: Sequence[str] = []
        self.sorted_by, self.is_reversed = -1, False
        columns = [f"c{n}" for n in range(len(rows[0]))]
        self.tree = tree = ttk.Treeview(self, columns=columns, show="headings", takefocus=0)
        scrollbar = ttk.Scrollbar(self, command=tree.yview)
        tree.configure(style="Small.Treeview", selectmode="browse", yscrollcommand=scrollbar.set)
        scrollbar.pack(side="right", fill="y")
        tree.pack(fill="both", expand=True)
        for number, row in enumerate(rows):
            tree.insert("", "end", str(number))
            for column, cell in zip(
                columns, row
            ):  # one at a time, or Tcl would parse them as a list
                tree.set(str(number), column, cell_text(cell))
        tree.selection_set("0")
        tree.bind("<<TreeviewSelect>>", lambda event: on_choose())
        tree.bind("<Double-1>", lambda event: tree.identify_row(event.y) and on_open())
        tree.bind("<FocusIn>", lambda event: self.winfo_toplevel().focus_set())
        canvas.lasting_widgets.append(self)

    @property
    def chosen(self) -> int:
        """Return the index that the selected row had before any sorting."""
        return int((self.tree.selection() or ["0"])[0])

    def restyle(self, box: Box, headings: Sequence[str]) -> None:
        """Make each column as wide as its heading and its cells need. The last takes the rest."""
        canvas, self.headings = self.canvas, headings
        canvas.put_widget(self, box)
        widths = [self.needed_width(number) for number in range(len(headings) - 1)]
        widths.append(
            max(canvas.px(MIN_LAST_COLUMN), canvas.px(box.width - SCROLLBAR) - sum(widths))
        )
        for number, width in enumerate(widths):
            self.tree.column(f"c{number}", width=width, stretch=False, anchor="w")
        self.write_headings()

    def needed_width(self, column: int) -> int:
        canvas = self.canvas
        longest = max((cell_text(row[column]) for row in self.rows), key=console_width)
        cell = min(canvas.measure(canvas.font(15), longest), canvas.px(MAX_COLUMN))
        heading = canvas.measure(canvas.font(14), f"▲{self.headings[column]}")
        return max(cell, heading) + canvas.px(PADDING)

    def write_headings(self) -> None:
        for number, words in enumerate(self.headings):
            arrow = "" if number != self.sorted_by else "▼" if self.is_reversed else "▲"
            command = partial(self.sort, number)
            self.tree.heading(f"c{number}", text=f"{arrow}{words}", anchor="w", command=command)

    def sort(self, column: int) -> None:
        self.is_reversed = column == self.sorted_by and not self.is_reversed
        self.sorted_by = column
        keys = [sort_key(row[column]) for row in self.rows]
        order = sorted(range(len(keys)), key=keys.__getitem__, reverse=self.is_reversed)
        self.tree.set_children("", *map(str, order))
        self.write_headings()
        self.select(str(order[0]))

    def select(self, row: str) -> None:
        self.tree.selection_set(row)
        self.tree.see(row)
        self.on_choose()

    def on_key(self, key: Key) -> bool:
        """Move the selection, or sort by another column. Return whether the key was used."""
        if key.name in STEPS:
            rows = self.tree.get_children()
            place = rows.index(str(self.chosen)) + STEPS[key.name]
            self.select(rows[max(0, min(place, len(rows) - 1))])
        elif key.name in ("Left", "Right"):
            self.sort((self.sorted_by + (1 if key.name == "Right" else -1)) % len(self.headings))
        return key.name in (*STEPS, "Left", "Right")
