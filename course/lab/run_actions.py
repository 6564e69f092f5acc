"""What the Lab's buttons Run, Play and Step do, and what happens at a breakpoint."""

from __future__ import annotations

from typing import Callable

from common.texts import text
from course.assignment.functions import ASKED_FOR
from course.assignment.reference import cases_to_step
from course.assignment.starter import GIVEN_NAMES
from course.checker.program_files import tree_of
from course.contest.games import QUICK_SEED
from course.contest.player_main import position_of
from course.hints.describe import call_description
from course.hints.failure import Failure
from course.lab.debug_run import Breakpoints, Report
from course.lab.debug_screen import DebugScreen
from course.lab.session import Session
from course.lab.tabs import Tabs
from course.support.source_files import definitions_used
from course.support.widgets import ChoiceDialog
from engine import InitGame
from engine.tracing.trace import Step
from gui.widgets.buttons import Action
from gui.window import Window


class RunActions:
    """The ways to start a student's program."""

    def __init__(
        self, window: Window, tabs: Tabs, on_change: Action, show_line: Callable[[str, int], object]
    ) -> None:
        self.window, self.tabs, self.on_change, self.show_line = window, tabs, on_change, show_line

    def start(self, session: Session, kind: str, task: object) -> None:
        self.tabs.read()
        session.start(kind, task, self.window.settings)
        self.on_change()

    def stop(self, session: Session) -> None:
        session.stop()
        self.on_change()

    def run(self, session: Session, kind: str, breakpoints: Breakpoints | None = None) -> None:
        """Run the main file. `kind` is "debug", or "console" for a console of its own."""
        if session.is_player:
            self.play(session)
        else:
            self.start(session, kind, breakpoints or self.tabs.breakpoints())

    def play(self, session: Session) -> None:
        self.start(session, "demo" if session.is_player else "play", session.trials.shown_seed())

    def step(self, session: Session, function: str) -> None:
        """Step through the student's own function at the cursor, or else through a test case."""
        self.tabs.read()
        if session.is_player:  # the last position of its game, or else a first
            played, first = session.trials.shown, position_of(InitGame(QUICK_SEED), 1)
            self.start(session, "choice", played.position if played else first)
        elif line := self.own_line(session):
            self.run(session, "debug", {str(session.document.path): [line]})
            self.window.notify(text("lab.stepping_own", line=line))
        else:
            self.start(session, "step", [function])

    def own_line(self, session: Session) -> int:
        """Return the first line of the function at the cursor, if no test case would reach it."""
        editor = self.tabs.editors[session.document]
        name, line = editor.function_at_cursor(), editor.def_line_at_cursor()
        if session.is_plain_program:
            return line or editor.line_at("insert")
        if session.is_changed:
            session.save()
        asked = [*ASKED_FOR, *session.assignment.own]
        checked = definitions_used(tree_of(session.document.path), asked, set())
        return 0 if name in {*checked, *GIVEN_NAMES, "Game"} else line

    def choose_case(self, session: Session, function: str) -> None:
        """Ask which of a function's cases to step through."""
        cases = cases_to_step(function, session.assignment)
        names = [call_description(function, Failure("", case), "lab.case") for case in cases]
        names = [f"{number}. {name}" for number, name in enumerate(names, start=1)]

        def step(number: int) -> None:
            self.start(session, "step", [function, number])

        self.window.push(ChoiceDialog(self.window, "lab.which_case", names, step))

    def show_stop(self, session: Session) -> None:
        """Open the step view if the program has reached a breakpoint."""

        def on_leave(how: str, step: Step) -> None:
            if how == "stop":
                session.stop()
                self.show_line(step.file, step.line)
            else:
                session.go_on(self.tabs.breakpoints() if how == "go" else None)

        if report := session.stop_to_show:
            session.stop_to_show = None
            self.window.push(DebugScreen(self.window, report, on_leave))
            self.window.root.lift()
            self.window.root.focus_force()

    def show_crash(self, report: Report) -> None:
        self.window.push(DebugScreen(self.window, report, lambda how, step: None))
