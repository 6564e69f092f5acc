"""Load a student's file in the child process, and call its functions as the parent asks.

Nothing is compared here. Each answer is plain data, and checks.py judges it in the parent.
"""

from __future__ import annotations

import inspect
import io
import os
import sys
import time
import traceback
from contextlib import suppress
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Any, Callable, Iterable

import engine
from course.assignment.cases import Case, build, call_values
from course.assignment.functions import FUNCTIONS, MOVE_FUNCTIONS, PLAYER_FUNCTION, signature
from course.assignment.own_functions import MAX_RESULT, result_text
from course.assignment.settings import DEFAULT, Assignment, default_assignment
from course.checker.call_limits import StopCall
from course.checker.channel import Channel
from course.checker.child_kinds import Order
from course.checker.conditions import check_conditions, hide_windows_while_loading
from course.checker.load_solution import LoadedSolution, load_solution, rule_set, wrong_def_line
from course.checker.plain_data import block_data, board_data, error_data, game_data, wrong
from course.checker.program_files import take_out_modules
from course.hints.choose_from_source import why_missing
from course.hints.failure import Refused, StudentError, kind_of
from course.support.patches import Patches
from engine import blocks, board, classic, modern
from engine.game import Game, copy_game

MAX_FUNCTION_CPU_SECONDS = 5  # for all the cases of one attempt
MAX_BYTES, MAX_LINES = 2000, 40  # that are kept of what one call prints
NO_CRASH = (StopCall, SystemExit, EOFError, Refused)  # it waits, ends, or cannot be tried here
USUAL = "usual, "  # before the name of some partners: leave the teacher's changed rules aside


class CaseRunner:
    """A student's program. The parent may ask for any of the methods under "Requests"."""

    is_player = False  # a computer player is limited by its time alone, not by counting its loops

    def __init__(
        self, file: Path, assignment: Assignment, show_progress: Callable[[int], object] = id
    ) -> None:
        self.file, self.assignment, self.rules = file, assignment, assignment.rules
        self.show_progress, self.progress_time = show_progress, time.process_time()
        self.output, self.printed = CapturedOutput(), ""
        self.engine_calls: dict[str, int] = {}
        self.latest_game: Any = None

    def answer(self, request: list[Any]) -> dict[str, Any]:
        """Carry out a request, which is the name of a method and its arguments."""
        value, error, self.printed = None, None, ""
        try:
            value = getattr(self, request[0])(*request[1:])
        except StudentError as found:
            error = error_data(found)
        except BaseException as found:
            if not hasattr(self, "solution") or not self.solution.is_to_blame_for(found):
                raise
            error = error_data(self.solution.limits.translate(found))
        return {"value": value, "error": error, "printed": self.printed or self.output.take()}

    def serve(self, parent: Channel) -> None:
        """Answer the parent's requests, until it ends this process."""
        self.output.replace_streams()
        hide_our_answers(self.engine_calls, self.assignment.withhold)
        while True:
            parent.send(self.answer(parent.receive()))

    def keep_alive(self) -> None:
        """Now and then, tell the parent that work goes on."""
        if time.process_time() > self.progress_time + 0.5:
            self.progress_time = time.process_time()
            self.show_progress(0)

    def game_of(self, case: Case) -> Game:
        """Build a case's game, with any fields that the student's InitGame adds to it."""
        game, theirs = build(case, self.rules), None
        if "InitGame" in self.theirs:
            theirs = self.solution.limits.call(self.rule_set.InitGame, 1)
            self.output.take()
        self.solution.adapt_game(game, theirs)
        self.latest_game = game
        return game

    def call(self, *values: Any) -> Any:
        """Call the function that is being checked, within the limits."""
        self.calls += 1
        if self.calls % 10 == 0 and time.process_time() > self.too_late:
            raise StudentError("too_slow")
        was_over = getattr(values[0], "is_over", True)
        try:
            return self.solution.limits.call(getattr(self.rule_set, self.function), *values)
        except StudentError as error:
            has_ended = not was_over and getattr(values[0], "is_over", False) is True
            if error.hint != "exit" or not has_ended:  # a program may exit once its game is over
                self.printed = ""
                raise
            return None
        finally:
            printed = self.output.take()
            self.printed = self.printed or printed  # keep the first thing that is printed
            self.keep_alive()

    # Requests.

    def each(self, requests: list[Any]) -> list[Any]:
        """Answer several requests, as far as the first error."""
        answers = []
        for request in requests:
            answers.append(self.answer(request))
            if answers[-1]["error"]:
                break
        return answers

    def load(self, skipped: list[int]) -> dict[str, Any]:
        """Run the file afresh. Return what it has written, and what is wrong with the rest."""
        self.solution = solution = load_solution(
            self.file, self.assignment, skipped, self.show_progress, not self.is_player
        )
        reasons = {
            name: wrong_def_line(solution, name)
            if name in solution.written
            else why_missing(name, solution.tree, solution.loaded, self.assignment)
            for name in ([PLAYER_FUNCTION] if self.is_player else self.assignment.marks)
        }
        return {
            "written": list(solution.written),
            "reasons": {name: error_data(each) for name, each in reasons.items() if each},
            "notes": list(map(error_data, solution.notes)),
            "files": [str(names.get("__file__")) for names in solution.modules.namespaces],
        }

    def begin(self, function: str, partners: str) -> None:
        """Choose the function to call, and which of the student's others it may call itself."""
        written = self.solution.written
        moves = [name for name in MOVE_FUNCTIONS if name in written]
        choices: dict[str, dict[str, Any]] = {
            "ours": {},
            "theirs": written,
            "all but InitGame": {name: written[name] for name in written if name != "InitGame"},
            "their returns": {name: ours_with_their_return(name, written[name]) for name in moves},
        }
        others = dict(choices[partners.replace(USUAL, "")])
        if not partners.startswith(USUAL):  # we have no version of these
            others.update({n: written[n] for n in self.assignment.own_tasks if n in written})
        self.function, self.theirs = function, {**others, function: written[function]}
        self.rule_set = rule_set(self.solution, self.theirs)
        self.calls, self.too_late = 0, time.process_time() + MAX_FUNCTION_CPU_SECONDS
        if partners.endswith("ours"):
            self.engine_calls.clear()

    def line_that_calls_ours(self) -> int:
        """Return where the student's code has called our version of the function, or 0."""
        return self.engine_calls.get(self.function, 0)

    def run_case(self, fields: list[Any], our_helper: str = "") -> dict[str, Any]:
        """Call the function in a position, perhaps with our version of one of the helpers."""
        case = Case(*fields)
        with Patches() as patches:
            if our_helper:
                ours = inspect.unwrap({**vars(blocks), **vars(board)}[our_helper])
                patches.set(self.solution.module, our_helper, ours)
            game = self.game_of(case)
            falling = game.now_block
            returned = self.call(*call_values(case, game))
        picture = wrong("return_picture")
        if returned is not None and self.assignment.record(self.function).returns == "picture":
            picture = board_data(returned, self.rules, signature(self.function))
        answer = {"game": game_data(game, self.rules), "picture": picture}
        result = f"<{type(returned).__name__}>"
        if self.function not in FUNCTIONS:
            with suppress(TypeError, ValueError, RecursionError):
                result = result_text(returned)[: MAX_RESULT + 1]
        return {**answer, "falling": block_data(falling), "result": result}

    def draw_blocks(self, fields: list[Any], count: int) -> dict[str, Any]:
        """Call the function often. Return each different block once, and their order."""
        game, drawn, order = self.game_of(Case(*fields)), [], []
        kinds: list[Any] = []
        numbers: dict[str, int] = {}
        for _ in range(count):
            drawn.append(block := self.call(game))
            name = repr([getattr(block, part, None) for part in ("block", "x", "y")])
            if name not in numbers:
                numbers[name] = len(kinds)
                kinds.append(wrong("return_block") if block is None else block_data(block))
                if isinstance(kinds[-1], dict):  # it is no block
                    return {"kinds": kinds[-1:], "order": [], "ids": [], "game": None}
            order.append(numbers[name])
        ids = [id(row) for each in drawn for row in each.block]
        return {"kinds": kinds, "order": order, "ids": ids, "game": game_data(game, self.rules)}

    def make_games(self, count: int) -> list[Any]:
        """Call the function with each of the first seeds."""
        games = [self.call(seed) for seed in range(count)]
        self.latest_game = games[-1]
        return [game_data(game, self.rules) if is_game(game) else None for game in games]

    def trace(self, request: list[Any]) -> dict[str, Any]:
        """Carry out a request again. Return the lines of its last call, and the game's fields."""
        lines: dict[int, set[int]] = {self.calls: set()}  # of each call
        tracer = sys.gettrace()

        def note_line(frame: FrameType, event: str, argument: Any) -> Any:
            lines.setdefault(self.calls, set()).add(frame.f_lineno)
            self.keep_alive()  # a traced call may take ten times as long
            return note_line

        sys.settrace(lambda frame, *_: note_line if frame.f_code.co_name == self.function else None)
        try:
            self.answer(request)
        finally:
            sys.settrace(tracer)
        owners = [self.latest_game, getattr(self.latest_game, "now_block", None)]
        fields = [str(name) for owner in owners for name in getattr(owner, "__dict__", {})]
        return {"lines": list(filter(None, lines[max(lines)])), "fields": fields}

    def try_starting(self) -> str:
        """Run all of the file, until it waits for its window or for a key. Return its crash, or "".

        The check of the functions leaves out the main block. This never changes a mark.
        """
        self.solution = LoadedSolution(self.file, DEFAULT, "__main__", counts_loops=False)

        def run() -> str:
            try:
                for _, code in self.solution.statements:
                    exec(code, vars(self.solution.module))
            except NO_CRASH:
                pass
            except Exception as error:
                return describe_crash(error, self.solution.modules.folder)
            return ""

        with Patches() as patches:
            hide_windows_while_loading(patches)
            return str(self.solution.limits.call(run))


def main(order: Order, parent: Channel) -> None:
    with check_conditions():
        assignment = default_assignment(os.environ["TETRIS_HOME"])
        CaseRunner(Path(order.file), assignment, parent.send).serve(parent)


def is_game(value: object) -> bool:
    return kind_of(value) == "game" and hasattr(value, "random")


def ours_with_their_return(name: str, theirs: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function that does what ours does, and returns what theirs returns."""

    def call(game: Game, *arguments: Any) -> Any:
        result = theirs(copy_game(game), *arguments)
        getattr(classic, name)(game, *arguments)
        return result

    return call


def hide_our_answers(engine_calls: dict[str, int], withheld: Iterable[str]) -> None:
    """Record the line that calls one of our seven functions, and refuse the withheld helpers.

    The course, with its model answers, can no longer be imported.
    """

    def watched(name: str, function: Any) -> Any:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            caller = sys._getframe(1)
            if name in FUNCTIONS:
                engine_calls.setdefault(name, caller.f_lineno)
            elif not caller.f_globals["__name__"].startswith(("engine.", "course.")):
                raise StopCall("withheld", 0)
            return function(*arguments, **keywords)

        return call

    for module in (engine, classic, modern, blocks, board):
        for name in {*FUNCTIONS, *withheld} & vars(module).keys():
            setattr(module, name, watched(name, getattr(module, name)))
    take_out_modules({"course"})
    sys.modules["course"] = None  # type: ignore[assignment]


def describe_crash(error: Exception, folder: Path) -> str:
    """Return the student's last line in a traceback, and Python's message.

    Return "" for an error inside tkinter: it may come from our stand-in for Tk.
    """
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if folder in Path(frame.filename).parents]
    is_in_tkinter = "tkinter" in Path(frames[-1].filename).parts
    if not theirs or (is_in_tkinter and not isinstance(error, (AttributeError, RuntimeError))):
        return ""
    message = traceback.format_exception_only(type(error), error)[-1].strip()[:2000]
    if isinstance(error, SyntaxError) and folder in (file := Path(error.filename or "")).parents:
        return f"{file.relative_to(folder).as_posix()}:{error.lineno}: {message}"
    return f"{Path(theirs[-1].filename).name}:{theirs[-1].lineno}: {message}"


# Capture what a student's code prints, in streams that behave like real ones.


class CapturedOutput(io.RawIOBase):
    """A stream that keeps only the start of what was printed since the last take()."""

    def __init__(self) -> None:
        self.data = b""

    def replace_streams(self) -> None:
        """Redirect sys.stdout and sys.stderr to this object."""
        stream = io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore[type-var]
        sys.stdout = sys.stderr = stream

    def take(self) -> str:
        """Return the captured text, and clear it."""
        with suppress(Exception):  # the student may have replaced sys.stdout
            sys.stdout.flush()
        if not self.data:
            return ""
        data, self.data = self.data, b""
        lines = data[:MAX_BYTES].decode(errors="replace").splitlines()
        is_cut = len(data) > MAX_BYTES or len(lines) > MAX_LINES
        return "\n".join([*lines[:MAX_LINES], "…"] if is_cut else lines)

    def write(self, data: Any) -> int:
        if len(self.data) <= MAX_BYTES:
            self.data += bytes(data[: MAX_BYTES + 1])
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Do nothing. A text stream calls this when it is garbage-collected."""
