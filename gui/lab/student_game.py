"""Playing a student's game. An error in their code pauses it and shows their line."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from types import ModuleType

from engine import classic
from engine.blocks import Grid
from engine.game import Game
from engine.matches.match import Input, Setup, play, snapshot, start
from engine.matches.modes import MODES
from engine.matches.timeline import Timeline
from engine.tracing.stepper import Walk
from engine.tracing.trace import record
from gui.dialogs import Message
from gui.game.play_screen import PlayScreen
from gui.game.saving import GameSaver
from gui.input.keyboard import Key
from gui.inspector.step_screen import StepScreen
from gui.widgets.buttons import Command
from gui.window import Window
from lab.describe import error_lines
from lab.guard import StudentError
from lab.playable import load_checked, playable
from lab.runner import Report


class FaultDialog(Message):
    """A student's error. The key that ran into it may still be down, so only hotkeys work."""

    has_focused_button = False

    def on_key(self, key: Key) -> None:
        if not key.is_repeat and not self.text_box.on_key(key):
            self.buttons.press_hotkey(key.name)


class LabPlay(PlayScreen):
    """A game on a student's functions. A move that fails is undone."""

    def __init__(self, window: Window, file: Path, rules: ModuleType, setup: Setup) -> None:
        self.file, self.rules, self.setup = file, rules, setup
        saver = GameSaver(window, can_continue=False, has_replay=False)
        super().__init__(window, self.new_timeline(), saver)

    def new_timeline(self) -> Timeline:
        match = start(self.setup, self.rules)
        self.rules.Update(match.games[0])  # if it cannot be drawn, say so before it begins
        return Timeline(match, [])

    def title(self) -> str:
        return self.file.name

    def leave(self) -> None:
        """Go back to the Lab screen that started this game."""
        while self in self.window.screens[:-1]:
            self.window.remove_top()
        self.window.pop()

    def picture(self, game: Game) -> Grid:
        try:
            return super().picture(game)
        except StudentError:  # apply_input reports it
            return classic.Update(game)

    def apply_input(self, players: tuple[int, ...], game_key: str) -> None:
        if self.window.top is not self:
            return  # the tick just before this key has failed
        before, count = snapshot(self.match), len(self.match.inputs)
        try:
            super().apply_input(players, game_key)
            self.rules.Update(self.match.games[0])
        except StudentError as error:
            before.inputs = self.match.inputs[:count]
            self.set_match(before)
            self.show_fault(error, Input(before.ms, players, game_key))

    def show_fault(self, error: StudentError, move: Input) -> None:
        choices = [
            Command("lab.inspect", partial(self.inspect_fault, move), "F2"),
            Command("resume", lambda: None, "p"),
            Command("back", self.leave, "Escape"),
        ]
        words = "\n".join(error_lines(error, self.file))
        self.window.push(FaultDialog(self.window, "lab.fault", words, choices))

    def inspect_fault(self, move: Input) -> None:
        """Run the failing move again on a copy, and stand at the last line that ran."""
        game_copy = snapshot(self.match)
        recording = record(
            lambda: (play(game_copy, move), self.rules.Update(game_copy.games[0])), game_copy.games
        )
        walk, lines = Walk(recording), enumerate(recording.steps)
        walk.index = max((n for n, step in lines if step.file == str(self.file)), default=0)
        self.pause()
        self.window.push(StepScreen(self.window, walk, self.match.games[0], self.picture))

    def restart(self) -> None:
        try:
            super().restart()
        except StudentError as error:
            self.window.notify(" ".join(error_lines(error, self.file)))


def play_student(window: Window, report: Report) -> None:
    try:
        setup = window.defaults._replace(
            mode="classic", level=min(window.defaults.level, MODES["classic"].top_level)
        )
        window.push(LabPlay(window, report.file, playable(load_checked(report)), setup))
    except StudentError as error:
        window.push(Message(window, "lab.fault", "\n".join(error_lines(error, report.file))))
