"""Build a rule set from the guide's answers, so the step view shows code that a reader knows."""

from __future__ import annotations

from types import ModuleType

from common.source import FILES, without_functions
from course.assignment.settings import DEFAULT
from course.assignment.starter import GIVEN, MODEL, given_lines, with_numbers
from course.assignment.templates import model_answers
from engine import classic

FILE = "answers.py"  # there is no such file: this is the name above the source


def answers(hidden: set[str]) -> ModuleType:
    """Return a module of the answers as in a student's file. Hidden ones run, but are not shown."""
    lines = list(given_lines(MODEL, None, has_step_numbers=True))
    lines += given_lines("engine/board.py", GIVEN["engine/board.py"])
    source = with_numbers("\n".join(lines).strip(), DEFAULT)
    FILES[FILE] = without_functions(source, hidden).split("\n")
    module = ModuleType("answers")
    vars(module).update(vars(model_answers), __name__="answers")  # for the names that it imports
    exec(compile(source, FILE, "exec"), vars(module))
    vars(module)["InitGame"] = classic.InitGame  # only this one can set a position up
    return module
