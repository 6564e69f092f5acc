"""Run a student's code so that an error or an endless loop ends in a message with their line.

A call to count() is compiled into every loop and function. It stops the code when one call has
had far more turns than it could need. This catches accidents; it is no sandbox.
"""

from __future__ import annotations

import ast
import sys
import traceback
from time import perf_counter
from types import CodeType
from typing import Any, Callable, NoReturn

MAX_TURNS = 200_000  # of all loops together, in one call, before a `while` is stopped
MAX_SECONDS = 1.0
HINTS = {
    IndexError: "index_error",
    NameError: "name_error",
    ImportError: "import_error",
    MemoryError: "memory",
    RecursionError: "endless",
    SystemExit: "exit",
}


class StudentError(Exception):
    """What went wrong in a student's code: the key of a hint, their line, and Python's words."""

    def __init__(self, hint: str, line: int = 0, message: str = "") -> None:
        super().__init__(message)
        self.hint, self.line, self.message = hint, line, message


class Stop(BaseException):
    """Ends a call that has run too long. A student's `except Exception` does not catch it."""


class AddCounting(ast.NodeTransformer):
    """Puts a call to count() at the top of every loop and function."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, (ast.While, ast.For, ast.FunctionDef)):
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
            first = 1 if has_docstring and len(node.body) > 1 else 0
            call = counting_call(node.lineno, isinstance(node, ast.While), node.body[first])
            node.body.insert(first, ast.copy_location(ast.Expr(call), call))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, counting_call(node.iter.lineno, False, node.iter))
        return node


def counting_call(line: int, is_while: bool, place: ast.AST) -> ast.expr:
    call = ast.parse(f"__count__({line}, {is_while})", mode="eval").body
    for node in ast.walk(call):
        ast.copy_location(node, place)
    return call


def compile_counted(tree: ast.Module, file: str) -> CodeType:
    return compile(AddCounting().visit(tree), file, "exec", dont_inherit=True)


class Guard:
    """How many loop turns and how much time the running call has used."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.turns, self.deadline, self.depth = 0, 0.0, 0

    def names(self) -> dict[str, Any]:
        """What the student's module starts out with."""
        return {"__count__": self.count, "input": no_input, "exit": sys.exit, "quit": sys.exit}

    def count(self, line: int, is_while: bool) -> bool:
        """A `while` loop is stopped first, since that is nearly always the one to blame."""
        self.turns += 1
        if self.turns > (MAX_TURNS if is_while else 10 * MAX_TURNS):
            raise Stop("endless", line)
        if perf_counter() > self.deadline and sys.gettrace() is None:  # tracing is slow
            raise Stop("too_slow", line)
        return True

    def call(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        if self.depth == 0:
            self.turns, self.deadline = 0, perf_counter() + MAX_SECONDS
        self.depth += 1
        try:
            return function(*arguments, **keywords)
        except BaseException as error:
            if self.depth > 1 or isinstance(error, StudentError):
                raise
            raise self.translate(error) from None
        finally:
            self.depth -= 1

    def translate(self, error: BaseException) -> StudentError:
        """Find the student's own line: the last of theirs in the traceback."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [0] + [line for frame, line in frames if frame.f_code.co_filename == self.file]
        if isinstance(error, Stop):
            return StudentError(error.args[0], error.args[1] or lines[-1])
        hint = next((HINTS[kind] for kind in HINTS if isinstance(error, kind)), "error")
        message = traceback.format_exception_only(type(error), error)[-1].strip()
        return StudentError(hint, lines[-1], message[:200])


def no_input(prompt: str = "") -> NoReturn:
    raise Stop("input", 0)
