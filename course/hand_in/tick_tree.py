"""Show files as a tree of folders, with a tick beside each."""

from __future__ import annotations

import tkinter as tk
from typing import Any, Callable

from common.texts import text
from course.hand_in.zip_items import Item
from course.support.widgets import checkbox_image
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.list_box import ListBox


def rows_of(items: list[Item]) -> dict[str, list[Item]]:
    """Return each file and folder with its items. A folder comes just before what is in it."""
    rows: dict[str, list[Item]] = {}
    for item in items:
        for name in ways_to(item.name):
            rows.setdefault(name, []).append(item)
    places = {name: number for number, name in enumerate(rows)}
    order = sorted(rows, key=lambda name: [places[each] for each in ways_to(name)])
    return {name: rows[name] for name in order}


def ways_to(name: str) -> list[str]:
    """Return the folders that a name lies in, and then the name.

    >>> ways_to("art/big/a.png"), ways_to("saves/")
    (['art/', 'art/big/', 'art/big/a.png'], ['saves/'])
    """
    return [name[: at + 1] for at, char in enumerate(name[:-1]) if char == "/"] + [name]


def row_text(name: str, items: list[Item], main: str) -> str:
    words, ticked = name[name.rfind("/", 0, -1) + 1 :], sum(each.is_ticked for each in items)
    if 0 < ticked < len(items):
        return text("hand_in.item.some", name=words, ticked=ticked, count=len(items))
    if not items[0].path:
        return text(f"hand_in.item.{items[0].kind}", name=words)
    return f"{words} ★" if name == main else words


class TickTree(ListBox):
    """The rows of rows_of(), by their numbers. A click on a folder's arrow folds it."""

    def __init__(
        self, canvas: ScaledCanvas, box: Box, on_choose: Callable[[int], object], folded: set[str]
    ) -> None:
        """`folded` has the names of the folded folders, and is kept up to date."""
        super().__init__(canvas, box, on_choose, "Large")
        self.canvas, self.folded = canvas, folded

    def show(self, rows: dict[str, list[Item]], main: str) -> None:
        self.names, numbers = list(rows), {name: str(n) for n, name in enumerate(rows)}
        self.fill([(row_text(name, items, main), True) for name, items in rows.items()])
        for name, items in rows.items():
            image = checkbox_image(self.canvas, any(each.is_ticked for each in items))
            self.tree.item(numbers[name], image=image, open=name not in self.folded)
            for folder in ways_to(name)[-2:-1]:
                self.tree.move(numbers[name], numbers[folder], len(rows))

    def on_click(self, event: tk.Event[Any]) -> str:
        row = self.tree.identify_row(event.y)
        is_arrow = "indicator" in self.tree.identify_element(event.x, event.y)
        if not (is_arrow and row and self.tree.get_children(row)):
            return super().on_click(event)
        self.folded ^= {self.names[int(row)]}
        self.tree.item(row, open=self.names[int(row)] not in self.folded)
        return "break"
