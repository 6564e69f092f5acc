"""The guide's screen: the contents or a search's results on the left, and a page on the right."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from types import ModuleType

from common import texts
from common.source import FILES, without_functions
from common.texts import text
from course.assignment.settings import DEFAULT, Assignment
from course.assignment.starter import GIVEN, MODEL, given_lines, with_numbers
from course.assignment.templates import model_answers
from course.guide import pages
from course.guide.markdown import anchor
from course.guide.page_view import PageView
from course.guide.source_screen import SourceScreen
from course.lab.hidden_answers import assignments_in_use, hidden_functions
from engine import classic
from engine.matches.ready_positions import POSITIONS
from engine.problem import Problem
from gui.input.keyboard import Key
from gui.inspector.position_steps import open_position, ready_advice
from gui.inspector.source_view import size_commands
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Command
from gui.widgets.field import Field
from gui.widgets.list_box import ListBox
from gui.window import Screen, Window

PAGE_TURNS = {"Left": -1, "Right": +1}

FILE = "answers.py"  # there is no such file: this is the name above the source


class GuideScreen(Screen):
    """A screen that shows one page at a time, with a search field and a history for going back."""

    has_focused_button = False
    is_for_typing = True
    button_size = 16

    def __init__(self, window: Window, page: str = pages.FIRST_PAGE) -> None:
        super().__init__(window)
        self.page = page
        self.history: list[tuple[str, int]] = []  # pages, each with the block that was at the top
        self.opened: dict[str, set[int]] = {}  # each file's unfolded answers
        self.text_box: PageView | None = None
        self.field = Field(self.canvas, self.on_search)
        self.canvas.lasting_widgets.append(self.field)

    @property
    def view(self) -> PageView:
        assert self.text_box
        return self.text_box

    def redraw(self) -> None:
        block = self.text_box.top_block() if self.text_box else 0
        super().redraw()
        self.show_page(self.page, block)

    def on_enter(self) -> None:
        """Redraw if the Lab has opened another assignment."""
        if (self.view.assignment, self.view.hidden) != self.what_to_follow():
            self.redraw()

    def what_to_follow(self) -> tuple[Assignment, set[str]]:
        return assignments_in_use(self.window.store)[-1], hidden_functions(self.window)

    def draw(self) -> None:
        canvas, window = self.canvas, self.window
        left, right = self.box.inset(10, 10).columns([262, REST], gap=8)
        (search, contents), (row, page) = left.cut_top(38, gap=8), right.cut_top(38, gap=8)
        commands = [
            Command("guide.back", self.go_back),
            Command("guide.source", partial(self.follow, "source:engine/classic.py")),
            *size_commands(window),
            Command("lab", partial(window.switch_to, "lab"), "F3", MAIN),
            Command("step.close", window.pop, "Escape"),
        ]
        self.buttons.add_row(row, commands)
        self.field.restyle(search, 16, hint=text("guide.search"))
        self.list_box = ListBox(canvas, contents, self.choose_entry)
        self.text_box = PageView(canvas, page, window.settings.text_size, self.follow)
        self.fill_list()

    # The list on the left.

    def fill_list(self) -> None:
        words = self.field.get().strip()
        self.entries = pages.search(words) if words else pages.contents()
        self.entries = self.entries or [pages.Entry(text("guide.not_found"))]
        self.list_box.fill([(entry.title, bool(entry.page)) for entry in self.entries])

    def on_search(self) -> None:
        self.fill_list()
        if not self.field.get().strip():
            self.show_page(self.page, self.view.top_block())

    def choose_entry(self, number: int) -> None:
        self.go_to(self.entries[number].page, self.entries[number].block)
        self.list_box.select(number)

    # Turning pages.

    def show_page(self, page: str, block: int) -> None:
        self.page, file, words = page, pages.file_of(page), self.field.get().strip()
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

    # Keys.

    def takes_key(self, key: Key) -> bool:
        return self.field.has_focus() and len(key.name) == 1

    def on_key(self, key: Key) -> None:
        if key.name == "ctrl+f":
            self.field.begin()
        elif key.name == "Escape" and (self.field.has_focus() or self.field.get()):
            self.field.end()
        elif self.field.has_focus() and key.name in ("Return", "Down", "Up"):
            self.list_box.step(-1 if key.name == "Up" else +1)
        elif self.field.has_focus() and key.name not in ("F3", "Prior", "Next"):
            return  # the search field has handled it
        elif key.name in PAGE_TURNS:
            self.list_box.step(PAGE_TURNS[key.name])
        elif key.name == "BackSpace":
            self.go_back()
        elif not self.view.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)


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
