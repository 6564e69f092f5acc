"""Load the reference solution: our version of each function, to compare a student's with."""

from __future__ import annotations

import importlib.util
from types import ModuleType

from course.assignment.functions import FUNCTIONS, HELPERS
from course.assignment.starter import MODEL, given_lines
from engine import blocks, board, classic


def fresh_classic() -> ModuleType:
    """Return a copy of classic.py whose functions can be replaced without changing the real one.

    A checked function that classic.py does not have is taken from the model answers.
    """
    assert classic.__spec__ and classic.__spec__.loader
    module = importlib.util.module_from_spec(classic.__spec__)
    classic.__spec__.loader.exec_module(module)
    if missing := [name for name in FUNCTIONS if name not in vars(module)]:
        helpers = {**vars(blocks), **vars(board)}
        vars(module).update({name: helpers[name] for name in HELPERS})
        exec("\n".join(given_lines(MODEL, missing)), vars(module))
        if unanswered := [name for name in missing if name not in vars(module)]:
            raise LookupError(f"{MODEL} has no answer for {', '.join(unanswered)}")
    return module


REFERENCE = vars(fresh_classic())  # our functions, in a copy that no student's code can reach
