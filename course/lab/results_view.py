"""Draw the right half of the Lab: a button for each function, and the chosen one's result."""

from __future__ import annotations

import math
from functools import partial
from typing import Callable

from common.texts import text
from course.assignment.functions import FUNCTIONS
from course.assignment.settings import Assignment
from course.checker.mark import Report
from course.checker.report_text import group_lines, load_error, points_text
from course.hints import describe
from course.hints.draw_board import draw_board
from engine.rules import Rules
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Buttons
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import TextBox

COLUMNS, SPARE_PLACES = 3, 2  # of the grid of buttons; the screen fills the spare places
ROWS = math.ceil((len(FUNCTIONS) + SPARE_PLACES) / COLUMNS)
BUTTONS_HEIGHT, LINKS_HEIGHT, MAX_CELL = 46 * ROWS, 35, 30


def draw_functions(
    buttons: Buttons,
    whole: Box,
    assignment: Assignment,
    report: Report | None,
    chosen: str,
    choose: Callable[[str], None],
) -> list[Box]:
    """Draw a button for each function. Return the spare places at the end of the grid."""
    canvas, theme = buttons.canvas, buttons.canvas.theme
    colours = {"pass": theme.good, "fail": theme.bad, "missing": theme.faint}
    boxes = [
        box
        for row in whole.replace(height=BUTTONS_HEIGHT).rows(ROWS, gap=5)
        for box in row.columns(COLUMNS, gap=5)
    ]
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


def draw_card(buttons: Buttons, box: Box, links: list[tuple[str, Action]]) -> Box:
    """Draw a card with a row of buttons under it. Return the room inside the card."""
    card = box.replace(height=box.height - LINKS_HEIGHT * bool(links))
    row = card.replace(top=card.bottom + 5, height=LINKS_HEIGHT - 5)
    for place, (words, action) in zip(row.columns(len(links) or 1, gap=5), links):
        buttons.add(place, words, action, size=15)
    buttons.canvas.card(card)
    return card.inset(6, 6)


def draw_details(
    buttons: Buttons,
    whole: Box,
    report: Report | None,
    name: str,
    links: list[tuple[str, Action]],
    is_for_student: bool = True,
) -> TextBox:
    """Draw the result of one function, in the room that draw_functions() has left."""
    canvas, theme = buttons.canvas, buttons.canvas.theme
    room = draw_card(
        buttons,
        whole.replace(top=whole.top + BUTTONS_HEIGHT + 6, height=whole.height - BUTTONS_HEIGHT - 6),
        links,
    )
    failure = report.failures.get(name) if report else None
    pictures = describe.pictures(name, failure) if failure else {}
    if failure and ("actual" in pictures or "before" in pictures):
        used = draw_boards(
            canvas,
            room.replace(top=room.top + room.height * 0.38, height=room.height * 0.62),
            pictures,
            failure.rules,
        )
        room = room.replace(height=room.height - used)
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
        is_all = report.is_all_right and is_for_student
        box.add(text("lab.all_pass" if is_all else "lab.is_pass", name=name), theme.good)
    if not load_error(report):
        box.add("\n\n" + text("lab.points", name=name, points=points_text(report, name)))
        for line, is_earned in zip(group_lines(report, name), report.groups(name).values()):
            box.add(f"\n  {line}", theme.good if is_earned else theme.faint)
    for note in report.notes:
        box.add("\n\n" + "\n".join(describe.note_lines(note)), theme.faint)
    return box


def rows_to_show(pictures: dict[str, describe.Picture], rules: Rules) -> range:
    """Return the rows around the falling block and the differences. The others do not matter."""
    falling = [x for each in pictures.values() for x, y in each if each[x, y] == describe.FALLING]
    wrong = [x for x, y in describe.wrong_cells(pictures)]
    rows = [max(-4, min(x, rules.height)) for x in wrong + falling] or [rules.height - 4]
    last = max(rows) + 1 if max(rows) == rules.height else min(max(rows) + 2, rules.height)
    return range(max(-4, min(min(rows) - 1, last - 4)), last)


def draw_boards(
    canvas: ScaledCanvas, box: Box, pictures: dict[str, describe.Picture], rules: Rules
) -> float:
    """Draw the board before the call, the expected one and the actual one. Return their height.

    They go at the bottom of the box, in as many columns as make their cells largest.
    In a near tie more columns win, since they leave more room for the text.
    """
    rows, count = rows_to_show(pictures, rules), len(pictures)

    def cell_with(columns: int) -> float:
        height = box.height / math.ceil(count / columns) - 24
        return min(MAX_CELL, (box.width / columns - 18) / (rules.width + 1), height / len(rows))

    columns = max(range(1, count + 1), key=lambda columns: cell_with(columns) + columns)
    cell, lines = cell_with(columns), math.ceil(count / columns)
    height = lines * (len(rows) * cell + 24)
    places = [
        each
        for line in box.replace(top=box.bottom - height, height=height).rows(lines, 0)
        for each in line.columns(columns, 0)
    ]
    for place, name in zip(
        places[-count:] if columns > 2 else [places[0], *places[1 - count :]][:count], pictures
    ):
        canvas.write(
            place.replace(height=22), text(f"lab.{name}"), 14, canvas.theme.faint, "center"
        )
        wrong = describe.wrong_cells(pictures) if name != "before" else set()
        left = place.middle[0] - rules.width * cell / 2 + 7
        draw_board(
            canvas, Box(left, place.top + 22, cell, cell), rows, pictures[name], wrong, rules
        )
    return height
