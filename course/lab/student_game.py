"""Play a student's game, or step through it. This never runs in the Lab's own process."""

from __future__ import annotations

import io
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

from common import texts
from common.texts import printable, text
from course.assignment.cases import Case, call_values
from course.assignment.functions import ASKED_FOR, FUNCTIONS, PLAYER_FUNCTION
from course.assignment.reference import cases_to_step
from course.assignment.settings import DEFAULT, Assignment, default_assignment
from course.assignment.starter import GIVEN_NAMES
from course.checker.case_runner import CaseRunner
from course.checker.check_function import check_function
from course.checker.checks import CaseCaller
from course.checker.conditions import check_conditions
from course.checker.load_solution import LoadedSolution, load_solution
from course.checker.remote_program import load_here
from course.contest.player_main import PlayerPosition, chosen_keys, game_from
from course.hints import describe
from course.hints.failure import Failure, StudentError, failure_of
from course.lab.playable import playable
from course.questions.child_main import record_run
from course.questions.question import Question
from engine import classic
from engine.blocks import Grid
from engine.game import Game, quick_copy
from engine.matches.match import Input, Setup, play, snapshot, start
from engine.matches.timeline import Timeline
from engine.tracing.stepper import Walk
from engine.tracing.trace import Recording, record
from gui.dialogs import Message
from gui.game.play_screen import PlayScreen
from gui.game.saving import GameSaver
from gui.input.keyboard import Key
from gui.inspector.step_board import Update
from gui.inspector.step_screen import StepScreen
from gui.widgets.buttons import Command
from gui.window import Screen, Window


class ClosingScreen(Screen):
    """A screen that replaces the menu in a student's window. Returning to it closes the window."""

    def draw(self) -> None:
        """Draw nothing."""

    def on_enter(self) -> None:
        self.after(0, self.window.close)  # unless a screen is put on top


class ErrorDialog(Message):
    """A dialog for a student's error. Only hotkeys work, because a game key may still be down."""

    has_focused_button = False

    def on_key(self, key: Key) -> None:
        if not key.is_repeat and not self.text_box.on_key(key):
            self.buttons.press_hotkey(key.name)


class LabPlay(PlayScreen):
    """A game that uses a student's functions. A move that fails is undone."""

    def __init__(self, window: Window, file: Path, setup: Setup) -> None:
        self.file, self.setup = file, setup
        self.assignment = default_assignment(window.store.folder)
        saver = GameSaver(window, can_continue=False, has_replay=False)
        super().__init__(window, self.new_timeline(), saver)
        window.notify(self.whose_functions)

    def new_timeline(self) -> Timeline:
        """Start a new match. The file is loaded again, so edits take effect."""
        solution = load_solution(self.file, self.assignment)
        match = start(self.setup, playable(solution))
        match.rule_set.Update(match.games[0])  # if it cannot be drawn, say so before it begins
        self.whose_functions = whose_functions(solution)
        return Timeline(match, [])

    def restart(self) -> None:
        try:
            super().restart()
            self.window.notify(self.whose_functions)
        except StudentError as error:
            self.window.root.after(0, self.show_error, error, None)  # once the pause has closed

    def title(self) -> str:
        return self.file.name

    def picture(self, game: Game) -> Grid:
        with suppress(StudentError):  # apply_input reports it
            return super().picture(game)
        return classic.Update(game)

    def apply_input(self, players: tuple[int, ...], game_key: str) -> None:
        if self.window.top is not self:
            return  # the tick just before this key has failed
        before, count = snapshot(self.match), len(self.match.inputs)
        try:
            super().apply_input(players, game_key)
            self.match.rule_set.Update(self.match.games[0])
        except StudentError as error:
            before.inputs = self.match.inputs[:count]
            self.set_match(before)
            self.show_error(error, Input(before.ms, players, game_key))

    def show_error(self, error: StudentError, move: Input | None) -> None:
        commands = [Command("resume", lambda: None, "p"), Command("back", self.leave, "Escape")]
        if move:
            commands.insert(0, Command("lab.inspect", partial(self.step_through_error, move), "F2"))
        words = "\n".join(describe.error_lines(error, self.file))
        self.window.push(ErrorDialog(self.window, "lab.fault", words, commands))

    def step_through_error(self, move: Input) -> None:
        """Run the failing move again on a copy of the match, and step through it."""
        copy = snapshot(self.match)
        recording = record(
            lambda: (play(copy, move), copy.rule_set.Update(copy.games[0])), copy.games
        )
        self.pause()
        show_steps(self.window, self.file, recording, self.match.games[0], self.picture)


def whose_functions(solution: LoadedSolution) -> str:
    """Return the sentence that says which functions of a game are the student's own."""
    theirs = [name for name in solution.assignment.marks if name in solution.written]
    ours = [name for name in solution.assignment.marks if name in FUNCTIONS.keys() - theirs]
    kind = "some" if theirs and ours else "all" if theirs else "none"
    return text(f"lab.yours.{kind}", yours=", ".join(theirs), ours=", ".join(ours))


def show_steps(
    window: Window, file: Path, recording: Recording, game: Game, update: Update
) -> StepScreen:
    """Open the step view, at the line that failed if there is one."""
    walk, error = Walk(recording), recording.error
    screen = StepScreen(window, walk, game, update)
    if isinstance(error, StudentError):
        own = [n for n, step in enumerate(recording.steps) if step.file == str(file)]
        at_the_line = [n for n in own if recording.steps[n].line == error.line]
        walk.index = max(at_the_line or own, default=0)
        screen.explanation = (walk.index, describe.hint_text(failure_of(error, str(file))))
    window.push(screen)
    return screen


def begin(window: Window, file: Path, kind: str, task: Any) -> None:
    """Set up a window for a student's file. `kind` is "play", or one of those below."""
    window.table = {**window.table, "menu": ClosingScreen}
    window.table.pop("guide", None)  # it opens the Lab, which must not share this process
    window.title_start = f"{printable(file.name)} - "
    for name, words in default_assignment(window.store.folder).own_tasks.items():  # Step shows it
        words = words.partition("\n")[0].replace("{", "{{").replace("}", "}}")
        texts.read(texts.folders[0], texts.language)[f"does.{name}"] = words
    window.redraw()
    window.open("menu")
    try:
        if kind == "step":
            step_through_case(window, file, *task)
        elif kind == "demo":
            window.open("file_game", Setup("demo", task), [file])
        elif kind == "question":
            step_through_question(window, file, Question.from_data(task))
        elif kind == "choice":
            step_through_choice(window, file, task)
        else:
            window.push(LabPlay(window, file, window.defaults))
    except StudentError as error:
        window.push(Message(window, "lab.fault", "\n".join(describe.error_lines(error, file))))


def step_through_case(window: Window, file: Path, function: str, chosen: Any = None) -> None:
    assignment = default_assignment(window.store.folder)
    with check_conditions():
        recording, before, failure = record_case(file, assignment, function, chosen)
    screen = show_steps(window, file, recording, before, classic.Update)
    if failure and not recording.error:  # the call returns, but its result is wrong
        facts = describe.facts(failure) if failure.hint == "own_rule" else []
        words = " ".join(facts) or describe.hint_text(failure)
        screen.explanation = (len(recording.steps) - 1, words)
        screen.paint()


def record_case(
    file: Path, assignment: Assignment, function: str, chosen: int | list[Any] | None = None
) -> tuple[Recording, Game, Failure | None]:
    """Record the chosen case, or else the one that fails, or the first.

    `chosen` is the number of a named case, or the fields of a hidden case that a teacher looks at.

    Return the recording, the game before it, and the function's failure if it is in this case. The
    function calls the student's others only where that shows the same as the check has reported.
    """
    runner = CaseRunner(file, assignment)
    program = load_here(runner)
    if function not in program.written:
        raise StudentError("nothing_to_step", facts={"name": function})
    with redirect_stdout(io.StringIO()):
        result = check_function(program, function)
    failure, cases = result.failure, cases_to_step(function, assignment)
    if failure and failure.hint == "def_line":
        raise StudentError(failure.hint, failure.line, facts=failure.facts)
    if isinstance(chosen, list):
        case = Case(*chosen)
    elif failure and failure.case and chosen is None:
        case = failure.case
    else:
        case = cases[chosen or 0] if cases else Case("start", "steps")
    partners, own = result.partners, "all but InitGame"
    with redirect_stdout(io.StringIO()):
        if not failure and case in cases and CaseCaller(program, function, own).passes(case):
            partners = own
    runner.begin(function, partners)
    game = runner.game_of(case)
    values: list[Any] = (
        [1] if assignment.record(function).returns == "game" else call_values(case, game)
    )
    before = quick_copy(game)
    recording = record(
        lambda: runner.call(*values), [game], asked_for=[*ASKED_FOR, *assignment.own]
    )
    return recording, before, failure if failure and failure.case in (case, None) else None


def step_through_question(window: Window, file: Path, question: Question) -> None:
    with check_conditions():
        solution = load_solution(file, default_assignment(window.store.folder))
        recording, before, index = record_run(solution, question)
    screen = show_steps(window, file, recording, before, classic.Update)
    screen.walk.index = index
    screen.paint()


def step_through_choice(window: Window, file: Path, position: PlayerPosition) -> None:
    """Step through a player's choice. Skip the given helpers: all_drops runs thousands of lines."""
    game = game_from(position)
    before = quick_copy(game)
    with check_conditions(has_real_clock=True):
        runner = CaseRunner(file, DEFAULT._replace(marks={PLAYER_FUNCTION: 1}))
        if failure := load_here(runner).reasons.get(PLAYER_FUNCTION):
            raise StudentError(failure.hint, failure.line, facts=failure.facts)
        solution = runner.solution
        recording = record(lambda: chosen_keys(solution, game), [game], passed_over=GIVEN_NAMES)
    show_steps(window, file, recording, before, classic.Update)
