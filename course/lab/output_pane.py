"""The pane under the editor: what a program prints, and the place where its input is typed."""

from __future__ import annotations

import re
import tkinter as tk
from itertools import groupby
from tkinter import ttk
from typing import Any, Callable, List, Tuple

from common.texts import printable
from common.theme import block_colour
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import style_text

COLOURS = "#ZSOJTI#"  # a terminal's eight colours, as those of our blocks
TEXT_SIZE = 14

MAX_ROWS, MAX_COLUMNS = 300, 400
PIECE = re.compile(r"\x1b\[([\d;?]*)([A-Za-z])|\x1b\][^\a]*\a|\x1b\[?[\d;?]*|([\s\S])")
Style = Tuple[int, int]  # the colours of the text and of its background, from 0 to 7; -1 is none
Line = List[Tuple[str, Style]]
PLAIN = (-1, -1)


class OutputPane(tk.Frame):
    """A Text. Only what follows the mark "typed" can be edited, and Enter sends it."""

    def __init__(self, canvas: ScaledCanvas, on_line: Callable[[str], object]) -> None:
        super().__init__(canvas)
        self.canvas, self.on_line = canvas, on_line
        self.shown, self.line_count = "", 1
        self.text = text = tk.Text(self, wrap="char", state="disabled", takefocus=0)
        scrollbar = ttk.Scrollbar(self, command=text.yview)
        text.configure(yscrollcommand=scrollbar.set)
        scrollbar.pack(side="right", fill="y")
        text.pack(fill="both", expand=True)
        text.mark_set("typed", "1.0")
        text.mark_gravity("typed", "left")
        text.bind("<KeyPress>", self.on_key)
        text.bind("<Button-1>", lambda event: text.focus_set())

    def restyle(self, box: Box) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        style_text(self.text, canvas, canvas.font(TEXT_SIZE, mono=True), theme.card)
        self.text.configure(insertbackground=theme.warm, insertwidth=canvas.px(2))
        for number, letter in enumerate(COLOURS):
            self.text.tag_configure(f"text{number}", foreground=block_colour(letter))
            self.text.tag_configure(f"back{number}", background=block_colour(letter))
        self.text.tag_raise("sel")
        canvas.put_widget(self, box)

    def needed_height(self) -> float:
        """Return the height, in units, at which all the lines would be seen."""
        pixels = int(self.tk.call("font", "metrics", self.text["font"], "-linespace"))
        return self.line_count * pixels / self.canvas.zoom + 12

    def show(self, output: str, can_type: bool, show_end: bool) -> None:
        """Replace the output. What is being typed stays after it."""
        text = self.text
        text.configure(state="normal")
        if not (can_type and output):  # the program has ended, or another has begun
            text.delete("typed", "end")
        typed = text.get("typed", "end-1c")
        if output != self.shown:
            self.shown, lines = output, screen_of(output)
            self.line_count, pieces = len(lines), []
            for line in lines:
                for words, (colour, back) in line:
                    pieces += [printable(words), f"text{colour} back{back}"]
                pieces += ["\n", ""]
            text.delete("1.0", "end")
            text.insert("end", "", "", *pieces[:-2])
            text.mark_set("typed", "end-1c")
            text.insert("end", typed)
            text.see("end" if show_end else "1.0")
        text.configure(state="normal" if can_type else "disabled")

    def on_key(self, event: tk.Event[Any]) -> str | None:
        """Keep the keys that edit within the typed line."""
        text, is_copy = self.text, event.keysym.lower() in ("c", "a") and int(event.state) & 4
        edits = event.char or event.keysym in ("Delete", "BackSpace", "Return")
        if is_copy or text["state"] == "disabled" or not edits:
            return None
        if text.tag_nextrange("sel", "1.0", "typed"):
            text.tag_remove("sel", "1.0", "end")
        if text.compare("insert", "<", "typed"):
            text.mark_set("insert", "end")
        if event.keysym in ("Return", "KP_Enter"):
            line = text.get("typed", "end-1c")
            text.delete("typed", "end")
            self.on_line(line)
            return "break"
        is_at_the_start = text.compare("insert", "==", "typed") and not text.tag_ranges("sel")
        return "break" if event.keysym == "BackSpace" and is_at_the_start else None


# Turn what a console program prints into lines of coloured text, as a terminal would.


class Terminal:
    """A grid of characters with a cursor."""

    def __init__(self) -> None:
        self.rows: list[Line] = [[]]
        self.row = self.column = 0
        self.style: Style = PLAIN

    def put(self, character: str) -> None:
        if character == "\n":
            self.move_to(self.row + 1, 0)
        elif character in "\r\b":
            self.move_to(self.row, self.column - 1 if character == "\b" else 0)
        elif character == "\t" or character >= " ":
            cells = self.rows[self.row]
            cells += [(" ", PLAIN)] * (self.column - len(cells))
            cells[self.column : self.column + 1] = [(character, self.style)]
            self.column += 1

    def move_to(self, row: int, column: int) -> None:
        self.row, self.column = max(0, row), max(0, min(column, MAX_COLUMNS))
        self.rows += [[] for _ in range(self.row + 1 - len(self.rows))]

    def obey(self, letter: str, numbers: list[int]) -> None:
        """Carry out an escape code: colours, clearing, or a move of the cursor."""
        first, second = (min(MAX_ROWS, each or 1) for each in [*numbers, 0][:2])
        moves = {"A": (-first, 0), "B": (first, 0), "C": (0, first), "D": (0, -first)}
        if letter == "m":
            self.set_colours(numbers)
        elif letter in moves:
            self.move_to(self.row + moves[letter][0], self.column + moves[letter][1])
        elif letter in "Hf":
            self.move_to(first - 1, second - 1)
        elif letter == "J" and numbers[0]:
            self.rows, self.row, self.column = [[]], 0, 0
        elif letter in "JK":
            del self.rows[self.row][0 if numbers[0] else self.column :]
            del self.rows[self.row + 1 if letter == "J" else len(self.rows) :]

    def set_colours(self, numbers: list[int]) -> None:
        for number in numbers if not {38, 48} & set(numbers) else []:  # not the 256 colours
            kind, colour = divmod(number, 10)
            colour = colour if colour < 8 else -1
            if number == 0:
                self.style = PLAIN
            elif kind in (3, 9):
                self.style = colour, self.style[1]
            elif kind in (4, 10):
                self.style = self.style[0], colour


def screen_of(output: str) -> list[Line]:
    """Return the last lines that a terminal would show, each as pieces of text in one style.

    >>> screen_of("10%\\r99\\x1b[31m!\\x1b[0m\\n")
    [[('99', (-1, -1)), ('!', (1, -1))], []]
    """
    terminal = Terminal()
    for found in PIECE.finditer(output[max(0, output.rfind("\x1b[2J")) :]):
        if found[3]:
            terminal.put(found[3])
        elif found[2]:
            numbers = [int(each[:4] or 0) for each in found[1].replace("?", "").split(";")]
            terminal.obey(found[2], numbers)
    return [pieces_of(row) for row in terminal.rows[-MAX_ROWS:]]


def pieces_of(row: Line) -> Line:
    """Join the neighbouring characters that have the same style."""
    groups = groupby(row, lambda cell: cell[1])
    return [("".join(character for character, _ in cells), style) for style, cells in groups]
