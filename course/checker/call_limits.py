"""Call a student's code so that an error or an endless loop gives a message with their line.

A call to count() is compiled into every loop and function. It stops the code when one call has
used far more iterations or CPU time than it could need. Real (wall-clock) time is never used, so
a slow or sleeping machine fails nobody.
Code that gets around this is stopped from outside, by the watchdog in child_process.py.
"""

from __future__ import annotations

import ast
import random
import re
import sys
import time
import traceback
from collections import Counter
from typing import Any, Callable

from common.source import line_of
from course.hints.choose_for_exceptions import explain_error
from course.hints.failure import ErrorLocation, Node, StudentError, loop_values

MAX_ITERATIONS = 200_000  # of all loops together, in one call, before a `while` is stopped
MAX_CALL_CPU_SECONDS = 1.0  # for one call
MAX_SLEEP_SECONDS = 10.0  # that one call may ask for
MAX_ANSWERS = 3  # to input(), in one call
START = 1_790_000_000.0  # of the fixed clock, in seconds since 1970: a day in September 2026
LONGEST_STEP = 0.0002  # seconds between two readings of that clock
real_sleep = time.sleep


class StopCall(BaseException):
    """The exception that stops a call. A student's `except Exception` does not catch it."""


class Clock:
    """A clock that moves only when it is read, or when the program sleeps."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.seconds, self.steps = 0.0, random.Random(1)

    def read(self) -> float:
        """Return the seconds since the start. The steps are uneven, like a real clock's."""
        self.seconds += self.steps.uniform(LONGEST_STEP / 10, LONGEST_STEP)
        return self.seconds

    def now(self) -> float:
        return START + self.read()


CLOCK = Clock()


def add_counting(tree: Node, has_lines: bool = True) -> Node:
    """Add a call to count() to every loop and function of a syntax tree, and return the tree.

    `has_lines` is False outside the main file, whose lines the hints quote.
    """
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.While, ast.For, ast.FunctionDef)):
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
            first = 1 if has_docstring and len(node.body) > 1 else 0
            line = node.lineno if has_lines else 0
            call = counting_call(line, isinstance(node, ast.While), node.body[first])
            node.body.insert(first, ast.copy_location(ast.Expr(call), call))
        elif isinstance(node, ast.comprehension):
            line = node.iter.lineno if has_lines else 0
            node.ifs.insert(0, counting_call(line, False, node.iter))
    return tree


def counting_call(line: int, is_while: bool, place: ast.AST) -> ast.expr:
    """Return the syntax tree of a call to count(), at the same source position as `place`."""
    call = ast.parse(f"__count__({line}, {is_while})", mode="eval").body
    for node in ast.walk(call):
        ast.copy_location(node, place)
    return call


class CallLimits:
    """The limits on calls into a student's file, and how much the current call has used."""

    def __init__(self, file: str, source: str, given_lines: set[int]) -> None:
        self.file, self.source, self.given_lines = file, source, given_lines
        self.depth = self.iterations = self.answers = 0
        self.began = self.slept = 0.0

    def names(self) -> dict[str, Any]:
        """Return the built-in names that the student's code gets in addition to Python's."""
        names = {"__count__": self.count, "input": self.input, "exit": sys.exit, "quit": sys.exit}
        return {**names, "breakpoint": lambda *arguments, **keywords: None}  # it is for Run

    def input(self, prompt: object = "") -> str:
        """Replace input(). A few questions get "1", which will do as a name or as a number.

        Code that waits for Enter or for the game's keys is stopped, since nobody is there to type.
        """
        frame, self.answers = sys._getframe(1), self.answers + 1
        code = line_of(frame.f_code.co_filename, frame.f_lineno)
        is_kept = re.search(r"(=|return\b|if\b).*\binput\(", code)
        if not is_kept or frame.f_code.co_name == "GetPlayerInput" or self.answers > MAX_ANSWERS:
            raise StopCall("input", 0)
        return "1"

    def count(self, line: int, is_while: bool) -> bool:
        """Count one iteration or call. Return True, so that it can be a comprehension's `if`."""
        self.iterations += 1
        if is_while or self.iterations % 64 == 0:
            self.check_limits(line, is_while)
        return True

    def check_limits(self, line: int, is_while: bool) -> None:
        """Stop a call that is over a limit. A `while` stops first: it is usually the cause."""
        is_endless = self.iterations > (MAX_ITERATIONS if is_while else 10 * MAX_ITERATIONS)
        max_seconds = MAX_CALL_CPU_SECONDS * (10 if sys.gettrace() else 1)
        if self.depth == 0:  # the inspector is showing a value, with the student's __repr__
            if is_endless:
                self.iterations = 0
                raise RecursionError
        elif is_endless:
            raise StopCall("endless", line)
        elif time.process_time() - self.began > max_seconds:
            raise StopCall("endless" if is_while else "too_slow", line)

    def sleep(self, seconds: float) -> None:
        """Replace time.sleep during a call: add up the seconds, and return at once."""
        if self.depth == 0:
            real_sleep(seconds)
        self.slept += seconds
        CLOCK.seconds += seconds
        if self.depth and self.slept > MAX_SLEEP_SECONDS:
            raise StopCall("sleeps", 0)

    def call(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        """Call a function within the limits. Turn any exception into a StudentError."""
        if self.depth == 0:
            self.iterations = self.answers = 0
            self.began, self.slept = time.process_time(), 0
        self.depth += 1
        sleep_before = time.sleep
        vars(time)["sleep"] = self.sleep
        try:
            return function(*arguments, **keywords)
        except BaseException as error:
            if self.depth > 1 or isinstance(error, StudentError):
                raise
            self.depth = 0  # choosing the hint may run some of the student's code again
            raise self.translate(error) from None
        finally:
            self.depth = max(0, self.depth - 1)
            vars(time)["sleep"] = sleep_before

    def translate(self, error: BaseException) -> StudentError:
        """Turn an exception into a StudentError, at the student's last line in its traceback."""
        frames = list(traceback.walk_tb(error.__traceback__))
        own = [
            index
            for index, (frame, line) in enumerate(frames)
            if frame.f_code.co_filename == self.file and line not in self.given_lines
        ]
        if isinstance(error, RecursionError) and own:  # report the line that repeats most
            lines = Counter(frames[index][1] for index in own)
            own = own[: 1 + own.index(max(own, key=lambda index: lines[frames[index][1]]))]
        frame, line = frames[own[-1]] if own else (frames[-1][0], 0)
        if isinstance(error, StopCall):
            line = error.args[1] or line
            values = loop_values(ErrorLocation(self.source, line, frame, None))
            return StudentError(error.args[0], line, values)
        if isinstance(error, UnboundLocalError) and own and "'" in str(error):
            line = line_that_uses(str(error).split("'")[1], self.source, line)
        called = frames[own[-1] + 1][0] if own and own[-1] + 1 < len(frames) else None
        hint, facts = explain_error(error, ErrorLocation(self.source, line, frame, called))
        message = traceback.format_exception_only(type(error), error)[-1].strip()
        if isinstance(error, SyntaxError) and str(error.filename).endswith(".py"):
            message = f"{type(error).__name__}: {error}"  # this names the file and its line
        return StudentError(hint, line, message, facts)


def line_that_uses(name: str, source: str, line: int) -> int:
    """Return the first line from here that uses a name. Python 3.11 may report one too early."""
    lines = enumerate(source.split("\n")[line - 1 :], start=line)
    return next((n for n, code in lines if re.search(rf"\b{name}\b", code.split("#")[0])), line)
