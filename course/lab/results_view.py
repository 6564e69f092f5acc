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
from course.hints.failure import Failure
from course.support.widgets import underline
from gui.widgets.box import REST, Box
from gui.widgets.buttons import Buttons, Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import TextBox

COLUMNS, SPARE_PLACES = 3, 2  # of the grid of buttons; the screen fills the spare places
ROW_HEIGHT, LINKS_HEIGHT, MAX_CELL = 46, 30, 30


def names_shown(assignment: Assignment) -> list[str]:
    """Return the functions in the grid. The given ones make room for a teacher's new ones."""
    return list(assignment.marks if assignment.own.keys() - FUNCTIONS.keys() else FUNCTIONS)


def row_count(assignment: Assignment) -> int:
    return math.ceil((len(names_shown(assignment)) + SPARE_PLACES) / COLUMNS)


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
    count = row_count(assignment)
    rows = whole.replace(height=ROW_HEIGHT * count).rows(count, gap=5)
    boxes = [box for row in rows for box in row.columns(COLUMNS, gap=5)]
    for box, name in zip(boxes, names_shown(assignment)):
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
            underline(canvas, box, theme.accent)
    return boxes[-SPARE_PLACES:]


def draw_links(buttons: Buttons, box: Box, links: list[Command]) -> Box:
    """Draw a row of buttons, if there are any, at the bottom of a box. Return the room above."""
    if not links:
        return box
    above, row = box.rows([REST, LINKS_HEIGHT], gap=5)
    buttons.add_row(row, links)
    return above


def draw_card(buttons: Buttons, box: Box, links: list[Command]) -> Box:
    """Draw a card with a row of buttons under it. Return the room inside the card."""
    card = draw_links(buttons, box, links)
    buttons.canvas.card(card)
    return card.inset(6, 6)


def draw_details(
    buttons: Buttons,
    whole: Box,
    assignment: Assignment,
    report: Report | None,
    name: str,
    links: list[Command],
    is_for_student: bool = True,
) -> TextBox:
    """Draw the result of one function, in the room that draw_functions() has left."""
    canvas, theme = buttons.canvas, buttons.canvas.theme
    room = draw_card(buttons, whole.cut_top(ROW_HEIGHT * row_count(assignment), gap=6)[1], links)
    failure = report.failures.get(name) if report else None
    if failure and not is_for_student:
        failure = failure.for_teacher()
    pictures = describe.pictures(name, failure) if failure else {}
    if failure and ("actual" in pictures or "before" in pictures):
        used = draw_boards(canvas, room.cut_bottom(room.height * 0.62)[0], pictures, failure)
        room = room.replace(height=room.height - used)
    box = TextBox(canvas, room, 15, theme.card)
    if not report:
        box.add(text("lab.checking"))
        return box
    if failure:
        box.add(describe.hint(failure) + "\n", theme.warm)
        lines = [describe.call_description(name, failure), *describe.facts(failure)]
        box.add("\n".join(filter(None, lines)))
        if describe.wrong_cells(pictures):
            box.add("\n" + text("lab.red_frames"), theme.faint)
        if name in assignment.own_tasks:
            box.add("\n\n" + assignment.purpose(name))
    elif lines := load_error(report):
        box.add("\n".join(lines[:-1]) + "\n")
        box.add(lines[-1], theme.warm)
    elif name in report.reasons:
        box.add(f"{name}: {assignment.purpose(name)}\n\n")
        box.add(describe.hint_text(report.reasons[name]), theme.warm)
    else:
        is_all = report.is_all_right and is_for_student
        box.add(text("lab.all_pass" if is_all else "lab.is_pass", name=name), theme.good)
        if is_for_student and (name in assignment.own or (is_all and assignment.own)):
            box.add(" " + text("hand_in.hidden_cases"), theme.faint)
    if not load_error(report):
        box.add("\n\n" + text("lab.points", name=name, points=points_text(report, name)))
        for line, is_earned in zip(group_lines(report, name), report.groups(name).values()):
            box.add(f"\n  {line}", theme.good if is_earned else theme.faint)
    for note in report.notes:
        box.add("\n\n" + "\n".join(describe.note_lines(note)), theme.faint)
    return box


def rows_to_show(pictures: dict[str, describe.Picture], failure: Failure) -> range:
    """Return the rows around the falling block and the differences. The others do not matter."""
    rules = failure.rules
    falling = [x for each in pictures.values() for x, y in each if each[x, y] == describe.FALLING]
    wrong = [x for x, y in describe.wrong_cells(pictures)]
    rows = [
        max(-4, min(x, rules.height)) for x in wrong + falling + describe.whole_pile(failure)
    ] or [rules.height - 4]
    last = max(rows) + 1 if max(rows) == rules.height else min(max(rows) + 2, rules.height)
    return range(max(-4, min(min(rows) - 1, last - 4)), last)


def draw_boards(
    canvas: ScaledCanvas, box: Box, pictures: dict[str, describe.Picture], failure: Failure
) -> float:
    """Draw the board before the call, the expected one and the actual one. Return their height.

    They go at the bottom of the box, in as many columns as make their cells largest.
    In a near tie more columns win, since they leave more room for the text.
    """
    rows, count, rules = rows_to_show(pictures, failure), len(pictures), failure.rules

    def cell_with(columns: int) -> float:
        height = box.height / math.ceil(count / columns) - 24
        return min(MAX_CELL, (box.width / columns - 18) / (rules.width + 1), height / len(rows))

    columns = max(range(1, count + 1), key=lambda columns: cell_with(columns) + columns)
    cell, lines = cell_with(columns), math.ceil(count / columns)
    height = lines * (len(rows) * cell + 24)
    used, _ = box.cut_bottom(height)
    places = [each for line in used.rows(lines, 0) for each in line.columns(columns, 0)]
    places = places[-count:] if columns > 2 else [places[0], *places[1 - count :]][:count]
    for place, name in zip(places, pictures):
        caption, board = place.rows([22, REST], gap=0)
        canvas.write(caption, text(f"lab.{name}"), 14, canvas.theme.faint, "center")
        wrong = describe.wrong_cells(pictures) if name != "before" else set()
        first = Box(board.middle[0] - rules.width * cell / 2 + 7, board.top, cell, cell)
        draw_board(canvas, first, rows, pictures[name], wrong, rules)
    return height
