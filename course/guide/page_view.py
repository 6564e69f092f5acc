"""Show one page of the guide in a Text widget. Each kind of block has an add_ method."""

from __future__ import annotations

import re
import tkinter as tk
from functools import partial
from itertools import accumulate, zip_longest
from typing import Callable

from common.source import without_functions
from common.texts import text
from course.assignment.functions import FUNCTIONS
from course.assignment.settings import DEFAULT
from course.guide.markdown import Block, Span, read_spans, read_table
from course.guide.pages import blocks_for, blocks_of, linked_file, numbers_notice
from course.guide.styled_text import StyledText, column_widths, mark_found, wrap
from course.support.our_files import file_bytes, source_names
from engine.blocks import EMPTY
from engine.rules import Rules
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.syntax_colours import coloured_parts
from gui.widgets.tiles import solid_styles

INDENT, COLUMN_GAP = 34, 18  # in units

CELL, AXIS, TITLE = 26, 36, 30  # in units


def is_unfolded(blocks: list[Block], number: int, opened: set[int]) -> bool:
    """Return whether a block shows. A fold straight after another waits until that one is open."""
    follows_fold = number and blocks[number].kind == "answer"
    fold = blocks[number - 1 if follows_fold else number].answer
    return fold is None or (fold in opened and is_unfolded(blocks, fold, opened))


class PageView(StyledText):
    """A widget that shows one page, with search matches highlighted and answers that unfold."""

    def __init__(
        self, canvas: ScaledCanvas, box: Box, size: int, follow: Callable[[str], object]
    ) -> None:
        """Create an empty view. `follow` is called with a link's address or a button's action."""
        super().__init__(canvas, box, size)
        self.follow = follow
        self.file = self.words = ""
        self.opened: set[int] = set()
        self.assignment = DEFAULT  # the reader's
        self.hidden: set[str] = set()  # the functions that it hides

    def show(self, file: str, opened: set[int], words: str = "") -> None:
        self.file, self.opened, self.words = file, opened, words
        with self.rewriting():
            blocks = blocks_for(file, self.assignment)
            for number, block in enumerate(blocks):
                self.mark_block(number)
                if block.kind != "comment" and is_unfolded(blocks, number, opened):
                    self.number = number
                    getattr(self, f"add_{block.kind}")(block)
                if number == 0 and (words := numbers_notice(file, self.assignment)):
                    self.add_paragraph(Block("paragraph", words, "", None))

    def toggle_answer(self, number: int) -> None:
        self.opened ^= {number}
        with self.staying_in_place():
            self.show(self.file, self.opened, self.words)

    def copy_code(self, code: str, link: str) -> None:
        self.clipboard_clear()
        self.clipboard_append(code + "\n")
        self.relabel(link, text("guide.copied"))

    def take_to_lab(self, code: str, function: str) -> None:
        """Copy some code, and select the function that it replaces in the Lab."""
        self.clipboard_clear()
        self.clipboard_append(code + "\n")
        self.follow(f"function:{function}")

    def spans(self, words: str, style: str = "plain") -> list[Span]:
        """Return a paragraph's spans, in which the name of a source file is a link."""
        spans = read_spans(words, style)
        for n, span in enumerate(spans):
            if span.text in source_names():
                spans[n] = span._replace(link=f"source:{span.text}")
            elif ":" not in span.link and not linked_file(self.file, span.link):
                spans[n] = span._replace(link="")
        return mark_found(spans, self.words)

    def add_spans(self, spans: list[Span], *tags: str) -> None:
        for span in spans:
            link = span.link and self.link_tag(partial(self.follow, span.link), span.link)
            found, file = "found" if span.is_found else "", "file" if span.style == "code" else ""
            self.put(span.text, *tags, span.style, found, file, link)

    def add_lines(self, spans: list[Span], indent: int, *tags: str) -> None:
        """Wrap spans to the page's width, and append the lines."""
        first, *rest = wrap(spans, self.line_width - indent, self.width_of)
        self.add_spans(first, *tags)
        for line in rest:
            self.put("\n\t" if indent else "\n", *tags, "layout")
            self.add_spans(line, *tags)
        self.put("\n", *tags)

    def add_paragraph(self, block: Block) -> None:
        self.add_lines(self.spans(block.text), 0)
        self.put_gap()

    def add_heading(self, block: Block) -> None:
        style = "title" if block.detail == "#" else "heading"
        if self.number:
            self.put_gap()
        self.add_lines([span._replace(style=style) for span in self.spans(block.text)], 0)
        self.put_gap()

    def add_item(self, block: Block) -> None:
        indent = self.canvas.px(INDENT * self.text_size / 17)
        self.text.tag_configure("item", tabs=indent)
        self.put(" •\t" if block.detail == "-" else f"{block.detail}\t", "item")
        self.add_lines(self.spans(block.text), indent, "item")
        is_last = [each.kind for each in blocks_of(self.file)[self.number + 1 :]][:1] != ["item"]
        self.put_gap("gap" if is_last else "small_gap")

    def add_table(self, block: Block) -> None:
        heading, *rest = read_table(block.text)
        rows = [[self.spans(cell, "bold") for cell in heading]]
        rows += [[self.spans(cell) for cell in row] for row in rest]
        gap, tag = self.canvas.px(COLUMN_GAP), f"table{self.number}"
        widths = column_widths(rows, self.line_width - gap * len(heading), self.width_of)
        self.text.tag_configure(tag, tabs=list(accumulate(width + gap for width in widths)))
        for number, row in enumerate(rows):
            tags = (tag, "" if number % 2 else "stripe")
            cells = [wrap(cell, width, self.width_of) for cell, width in zip(row, widths)]
            for line in zip_longest(*cells):
                for column, spans in enumerate(line, start=1):
                    self.add_spans(spans or [], *tags)
                    self.put("\t" if column < len(line) else "\n", *tags)
        self.put_gap()

    def add_code(self, block: Block) -> None:
        if block.detail == "board":
            width = self.line_width / self.canvas.zoom
            self.put_widget(draw_boards(self.text, self.canvas, block.text, width))
            return
        parts = [(block.text, "")]
        comment = blocks_of(self.file)[self.number - 1].text
        if block.detail == "python":
            code = without_functions(block.text, self.hidden).rstrip()
            code = re.sub(rf"(    # {text('source.hidden')})(\n+\1)+", r"\1", code)  # say it once
            parts = coloured_parts(code)
            self.add_code_links(code, comment)
        elif comment in ("prints", "begins"):
            self.put(text(f"guide.{comment}") + "\n", "listing", "corner", "layout")
        else:
            self.put_gap("listing")
        fitting = self.listing_tag(block.text) if block.detail == "text" else ""
        for words, colour in parts:
            for span in mark_found([Span(words)], self.words):
                self.put(span.text, "listing", fitting, colour, "found" if span.is_found else "")
        self.put("\n", "listing", fitting)
        self.put_gap("listing")
        self.put_gap()

    def add_code_links(self, code: str, comment: str) -> None:
        """Add the links above a listing. It replaces its last function in the reader's file."""
        corner, name = ("listing", "corner", "layout"), f"copy{self.number}"
        functions = re.findall(r'(?m)^(?:def |if __name__ == ")(\w+)', code)
        if FUNCTIONS.keys() & set(functions):
            self.put(text("guide.type_it"), *corner)
        elif comment == "old":  # these lines are to be replaced
            link = self.link_tag(partial(self.follow, f"lines:{code}"), name)
            self.put(text("guide.select"), *corner, link)
        else:
            if functions and comment != "new" and not comment.startswith(("from ", "file ")):
                link = self.link_tag(partial(self.take_to_lab, code, functions[-1]), f"lab{name}")
                self.put(text("guide.to_lab"), *corner, link)
                self.put("    ", *corner)
            link = self.link_tag(partial(self.copy_code, code, name), name)
            self.put(text("guide.copy"), *corner, link)
        self.put("\n", *corner)

    def add_image(self, block: Block) -> None:
        """Add an image if it is bundled. Screenshots are not: the reader has the program itself."""
        if file := linked_file(self.file, block.detail):
            image = tk.PhotoImage(master=self, data=file_bytes(file))
            self.put_image(image.zoom(max(1, round(self.canvas.zoom))))

    def add_button(self, block: Block) -> None:
        self.put_button(f"► {block.text}", partial(self.follow, block.detail), block.detail)

    def add_answer(self, block: Block) -> None:
        sign = "▼" if self.number in self.opened else "►"
        toggle = partial(self.toggle_answer, self.number)
        self.put_button(f"{sign} {block.text}", toggle, f"answer{self.number}", "fold")


# Draw the boards on a page with the game's BoardView. On the web they are plain text.
#
# Boards stand side by side, two or more spaces apart. The first line has their titles. A row of
# dashes is the top of the board: the rows before it lie above the board.


def boards_of(picture: str) -> list[tuple[str, ...]]:
    """Return the lines of each board, with its title first.

    >>> boards_of("before  after\\nT..     .T.")
    [('before', 'T..'), ('after', '.T.')]
    """
    lines = [re.split(r" {2,}", line.strip()) for line in picture.split("\n")]
    return [tuple(filter(None, board)) for board in zip_longest(*lines)]


def draw_boards(parent: tk.Misc, like: ScaledCanvas, picture: str, width: float) -> ScaledCanvas:
    """Return a new canvas with the boards, in the theme and zoom of the canvas `like`."""
    boards = boards_of(picture)
    columns = max(len(board[1]) for board in boards)
    room = min(width / len(boards), max(210, 2 * AXIS + CELL * columns))
    cell = min(CELL, (room - AXIS - 12) / columns)
    canvas = ScaledCanvas(parent, like.theme)
    canvas.zoom, bottom = like.zoom, 0.0
    for number, (title, *lines) in enumerate(boards):
        above = next((n for n, line in enumerate(lines) if "-" in line), 0)
        rows = [list(line.replace(".", EMPTY)) for line in lines if "-" not in line]
        box = Box(number * room + AXIS, TITLE, cell * len(rows[0]), cell * len(rows))
        canvas.write(Box(box.left, 0, room - AXIS, TITLE), title, 15, like.theme.faint)
        rules = Rules(height=len(rows) - above, width=len(rows[0]))
        board = BoardView(canvas, box, rules, letters=True, above=above)
        board.tiles.paint(solid_styles(rows, top=-above))
        board.draw_axes()
        bottom = max(bottom, box.bottom)
    canvas.configure(width=canvas.px(room * len(boards)), height=canvas.px(bottom + TITLE))
    canvas.configure(background=like.theme.card)
    return canvas
