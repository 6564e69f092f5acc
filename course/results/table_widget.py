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
    return "" if cell is None else printable(" ".join(str(cell).split()))


def sort_key(cell: object) -> tuple[bool, Any]:
    """Return the key for sorting a cell. A missing number comes first, and an empty text last.

    A column holds either text or numbers.
    """
    return (not cell, cell) if isinstance(cell, str) else (cell is not None, cell or 0)


class Table(tk.Frame):
    """A sortable table. It is kept during a redraw, so it stays sorted and scrolled."""

    def __init__(
        self, canvas: ScaledCanvas, on_choose: Callable[[], object], on_open: Callable[[], object]
    ) -> None:
        super().__init__(canvas)
        self.canvas, self.on_choose = canvas, on_choose
        self.headings: Sequence[str] = []
        self.rows: Sequence[Sequence[object]] = []
        self.shown: list[int] = []  # the indexes of the rows that a filter lets through, in order
        self.sorted_by, self.is_reversed = -1, False
        self.tree = tree = ttk.Treeview(self, show="headings", takefocus=0)
        scrollbar = ttk.Scrollbar(self, command=tree.yview)
        tree.configure(style="Small.Treeview", selectmode="browse", yscrollcommand=scrollbar.set)
        scrollbar.pack(side="right", fill="y")
        tree.pack(fill="both", expand=True)
        tree.bind("<<TreeviewSelect>>", lambda event: on_choose())
        tree.bind("<Double-1>", lambda event: tree.identify_row(event.y) and on_open())
        tree.bind("<FocusIn>", lambda event: self.winfo_toplevel().focus_set())
        canvas.lasting_widgets.append(self)

    @property
    def chosen(self) -> int | None:
        """Return the index that the selected row had before any sorting."""
        return int(self.tree.selection()[0]) if self.tree.selection() else None

    def fill(
        self, headings: Sequence[str], rows: Sequence[Sequence[object]], shown: list[int]
    ) -> None:
        """Show some of these rows. Only cells that have changed are written again."""
        tree, chosen = self.tree, self.chosen
        if (len(headings), len(rows)) != (len(self.headings), len(self.rows)):
            tree.delete(*map(str, range(len(self.rows))))
            tree.configure(columns=[f"c{number}" for number in range(len(headings))])
            for number in range(len(rows)):
                tree.insert("", "end", str(number))
            self.rows, self.sorted_by = [[]] * len(rows), min(self.sorted_by, len(headings) - 1)
        for number, (row, old) in enumerate(zip(rows, self.rows)):
            for column, cell in enumerate(row if row != old else []):
                tree.set(str(number), f"c{column}", cell_text(cell))  # Tcl would parse a whole row
        self.headings, self.rows, self.shown = headings, rows, shown
        self.put_in_order()
        first = self.shown[0] if shown else None
        self.select(chosen if chosen in shown else first)

    def restyle(self, box: Box) -> None:
        """Make each column as wide as its heading and its cells need. The last takes the rest."""
        canvas, headings = self.canvas, self.headings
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
        longest = max((cell_text(row[column]) for row in self.rows), key=console_width, default="")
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
        self.put_in_order()
        self.write_headings()
        self.select(next(iter(self.shown), None))

    def put_in_order(self) -> None:
        if self.sorted_by >= 0:
            keys = [sort_key(row[self.sorted_by]) for row in self.rows]
            self.shown = sorted(sorted(self.shown), key=keys.__getitem__, reverse=self.is_reversed)
        self.tree.set_children("", *map(str, self.shown))

    def select(self, row: int | None) -> None:
        self.tree.selection_set([] if row is None else [str(row)])
        if row is not None:
            self.tree.see(str(row))
        self.on_choose()

    def on_key(self, key: Key) -> bool:
        """Move the selection, or sort by another column. Return whether the key was used."""
        if key.name in STEPS and self.chosen is not None:
            place = self.shown.index(self.chosen) + STEPS[key.name]
            self.select(self.shown[max(0, min(place, len(self.shown) - 1))])
        elif key.name in ("Left", "Right"):
            self.sort((self.sorted_by + (1 if key.name == "Right" else -1)) % len(self.headings))
        return key.name in (*STEPS, "Left", "Right")
