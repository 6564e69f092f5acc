"""Show one page of the guide in a Text widget. Each kind of block has an add_ method."""

from __future__ import annotations

import re
import tkinter as tk
from functools import lru_cache, partial
from itertools import accumulate, zip_longest
from typing import Any, Callable

from common.source import without_functions
from common.texts import text
from common.theme import mix
from course.assignment.functions import FUNCTIONS
from course.assignment.settings import DEFAULT
from course.guide.markdown import (
    Block,
    Span,
    column_widths,
    mark_found,
    read_spans,
    read_table,
    wrap,
)
from course.guide.pages import blocks_for, linked_file, numbers_notice
from course.support.our_files import file_bytes, source_names
from engine.blocks import EMPTY
from engine.rules import Rules
from gui.input.keyboard import Key
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.syntax_colours import coloured_parts, set_colours
from gui.widgets.text_box import TextBox
from gui.widgets.tiles import solid_styles

PADDING, INDENT, COLUMN_GAP, MIN_CODE_SIZE = 18, 34, 18, 10  # in units
CELL, AXIS, TITLE = 26, 36, 30  # of a board, in units
WHEEL = ["<MouseWheel>", "<Button-4>", "<Button-5>"]  # X11 sends a wheel's turns as buttons


def is_unfolded(blocks: list[Block], number: int, opened: set[int]) -> bool:
    """Return whether a block shows. A fold straight after another waits until that one is open."""
    follows_fold = number and blocks[number].kind == "answer"
    fold = blocks[number - 1 if follows_fold else number].answer
    return fold is None or (fold in opened and is_unfolded(blocks, fold, opened))


class PageView(TextBox):
    """One page, with its search matches, answers that unfold, and links for the mouse or Tab."""

    def __init__(
        self, canvas: ScaledCanvas, box: Box, size: int, follow: Callable[[str], object]
    ) -> None:
        """Create an empty view. `follow` is called with a link's address or a button's action."""
        super().__init__(canvas, box, size, canvas.theme.card)
        self.canvas, self.text_size, self.follow = canvas, size, follow
        self.line_width -= canvas.px(2 * PADDING)
        self.file = self.words = ""
        self.blocks: list[Block] = []
        self.opened: set[int] = set()
        self.assignment = DEFAULT  # the reader's
        self.hidden: set[str] = set()  # the functions that it hides
        self.links: dict[str, Action] = {}  # by the name of their tag
        self.chosen = ""  # the link that Tab has reached
        self.images: list[tk.PhotoImage] = []  # Tk drops an image that has no reference
        self.measure_in = lru_cache(maxsize=None)(canvas.measure)
        self.fonts = {
            "plain": canvas.font(size),
            "italic": canvas.font(size, bold=True),  # Chinese fonts have no italics
            "bold": canvas.font(size, bold=True),
            "code": canvas.font(size - 1, mono=True),
            "heading": canvas.font(size + 4, bold=True),
            "title": canvas.font(size + 10, bold=True),
        }
        self.set_styles()
        self.text.bind("<Motion>", self.on_motion)
        self.text.bind("<ButtonRelease-1>", self.on_click)

    def set_styles(self) -> None:
        """Configure a tag for each style. A later tag has priority over an earlier one."""
        canvas, theme, px = self.canvas, self.canvas.theme, self.canvas.px
        style, shade = self.text.tag_configure, mix(theme.card, theme.back, 0.8)
        self.text.configure(padx=px(PADDING), pady=px(12), spacing1=px(2), spacing3=px(2))
        for name, font in self.fonts.items():
            style(name, font=font)
        style("code", foreground=theme.warm)
        style("heading", foreground=theme.accent)
        style("stripe", background=shade)
        style("listing", font=canvas.font(self.text_size - 2, mono=True), background=shade)
        style("listing", lmargin1=px(10), lmargin2=px(200), rmargin=px(6), spacing1=0, spacing3=1)
        self.text.tk.call(self.text, "tag", "configure", "listing", "-lmargincolor", shade)
        set_colours(self.text, theme)
        style("corner", font=canvas.font(self.text_size - 4), justify="right", spacing1=px(3))
        style("corner", foreground=theme.faint)
        style("gap", font=canvas.font(7), spacing1=0, spacing3=0)
        style("small_gap", font=canvas.font(3), spacing1=0, spacing3=0)
        style("link", foreground=theme.accent, underline=True)
        style("file", underline=False)  # a line would hide its underscores
        style("button", foreground=theme.text, background=theme.chosen, underline=False)
        style("button", spacing1=px(7), spacing3=px(7))
        style("fold", background=mix(theme.card, theme.edge, 0.55), spacing1=px(4), spacing3=px(4))
        style("found", background=theme.warm, foreground=theme.back)
        style("chosen", background=theme.accent, foreground=theme.back)
        self.text.tag_raise("sel")

    def show(self, file: str, opened: set[int], words: str = "") -> None:
        """Replace the page. `opened` has the unfolded answers, and `words` are searched for."""
        self.file, self.opened, self.words = file, opened, words
        self.links, self.images, self.chosen = {}, [], ""
        self.text.configure(state="normal")
        for child in self.text.winfo_children():
            child.destroy()
        self.text.delete("1.0", "end")
        self.blocks = blocks_for(file, self.assignment)
        for number, block in enumerate(self.blocks):
            self.text.mark_set(f"block{number}", "end-1c")  # so that we can scroll to it
            self.text.mark_gravity(f"block{number}", "left")
            if block.kind != "comment" and is_unfolded(self.blocks, number, opened):
                self.number = number
                getattr(self, f"add_{block.kind}")(block)
            if number == 0 and (notice := numbers_notice(file, self.assignment)):
                self.add_paragraph(Block("paragraph", notice))
        self.text.configure(state="disabled")

    def top_block(self) -> int:
        """Return the number of the block at the top of the view."""
        numbers = range(len(self.blocks))
        return max((n for n in numbers if self.text.compare(f"block{n}", "<=", "@0,0")), default=0)

    def go_to_block(self, number: int) -> None:
        self.update_idletasks()
        self.text.yview(f"block{min(number, len(self.blocks) - 1)}")

    # Writing.

    def put(self, words: str, *tags: str) -> None:
        """Append text with these tags. Empty tags are ignored."""
        is_link = any(tag in self.links for tag in tags)
        self.text.insert("end", words, tuple(filter(None, [*tags, "link" if is_link else ""])))

    def put_gap(self, tag: str = "gap") -> None:
        self.put("\n", "gap", tag)

    def end_line(self) -> None:
        self.put("\n")
        self.put_gap()

    def link_tag(self, action: Action, name: str) -> str:
        """Return the tag that makes text a link."""
        self.links[f"link:{name}"] = action
        return f"link:{name}"

    def put_button(self, words: str, action: Action, name: str, look: str = "") -> None:
        self.put(f"  {words}  ", "button", look, self.link_tag(action, name))
        self.end_line()

    def width_of(self, span: Span) -> int:
        return self.measure_in(self.fonts[span.style], span.text)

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
        is_last = block is self.blocks[-1] or self.blocks[self.number + 1].kind != "item"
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
            self.add_boards(block.text)
            return
        parts = [(block.text, "")]
        comment = self.blocks[self.number - 1].text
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

    def listing_tag(self, code: str) -> str:
        """Return a tag that makes some code small enough for its lines to stay whole."""
        size, room = self.text_size - 2, self.line_width - self.canvas.px(16)
        while size > MIN_CODE_SIZE and any(
            self.canvas.measure(self.canvas.font(size, mono=True), line) > room
            for line in sorted(code.split("\n"), key=lambda line: len(line.encode()))[-4:]
        ):
            size -= 1
        self.text.tag_configure(f"size{size}", font=self.canvas.font(size, mono=True))
        return f"size{size}"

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
            self.images.append(image.zoom(max(1, round(self.canvas.zoom))))
            self.text.image_create("end", image=self.images[-1])
            self.end_line()

    def add_button(self, block: Block) -> None:
        self.put_button(f"► {block.text}", partial(self.follow, block.detail), block.detail)

    def add_answer(self, block: Block) -> None:
        sign = "▼" if self.number in self.opened else "►"
        toggle = partial(self.toggle_answer, self.number)
        self.put_button(f"{sign} {block.text}", toggle, f"answer{self.number}", "fold")

    def add_boards(self, picture: str) -> None:
        """Add a canvas with boards. Forward its mouse wheel events, so the page still scrolls."""

        def forward_event(sequence: str, event: tk.Event[Any]) -> None:
            turn: dict[str, Any] = {"delta": event.delta} if sequence == WHEEL[0] else {}
            self.text.event_generate(sequence, **turn)

        canvas = draw_boards(self.text, self.canvas, picture, self.line_width / self.canvas.zoom)
        for sequence in WHEEL:
            canvas.bind(sequence, partial(forward_event, sequence))
        self.text.window_create("end", window=canvas)
        self.end_line()

    # What the links do.

    def toggle_answer(self, number: int) -> None:
        """Fold or unfold an answer. The page keeps its scroll position."""
        top, chosen = self.text.index("@0,0"), self.chosen
        line = self.text.dlineinfo(top)
        self.opened ^= {number}
        self.show(self.file, self.opened, self.words)
        self.text.yview(top)
        self.text.yview_scroll(int(self.text["pady"]) - line[1] if line else 0, "pixels")
        self.choose(chosen)

    def copy_code(self, code: str, link: str) -> None:
        """Copy some code, and let its link say so."""
        self.clipboard_clear()
        self.clipboard_append(code + "\n")
        start, end = self.text.tag_ranges(f"link:{link}")
        self.text.configure(state="normal")
        self.text.replace(start, end, text("guide.copied"), self.text.tag_names(start))
        self.text.configure(state="disabled")

    def take_to_lab(self, code: str, function: str) -> None:
        """Copy some code, and select the function that it replaces in the Lab."""
        self.clipboard_clear()
        self.clipboard_append(code + "\n")
        self.follow(f"function:{function}")

    # The mouse and the keyboard.

    def link_under(self, event: tk.Event[Any]) -> str:
        tags = self.text.tag_names(f"@{event.x},{event.y}")
        return next((tag for tag in tags if tag in self.links), "")

    def on_motion(self, event: tk.Event[Any]) -> None:
        self.text.configure(cursor="hand2" if self.link_under(event) else "xterm")

    def on_click(self, event: tk.Event[Any]) -> None:
        if self.link_under(event) and not self.text.tag_ranges("sel"):
            self.links[self.link_under(event)]()

    def choose(self, link: str) -> None:
        self.chosen = link
        self.text.tag_remove("chosen", "1.0", "end")
        if link in self.links:
            self.text.tag_add("chosen", *map(str, self.text.tag_ranges(link)))

    def choose_next(self, direction: int) -> None:
        """Go to the next (+1) or previous (-1) link, or to the first that is not scrolled past."""
        names = list(self.links)
        starts = [self.text.tag_ranges(name)[0] for name in names]
        index = sum(self.text.compare(start, "<", "@0,0") for start in starts)
        if self.chosen and self.text.bbox(starts[names.index(self.chosen)]):
            index = names.index(self.chosen) + direction
        if names:
            self.choose(names[index % len(names)])
            self.text.see(starts[index % len(names)])

    def on_key(self, key: Key) -> bool:
        if key.name in ("Tab", "shift+Tab"):
            self.choose_next(+1 if key.name == "Tab" else -1)
        elif key.name == "Return" and self.chosen and not key.is_repeat:
            self.links[self.chosen]()
        else:
            return super().on_key(key)
        return True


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
