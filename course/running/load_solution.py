"""Load a student's file, and combine their functions with ours into a rule set."""

from __future__ import annotations
import __future__

import ast
import inspect
import sys
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Callable, Iterable

from course.assignment.functions import ASKED_FOR, FUNCTIONS, def_line
from course.assignment.reference import fresh_classic
from course.assignment.settings import DEFAULT, Assignment
from course.assignment.starter import GIVEN_NAMES, LINE
from course.hints.failure import Failure, StudentError, failure_of
from course.hints.for_missing_functions import why_missing
from course.hints.for_syntax_errors import explain_syntax
from course.running.call_limits import AddCounting, CallLimits
from course.running.import_context import hidden_tkinter, imports_from
from course.support.source_files import read_source
from course.support.syntax_tree import parse, stub_names
from engine.blocks import BlockType
from engine.game import Game
from engine.rules import CLASSIC, Rules

MAX_NOTES = 3


@dataclass
class LoadedSolution:
    """A student's file after it has been run: its module, its functions and its errors."""

    file: str
    source: str
    module: ModuleType
    limits: CallLimits
    assignment: Assignment
    written: dict[str, Callable[..., Any]] = field(default_factory=dict)  # those the student wrote
    loaded: set[str] = field(default_factory=set)  # the names in ASKED_FOR that it defines
    notes: list[StudentError] = field(default_factory=list)  # errors outside the functions

    @cached_property
    def tree(self) -> ast.Module:
        return parse(self.source, self.file)

    def why_missing(self, name: str) -> Failure:
        return failure_of(why_missing(name, self.tree, self.loaded), self.file)

    def use_student_classes(self, game: Any) -> None:
        """Change our game and its blocks to the student's own classes, if the file has any."""
        for value in (game, getattr(game, "now_block", None), getattr(game, "next_block", None)):
            if type(value) in (Game, BlockType):
                theirs = vars(self.module).get(type(value).__name__)
                if isinstance(theirs, type) and issubclass(theirs, type(value)):
                    with suppress(TypeError):
                        value.__class__ = theirs


def load_solution(
    path: Path,
    assignment: Assignment = DEFAULT,
    skipped: Iterable[int] = (),
    on_statement: Callable[[int], None] = lambda line: None,
    counts_iterations: bool = True,  # False: the caller limits its functions in another way
) -> LoadedSolution:
    """Run the file one statement at a time, so that a failing statement only adds a note."""
    file, source = str(path), read_source(path)
    statements, given_lines = compile_statements(
        source, file, assignment.withhold, counts_iterations
    )
    solution = LoadedSolution(
        file, source, ModuleType("student"), CallLimits(file, source, given_lines), assignment
    )
    names = vars(solution.module)
    names.update(solution.limits.names(), __file__=file)
    sys.modules["student"] = solution.module  # dataclasses looks for it there
    with imports_from(path.resolve().parent), hidden_tkinter(source):
        for line, code in statements:
            try:
                on_statement(line)
                if line in skipped:
                    raise StudentError("stopped", line)
                solution.limits.call(exec, code, names)
            except StudentError as error:
                solution.notes.append(error)
    solution.loaded = set(ASKED_FOR) & set(names)
    if solution.notes and not solution.loaded:
        raise solution.notes[0]
    del solution.notes[MAX_NOTES:]
    join_classes(names, assignment.rules)
    untouched = stub_names(solution.tree)
    solution.written = {
        n: names[n] for n in ASKED_FOR if n not in untouched and is_student_function(names.get(n))
    }
    return solution


def compile_statements(
    source: str, file: str, withheld: Iterable[str] = (), counts_iterations: bool = True
) -> tuple[list[tuple[int, CodeType]], set[int]]:
    """Return each statement's line and code, and the lines of the starter's given helpers."""
    line_of_given = source[: source.find(LINE)].count("\n") if LINE in source else sys.maxsize
    statements, given_lines, flags = [], set(), 0
    try:
        for node in parse(source, file).body:
            if (
                getattr(node, "name", "") in GIVEN_NAMES - set(withheld)
                and node.lineno > line_of_given
            ):
                given_lines |= set(range(node.lineno, (node.end_lineno or 0) + 1))
            elif counts_iterations or not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                node = AddCounting().visit(node)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            statements.append((node.lineno, code))
    except SyntaxError as error:
        hint, facts = explain_syntax(error, source)
        message = f"{type(error).__name__}: {error.msg}"
        raise StudentError(hint, error.lineno or 0, message, facts) from None
    except (MemoryError, RecursionError, ValueError) as error:
        raise StudentError("syntax", 0, type(error).__name__) from None
    return statements, given_lines


class OwnGame(Game):
    """A base class that lets our functions and the window use a student's own Game class."""

    queue = ()  # type: ignore[assignment]

    @property
    def level(self) -> int:
        return int(vars(self).get("level", super().level))

    @level.setter
    def level(self, value: int) -> None:
        """Store the level. A student's own Game class may assign to `level`."""
        vars(self)["level"] = value

    def wait_ms(self) -> float:
        return self.rules.speed(super().level)


def join_classes(names: dict[str, Any], rules: Rules) -> None:
    """Make the file's own Game and BlockType subclasses of ours, with the assignment's rules."""
    for name, ours, more in [("Game", OwnGame, {"rules": rules}), ("BlockType", BlockType, {})]:
        theirs = names.get(name)
        if isinstance(theirs, type) and theirs.__module__ != ours.__module__ and theirs is not Game:
            with suppress(TypeError):
                names[name] = type(name, (theirs, ours), {"__module__": theirs.__module__, **more})
    if names.get("Game") is Game and rules != CLASSIC:
        names["Game"] = partial(Game, rules=rules)


def is_student_function(function: Any) -> bool:
    """Return whether this is a function that was not imported from the engine."""
    return callable(function) and not str(getattr(function, "__module__", "")).startswith("engine")


def rule_set(solution: LoadedSolution, theirs: dict[str, Callable[..., Any]]) -> ModuleType:
    """Put these functions into a copy of classic.py, and ours for the rest into the student's file.

    Then our GetPlayerInput calls their BlockMove, and their BlockDown calls our GenerateBlock.
    """
    module = fresh_classic()
    module.InitGame.__kwdefaults__["rules"] = solution.assignment.rules
    vars(module).update(theirs)
    vars(solution.module).update({name: getattr(module, name) for name in FUNCTIONS})
    return module


def wrong_def_line(solution: LoadedSolution, name: str) -> StudentError | None:
    """Return an error if the student's function does not accept the required arguments."""
    function, wanted = solution.written[name], def_line(name)
    try:
        inspect.signature(function).bind(*wanted.split(","))
    except TypeError:
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
        return StudentError("def_line", line, facts={"def_line": wanted})
    except ValueError:  # a built-in function has no signature
        pass
    return None
