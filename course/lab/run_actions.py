"""What the Lab's buttons Run, Play and Step do, and the step view at a breakpoint."""

from __future__ import annotations

import os
from functools import partial

from common.source import FILES
from common.texts import text
from course.assignment.functions import ASKED_FOR
from course.assignment.reference import cases_to_step
from course.assignment.starter import GIVEN_NAMES
from course.checker.program_files import tree_of
from course.contest.games import QUICK_SEED
from course.contest.player_main import position_of
from course.hints.describe import call_description
from course.hints.failure import Failure
from course.lab.debug_run import Breakpoints
from course.lab.recorder import Moment, Stop, place_name
from course.lab.session import Session
from course.lab.workbench import Workbench
from course.support.short_text import last_part
from course.support.source_files import definitions_used
from course.support.widgets import ChoiceDialog, RoomyScreen, more
from engine import InitGame, classic
from engine.game import Game
from engine.tracing.stepper import Walk
from engine.tracing.trace import Recording, Step
from gui.input.keyboard import Key
from gui.inspector.source_view import SourceView, size_commands
from gui.inspector.step_screen import StepScreen
from gui.inspector.variables import draw_grid
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Command
from gui.widgets.text_box import TextBox

MAX_LARGE_GRIDS, MAX_SMALL_GRIDS, SMALL_ROWS = 3, 4, 5


class RunActions:
    """The ways to start a student's program."""

    def __init__(self, lab: Workbench) -> None:
        self.lab, self.window = lab, lab.window

    def start(self, session: Session, kind: str, task: object) -> None:
        session.start(kind, task, self.window.settings)
        self.lab.on_started()

    def stop(self, session: Session) -> None:
        session.stop()
        self.lab.on_started()

    def run(self, session: Session, kind: str, breakpoints: Breakpoints | None = None) -> None:
        """Run the main file. `kind` is "debug", or "console" for a console of its own."""
        if session.is_player:
            self.play(session)
        else:
            self.start(session, kind, breakpoints or session.breakpoints())

    def play(self, session: Session) -> None:
        self.start(session, "demo" if session.is_player else "play", session.trials.shown_seed())

    def step(self, session: Session, function: str) -> None:
        """Step through the student's own function at the cursor, or else through a test case."""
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
        editor = self.lab.editor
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
        if stop := session.stop_to_show:
            session.stop_to_show = None
            self.window.push(DebugScreen(self.lab, stop))
            self.window.root.lift()
            self.window.root.focus_force()

    def show_crash(self, crash: Stop) -> None:
        self.window.push(DebugScreen(self.lab, crash))


def steps_of(moments: list[Moment]) -> list[Step]:
    """Return the moments as steps. The brackets make Next pass over the seven functions too."""
    steps: list[Step] = []
    running: list[Step] = []
    game = Game()  # the step view's own, which is not drawn here
    for each in moments:
        name = f"{each.function}()" if each.function.isidentifier() else os.path.basename(each.file)
        step = Step(each.file, each.line, name, (), each.variables, 0, game, game, None)
        running = (running + [step] * each.depth)[: each.depth]  # it may begin deep inside
        step.callers = tuple(running)
        steps.append(step)
        running.append(step)
    return steps


class DebugScreen(RoomyScreen, StepScreen):
    """A recording: the source on the left, and the variables on the right. No code runs here."""

    def __init__(self, lab: Workbench, stop: Stop) -> None:
        walk = Walk(Recording(steps_of(stop.moments)))
        walk.index = stop.start
        super().__init__(lab.window, walk, Game(), classic.Update)
        self.lab, self.session, self.stop = lab, lab.session, stop
        self.is_waiting = self.stop.ending != "crashed"  # the program, that is

    def commands(self) -> list[Command]:
        back, into, over, out, to_line, *_ = super().commands()
        if not self.is_waiting:
            deeper = partial(self.act, partial(self.walk.go, +1, into=True))
            caller = back._replace(name="debug.caller", look=MAIN)
            close = Command("step.close", self.window.pop, "Escape")
            return [caller, Command("debug.called", deeper, "F8"), close]
        rare = [to_line, Command("debug.go_for_good", partial(self.go_on, False), "F9")]
        go_on = Command("debug.go", partial(self.go_on, True), "F5")
        stop = Command("lab.stop", self.stop_program, "Escape")
        return [back, into, over, out, go_on, more(self.buttons, rare), stop]

    def go_on(self, may_stop_again: bool) -> None:
        self.window.pop()
        if program := self.session.program:
            program.channel.send(self.session.breakpoints() if may_stop_again else None)

    def stop_program(self) -> None:
        self.window.pop()
        self.session.stop()
        if self.lab.opened is self.session:  # the guide may have led back to the Lab meanwhile
            self.lab.show_line(*self.stop.moments[self.walk.index][:2])

    def on_key(self, key: Key) -> None:
        is_leaving = key.name in ("F5", "F9", "Escape")
        if not (is_leaving and key.is_repeat) and not self.buttons.press_hotkey(key.name):
            self.source.on_key(key)

    def draw(self) -> None:
        FILES.update(self.stop.sources)
        canvas, size = self.canvas, self.window.settings.text_size - 2
        top, self.sentence_box, panes, row = self.box.inset(10, 8).rows([28, 48, REST, 40], gap=6)
        code, self.values_box = panes.split([3, 2], gap=8)
        self.source = SourceView(canvas, code, size, False, set())
        canvas.card(self.values_box)
        room = self.values_box.inset(6, 6)
        self.text_box = TextBox(canvas, room, 15, canvas.theme.card, mono=True)
        self.buttons.add_row(row, self.commands())
        self.place_box = self.buttons.add_at_right(top, size_commands(self.window))
        self.paint()

    def paint_step(self, step: Step) -> None:
        canvas, theme, steps = self.canvas, self.canvas.theme, self.walk.recording.steps
        self.source.show(step.file, step.line)
        moment = self.stop.moments[self.walk.index]
        chain = moment.callers + place_name(moment.function, moment.file, moment.line)
        chain_box, file_box = self.place_box.inset(6, 0).split([4, 1])
        canvas.write(chain_box, last_part(chain, 76), 16, theme.accent)
        canvas.write(file_box, os.path.basename(step.file), 15, theme.faint, "e")
        canvas.write(self.sentence_box, self.sentence(step), 18, theme.warm, bold=True, wrap=True)
        earlier = reversed(steps[: self.walk.index])
        before = next((each for each in earlier if len(each.callers) <= len(step.callers)), step)
        old = before.variables if before.function == step.function else step.variables
        changed = {name for name, value in step.variables.items() if old.get(name) != value}
        self.paint_variables(step, changed)

    def sentence(self, step: Step) -> str:
        stop, index = self.stop, self.walk.index
        if not self.is_waiting:
            is_error = index == stop.start
            return stop.message.split("\n")[-2] if is_error else text("debug.was_running")
        if index == len(stop.moments) - 1 or (index == stop.start and stop.ending == "too_long"):
            return text(f"debug.{stop.ending}", error=stop.message)
        if "return" in step.variables:
            return text("debug.returns", name=step.function)
        if "yield" in step.variables:
            return text("debug.yields", name=step.function)
        return text("debug.breakpoint" if index == stop.start else "debug.line")

    def paint_variables(self, step: Step, changed: set[str]) -> None:
        """Draw the grids at the bottom, and list the other values. What has changed is coloured."""
        theme, room = self.canvas.theme, self.values_box.inset(6, 6)
        grids = [name for name, value in step.variables.items() if len(value) > 1]
        is_small = {name: len(step.variables[name]) <= SMALL_ROWS + 1 for name in grids}
        small = [name for name in grids if is_small[name]][:MAX_SMALL_GRIDS]
        large = [name for name in grids if not is_small[name]][:MAX_LARGE_GRIDS]
        for names, share in [(large, 0.5), (small, 0.2)]:
            height = self.values_box.height * share if names else 0
            room, strip = room.rows([REST, height], gap=0)
            for place, name in zip(strip.inset(4, 2).columns(max(2, len(names)), gap=6), names):
                colour = theme.warm if name in changed else theme.accent
                self.paint_grid(place, name, step.variables[name], colour)
        self.canvas.put_widget(self.text_box, room)
        self.text_box.replace_text("", show_end=False)
        for name, (words, *rows) in step.variables.items():
            if name not in small + large:
                colour = theme.warm if name in changed else ""
                self.text_box.add(f"{name} = {words or rows}\n", colour)

    def paint_grid(self, box: Box, name: str, value: tuple[str, ...], colour: str) -> None:
        (words, *rows), letters = value, int(box.width / 8)
        name = name if len(name) <= letters else last_part(name.rpartition(".")[2], letters)
        heading, below = box.rows([40 if words else 20, REST], gap=0)
        self.canvas.write(heading, f"{name}\n{words}".strip(), 14, colour)
        width = max(map(len, rows))
        draw_grid(self.canvas, below, [list(row.ljust(width)) for row in rows], {}, None)
