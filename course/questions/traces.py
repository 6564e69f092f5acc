"""Watch the student's own lines run: how often each does, and which values it leaves."""

from __future__ import annotations

import ast
import traceback
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from random import Random
from types import FrameType
from typing import Any, Container, NamedTuple

from common.source import line_of
from course.assignment.functions import FUNCTIONS
from course.hand_in.code_facts import Function
from course.questions.definitions import line_numbers, stored_names
from course.questions.own_code import OwnCode
from course.running.call_limits import StopCall

MAX_STEPS = 5000
DEALERS = {name for name, function in FUNCTIONS.items() if function.returns == "block"}
SIMPLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete, ast.Return)


class Statement(NamedTuple):
    """A statement that fills one line, so that there is no doubt when it has run."""

    is_test: bool  # of an `if`
    expressions: list[str]  # the function's own variables in it, such as "n" and "moved.y"
    is_in_collection_loop: bool  # a `for` that does not count with range()


class Trace:
    """What one run has done. sys.settrace and sys.setprofile call the on_ methods."""

    def __init__(self, code: OwnCode, trusted: Container[str]) -> None:
        self.code, self.trusted = code, trusted
        self.functions: list[Function] = []  # that ran, the outermost first
        self.behind_trusted: list[Function] = []  # that a trusted function has called
        self.checked_names: list[str] = []  # the checked functions that ran
        self.counts: Counter[tuple[str, int]] = Counter()
        self.values: dict[tuple[str, int], dict[str, str]] = {}  # after each line's last run
        self.running: dict[FrameType, tuple[int, int]] = {}  # each frame's line, and its count
        self.steps = 0
        self.is_uncertain = False  # it used chance, or a trusted function in an unspecified way

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_name in FUNCTIONS and code.co_name not in self.checked_names:
            self.checked_names.append(code.co_name)
        if code.co_name in self.trusted and code.co_argcount == 2:
            known = FUNCTIONS[code.co_name].random_arguments
            value = frame.f_locals.get(code.co_varnames[1])
            is_known = type(value) in (int, str) and value in known
            self.is_uncertain |= bool(known) and not is_known
        if not (function := self.code.homes.get((code.co_filename, code.co_firstlineno))):
            return None
        is_trusted = any(name in self.trusted for name in running_names(frame))
        seen = self.behind_trusted if is_trusted else self.functions
        seen += [function] * (function not in seen)
        return None if is_trusted or code.co_name.startswith("<") else self.on_line

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise StopCall("too_slow", 0)
        file, (line, count) = frame.f_code.co_filename, self.running.get(frame, (0, 0))
        if event == "line" and line == frame.f_lineno:
            return self.on_line  # a comprehension goes round within one line
        if line and count == self.counts[file, line] and event != "exception":
            self.values[file, line] = values_in(frame, self.code.homes[file, line], line)
        self.running[frame] = (frame.f_lineno, 0)
        if event == "line":
            self.counts[file, frame.f_lineno] += 1
            self.running[frame] = (frame.f_lineno, self.counts[file, frame.f_lineno])
            self.values.pop((file, frame.f_lineno), None)
        return self.on_line

    def on_c_call(self, frame: FrameType, event: str, function: Any) -> None:
        """Notice a random number that is not for a new block. A check's clock draws one too."""
        if event == "c_call" and isinstance(getattr(function, "__self__", None), Random):
            self.is_uncertain |= not DEALERS & set(running_names(frame))

    def open_functions(self) -> list[Function]:
        """Return the functions that ran only where a reader of the listing can follow them."""
        return [each for each in self.functions if each not in self.behind_trusted]


def running_names(frame: FrameType) -> list[str]:
    return [each.f_code.co_name for each, _ in traceback.walk_stack(frame)]


def values_in(frame: FrameType, function: Function, line: int) -> dict[str, str]:
    """Return the variables on a line that hold a number or a few, and the places of its blocks."""
    values, statement = {}, statements_of(function).get(line)
    for expression in statement.expressions if statement else []:
        name, *attributes = expression.split(".")
        with suppress(KeyError, TypeError):
            value = frame.f_locals[name]
            for attribute in attributes:
                value = vars(value)[attribute]  # a property would run the student's code
            is_few = type(value) in (list, tuple) and 0 < len(value) <= 4
            if all(type(n) is int and abs(n) < 10_000 for n in (value if is_few else [value])):
                values[expression] = repr(value)
    return values


@lru_cache(maxsize=None)
def statements_of(function: Function) -> dict[int, Statement]:
    """Return the statements of a function that can be asked about, by their lines."""
    nodes, found = list(ast.walk(function.node)), {}
    loops = [node for node in nodes if isinstance(node, ast.For)]
    loops = [n for n in loops if getattr(getattr(n.iter, "func", 0), "id", "") != "range"]
    variables = stored_names(function.node) - {n.arg for n in nodes if isinstance(n, ast.arg)}
    for node in [each for each in nodes if isinstance(each, (ast.If, *SIMPLE_STATEMENTS))]:
        part = node.test if isinstance(node, ast.If) else node
        begins_line = not line_of(function.file, node.lineno)[: node.col_offset].strip()
        is_plain = not any(isinstance(n, (ast.Yield, ast.YieldFrom)) for n in ast.walk(part))
        if begins_line and is_plain and part.end_lineno == node.lineno:
            has_values = not isinstance(node, (ast.If, ast.Return))
            found[node.lineno] = Statement(
                isinstance(node, ast.If),
                expressions_in(node, variables) if has_values else [],
                any(node.lineno in line_numbers(loop) for loop in loops),
            )
    return found


def expressions_in(statement: ast.AST, variables: set[str]) -> list[str]:
    """Return a statement's variables, each with the x and the y that it has if it is a block."""
    nodes = list(ast.walk(statement))
    inner = [stored_names(node.target) for node in nodes if isinstance(node, ast.comprehension)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}.difference(*inner)
    return [name + part for name in sorted(names & variables) for part in ("", ".x", ".y")]
