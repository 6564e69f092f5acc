"""Show the guide and the source, each with a searchable list on the left and a text beside it."""

from __future__ import annotations

import posixpath
import re
from contextlib import suppress
from functools import cached_property, partial
from types import ModuleType
from typing import Callable

from common import texts
from common.source import FILES, without_functions
from common.texts import text
from course.assignment.settings import DEFAULT, Assignment
from course.assignment.starter import GIVEN, MODEL, given_lines, with_numbers
from course.assignment.templates import model_answers
from course.guide import pages
from course.guide.markdown import anchor
from course.guide.page_view import PageView
from course.lab.hidden_answers import assignments_in_use, hidden_functions
from course.support.our_files import file_text, source_names
from engine import classic
from engine.matches.ready_positions import POSITIONS
from engine.problem import Problem
from gui.input.keyboard import Key
from gui.inspector.position_steps import open_position, ready_advice
from gui.inspector.source_view import size_commands
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Action, Command
from gui.widgets.code_box import CodeBox
from gui.widgets.field import Field
from gui.widgets.list_box import ListBox
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window

PAGE_TURNS = {"Left": -1, "Right": +1}

FILE = "answers.py"  # there is no such file: this is the name above the source


class ReadingScreen(Screen):
    """A search field with a list under it, and beside them a row of buttons and a text."""

    has_focused_button = False
    button_size = 16
    text_box: TextBox
    passed_keys: tuple[str, ...]  # they work even while the search field has the focus

    def __init__(self, window: Window, on_search: Action) -> None:
        super().__init__(window)
        self.field = Field(self.canvas, on_search)
        self.canvas.lasting_widgets.append(self.field)

    @property
    def words(self) -> str:
        return self.field.get().strip()

    def draw_left(self, width: float, on_choose: Callable[[int], None]) -> list[Box]:
        """Draw the field and the list. Return the places of the buttons and of the text."""
        left, right = self.box.inset(10, 10).columns([width, REST], gap=8)
        search, rows = left.rows([38, REST], gap=8)
        self.field.restyle(search, 16, hint=text("guide.search"))
        self.list_box = ListBox(self.canvas, rows, on_choose)
        return right.rows([38, REST], gap=8)

    def takes_key(self, key: Key) -> bool:
        return self.field.has_focus() and len(key.name) == 1

    def on_key(self, key: Key) -> None:
        if key.name == "ctrl+f":
            self.field.begin()
        elif key.name == "Escape" and (self.field.has_focus() or self.field.get()):
            self.field.end()
        elif self.field.has_focus() and key.name not in self.passed_keys:
            return  # the search field has handled it
        elif key.name in PAGE_TURNS:
            self.list_box.step(PAGE_TURNS[key.name])
        elif not self.text_box.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)


class GuideScreen(ReadingScreen):
    """A screen that shows one page at a time, with a history for going back."""

    view: PageView
    is_for_typing = True
    passed_keys = ("F3", "Prior", "Next")

    def __init__(self, window: Window, page: str = pages.FIRST_PAGE) -> None:
        super().__init__(window, self.on_search)
        self.page = page
        self.history: list[tuple[str, int]] = []  # pages, each with the block that was at the top
        self.opened: dict[str, set[int]] = {}  # each file's unfolded answers

    def redraw(self) -> None:
        block = self.view.top_block() if hasattr(self, "view") else 0
        super().redraw()
        self.show_page(self.page, block)

    def on_enter(self) -> None:
        """Redraw if the Lab has opened another assignment."""
        if (self.view.assignment, self.view.hidden) != self.what_to_follow():
            self.redraw()

    def what_to_follow(self) -> tuple[Assignment, set[str]]:
        return assignments_in_use(self.window.store)[-1], hidden_functions(self.window)

    def draw(self) -> None:
        window = self.window
        row, page = self.draw_left(262, self.choose_entry)
        commands = [
            Command("guide.back", self.go_back),
            Command("guide.source", partial(self.follow, "source:engine/classic.py")),
            *size_commands(window),
            Command("lab", partial(window.switch_to, "lab"), "F3", MAIN),
            Command("step.close", window.pop, "Escape"),
        ]
        self.buttons.add_row(row, commands)
        size = window.settings.text_size
        self.text_box = self.view = PageView(self.canvas, page, size, self.follow)
        self.fill_list()

    # The list on the left.

    def fill_list(self) -> None:
        self.entries = pages.search(self.words) if self.words else pages.contents()
        self.entries = self.entries or [pages.Entry(text("guide.not_found"))]
        self.list_box.fill([(entry.title, bool(entry.page)) for entry in self.entries])

    def on_search(self) -> None:
        self.fill_list()
        if not self.words:
            self.show_page(self.page, self.view.top_block())

    def choose_entry(self, number: int) -> None:
        self.go_to(self.entries[number].page, self.entries[number].block)
        self.list_box.select(number)

    # Turning pages.

    def show_page(self, page: str, block: int) -> None:
        self.page, file, words = page, pages.file_of(page), self.words
        self.view.assignment, self.view.hidden = self.what_to_follow()
        self.view.show(file, self.opened.setdefault(file, set()), words)
        self.view.go_to_block(block)
        rows = [n for n, entry in enumerate(self.entries) if entry.page == page and not words]
        self.list_box.select(rows[0] if rows else None)

    def go_to(self, page: str, block: int = 0) -> None:
        self.history.append((self.page, self.view.top_block()))
        self.show_page(page, block)

    def go_to_chapter(self, function: str) -> None:
        """Show the chapter about a function, if it has one that is not open already."""
        with suppress(Problem):
            if pages.find_page(function) != self.page:
                self.go_to(pages.find_page(function))

    def go_back(self) -> None:
        if self.history:
            self.show_page(*self.history.pop())

    def follow(self, link: str) -> None:
        """Follow a link, or do the action of a "Try it" button."""
        action, _, name = link.partition(":")
        if action == "lab":
            self.window.switch_to("lab").go_to_function(name)
        elif action == "function":
            self.window.switch_to("lab").select_function(name)
        elif action == "lines":
            self.window.switch_to("lab").go_to_lines(name)
        elif action == "position":
            self.open_position(name)
        elif action == "source":
            self.window.push(SourceScreen(self.window, name))
        elif file := pages.linked_file(self.view.file, link):
            self.open_file(file, link.partition("#")[2])

    def open_position(self, name: str) -> None:
        """Open a position. A classic one runs on the guide's answers, any other on the engine."""
        if name not in POSITIONS:
            raise Problem("position_too_large")
        position, advice = POSITIONS[name], ready_advice(self.window, name)
        rule_set = answers(self.view.hidden) if position.mode == "classic" else None
        open_position(self.window, position, advice, rule_set)

    def open_file(self, file: str, section: str) -> None:
        """Open a linked source file or page. A link to this page's translation changes language."""
        if file.endswith(".py"):
            self.follow(f"source:{file}")
            return
        page, language = pages.page_of(file)
        if page == self.page and language != texts.language and not section:
            self.window.change_setting("language", language)
            return
        blocks = pages.blocks_of(pages.file_of(page))
        headings = {anchor(b.text): n for n, b in enumerate(blocks) if b.kind == "heading"}
        self.go_to(page, headings.get(section, 0))

    def on_key(self, key: Key) -> None:
        if self.field.has_focus() and key.name in ("Return", "Down", "Up"):
            self.list_box.step(-1 if key.name == "Up" else +1)
        elif key.name == "BackSpace" and not self.field.has_focus():
            self.go_back()
        else:
            super().on_key(key)


class SourceScreen(ReadingScreen):
    """A screen for reading and searching the program's source. The exe has no files to open."""

    view: CodeBox
    passed_keys = ("Up", "Down", "Prior", "Next")

    def __init__(self, window: Window, file: str) -> None:
        super().__init__(window, self.on_search)
        self.file, self.hidden = file, hidden_functions(window)

    def source_of(self, file: str) -> str:
        return without_functions(file_text(file), self.hidden).rstrip()

    @cached_property
    def sources(self) -> dict[str, str]:
        """Return each file's text in lower case, for searching."""
        return {file: self.source_of(file).lower() for file in source_names()}

    def redraw(self) -> None:
        top = self.view.text.index("@0,0") if hasattr(self, "view") else "1.0"
        super().redraw()
        self.show(self.file)
        self.view.text.yview(top)

    def draw(self) -> None:
        row, code = self.draw_left(200, self.choose_row)
        commands = [*size_commands(self.window), Command("back", self.window.pop, "Escape", MAIN)]
        self.name_box = self.buttons.add_at_right(row, commands)
        self.text_box = self.view = CodeBox(self.canvas, code, self.window.settings.text_size - 3)
        self.fill_list()

    def fill_list(self) -> list[str]:
        """List the files with the words in their name or their text, and return them."""
        words = self.words.lower()
        files = [f for f in source_names() if not words or words in f or words in self.sources[f]]
        self.rows = rows_by_folder(files) or [(text("guide.not_found"), "")]
        self.list_box.fill([(title, bool(file)) for title, file in self.rows])
        return files

    def on_search(self) -> None:
        """Open the file that defines the searched name, or else the nearest that contains it."""
        top, files = self.view.text.index("@0,0"), self.fill_list()
        if not (self.words and files):
            self.show(self.file)
            self.view.text.yview(top)
            return
        files.sort(key=lambda file: file != self.file)
        definition = re.compile(rf"\b(def|class) {re.escape(self.words.lower())}\b")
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
        self.view.mark_found(self.words.lower())

    def go_to_next_match(self) -> None:
        """Select the next match, going on to the next file, and from the last file to the first."""
        selection = self.view.text.tag_ranges("sel")
        files = [file for _, file in self.rows if file]
        if files and not self.view.select_found(str(selection[-1]) if selection else "1.0"):
            self.show(files[(files.index(self.file) + 1) % len(files)])
            self.view.select_found("1.0")

    def on_key(self, key: Key) -> None:
        if key.name == "Return" and self.words:
            self.go_to_next_match()
        else:
            super().on_key(key)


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


# Build a rule set from the guide's answers, so the step view shows code that a reader knows.


def answers(hidden: set[str]) -> ModuleType:
    """Return a module of the answers as in a student's file. Hidden ones run, but are not shown."""
    lines = list(given_lines(MODEL, None, has_step_numbers=True))
    lines += given_lines("engine/board.py", GIVEN["engine/board.py"])
    source = with_numbers("\n".join(lines).strip(), DEFAULT)
    FILES[FILE] = without_functions(source, hidden).split("\n")
    module = ModuleType("answers")
    vars(module).update(vars(model_answers), __name__="answers")  # for the names that it imports
    exec(compile(source, FILE, "exec"), vars(module))
    vars(module)["InitGame"] = classic.InitGame  # only this one can set a position up
    return module
