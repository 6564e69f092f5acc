"""Record what went wrong in a student's code, and inspect the line where it did."""

from __future__ import annotations

import ast
import difflib
import reprlib
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import FrameType
from typing import Any, Dict, Iterable, Tuple, TypeVar

from common.source import line_of
from course.assignment.cases import Case, State
from engine.rules import CLASSIC, Rules
from engine.tracing.type_checks import is_drop, is_grid

Hint = Tuple[str, Dict[str, Any]]  # its name, and its facts
Node = TypeVar("Node", bound=ast.AST)
UNKNOWN: Any = object()
GAME_FIELDS = ["board", "now_block", "next_block", "score", "lines", "is_over", "random"]
BLOCK_FIELDS = ["block", "x", "y"]
PURE_FUNCTIONS = {"len", "min", "max", "cells", "drop_distance", "is_blocked", "shape_grid"}
PLAIN_KINDS = {type(None): "none", bool: "truth", int: "number", float: "fraction", str: "text"}
short_repr = reprlib.repr  # like repr(), but it shortens a long value


@dataclass
class Failure(Exception):
    """A failed check of a function. It is plain data, so that it can be kept as JSON."""

    hint: str
    case: Case | None = None  # None: the file did not load, or the check was stopped
    expected: State = field(default_factory=dict)
    actual: State = field(default_factory=dict)
    line: int = 0  # in the student's file, if their code raised an error
    source: str = ""
    message: str = ""  # Python's error message
    facts: dict[str, Any] = field(default_factory=dict)  # for the hint's placeholders
    case_hint: str = ""  # a second hint, about the case in which the error happened
    rules: Rules = CLASSIC  # the assignment's
    # If a hidden case has failed, the real failure as data. No student may see it.
    hidden: dict[str, Any] = field(default_factory=dict, compare=False)

    def for_teacher(self) -> Failure:
        return Failure.from_data(self.hidden) if self.hidden else self

    def to_data(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @staticmethod
    def from_data(data: dict[str, Any]) -> Failure:
        case = Case(*data["case"]) if data["case"] else None
        return Failure(**{**data, "case": case, "rules": Rules(*data["rules"][:5])})


def failure_of(error: StudentError, file: str, case: Case | None = None) -> Failure:
    """Convert a StudentError to a Failure, adding the source code of its line."""
    source = line_of(file, error.line).strip()[:200]
    return Failure(
        error.hint, case, line=error.line, source=source, message=error.message, facts=error.facts
    )


class StudentError(Exception):
    """An error in a student's code: a hint and its facts, the line, and Python's message."""

    def __init__(
        self, hint: str, line: int = 0, message: str = "", facts: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.hint, self.line, self.message, self.facts = hint, line, message, facts or {}


class Refused(FileNotFoundError, PermissionError):
    """What confined code gets for an act that is not allowed. `except` catches it as either."""

    __module__ = "builtins"  # so that a message shows only its own name


# Inspect the line where a student's code failed: its expressions, and their values.


class ErrorLocation:
    """A line of a student's file, its stack frame, and the frame of the function it called."""

    def __init__(self, source: str, line: int, frame: FrameType, called: FrameType | None) -> None:
        self.source, self.line, self.frame, self.called = source, line, frame, called
        self.names = {**frame.f_globals, **frame.f_locals}

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.source)

    def nodes(self, kind: type[Node]) -> list[Node]:
        """Return the syntax tree nodes of one type that cover this line, the innermost first."""
        found: list[Any] = [node for node in ast.walk(self.tree) if isinstance(node, kind)]
        return [node for node in reversed(found) if node.lineno <= self.line <= node.end_lineno]

    def failed_nodes(self, kind: type[Node]) -> list[Node]:
        """Return those of this line's nodes that may have raised the error."""
        return [node for node in self.nodes(kind) if self.value(node) is UNKNOWN]

    def code(self, node: ast.AST) -> str:
        """Return a node's source code, cut to 80 characters."""
        return (ast.get_source_segment(self.source, unwrap_index(node)) or "")[:80]

    def value(self, node: ast.AST) -> Any:
        """Evaluate an expression again. Return UNKNOWN if it fails or may have side effects."""
        calls = [each for each in ast.walk(node) if isinstance(each, ast.Call)]
        if all(getattr(call.func, "id", "") in PURE_FUNCTIONS for call in calls):
            with suppress(Exception):
                expression = ast.Expression(unwrap_index(node))
                return eval(compile(expression, "", "eval"), dict(self.names))
        return UNKNOWN


def unwrap_index(node: Any) -> Any:
    """Return the expression between square brackets. Python 3.8 wraps it in an Index node."""
    return node.value if type(node).__name__ == "Index" else node


def kind_of(value: Any) -> str:
    """Return a value's kind, such as "block". Its text is "kind.NAME" in the language files."""
    if type(value) in PLAIN_KINDS:
        return PLAIN_KINDS[type(value)]
    if callable(value):
        return "function"
    if hasattr(value, "block") and hasattr(value, "x"):
        return "block"
    if hasattr(value, "board") and not is_drop(value):
        return "game"
    if isinstance(value, (list, tuple)) and is_grid(value):
        return "grid"
    if isinstance(value, list):
        return "list"
    if isinstance(value, tuple):
        return "tuple"
    return "other"


def loop_values(location: ErrorLocation) -> str:
    """Return the variables in this line's `while` condition, if it has one, as in "i = 23"."""
    loops = [node for node in location.nodes(ast.While) if node.lineno == location.line]
    names = [n.id for loop in loops for n in ast.walk(loop.test) if isinstance(n, ast.Name)]
    values = {name: location.names.get(name) for name in names}
    shown = [name for name in values if isinstance(values[name], (int, str))]
    return ", ".join(f"{name} = {short_repr(values[name])}" for name in shown)


def closest_name(name: str, names: Iterable[str]) -> str:
    """Return the name that was probably meant, or "".

    >>> closest_name("nowBlock", GAME_FIELDS), closest_name("scroe", GAME_FIELDS)
    ('now_block', 'score')
    >>> closest_name("w", ["x"])
    ''
    """
    plain = {each.lower().replace("_", ""): each for each in names if each[:1] != "_"}
    found = difflib.get_close_matches(name.lower().replace("_", ""), plain, n=1, cutoff=0.75)
    return plain[found[0]] if found else ""


def misspelt(name: str, meant: str) -> Hint:
    return "misspelt", {"name": name, "meant": meant}
