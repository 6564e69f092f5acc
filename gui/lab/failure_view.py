"""One failure on the Lab screen: its boards drawn, and the way into the inspector."""

from __future__ import annotations

from common.texts import text
from common.theme import block_colour
from engine.classic import Update
from engine.game import quick_copy
from engine.rules import CLASSIC
from engine.tracing.stepper import Walk
from engine.tracing.trace import record
from gui.dialogs import Message
from gui.inspector.step_screen import StepScreen
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import TextBox
from gui.widgets.tiles import SOLID, TileStyle
from gui.window import Window
from lab import describe
from lab.cases import arguments, build
from lab.failure import Failure
from lab.guard import StudentError
from lab.playable import load_checked
from lab.runner import Report
from lab.student import only

COLOURS = {describe.FIXED: block_colour("#"), describe.FALLING: block_colour("I")}
NEAR_THE_BOARD = {
    (x, y) for x in range(-3, CLASSIC.height + 1) for y in range(-2, CLASSIC.width + 2)
}


def draw_failure(canvas: ScaledCanvas, box: Box, function: str, failure: Failure) -> TextBox:
    canvas.write(
        box.replace(height=46), describe.tried(function, failure), 17, align="nw", wrap=True
    )
    found, top = describe.pictures(function, failure), box.top + 48
    for place, name in zip(box.replace(top=top, height=24).columns(3), found):
        canvas.write(place, text(f"lab.{name}"), 16, canvas.theme.faint, "center")
        board = BoardView(canvas, place.replace(top=top + 22, height=276), CLASSIC, letters=False)
        board.tiles.paint(
            {cell: TileStyle(SOLID, COLOURS[mark]) for cell, mark in found[name].items()}
        )
        wrong = describe.wrong_cells(found) if name != "before" else set()
        for x, y in wrong & NEAR_THE_BOARD:
            is_outside = (x, y) in found[name] and (x, y) not in board.tiles.items
            fill = COLOURS[describe.FALLING] if is_outside else ""
            canvas.rectangle(board.tiles.box(x, y), fill, canvas.theme.bad, line=2)
    top += 312 if found else 0
    below = box.replace(top=top, height=box.bottom - top)
    words = "\n".join([*describe.facts(failure), describe.hint(failure)])
    text_box = TextBox(canvas, below, 17, canvas.theme.card)
    text_box.add(words, canvas.theme.warm)
    return text_box


def inspect_failure(window: Window, report: Report, function: str) -> None:
    """Run the failing case again, here, and step through the student's own source."""
    case = report.failures[function].case
    assert case
    try:
        student = load_checked(report)
    except StudentError as error:
        window.push(
            Message(window, "lab.fault", "\n".join(describe.error_lines(error, report.file)))
        )
        return
    game = build(case)
    before, theirs = (
        quick_copy(game),
        getattr(only(student, {function} & {*student.written}), function),
    )
    values: list[object] = [1] if function == "InitGame" else [game, *arguments(case)]
    recording = record(lambda: student.guard.call(theirs, *values), [game])
    window.push(StepScreen(window, Walk(recording), before, Update))
