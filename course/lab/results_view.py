"""Draw the right half of the Lab: a button for each function, and the chosen one's result."""

from __future__ import annotations

import math
from functools import partial
from itertools import product
from typing import Callable

from common.texts import text
from common.theme import block_colour
from course.assignment.functions import FUNCTIONS
from course.assignment.settings import Assignment
from course.checker.report_and_mark import Report
from course.checker.report_text import group_lines, load_error, points_text
from course.hints import describe
from engine.rules import Rules
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Buttons
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import TextBox
from gui.widgets.tiles import SOLID, TileStyle

COLUMNS, SPARE_PLACES = 3, 2  # of the grid of buttons; the screen fills the spare places
ROWS = math.ceil((len(FUNCTIONS) + SPARE_PLACES) / COLUMNS)
BUTTONS = Box(626, 56, 364, 46 * ROWS)
DETAILS = Box(626, BUTTONS.bottom + 6, 364, 664 - BUTTONS.bottom)
BOARDS_HEIGHT = 212
COLOURS = {describe.FIXED: block_colour("#"), describe.FALLING: block_colour("I")}


def draw_functions(
    buttons: Buttons,
    assignment: Assignment,
    report: Report | None,
    chosen: str,
    choose: Callable[[str], None],
) -> list[Box]:
    """Draw a button for each function. Return the spare places at the end of the grid."""
    canvas, theme = buttons.canvas, buttons.canvas.theme
    colours = {"pass": theme.good, "fail": theme.bad, "missing": theme.faint}
    boxes = [box for row in BUTTONS.rows(ROWS, gap=5) for box in row.columns(COLUMNS, gap=5)]
    for box, name in zip(boxes, FUNCTIONS):
        upper, lower = box.inset(6, 3).rows(2, gap=0)
        if name not in assignment.marks:
            canvas.write(upper, name, 14, theme.faint, "center")
            canvas.write(lower, text("status.given"), 14, theme.faint, "center")
            continue
        buttons.add(box, name, partial(choose, name), has_label=False)
        canvas.write(upper, name, 14, align="center")
        if report and not load_error(report):
            status = report.statuses[name]
            canvas.write(lower, text(f"status.{status}"), 14, colours[status], "center", bold=True)
        if name == chosen:
            canvas.rectangle(box.inset(6, 0).replace(top=box.bottom - 3, height=3), theme.accent)
    return boxes[-SPARE_PLACES:]


def draw_details(
    buttons: Buttons, report: Report | None, name: str, read: Action | None
) -> TextBox:
    """Draw the result of one function. `read` opens that function's chapter in the guide."""
    canvas, theme, card = buttons.canvas, buttons.canvas.theme, DETAILS
    if read and report and report.statuses[name] != "pass" and not load_error(report):
        card = card.replace(height=card.height - 35)
        link = card.replace(top=card.bottom + 5, height=30)
        buttons.add(link, text("lab.chapter", name=name), read, size=15)
    canvas.card(card)
    room = card.inset(6, 6)
    failure = report.failures.get(name) if report else None
    pictures = describe.pictures(name, failure) if failure else {}
    if failure and ("actual" in pictures or "before" in pictures):
        room = room.replace(height=room.height - BOARDS_HEIGHT)
        below = room.replace(top=room.bottom, height=BOARDS_HEIGHT)
        draw_boards(canvas, below, pictures, failure.rules)
    box = TextBox(canvas, room, 15, theme.card)
    if not report:
        box.add(text("lab.checking"))
        return box
    if failure:
        box.add(describe.hint(failure) + "\n", theme.warm)
        box.add(
            "\n".join(
                filter(None, [describe.call_description(name, failure), *describe.facts(failure)])
            )
        )
        box.add(
            "\n" + text("lab.red_frames") if describe.wrong_cells(pictures) else "", theme.faint
        )
    elif lines := load_error(report):
        box.add("\n".join(lines[:-1]) + "\n")
        box.add(lines[-1], theme.warm)
    elif name in report.reasons:
        box.add(f"{name}: {text(f'does.{name}')}\n\n")
        box.add(describe.hint_text(report.reasons[name]), theme.warm)
    else:
        is_all = report.is_all_right and read
        box.add(text("lab.all_pass" if is_all else "lab.is_pass", name=name), theme.good)
    if not load_error(report):
        box.add("\n\n" + text("lab.points", name=name, points=points_text(report, name)))
        for line, is_earned in zip(group_lines(report, name), report.groups(name).values()):
            box.add(f"\n  {line}", theme.good if is_earned else theme.faint)
    for note in report.notes:
        box.add("\n\n" + "\n".join(describe.note_lines(note)), theme.faint)
    return box


def draw_boards(
    canvas: ScaledCanvas, box: Box, pictures: dict[str, describe.Picture], rules: Rules
) -> None:
    """Draw the board before the call, the expected one and the actual one. Differences are red."""
    for place, name in zip(box.columns(3, gap=4), pictures):
        canvas.write(
            place.replace(height=22), text(f"lab.{name}"), 14, canvas.theme.faint, "center"
        )
        room = place.replace(top=place.top + 18, height=place.height - 24)
        board = BoardView(canvas, room, rules, letters=False)
        picture = pictures[name]
        board.tiles.paint({cell: TileStyle(SOLID, COLOURS[picture[cell]]) for cell in picture})
        wrong = describe.wrong_cells(pictures) if name != "before" else set()
        for cell in wrong & set(product(range(-3, rules.height + 1), range(-1, rules.width + 1))):
            is_outside = cell in picture and cell not in board.tiles.items
            fill = COLOURS[describe.FALLING] if is_outside else ""
            canvas.rectangle(board.tiles.box(*cell), fill, canvas.theme.bad, line=2)
