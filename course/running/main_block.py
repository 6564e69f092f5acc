"""Decide whether a file's `if __name__ == "__main__":` block must run before its check.

Usually it must not. But it may make something that a checked function uses, such as a score label.
"""

from __future__ import annotations

import ast
import dis
from types import CodeType
from typing import Any, Iterator

from course.assignment.functions import ASKED_FOR


def needed_main_lines(tree: ast.Module, names: dict[str, Any]) -> list[int]:
    """Return the first line of each main block, if a checked function lacks what one may make."""
    blocks = [
        node
        for node in tree.body
        if isinstance(node, ast.If) and "'__main__'" in ast.dump(node.test)
    ]
    made = {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    for node in (node for block in blocks for node in ast.walk(block)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            made.add(node.id)
    lacking = {name for name in made if names.get(name) is None}
    return [block.lineno for block in blocks] if lacking and lacking & globals_read(names) else []


def globals_read(names: dict[str, Any]) -> set[str]:
    """Return the global names that the checked functions and their helpers read, but never set."""
    read, written, waiting = set(ASKED_FOR), set(), list(ASKED_FOR)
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
