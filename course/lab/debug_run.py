"""Run a student's program for the Lab: with breakpoints, and with its error reported."""

from __future__ import annotations

import ast
import builtins
import os
import sys
import threading
import traceback
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any, Dict, Iterable, List

from common.source import FILES
from course.checker.channel import Channel
from course.checker.run_script import Explanation, Hooks, is_students_file
from course.lab.recorder import Debugger, Moment, Stop, chain_of, variables_of
from course.support.source_files import read_source
from engine.problem import Problem

MAX_CALLERS = 20  # of the line with an error

START = "__record_this_call__"  # the built-in function that such a function calls first
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
PAUSES = (ast.Yield, ast.YieldFrom, ast.Await)
Breakpoints = Dict[str, List[int]]  # the clicked lines of each file


def real_name(file: str | Path) -> str:
    """Return a name that is the same for every path to one file."""
    return os.path.normcase(os.path.realpath(file))


class DebugRun(Hooks):
    """What the Lab's Run adds to `tetris run`."""

    def __init__(self, main: Path, clicked: Breakpoints, lab: Channel) -> None:
        self.lab, self.has_reported = lab, False
        self.clicked = {real_name(file): lines for file, lines in clicked.items()}
        self.meant: dict[tuple[str, int], set[int]] = {}  # the clicks for each line that stops
        self.is_own_file = lru_cache(maxsize=None)(lambda file: is_students_file(file, main))
        self.debugger, self.one_at_a_time = Debugger(self.is_own_file, self.show), threading.Lock()
        vars(builtins)[START] = self.debugger.record_this_call
        sys.breakpointhook = lambda *arguments, **keywords: None  # the recorder has seen its line
        self.watch_imports()

    def watch_imports(self) -> None:
        """Have the student's other files compiled by us too."""
        get_code = SourceFileLoader.get_code

        def get_own_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            with suppress(Problem):
                if self.is_own_file(loader.path):
                    return self.compile(read_source(Path(loader.path)), loader.path)
            return get_code(loader, name)

        SourceFileLoader.get_code = get_own_code  # type: ignore[method-assign, assignment]

    def compile(self, source: str, file: str) -> CodeType:
        clicked = self.clicked.get(real_name(file), [])
        if not clicked and "breakpoint" not in source:
            return super().compile(source, file)
        code, stops = compile_with_breakpoints(source, file, clicked)
        self.meant.update({(file, line): clicks for line, clicks in stops.items()})
        self.debugger.stops |= {(file, line) for line in stops}
        return code

    def show(self, stop: Stop) -> None:
        """Wait while the Lab shows a recording. The student may remove breakpoints meanwhile."""
        with self.one_at_a_time:
            self.lab.send(stop_as_data(stop))
            left: Breakpoints | None = self.lab.receive()  # None: never stop again
        kept = {real_name(file): lines for file, lines in (left or {}).items()}
        self.debugger.stops = {
            (file, line)
            for (file, line), clicks in self.meant.items()
            if left is not None and clicks & {0, *kept.get(real_name(file), [])}
        }
        root: Any = getattr(sys.modules.get("tkinter"), "_default_root", None)
        with suppress(Exception):  # the window may have gone, or belong to another thread
            if threading.current_thread() is threading.main_thread():
                root.focus_force()

    def on_error(self, error: BaseException | None, explanation: Explanation) -> None:
        """Report the first error, with the variables of each function that was running."""
        if self.has_reported:
            return
        self.has_reported = True
        stack = traceback.walk_tb(error.__traceback__ if error else None)
        own = [each for each in stack if self.is_own_file(each[0].f_code.co_filename)]
        moments: list[Moment] = []
        for number, (frame, line) in list(enumerate(own))[-MAX_CALLERS:]:
            where = frame.f_code.co_filename, line, frame.f_code.co_name
            callers = chain_of(own[:number])
            moments.append(Moment(*where, len(moments), variables_of(frame), callers))
        place = explanation.file, explanation.line
        if place not in [each[:2] for each in moments]:  # such as a syntax error
            moments.append(Moment(*place, "", len(moments), {}, chain_of(own)))
        start = max(n for n, each in enumerate(moments) if each[:2] == place)
        self.lab.send(stop_as_data(Stop(moments, start, "crashed", "\n".join(explanation.lines))))


# Carry a recording to the Lab.


def stop_as_data(stop: Stop) -> dict[str, Any]:
    """Return a recording as data. Most values stay the same for many lines, so each goes once."""
    numbers: dict[object, int] = {}
    moments = []
    for each in stop.moments:
        variables = [numbers.setdefault(item, len(numbers)) for item in each.variables.items()]
        moments.append([*each[:4], variables, each.callers])
    sources = {each.file: FILES.get(each.file, []) for each in stop.moments}
    return {**stop._asdict(), "moments": moments, "values": list(numbers), "sources": sources}


def stop_from_data(data: dict[str, Any]) -> Stop:
    values = [(name, tuple(lines)) for name, lines in data["values"]]
    moments = [
        Moment(file, line, function, depth, dict(values[number] for number in variables), callers)
        for file, line, function, depth, variables, callers in data["moments"]
    ]
    return Stop(moments, data["start"], data["ending"], data["message"], data["sources"])


# Compile a student's file so that each function with a breakpoint starts the recorder.


def compile_with_breakpoints(
    source: str, file: str, clicked: Iterable[int]
) -> tuple[CodeType, dict[int, set[int]]]:
    """Return a file's code, and the lines that stop, each with the clicked lines that mean it.

    A line that calls breakpoint() stops too. It counts as a click on line 0.
    """
    tree = ast.parse(source, file)
    scopes = statements_in(tree)
    stops: dict[int, set[int]] = {}
    calls = [n.lineno for n in ast.walk(tree) if isinstance(n, ast.Name) and n.id == "breakpoint"]
    recorded = set()
    for line, click in [*[(line, line) for line in clicked], *[(line, 0) for line in calls]]:
        if statement := statement_at(list(scopes), line):
            stops.setdefault(statement.lineno, set()).add(click)
            recorded.add(scopes[statement])
    for scope in recorded:
        if any(isinstance(node, PAUSES) for node in ast.walk(scope)):
            AfterPauses().generic_visit(scope)
        start_in(scope.body)
    return compile(tree, file, "exec", dont_inherit=True), stops


def start_call(place: ast.AST, *arguments: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(START, ast.Load()), place)
    return ast.copy_location(ast.Call(name, list(arguments), []), place)


def start_in(block: list[ast.stmt]) -> None:
    """Start the recorder before the first statement of a block that does something."""
    for number, statement in enumerate(block):
        if not is_declaration(statement):
            block.insert(number, ast.copy_location(ast.Expr(start_call(statement)), statement))
            return


class AfterPauses(ast.NodeTransformer):
    """Starts the recorder again wherever a generator can go on after it has paused."""

    def visit(self, node: Any) -> Any:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.Lambda)):
            return node
        self.generic_visit(node)
        if isinstance(node, (ast.ExceptHandler, ast.AsyncFor, ast.AsyncWith)):
            start_in(node.body)  # after throw(), or a pause that has no word of its own
        start_in(getattr(node, "finalbody", []))  # after close()
        return start_call(node, node) if isinstance(node, PAUSES) else node


def statements_in(tree: ast.Module) -> dict[ast.stmt, Any]:
    """Return each statement that does something, with the function or module that it is in."""
    found: dict[ast.stmt, Any] = {}
    waiting: list[tuple[ast.AST, ast.AST]] = [(tree, tree)]
    while waiting:
        node, scope = waiting.pop()
        if isinstance(node, FUNCTIONS):
            scope = node
        elif isinstance(node, ast.stmt) and not is_declaration(node):
            found[node] = scope
        if not isinstance(node, ast.expr):
            waiting += [(child, scope) for child in ast.iter_child_nodes(node)][::-1]
    return found


def is_declaration(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    is_future = isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
    return is_docstring or is_future or isinstance(statement, (ast.Global, ast.Nonlocal))


def statement_at(statements: list[ast.stmt], line: int) -> ast.stmt | None:
    """Return the statement that a click means. On a `def` or a comment, that is the next one."""
    for statement in statements:
        body = getattr(statement, "body", None)
        last_line = statement.lineno if body else statement.end_lineno or 0
        last_line = getattr(getattr(statement, "test", None), "end_lineno", last_line)
        if line <= last_line:
            return statement
    return None
