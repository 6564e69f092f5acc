"""The program's own source, to read: with the exe there are no files to open."""

from __future__ import annotations

import posixpath

from common.source import without_functions
from common.texts import text
from gui.guide.files import file_text, source_names
from gui.input.keyboard import Key
from gui.inspector.live import add_size_buttons
from gui.widgets.box import Box
from gui.widgets.code_box import CodeBox
from gui.widgets.list_box import ListBox
from gui.window import Screen, Window
from lab.choosing import hidden_functions


def rows_by_folder() -> list[tuple[str, str]]:
    """Return the words and the file of each row. A folder's row has no file."""
    folders: dict[str, list[str]] = {}
    for file in source_names():
        folders.setdefault(posixpath.dirname(file), []).append(file)
    rows = []
    for folder, files in folders.items():
        rows += [(f"{folder}/", "")] if folder else []
        rows += [(posixpath.basename(file), file) for file in files]
    return rows


class SourceScreen(Screen):
    """A list of every source file, and the one that is open."""

    has_focused_button = False

    def __init__(self, window: Window, file: str) -> None:
        super().__init__(window)
        self.file, self.rows = file, rows_by_folder()
        self.text_box: CodeBox | None = None

    def redraw(self) -> None:
        top = self.text_box.text.index("@0,0") if self.text_box else "1.0"
        super().redraw()
        self.show([file for _, file in self.rows].index(self.file), top)

    def draw(self) -> None:
        canvas, size = self.canvas, self.window.settings.text_size - 3
        add_size_buttons(self, Box(724, 10, 130, 38))
        self.buttons.add(Box(860, 10, 130, 38), text("back"), self.window.pop, "Escape", size=16)
        self.list_box = ListBox(canvas, Box(10, 10, 200, 660), self.show)
        self.list_box.fill([(words, bool(file)) for words, file in self.rows])
        self.text_box = CodeBox(canvas, Box(218, 56, 772, 614), size)

    def show(self, row: int, top: str = "1.0") -> None:
        assert self.text_box
        self.file = self.rows[row][1]
        self.list_box.select(row)
        with self.canvas.layer("name"):
            self.canvas.write(Box(222, 10, 490, 38), self.file, 20, bold=True)
        hidden = hidden_functions(self.window.store)
        self.text_box.set_source(without_functions(file_text(self.file), hidden).rstrip())
        self.text_box.text.yview(top)

    def on_key(self, key: Key) -> None:
        if key.name in ("Left", "Right"):
            self.list_box.step(-1 if key.name == "Left" else +1)
        elif self.text_box and not self.text_box.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)
