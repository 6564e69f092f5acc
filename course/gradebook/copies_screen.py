"""Show a student's code beside the code that it is like, with the common statements marked."""

from __future__ import annotations

from functools import partial

from common.texts import printable, text
from course.checker.statements import Statement, statements_in
from course.gradebook.book import Gradebook
from course.gradebook.copies import TEACHERS, our_answers, stored_code
from course.gradebook.records import MarksRow
from course.support.short_text import shortened
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Command
from gui.widgets.code_box import CodeBox
from gui.widgets.text_box import SCROLLS
from gui.window import Screen, Window


class CopiesScreen(Screen):
    """Two files. The student's is on the left."""

    has_focused_button = False
    button_size = 15

    def __init__(self, window: Window, book: Gradebook, row: MarksRow) -> None:
        super().__init__(window)
        self.book, self.row = book, row
        self.place = self.function = 0  # count the presses of the two buttons

    def code_of(self, file: str) -> str:
        path, ours = self.book.folder / file, our_answers(self.book.assignment)
        ours[TEACHERS] = self.book.assignment.own_source
        return printable(ours.get(file) or stored_code(path.parent, path.name)).expandtabs(4)

    def draw(self) -> None:
        name, file = self.row.alike[self.place % len(self.row.alike)]
        codes = [self.code_of(self.row.code), self.code_of(file)]
        own, theirs = (statements_in(code, self.book.assignment) for code in codes)
        marked = [common_lines(own, theirs), common_lines(theirs, own)]
        functions = sorted(marked[0], key=lambda each: -len(marked[0][each]))
        function = functions[self.function % len(functions)] if functions else ""
        top, below = self.box.inset(10, 10).rows([36, REST], gap=6)
        self.draw_top(top)
        self.views: list[CodeBox] = []
        sides = zip(below.columns([REST, REST], gap=8), [str(self.row.person), name], codes, marked)
        for (box, who, code, lines), statements in zip(sides, (own, theirs)):
            self.draw_side(box, who, code, [n for each in lines.values() for n in each])
            if function:
                self.views[-1].text.yview(f"{statements[function][0].lines.start - 1}.0")

    def draw_top(self, row: Box) -> None:
        commands = [
            Command("copies.function", partial(self.go, 0, 1), "Tab", MAIN),
            Command("back", self.window.pop, "Escape"),
        ]
        if len(self.row.alike) > 1:
            commands.insert(0, Command("copies.next", partial(self.go, 1, 0), "F9"))
        legend = self.buttons.add_at_right(row, commands).inset(4, 0)
        self.canvas.write(legend, text("copies.legend"), 15, self.canvas.theme.faint, wrap=True)

    def draw_side(self, box: Box, who: str, code: str, marked: list[int]) -> None:
        heading, below = box.rows([28, REST], gap=2)
        self.canvas.write(heading.inset(4, 0), shortened(who, 44), 18, bold=True)
        view = CodeBox(self.canvas, below, self.window.settings.text_size - 4)
        view.set_source(code or text("copies.gone"), has_numbers=bool(code))
        view.text.tag_configure("common", background=self.canvas.theme.chosen)
        for number in marked:
            view.text.tag_add("common", f"{number}.4", f"{number + 1}.0")
            view.text.tag_add("found", f"{number}.0", f"{number}.3")
        self.views.append(view)

    def go(self, others: int, functions: int) -> None:
        self.place += others
        self.function = 0 if others else self.function + functions
        self.redraw()

    def on_key(self, key: Key) -> None:
        """Scroll both files together."""
        if key.name in SCROLLS:
            for view in self.views:
                view.on_key(key)
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)


def common_lines(
    own: dict[str, list[Statement]], theirs: dict[str, list[Statement]]
) -> dict[str, list[int]]:
    """Return for each function the lines whose statements the other's function has too."""
    found = {}
    for function in [name for name in own if name in theirs]:
        digests = {each.digest for each in theirs[function]}
        common = [each for each in own[function] if each.digest in digests]
        found[function] = [number for each in common for number in each.lines]
    return found
