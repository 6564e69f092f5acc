"""Show files as a tree of folders, with a tick beside each."""

from __future__ import annotations

from common.texts import text
from course.hand_in.zip_items import Item
from course.support.widgets import checkbox_image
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


def show_rows(canvas: ScaledCanvas, box: ListBox, rows: dict[str, list[Item]], main: str) -> None:
    """Fill a list with the rows, and indent each under its folder. The main file gets a star."""
    numbers = {name: str(number) for number, name in enumerate(rows)}
    box.fill([(row_text(name, items, main), True) for name, items in rows.items()])
    for name, items in rows.items():
        image = checkbox_image(canvas, any(each.is_ticked for each in items))
        box.tree.item(numbers[name], image=image, open=True)
        for folder in ways_to(name)[-2:-1]:
            box.tree.move(numbers[name], numbers[folder], len(rows))
