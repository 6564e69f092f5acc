"""A list to choose from, which scrolls."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk
from typing import Any, Callable

from common.texts import printable
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas


class ListBox(tk.Frame):
    """Rows, numbered from 0. Some are only headings, and cannot be chosen."""

    def __init__(
        self,
        canvas: ScaledCanvas,
        box: Box,
        on_choose: Callable[[int], object],
        size: str = "Small",
    ) -> None:
        """`size` is "Small" or "Large": see ttk_styles.py."""
        super().__init__(canvas, background=canvas.theme.card)
        self.on_choose = on_choose
        self.choices: list[int] = []
        self.tree = tree = ttk.Treeview(
            self, show="tree", selectmode="none", style=f"{size}.Treeview"
        )
        tree.tag_configure("heading", foreground=canvas.theme.accent, font=canvas.font(14, True))
        scrollbar = ttk.Scrollbar(self, command=tree.yview)
        tree.configure(yscrollcommand=scrollbar.set, takefocus=0)
        tree.column("#0", width=1)
        scrollbar.pack(side="right", fill="y")
        tree.pack(fill="both", expand=True)
        canvas.put_widget(self, box)
        tree.bind("<Button-1>", self.on_click)

    def fill(self, rows: list[tuple[str, bool]]) -> None:
        """Each row is its words, and whether it can be chosen."""
        self.tree.delete(*self.tree.get_children())
        for number, (words, is_choice) in enumerate(rows):
            words, tag = (f"   {words}", "choice") if is_choice else (f" {words}", "heading")
            self.tree.insert("", "end", str(number), text=printable(words), tags=tag)
        self.choices = [number for number, (_, is_choice) in enumerate(rows) if is_choice]

    def select(self, number: int | None) -> None:
        self.tree.selection_set([] if number is None else [str(number)])
        if number is not None:
            self.update_idletasks()
            self.tree.see(str(number))

    def step(self, direction: int) -> None:
        """Choose the next (+1) or previous (-1) row, if there is one."""
        now = int(self.tree.selection()[0]) if self.tree.selection() else -1
        further = [number for number in self.choices if (number - now) * direction > 0]
        if further:
            self.on_choose(further[0] if direction > 0 else further[-1])

    def on_click(self, event: tk.Event[Any]) -> str:
        self.winfo_toplevel().focus_set()  # the keys stay with the screen
        row = self.tree.identify_row(event.y)
        if row and int(row) in self.choices:
            self.on_choose(int(row))
        return "break"
