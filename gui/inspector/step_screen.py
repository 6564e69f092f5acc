"""The step view: the board, the source, the assignment's step and the variables."""

from __future__ import annotations

import os
from functools import partial

from common.texts import text
from engine.game import Game
from engine.tracing.stepper import Walk
from engine.tracing.trace import Step
from gui.input.keyboard import Key
from gui.inspector.live import add_size_buttons
from gui.inspector.outcome import call_text, obstacle, outcome, step_sentence
from gui.inspector.source_view import SourceView
from gui.inspector.step_board import Update, has_landed, paint_game, paint_step
from gui.inspector.variables import draw_variables
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Command
from gui.window import Screen, Window

SOURCE, VARIABLES = Box(300, 88, 690, 316), Box(300, 412, 690, 210)
REMOTE_KEYS = {"Prior": "F6", "Next": "F8"}  # a presenter's remote sends Page Up and Page Down


class StepScreen(Screen):
    """A place in one recording, shown as a board, source and variables."""

    has_focused_button = False

    def __init__(self, window: Window, walk: Walk, game: Game, update: Update) -> None:
        super().__init__(window)
        self.walk, self.game, self.update = walk, game, update
        self.explanation = (-1, "")  # the step at which a student's code has failed, and its cause

    def commands(self) -> list[Command]:
        walk = self.walk
        return [
            Command("step.back", partial(self.act, partial(walk.go, -1)), "F6"),
            Command("step.into", partial(self.act, partial(walk.go, +1, into=True)), "F7"),
            Command("step.over", partial(self.act, partial(walk.go, +1)), "F8"),
            Command("step.finish", partial(self.act, walk.finish), "F9"),
            Command(self.way_out(), self.window.pop, "F5"),
        ]

    def way_out(self) -> str:
        return "step.close"

    def act(self, action: Action) -> None:
        action()
        self.paint()

    def on_key(self, key: Key) -> None:
        name = REMOTE_KEYS.get(key.name, key.name)
        if name in ("Escape", "F2", "F5"):
            if not key.is_repeat:
                self.window.pop()
        elif not self.buttons.press_hotkey(name):
            self.source.on_key(key)

    def draw(self) -> None:
        canvas = self.canvas
        self.board = BoardView(canvas, Box(44, 34, 220, 506), self.game.rules, letters=True)
        self.board.draw_axes()
        canvas.card(VARIABLES)
        self.source = SourceView(canvas, SOURCE, self.window.settings.text_size)
        commands = self.commands()
        boxes = Box(10, 630, 836, 40).columns(len(commands), gap=6)
        self.buttons.add_commands(boxes, commands, size=16)
        add_size_buttons(self, Box(852, 630, 138, 40))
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
        names = " › ".join(each.function for each in (*step.callers, step))
        where = f"{names}   {os.path.basename(step.file)}:{step.line}"
        failed_at, cause = self.explanation
        self.paint_heading(where, cause if self.walk.index == failed_at else step_sentence(step))
        draw_variables(canvas, VARIABLES.inset(12, 8), step, size)
        verdict, is_bad = self.verdict(step)
        colour = canvas.theme.bad if is_bad else canvas.theme.good
        canvas.write(Box(12, 566, 280, 60), verdict, size, colour, "center", bold=True, wrap=True)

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
        return ("" if has_landed(step) else obstacle(step.game, step.trial)), True

    def paint_heading(self, small: str, large: str) -> None:
        canvas, size = self.canvas, self.window.settings.text_size
        canvas.write(Box(300, 4, 690, 24), small, 15, canvas.theme.faint)
        canvas.write(
            Box(300, 28, 690, 58), large, size + 5, canvas.theme.warm, bold=True, wrap=True
        )

    def paint_rest(self) -> None:
        paint_game(self.board, self.update, self.game, self.game.board, has_block=True)
