"""The screen for reading and searching the program's source. The exe has no files to open."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property

from common.source import without_functions
from common.texts import text
from course.lab.hidden_answers import hidden_functions
from course.support.our_files import file_text, source_names
from gui.input.keyboard import Key
from gui.inspector.source_view import size_commands
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Command
from gui.widgets.code_box import CodeBox
from gui.widgets.field import Field
from gui.widgets.list_box import ListBox
from gui.window import Screen, Window


def rows_by_folder(files: list[str]) -> list[tuple[str, str]]:
    """Return the label and the file of each row in the list. A folder's row has no file."""
    folders: dict[str, list[str]] = {}
    for file in files:
        folders.setdefault(posixpath.dirname(file), []).append(file)
    rows = []
    for folder, its_files in folders.items():
        rows += [(f"{folder}/", "")] if folder else []
        rows += [(posixpath.basename(file), file) for file in its_files]
    return rows


class SourceScreen(Screen):
    """A screen with a searchable list of the source files, and the file that is open."""

    has_focused_button = False
    button_size = 16

    def __init__(self, window: Window, file: str) -> None:
        super().__init__(window)
        self.file, self.hidden = file, hidden_functions(window)
        self.text_box: CodeBox | None = None
        self.field = Field(self.canvas, self.on_search)
        self.canvas.lasting_widgets.append(self.field)

    @property
    def view(self) -> CodeBox:
        assert self.text_box
        return self.text_box

    def source_of(self, file: str) -> str:
        return without_functions(file_text(file), self.hidden).rstrip()

    @cached_property
    def sources(self) -> dict[str, str]:
        """Return each file's text in lower case, for searching."""
        return {file: self.source_of(file).lower() for file in source_names()}

    def redraw(self) -> None:
        top = self.text_box.text.index("@0,0") if self.text_box else "1.0"
        super().redraw()
        self.show(self.file)
        self.view.text.yview(top)

    def draw(self) -> None:
        canvas, window = self.canvas, self.window
        left, right = self.box.inset(10, 10).columns([200, REST], gap=8)
        (search, files), (row, code) = left.cut_top(38, gap=8), right.cut_top(38, gap=8)
        commands = [*size_commands(window), Command("back", window.pop, "Escape", MAIN)]
        self.name_box = self.buttons.add_at_right(row, commands)
        self.field.restyle(search, 16, hint=text("guide.search"))
        self.list_box = ListBox(canvas, files, self.choose_row)
        self.text_box = CodeBox(canvas, code, window.settings.text_size - 3)
        self.fill_list()

    def words(self) -> str:
        return self.field.get().strip().lower()

    def fill_list(self) -> list[str]:
        """List the files with the words in their name or their text, and return them."""
        words = self.words()
        files = [f for f in source_names() if not words or words in f or words in self.sources[f]]
        self.rows = rows_by_folder(files) or [(text("guide.not_found"), "")]
        self.list_box.fill([(title, bool(file)) for title, file in self.rows])
        return files

    def on_search(self) -> None:
        """Open the file that defines the searched name, or else the nearest that contains it."""
        top, files = self.view.text.index("@0,0"), self.fill_list()
        if not (self.words() and files):
            self.show(self.file)
            self.view.text.yview(top)
            return
        files.sort(key=lambda file: file != self.file)
        definition = re.compile(rf"\b(def|class) {re.escape(self.words())}\b")
        defining = [file for file in files if definition.search(self.sources[file])]
        self.show((defining or files)[0])
        found = definition.search(self.sources[self.file])
        line = self.sources[self.file].count("\n", 0, found.start()) + 1 if found else 1
        self.view.select_found(f"{line}.0")

    def choose_row(self, row: int) -> None:
        self.show(self.rows[row][1])
        self.view.select_found("1.0")

    def show(self, file: str) -> None:
        self.file, files = file, [each for _, each in self.rows]
        self.list_box.select(files.index(file) if file in files else None)
        with self.canvas.layer("name"):
            self.canvas.write(self.name_box.inset(4, 0), file, 20, bold=True)
        self.view.set_source(self.source_of(file))
        self.view.mark_found(self.words())

    def go_to_next_match(self) -> None:
        """Select the next match, going on to the next file, and from the last file to the first."""
        selection = self.view.text.tag_ranges("sel")
        files = [file for _, file in self.rows if file]
        if files and not self.view.select_found(str(selection[-1]) if selection else "1.0"):
            self.show(files[(files.index(self.file) + 1) % len(files)])
            self.view.select_found("1.0")

    def takes_key(self, key: Key) -> bool:
        return self.field.has_focus() and len(key.name) == 1

    def on_key(self, key: Key) -> None:
        if key.name == "ctrl+f":
            self.field.begin()
        elif key.name == "Escape" and (self.field.has_focus() or self.field.get()):
            self.field.end()
        elif key.name == "Return" and self.words():
            self.go_to_next_match()
        elif self.field.has_focus() and key.name not in ("Up", "Down", "Prior", "Next"):
            return  # the search field has handled it
        elif key.name in ("Left", "Right"):
            self.list_box.step(-1 if key.name == "Left" else +1)
        elif not self.view.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)
