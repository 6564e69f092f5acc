"""Load a student's file, and make a rule set of their functions and ours."""

from __future__ import annotations

import ast
import importlib.util
import re
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, Callable, Iterable

from common import source
from common.files import KB, read_text
from engine import classic
from engine.matches.modes import SEVEN
from lab.guard import Guard, StudentError, compile_counted

MAX_BYTES = 256 * KB
WIDE_PUNCTUATION = re.compile("[\u2018-\u201f\u3000-\u303f\uff01-\uff5e\xa0]")


@dataclass
class Student:
    """A student's file, once it has been run."""

    module: ModuleType
    written: dict[str, Callable[..., Any]]  # those of the seven that are really theirs
    guard: Guard


def read_source(path: Path) -> str:
    """Return a file's text, and keep it for quoting its lines and for the inspector."""
    content = read_text(path, MAX_BYTES)
    source.FILES[str(path)] = content.split("\n")
    return content


def load(path: Path) -> Student:
    """Run the file. Its folder is never put on sys.path, so its name cannot hide a module."""
    file, content = str(path), read_source(path)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(content, file)
            untouched = untouched_names(tree)
            code = compile_counted(tree, file)
    except SyntaxError as error:
        line = error.lineno or 0
        message = f"{type(error).__name__}: {error.msg}"
        raise StudentError(syntax_hint(error, file, content), line, message) from None
    except (MemoryError, RecursionError, ValueError) as error:
        raise StudentError("syntax", 0, type(error).__name__) from None

    guard, module = Guard(file), ModuleType("student")
    vars(module).update(guard.names(), __file__=file)
    sys.modules["student"] = module  # dataclasses looks for it there
    guard.call(exec, code, vars(module))
    found = {name: getattr(module, name, None) for name in SEVEN if name not in untouched}
    return Student(module, {name: f for name, f in found.items() if f and is_own(f)}, guard)


def is_own(function: Any) -> bool:
    return callable(function) and not str(getattr(function, "__module__", "")).startswith("engine")


def untouched_names(tree: ast.Module) -> set[str]:
    """Return the functions whose last definition still does nothing, as in the starter."""
    bodies = {node.name: node.body for node in tree.body if isinstance(node, ast.FunctionDef)}
    return {name for name, body in bodies.items() if all(map(is_placeholder, body))}


def is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.dump(statement)
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def syntax_hint(error: SyntaxError, file: str, content: str) -> str:
    is_mixed = re.search(r"(?m)^ *\t", content) and re.search(r"(?m)^\t* +\S", content)
    if isinstance(error, IndentationError):
        return "tabs" if is_mixed else "indent"
    if "character" in error.msg and WIDE_PUNCTUATION.search(
        source.line_of(file, error.lineno or 0)
    ):
        return "wide_punctuation"
    return "syntax"


def fresh_classic() -> ModuleType:
    """Return a copy of classic.py whose functions can be swapped without touching the real one."""
    assert classic.__spec__ and classic.__spec__.loader
    module = importlib.util.module_from_spec(classic.__spec__)
    classic.__spec__.loader.exec_module(module)
    return module


def rule_set(student: Student, theirs: dict[str, Callable[..., Any]]) -> ModuleType:
    """Put these functions into classic.py, and the rest of ours into the student's module.

    Then our GetPlayerInput calls their BlockMove, and their BlockDown calls our GenerateBlock.
    """
    module = fresh_classic()
    vars(module).update(theirs)
    vars(student.module).update({name: getattr(module, name) for name in SEVEN})
    return module


def only(student: Student, names: Iterable[str]) -> ModuleType:
    return rule_set(student, {name: student.written[name] for name in names})
