"""Load a student's file, and combine their functions with ours into a rule set."""

from __future__ import annotations
import __future__

import ast
import atexit
import dis
import inspect
import os
import site
import sys
import time
import traceback
import warnings
from contextlib import suppress
from functools import partial
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Callable, Iterable, Iterator

from course.assignment.functions import ASKED_FOR, FUNCTIONS
from course.assignment.reference import fresh_classic
from course.assignment.settings import DEFAULT, Assignment
from course.assignment.starter import GIVEN_NAMES, LINE
from course.checker.call_limits import CallLimits, add_counting
from course.checker.conditions import hide_windows_while_loading
from course.checker.program_files import OwnModules, package_of
from course.hints.choose_from_source import explain_syntax
from course.hints.failure import StudentError
from course.support import AS_PYTHON
from course.support.patches import Patches
from course.support.source_files import parse, read_source, statements_under, stub_names
from engine.blocks import BlockType
from engine.game import Game
from engine.rules import CLASSIC

MAX_NOTES = 3
MAX_TRACKER_SECONDS = 5


class LoadedSolution:
    """A student's file: its module, its functions and its errors."""

    def __init__(self, path: Path, assignment: Assignment, name: str, counts_loops: bool) -> None:
        """Compile the file. Its module, which gets this name, is empty until the statements run."""
        self.file, self.source, self.assignment = str(path), read_source(path), assignment
        self.statements, given_lines = compile_statements(
            self.source, self.file, assignment.withhold, counts_loops
        )
        hide_the_exe(path.resolve())
        self.tree = parse(self.source, self.file)
        self.limits = CallLimits(self.file, self.source, given_lines)
        self.modules = OwnModules(path.resolve(), self.tree, self.limits.names(), counts_loops)
        self.module = sys.modules[name] = ModuleType(name)  # dataclasses looks for it there
        names = vars(self.module)
        names.update(__file__=self.file, __builtins__=self.modules.built_in)
        if package := ".".join(package_of(path.resolve(), self.tree)):
            names.update(__package__=package, __spec__=ModuleSpec(f"{package}.{name}", None))
        sys.argv = [self.file]
        self.written: dict[str, Callable[..., Any]] = {}  # the functions that the student wrote
        self.loaded: set[str] = set()  # the asked names that it defines
        self.notes: list[StudentError] = []  # errors outside the functions
        self.homes: list[tuple[dict[str, Any], str]] = []  # of its functions in other files
        self.classes: dict[str, type] = {}  # its own Game and BlockType

    def is_to_blame_for(self, error: BaseException) -> bool:
        """Return whether the student caused an error that was raised between their calls.

        We run their code whenever we read a property of theirs, and they may use up the memory.
        """
        namespaces = [vars(self.module), *self.modules.namespaces]
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        is_in_their_code = any(each.f_globals is names for each in frames for names in namespaces)
        return is_in_their_code or isinstance(error, MemoryError)

    def adapt_game(self, game: Game, theirs: object) -> None:
        """Give our game the student's classes, and the other fields of a game of theirs."""
        vars(game).update({**getattr(theirs, "__dict__", {}), **vars(game)})
        self.use_student_classes(game)

    def use_student_classes(self, game: Any) -> None:
        """Change our game and its blocks to the student's own classes, if the file has any."""
        for value in (game, getattr(game, "now_block", None), getattr(game, "next_block", None)):
            if type(value) in (Game, BlockType) and type(value).__name__ in self.classes:
                with suppress(TypeError):
                    value.__class__ = self.classes[type(value).__name__]


def load_solution(
    path: Path,
    assignment: Assignment = DEFAULT,
    skipped: Iterable[int] = (),
    on_statement: Callable[[int], object] = lambda line: None,
    counts_loops: bool = True,  # False: the caller limits its functions in another way
) -> LoadedSolution:
    """Run the file one statement at a time, so that a failing statement only adds a note."""
    solution = LoadedSolution(path, assignment, "student", counts_loops)
    names, limits, statements = vars(solution.module), solution.limits, solution.statements
    asked = list(dict.fromkeys([*ASKED_FOR, *assignment.own]))
    with Patches() as patches:
        hide_windows_while_loading(patches)
        for line, code in statements:
            try:
                on_statement(line)
                if line in skipped:
                    raise StudentError("stopped", line)
                limits.call(exec, code, names)
            except StudentError as error:
                solution.notes.append(error)
        for line in sorted(set(needed_main_lines(solution.tree, names, asked)) - set(skipped)):
            on_statement(line)
            names["__name__"] = "__main__"
            with suppress(StudentError):  # it is meant to be stopped at its main loop
                limits.call(exec, dict(statements)[line], names)
            names["__name__"] = "student"
    solution.loaded = set(asked) & set(names)
    if solution.notes and not solution.loaded:
        raise solution.notes[0]
    del solution.notes[MAX_NOTES:]
    join_classes(solution)
    find_written_functions(solution, asked)
    return solution


def find_written_functions(solution: LoadedSolution, asked: list[str]) -> None:
    """Note the functions that the student wrote, in the main file or in one that it imports."""
    names, stubs = vars(solution.module), stub_names(solution.tree)
    for name in [name for name in asked if callable(names.get(name))]:
        function = names[name]
        homes = [each for each in solution.modules.namespaces if each.get(name) is function]
        package = str(getattr(function, "__module__", "")).partition(".")[0]
        is_ours = package == "engine" and "engine" not in solution.modules.names
        if not is_ours and (homes or name not in stubs):
            solution.written[name] = function
        solution.homes += [(each, name) for each in homes if name in FUNCTIONS]


def compile_statements(
    source: str, file: str, withheld: Iterable[str] = (), counts_loops: bool = True
) -> tuple[list[tuple[int, CodeType]], set[int]]:
    """Return each statement's line and code, and the lines of the starter's given helpers."""
    line_of_given = source[: source.find(LINE)].count("\n") if LINE in source else sys.maxsize
    given_names = GIVEN_NAMES - set(withheld)
    statements, given_lines, flags = [], set(), 0
    try:
        for node in parse(source, file).body:
            if getattr(node, "name", "") in given_names and node.lineno > line_of_given:
                given_lines |= set(range(node.lineno, (node.end_lineno or 0) + 1))
            elif counts_loops or not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                node = add_counting(node)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            statements.append((node.lineno, code))
    except SyntaxError as error:
        raise syntax_error(error, source) from None
    except (MemoryError, RecursionError, ValueError) as error:
        raise StudentError("syntax", 0, type(error).__name__) from None
    return statements, given_lines


def syntax_error(error: SyntaxError, source: str) -> StudentError:
    hint, facts = explain_syntax(error, source)
    return StudentError(hint, error.lineno or 0, f"{type(error).__name__}: {error.msg}", facts)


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


def join_classes(solution: LoadedSolution) -> None:
    """Make the student's Game and BlockType subclasses of ours, with the assignment's rules."""
    rules, joined = solution.assignment.rules, {}
    for names in [vars(solution.module), *solution.modules.namespaces]:
        for name, ours, more in [("Game", OwnGame, {"rules": rules}), ("BlockType", BlockType, {})]:
            theirs = names.get(name)
            if isinstance(theirs, type) and theirs not in (Game, BlockType):
                with suppress(TypeError):
                    if theirs not in joined:
                        members = {"__module__": theirs.__module__, **more}
                        joined[theirs] = type(name, (theirs, ours), members)
                    names[name] = joined[theirs]
                    solution.classes.setdefault(name, joined[theirs])
        if names.get("Game") is Game and rules != CLASSIC:
            names["Game"] = partial(Game, rules=rules)


def rule_set(solution: LoadedSolution, theirs: dict[str, Callable[..., Any]]) -> ModuleType:
    """Put these functions into a copy of classic.py, and ours for the rest into the student's file.

    Then our GetPlayerInput calls their BlockMove, and their BlockDown calls our GenerateBlock.
    """
    module = fresh_classic()
    module.InitGame.__kwdefaults__["rules"] = solution.assignment.rules
    vars(module).update(theirs)
    vars(solution.module).update({name: getattr(module, name) for name in FUNCTIONS})
    for names, name in solution.homes:
        names[name] = getattr(module, name)
    return module


def wrong_def_line(solution: LoadedSolution, name: str) -> StudentError | None:
    """Return an error if the student's function does not accept the required arguments."""
    function, wanted = solution.written[name], solution.assignment.def_line(name)
    try:
        inspect.signature(function).bind(*wanted.split(","))
    except TypeError:
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
        return StudentError("def_line", line, facts={"def_line": wanted})
    except ValueError:  # a built-in function has no signature
        pass
    return None


# Decide whether a file's `if __name__ == "__main__":` block must run before its check.
#
# Usually it must not. But it may make something that a checked function uses, such as a label.


def needed_main_lines(tree: ast.Module, names: dict[str, Any], asked: list[str]) -> list[int]:
    """Return the first line of each main block, if a checked function lacks what one may make."""
    ifs = [node for node in tree.body if isinstance(node, ast.If)]
    blocks = [node for node in ifs if "'__main__'" in ast.dump(node.test)]
    declared = [node for node in statements_under(tree) if isinstance(node, ast.Global)]
    made = {name for node in declared for name in node.names}
    for node in (node for block in blocks for node in ast.walk(block)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            made.add(node.id)
    lacking = {name for name in made if names.get(name) is None}
    is_needed = lacking and lacking & globals_read(names, asked)
    return [block.lineno for block in blocks] if is_needed else []


def globals_read(names: dict[str, Any], asked: list[str]) -> set[str]:
    """Return the global names that the checked functions and their helpers read, but never set."""
    read, written, waiting = set(asked), set(), list(asked)
    while waiting:
        for step in instructions(getattr(names.get(waiting.pop()), "__code__", None)):
            if step.opname == "STORE_GLOBAL":
                written.add(step.argval)
            elif step.opname == "LOAD_GLOBAL" and step.argval not in read:
                read.add(step.argval)
                waiting.append(step.argval)
    return read - written


def instructions(code: object) -> Iterator[dis.Instruction]:
    """Yield the instructions of a function's code, and of the functions inside it."""
    if isinstance(code, CodeType):
        yield from dis.get_instructions(code)
        for constant in code.co_consts:
            yield from instructions(constant)


# Let a student's file see a plain Python, even inside our exe.


class BundledSys:
    """What PyInstaller's importer sees as `sys`, once the real one no longer tells of the exe."""

    frozen, _MEIPASS = True, getattr(sys, "_MEIPASS", "")

    def __getattr__(self, name: str) -> Any:
        return getattr(sys, name)


def hide_the_exe(main: Path) -> None:
    """In the exe, add help() and exit(), and remove the signs by which a program detects an exe.

    Otherwise a program that is ready to be packed itself would look for its files among ours.
    """
    if hasattr(sys, "_MEIPASS"):
        os.environ[AS_PYTHON] = str(main)
        for name in ("pyimod02_importers", "pyimod03_ctypes"):
            if name in sys.modules:
                vars(sys.modules[name])["sys"] = BundledSys()
        del vars(sys)["_MEIPASS"], vars(sys)["frozen"]
        site.setquit()
        site.setcopyright()
        site.sethelper()
        atexit.register(wait_for_the_tracker)  # the first to be registered is the last to run


def wait_for_the_tracker() -> None:
    """Let multiprocessing's helper process end. It needs files that the exe is about to delete."""
    module = sys.modules.get("multiprocessing.resource_tracker")
    tracker: Any = getattr(module, "_resource_tracker", None)
    if sys.platform != "win32" and getattr(tracker, "_pid", None):
        give_up = time.monotonic() + MAX_TRACKER_SECONDS
        with suppress(OSError):
            os.close(tracker._fd)  # which tells it to end
            tracker._fd = None
            while not os.waitpid(tracker._pid, os.WNOHANG)[0] and time.monotonic() < give_up:
                time.sleep(0.02)
