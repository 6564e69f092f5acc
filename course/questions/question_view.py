"""Draw a question on a screen: its listing, and its boards."""

from __future__ import annotations

import tkinter as tk
from math import ceil
from typing import Any, Callable, Sequence

from common.texts import printable
from course.hints.describe import FALLING, FIXED
from course.hints.draw_board import draw_board
from course.questions import wording
from course.questions.question import Board, Line, Question
from engine.blocks import Cell
from engine.rules import Rules
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.code_box import CodeBox
from gui.widgets.syntax_colours import tag_matches

MAX_CELL, CAPTION, NUMBERS = 26, 24, 24  # the room for a caption, and for the rows' numbers
SIZES = range(22, 14, -1)


class Listing(CodeBox):
    """Some lines with their own numbers, as large as they fit. A click reports its line."""

    def __init__(
        self,
        canvas: ScaledCanvas,
        box: Box,
        lines: Sequence[Line],
        on_click: Callable[[Line], object],
    ) -> None:
        self.lines, self.on_click, self.rows = lines, on_click, wording.numbered(lines)
        longest = max(len(code) for _, code in self.rows) + 5
        fitting = (
            s
            for s in SIZES
            if len(self.rows) * s * 1.3 < box.height and longest * s * 0.6 < box.width
        )
        super().__init__(canvas, box, next(fitting, SIZES[-1]))
        text, source = self.text, printable("\n".join(code for _, code in self.rows))
        text.configure(state="normal")
        text.insert("end", source, "code")
        tag_matches(text, source)
        for row, (number, _) in enumerate(self.rows, start=1):
            text.insert(f"{row}.0", f"{number:>3} ", ("code", "layout"))
        text.configure(state="disabled")
        text.tag_configure("current", background=canvas.theme.chosen)
        text.tag_raise("sel")
        text.bind("<ButtonRelease-1>", self.on_release)
        self.line_rows = [row for row, (number, _) in enumerate(self.rows, start=1) if number]

    def on_release(self, event: tk.Event[Any]) -> None:
        row = int(self.text.index(f"@{event.x},{event.y}").split(".")[0])
        if row in self.line_rows:
            self.on_click(self.lines[self.line_rows.index(row)])

    def mark(self, line: Line) -> None:
        row = self.line_rows[[each[:2] for each in self.lines].index(line[:2])]
        self.text.tag_remove("current", "1.0", "end")
        self.text.tag_add("current", f"{row}.0", f"{row + 1}.0")
        self.text.update_idletasks()
        self.text.see(f"{row}.0")


def draw_boards(canvas: ScaledCanvas, box: Box, question: Question, rules: Rules) -> None:
    """Draw the board before the calls, and then any others, as large as they fit."""
    boards, rows = wording.captioned_boards(question, rules)
    count, case = len(boards), question.position.case

    def cell_with(columns: int) -> float:
        tall = (box.height / ceil(count / columns) - CAPTION - 16) / (len(rows) + 1)
        return min(MAX_CELL, (box.width / columns - NUMBERS) / (rules.width + 1), tall)

    if not boards:
        return
    columns = max(range(count, 0, -1), key=cell_with)
    cell, lines = cell_with(columns), ceil(count / columns)
    used = box.replace(height=lines * ((len(rows) + 1) * cell + CAPTION + 16))
    places = [each for line in used.rows(lines, 0) for each in line.columns(columns, 0)]
    places = [places[0], *places[len(places) - count + 1 :]]  # a gap comes after the first
    for number, (place, caption) in enumerate(zip(places, boards)):
        colour = canvas.theme.warm if number else canvas.theme.faint
        canvas.write(place.replace(height=CAPTION - 2), caption, 17, colour, "center", bold=True)
        left = place.middle[0] - (rules.width * cell - NUMBERS + cell) / 2
        first = Box(left, place.top + CAPTION, cell, cell)
        draw_one(canvas, first, boards[caption], rows, rules, None if number else (case.x, case.y))


def draw_one(
    canvas: ScaledCanvas, first: Box, board: Board, rows: range, rules: Rules, corner: Cell | None
) -> None:
    """Draw a board as the Lab does, with the columns' numbers, dots and the block's own grid."""
    cell, theme = first.width, canvas.theme

    def place(x: int, y: int) -> Box:
        return first.replace(left=first.left + y * cell, top=first.top + (x - rows.start) * cell)

    picture = {**dict.fromkeys(board.fixed, FIXED), **dict.fromkeys(board.falling, FALLING)}
    is_below = any(x == rows.stop for x, y in picture)
    draw_board(canvas, first, range(rows.start, rows.stop + is_below), picture, set(), rules)
    for x, y in board.falling:
        canvas.rectangle(place(x, y).inset(cell * 0.35, cell * 0.35), "black")
    if corner:
        frame = canvas.rectangle(
            place(*corner).replace(width=4 * cell, height=4 * cell), "", theme.text
        )
        canvas.itemconfigure(frame, dash=(3, 3))
    below = rows.stop + (is_below or bool(corner and corner[0] + 4 > rows.stop))
    for y in range(0, rules.width, ceil((11 if rules.width <= 10 else 16) / cell)):
        canvas.write(
            place(below, y).replace(height=16).inset(-4, 0), str(y), 12, theme.faint, "center"
        )
