"""The step view: the board, the source, the assignment's step and the variables."""

from __future__ import annotations

import os
from functools import partial
from typing import NamedTuple

from common.add_on import ADD_ON
from common.texts import text
from engine.game import Game
from engine.tracing.stepper import Walk
from engine.tracing.trace import Step
from gui.input.keyboard import Key
from gui.inspector.outcome import (
    call_text,
    chain_text,
    obstacle,
    outcome,
    step_sentence,
    tried_block,
)
from gui.inspector.source_view import SourceView, size_commands
from gui.inspector.step_board import Update, has_landed, paint_game, paint_step
from gui.inspector.variables import draw_variables
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import MAIN, Action, Command
from gui.window import Screen, Window

LARGE_TEXT = 21  # from this size on, the source needs most of the screen
REMOTE_KEYS = {"Prior": "F6", "Next": "F8"}  # a presenter's remote sends Page Up and Page Down


class Layout(NamedTuple):
    """Where the parts of the step view are."""

    board: Box
    verdict: Box
    source: Box
    variables: Box
    grids: Box | None = None  # None: among the other variables


NORMAL = Layout(
    Box(44, 34, 220, 506), Box(12, 566, 280, 60), Box(300, 104, 690, 320), Box(300, 430, 690, 194)
)
LARGE = Layout(
    Box(34, 40, 160, 368), Box(600, 562, 396, 66), Box(200, 104, 796, 456), Box(200, 562, 392, 66),
    grids=Box(6, 432, 190, 196),
)  # fmt: skip


class StepScreen(Screen):
    """A place in one recording, shown as a board, source and variables."""

    has_focused_button = False
    button_size = 16

    def __init__(self, window: Window, walk: Walk, game: Game, update: Update) -> None:
        super().__init__(window)
        self.walk, self.game, self.update = walk, game, update
        self.explanation = (-1, "")  # the step at which a student's code has failed, and its cause

    def commands(self) -> list[Command]:
        walk = self.walk
        return [
            Command("step.back", partial(self.act, partial(walk.go, -1)), "F6"),
            Command("step.into", partial(self.act, partial(walk.go, +1, into=True)), "F7"),
            Command("step.over", partial(self.act, partial(walk.go, +1)), "F8", MAIN),
            Command("step.out", partial(self.act, walk.step_out), "F10"),
            Command("step.to_line", self.run_to_line, "F3"),
            Command("step.finish", partial(self.act, walk.finish), "F9"),
            Command(self.way_out(), self.window.pop, "F5"),
        ]

    def way_out(self) -> str:
        return "step.close"

    def act(self, action: Action) -> None:
        action()
        self.paint()

    def run_to_line(self) -> None:
        line = self.source.clicked_line
        if not self.walk.step:
            self.window.notify(text("step.no_move"))
        elif not line:
            self.window.notify(text("step.no_line"))
        elif self.walk.run_to(self.source.file, line):
            self.paint()
        else:
            self.window.notify(text("step.not_reached", line=line))

    def on_key(self, key: Key) -> None:
        name = REMOTE_KEYS.get(key.name, key.name)
        if name in ("Escape", "F2", "F5"):
            if not key.is_repeat:
                self.window.pop()
        elif not self.buttons.press_hotkey(name):
            self.source.on_key(key)

    def draw(self) -> None:
        canvas, size = self.canvas, self.window.settings.text_size
        self.layout = layout = LARGE if size >= LARGE_TEXT else NORMAL
        self.board = BoardView(canvas, layout.board, self.game.rules, letters=True)
        self.board.draw_axes()
        canvas.card(layout.variables.replace(width=layout.source.width))
        hidden = ADD_ON.hidden_functions(self.window)
        self.source = SourceView(canvas, layout.source, size, layout is LARGE, hidden)
        self.buttons.add_row(self.box.inset(6, 10).cut_bottom(40)[0], self.commands())
        sizes = layout.board.replace(top=4, width=146, height=28)
        self.buttons.add_row(sizes, size_commands(self.window))
        self.paint()

    def paint(self) -> None:
        with self.canvas.layer("step"):
            if self.walk.step:
                self.paint_step(self.walk.step)
            else:
                self.paint_rest()

    def paint_step(self, step: Step) -> None:
        canvas, size = self.canvas, self.window.settings.text_size
        paint_step(self.board, self.update, step)
        self.source.show(step.file, step.line)
        failed_at, cause = self.explanation
        sentence = cause if self.walk.index == failed_at else step_sentence(step)
        self.paint_heading(self.origin(step) + chain_text(step), sentence)
        place = self.layout.source.replace(top=2, height=26).inset(150, 0)
        canvas.write(place, os.path.basename(step.file), 15, canvas.theme.faint, "e")
        small = min(size, 20)
        draw_variables(canvas, self.layout.variables.inset(12, 4), step, small, self.layout.grids)
        verdict, is_bad = self.verdict(step)
        colour = canvas.theme.bad if is_bad else canvas.theme.good
        canvas.write(self.layout.verdict, verdict, small, colour, "center", bold=True, wrap=True)

    def origin(self, step: Step) -> str:
        """Return the beginning of the chain of calls: what has called the first function."""
        return ""

    def verdict(self, step: Step) -> tuple[str, bool]:
        """Under the board: an error, how a returning call ended, or what the trial copy hits."""
        recording = self.walk.recording
        if recording.error and "return" in step.variables:
            return str(recording.error) or text("step.stopped"), True
        if self.walk.index == self.explanation[0]:
            return text("status.fail"), True
        for call in recording.calls:
            if call.last is step and step.function != "GetPlayerInput":
                words, is_bad = outcome(call)
                return text("outcome", call=call_text(call.first), words=words), is_bad
        return ("" if has_landed(step) else obstacle(step.game, tried_block(step))), True

    def paint_heading(self, small: str, large: str) -> None:
        canvas, size = self.canvas, self.window.settings.text_size
        above = self.layout.source.replace(top=29, height=24)
        canvas.write(above, small, min(20, size + 1), canvas.theme.accent)
        above = above.replace(top=53, height=48)
        canvas.write(above, large, size + 5, canvas.theme.warm, bold=True, wrap=True)

    def paint_rest(self) -> None:
        paint_game(self.board, self.update, self.game, self.game.board, has_block=True)
