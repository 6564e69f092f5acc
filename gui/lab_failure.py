"""One failure on the Lab screen: its boards drawn, and the way into the inspector."""

from __future__ import annotations

from typing import TYPE_CHECKING

from common.texts import text
from common.theme import block_colour
from engine.game import glance
from engine.rules import CLASSIC
from engine.stepper import Walk
from engine.trace import record
from gui.board_view import BoardView
from gui.inspector.step_screen import StepScreen
from gui.page import Box, Page
from gui.screen import Message
from gui.tiles import SOLID, Look
from lab import describe
from lab.cases import arguments, build
from lab.failure import Failure
from lab.guard import StudentError
from lab.playable import load_checked
from lab.runner import Report
from lab.student import only

if TYPE_CHECKING:
    from gui.app import App

COLOURS = {describe.FIXED: block_colour("#"), describe.FALLING: block_colour("I")}
NEAR_THE_BOARD = {
    (x, y) for x in range(-3, CLASSIC.height + 1) for y in range(-2, CLASSIC.width + 2)
}


def draw_failure(page: Page, box: Box, function: str, failure: Failure) -> None:
    page.write(box.but(height=46), describe.tried(function, failure), 17, align="nw", wrap=True)
    found, top = describe.pictures(function, failure), box.top + 48
    for place, name in zip(box.but(top=top, height=24).columns(3), found):
        page.write(place, text(f"lab.{name}"), 16, page.theme.faint, "center")
        board = BoardView(page, place.but(top=top + 22, height=276), CLASSIC, letters=False)
        board.tiles.paint({cell: Look(SOLID, COLOURS[mark]) for cell, mark in found[name].items()})
        wrong = describe.wrong_cells(found) if name != "before" else set()
        for x, y in wrong & NEAR_THE_BOARD:
            is_outside = (x, y) in found[name] and (x, y) not in board.tiles.tiles
            fill = COLOURS[describe.FALLING] if is_outside else ""
            page.rectangle(board.tiles.box(x, y), fill, page.theme.bad, line=2)
    top += 312 if found else 0
    below = box.but(top=top, height=box.bottom - top)
    words = "\n".join([*describe.facts(failure), describe.hint(failure)])
    page.write(below, words, 17, page.theme.warm, "nw", wrap=True)


def inspect_failure(app: App, report: Report, function: str) -> None:
    """Run the failing case again, here, and step through the student's own source."""
    case = report.failures[function].case
    assert case
    try:
        student = load_checked(report)
    except StudentError as error:
        app.push(Message(app, "lab.fault", "\n".join(describe.error_lines(error, report.file))))
        return
    game = build(case)
    before, theirs = glance(game), getattr(only(student, {function} & {*student.written}), function)
    values: list[object] = [1] if function == "InitGame" else [game, *arguments(case)]
    recording = record(lambda: student.guard.call(theirs, *values), [game])
    app.push(StepScreen(app, Walk(recording), before))
