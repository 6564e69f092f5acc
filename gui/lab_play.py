"""Playing a student's game. An error in their code pauses it and shows their line."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from engine.match import Input, Match, Setup, play, snapshot, start
from engine.modes import MODES
from engine.stepper import Walk
from engine.timeline import Timeline
from engine.trace import record
from gui.buttons import Action
from gui.inspector.step_screen import StepScreen
from gui.keyboard import Key
from gui.play import PlayScreen
from gui.screen import Message
from lab.describe import error_lines
from lab.guard import StudentError
from lab.playable import load_checked, playable
from lab.runner import Report

if TYPE_CHECKING:
    from gui.app import App


class FaultDialog(Message):
    """The key that ran into the error may still be pressed, so only the named keys work."""

    has_focus_ring = False

    def on_key(self, key: Key) -> None:
        if not key.is_repeat:
            self.buttons.press_hotkey(key.name)


class LabPlay(PlayScreen):
    is_kept = has_replay = False

    def __init__(self, app: App, file: Path, rules: ModuleType, setup: Setup) -> None:
        self.file, self.rules, self.setup = file, rules, setup
        super().__init__(app, self.new_timeline())

    def new_timeline(self) -> Timeline:
        match = start(self.setup, self.rules)
        self.rules.Update(match.games[0])  # if it cannot be drawn, say so before it begins
        return Timeline(match, [])

    def title(self) -> str:
        return self.file.name

    def leave(self) -> None:
        """Go back to the Lab screen that started this game."""
        while self in self.app.screens[:-1]:
            self.app.remove_top()
        self.app.pop()

    def send(self, players: tuple[int, ...], key: str) -> None:
        before, count = snapshot(self.match), len(self.match.inputs)
        try:
            super().send(players, key)
        except StudentError as error:
            before.inputs = self.match.inputs[:count]
            self.match = self.app.last_match = before
            self.gravity.begin(before.games, self.timer.now)
            self.show_fault(error, Input(before.ms, players, key))

    def show_fault(self, error: StudentError, move: Input) -> None:
        choices: list[tuple[str, Action, str]] = [
            ("lab.inspect", partial(self.inspect_fault, move), "F2"),
            ("resume", lambda: None, "p"),
            ("back", self.leave, "Escape"),
        ]
        words = "\n".join(error_lines(error, self.file))
        self.app.push(FaultDialog(self.app, "lab.fault", words, choices))

    def inspect_fault(self, move: Input) -> None:
        """Run the failing move again on a copy, and stand at the last line that ran."""
        twin = snapshot(self.match)
        recording = record(lambda: (play(twin, move), self.rules.Update(twin.games[0])), twin.games)
        walk, lines = Walk(recording), enumerate(recording.steps)
        walk.index = max((n for n, step in lines if step.file == str(self.file)), default=0)
        self.pause()
        self.app.push(StepScreen(self.app, walk, self.match.games[0]))

    def restart(self) -> None:
        try:
            super().restart()
        except StudentError as error:
            self.app.notify(" ".join(error_lines(error, self.file)))

    def play_on(self, match: Match) -> None:
        try:
            super().play_on(match)
        except StudentError as error:  # their Update cannot draw where the stepping ended
            self.app.notify(" ".join(error_lines(error, self.file)))
            self.timeline = Timeline(self.timeline.beginning, self.match.inputs)


def play_student(app: App, report: Report) -> None:
    try:
        setup = app.defaults._replace(
            mode="classic", level=min(app.defaults.level, MODES["classic"].top_level)
        )
        app.push(LabPlay(app, report.file, playable(load_checked(report)), setup))
    except StudentError as error:
        app.push(Message(app, "lab.fault", "\n".join(error_lines(error, report.file))))
