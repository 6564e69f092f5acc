"""Provide a TextBox with styles, links and buttons, and wrap its text, also in Chinese."""

from __future__ import annotations

import re
import tkinter as tk
from contextlib import contextmanager
from functools import partial
from typing import Any, Callable, Iterator, List

from common.line_breaks import fill_lines, may_break, pieces
from common.theme import mix
from course.guide.markdown import Span
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.syntax_colours import set_colours
from gui.widgets.text_box import TextBox

PADDING, MIN_CODE_SIZE = 18, 10  # in units
WHEEL = ["<MouseWheel>", "<Button-4>", "<Button-5>"]  # X11 sends a wheel's turns as buttons

MAX_UNBROKEN_CODE = 16  # characters
Line = List[Span]
Measure = Callable[[Span], int]


class StyledText(TextBox):
    """A text box with styles and links. A link is chosen with the mouse or with Tab."""

    def __init__(self, canvas: ScaledCanvas, box: Box, size: int) -> None:
        super().__init__(canvas, box, size, canvas.theme.card)
        self.canvas, self.text_size = canvas, size
        self.line_width -= canvas.px(2 * PADDING)
        self.links: dict[str, Action] = {}  # by the name of their tag
        self.chosen = ""
        self.images: list[tk.PhotoImage] = []  # Tk drops an image that has no reference
        self.widths: dict[tuple[str, str], int] = {}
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

    def width_of(self, span: Span) -> int:
        name = (span.style, span.text)
        if name not in self.widths:
            self.widths[name] = self.canvas.measure(self.fonts[span.style], span.text)
        return self.widths[name]

    # Writing.

    @contextmanager
    def rewriting(self) -> Iterator[None]:
        """Clear the text, and allow writing to it inside a `with` block."""
        self.text.configure(state="normal")
        for child in self.text.winfo_children():
            child.destroy()
        self.text.delete("1.0", "end")
        for mark in self.block_marks():
            self.text.mark_unset(mark)
        self.links, self.images, self.chosen = {}, [], ""
        yield
        self.text.configure(state="disabled")

    def put(self, words: str, *tags: str) -> None:
        """Append text with these tags. Empty tags are ignored."""
        is_link = any(tag in self.links for tag in tags)
        self.text.insert("end", words, tuple(filter(None, [*tags, "link" if is_link else ""])))

    def put_gap(self, tag: str = "gap") -> None:
        self.put("\n", "gap", tag)

    def link_tag(self, action: Action, name: str) -> str:
        """Return the tag that makes text a link."""
        self.links[f"link:{name}"] = action
        return f"link:{name}"

    def put_button(self, words: str, action: Action, name: str, look: str = "") -> None:
        self.put(f"  {words}  ", "button", look, self.link_tag(action, name))
        self.put("\n")
        self.put_gap()

    def put_image(self, image: tk.PhotoImage) -> None:
        self.images.append(image)
        self.text.image_create("end", image=image)
        self.put("\n")
        self.put_gap()

    def put_widget(self, widget: tk.Widget) -> None:
        """Append a widget. Forward its mouse wheel events, so that the page still scrolls."""

        def forward_event(sequence: str, event: tk.Event[Any]) -> None:
            turn: dict[str, Any] = {"delta": event.delta} if sequence == WHEEL[0] else {}
            self.text.event_generate(sequence, **turn)

        for sequence in WHEEL:
            widget.bind(sequence, partial(forward_event, sequence))
        self.text.window_create("end", window=widget)
        self.put("\n")
        self.put_gap()

    def relabel(self, name: str, words: str) -> None:
        """Replace the text of a link."""
        start, end = self.text.tag_ranges(f"link:{name}")
        self.text.configure(state="normal")
        self.text.replace(start, end, words, self.text.tag_names(start))
        self.text.configure(state="disabled")

    # The reader's place.

    def mark_block(self, number: int) -> None:
        """Set a Tk mark where a block begins, so that we can scroll to it."""
        self.text.mark_set(f"block{number}", "end-1c")
        self.text.mark_gravity(f"block{number}", "left")

    def block_marks(self) -> list[str]:
        return [mark for mark in self.text.mark_names() if mark.startswith("block")]

    def top_block(self) -> int:
        """Return the number of the block at the top of the view."""
        marks = [mark for mark in self.block_marks() if self.text.compare(mark, "<=", "@0,0")]
        return max((int(mark[len("block") :]) for mark in marks), default=0)

    def go_to_block(self, number: int) -> None:
        self.update_idletasks()
        self.text.yview(f"block{min(number, len(self.block_marks()) - 1)}")

    @contextmanager
    def staying_in_place(self) -> Iterator[None]:
        """Keep the scroll position while a `with` block changes text further down."""
        top, chosen = self.text.index("@0,0"), self.chosen
        line = self.text.dlineinfo(top)
        yield
        self.text.yview(top)
        self.text.yview_scroll(int(self.text["pady"]) - line[1] if line else 0, "pixels")
        self.choose(chosen)

    # The mouse and the keyboard.

    def link_at(self, index: str) -> str:
        return next((tag for tag in self.text.tag_names(index) if tag in self.links), "")

    def link_under(self, event: tk.Event[Any]) -> str:
        return self.link_at(f"@{event.x},{event.y}")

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


# Wrap text of mixed styles into lines. Tk cannot: it does not know where Chinese may break.


def mark_found(spans: list[Span], words: str) -> list[Span]:
    """Split the spans so that each match of `words` is its own span, marked as found."""
    if not words:
        return spans
    marked = []
    for span in spans:
        parts = re.split(f"({re.escape(words)})", span.text, flags=re.IGNORECASE)
        marked += [span._replace(text=p, is_found=n % 2 == 1) for n, p in enumerate(parts) if p]
    return marked


def words_of(spans: list[Span]) -> list[Line]:
    """Return the groups of spans that must stay on one line."""
    words: list[Line] = []
    for span in spans:
        is_short_code = span.style == "code" and len(span.text) <= MAX_UNBROKEN_CODE
        for piece in [span.text] if is_short_code else pieces(span.text):
            if not words or may_break(words[-1][-1].text[-1], piece[0]):
                words.append([])
            words[-1].append(span._replace(text=piece))
    return words


def wrap(spans: list[Span], width: int, measure: Measure) -> list[Line]:
    """Return lines that are no wider than `width`, unless a single word is.

    >>> lines = wrap([Span("one two "), Span("six", "bold")], 8, lambda span: len(span.text))
    >>> ["".join(span.text for span in line) for line in lines]
    ['one two ', 'six']
    >>> wrap([Span("EMPTY is "), Span('" "', "code")], 11, lambda span: len(span.text))[1][0].text
    '" "'
    """
    words = [(word, sum(map(measure, word))) for word in words_of(spans)]
    lines = fill_lines(words, lambda line: sum(needed for _, needed in line) <= width)
    return [[span for word, _ in line for span in word] for line in lines]


def column_widths(rows: list[list[Line]], width: int, measure: Measure) -> list[int]:
    """Divide a width among a table's columns. No word is split, and no narrow column wraps."""
    columns = list(zip(*rows))
    max_widths = [max(sum(map(measure, cell)) for cell in column) for column in columns]
    min_widths = [
        max((sum(map(measure, word)) for cell in column for word in words_of(cell)), default=0)
        for column in columns
    ]
    min_widths = [high if high < width / 6 else low for low, high in zip(min_widths, max_widths)]
    share = min(1, max(0, width - sum(min_widths)) / max(1, sum(max_widths) - sum(min_widths)))
    return [low + int(share * (high - low)) for low, high in zip(min_widths, max_widths)]
