"""Choose the hint for a call with the wrong type or number of arguments."""

from __future__ import annotations

import ast
import inspect
import re
from random import Random
from typing import Any

from course.assignment.functions import FUNCTIONS, HELPERS, parameters_of, signature
from course.hints.error_location import ErrorLocation, Hint, kind_of, short_repr
from engine.tracing.type_checks import is_block

PARAMETER_KINDS = {  # parameter name -> the kind of value that it needs
    "game": "game", "block": "block", "board": "grid", "grid": "grid", "letter": "text",
    "key": "text", **dict.fromkeys(["x", "y", "dy", "height", "width"], "number"),
}  # fmt: skip
EXPECTED_KINDS = {
    name: {
        each: PARAMETER_KINDS[each]
        for each in parameters_of(name).split(", ")
        if each in PARAMETER_KINDS
    }
    for name in (*HELPERS, *FUNCTIONS)
}
MISSING_ATTRIBUTES = {
    ("block", "grid"): ".block",
    ("game", "grid"): ".board",
    ("game", "block"): ".now_block",
}
WRONG_COUNT = re.compile(r"([\w.]+)\(\) (?:missing \d|takes |got an unexpected|got multiple)")


def wrong_argument(location: ErrorLocation) -> Hint | None:
    """Return a hint if one of our functions failed because it was given a wrong argument."""
    name = location.called.f_code.co_name if location.called else ""
    given = location.called.f_locals if location.called else {}
    calls = [node for node in location.nodes(ast.Call) if location.code(node.func) == name]
    wanted = EXPECTED_KINDS.get(name, {})
    for number, (parameter, kind) in enumerate(wanted.items()):
        if parameter not in given:
            return None  # it is the student's own function with the same name
        value = given[parameter]
        is_known = calls and number < len(calls[0].args)
        code = location.code(calls[0].args[number]) if is_known else parameter
        facts = {"call": f"{name}({', '.join(wanted)})", "parameter": parameter, "code": code}
        if kind_of(value) != kind:
            facts.update(wanted_kind=kind, value_kind=kind_of(value))
            if sorted(kind_of(given.get(each)) for each in wanted) == sorted(wanted.values()):
                return "argument_order", facts
            fix = suggest_fix(code, kind_of(value), kind)
            return ("argument_cure" if fix else "argument"), {**facts, "cure": fix}
        if kind == "block" and not is_block(value):
            return "bad_block", block_facts(value)
    if name == "shape_grid" and "letter" in given:
        return "no_such_letter", {"value": short_repr(given["letter"])}
    return None


def suggest_fix(code: str, kind: str, wanted: str) -> str:
    """Return the argument to write instead, or "" if that is not clear.

    >>> suggest_fix("now", "block", "grid"), suggest_fix("moved.block", "grid", "block")
    ('now.block', 'moved')
    """
    if (kind, wanted) in MISSING_ATTRIBUTES:
        return code + MISSING_ATTRIBUTES[kind, wanted]
    whole, _, part = code.rpartition(".")
    is_part = wanted == "game" or (wanted, part) == ("block", "block")
    return whole if is_part else ""


def block_facts(block: Any) -> dict[str, Any]:
    """Return the facts for the hint about an invalid block."""
    grid, x, y = (getattr(block, name, None) for name in ("block", "x", "y"))
    return {"grid_kind": kind_of(grid), "x": short_repr(x), "y": short_repr(y)}


def wrong_count(message: str, location: ErrorLocation) -> Hint | None:
    """Return a hint if the error message says that a call has too many or too few arguments."""
    found = WRONG_COUNT.match(message)
    if not found:
        return None
    name = found.group(1).replace(".__init__", "")
    if name == "__init__":  # before Python 3.10 the class is not named
        classes = [
            n.func for n in location.nodes(ast.Call) if isinstance(location.value(n.func), type)
        ]
        name = location.code(classes[0]) if classes else name
    for node in location.nodes(ast.Attribute):
        if location.value(node.value) is Random:
            return "misspelt", {"name": location.code(node), "meant": f"game.random.{node.attr}"}
    if wrong := wrong_method(name, location):
        return wrong
    if name in FUNCTIONS:
        return "call_line", {"call": signature(name)}
    if name == "Game":
        return "call_line", {"call": "Game(random=Random(seed))"}
    try:
        parameters = inspect.signature(location.names[name]).parameters.values()
    except (KeyError, TypeError, ValueError):
        return "argument_count", {}
    needed = [each.name for each in parameters if each.default is each.empty]
    return "call_line", {"call": f"{name}({', '.join(needed)})"}


def wrong_method(called: str, location: ErrorLocation) -> Hint | None:
    """Return a hint if a call fails because a method lacks `self`, or __init__ is misspelt."""
    for owner in [node for node in ast.walk(location.tree) if isinstance(node, ast.ClassDef)]:
        wanted = "__init__" if called == owner.name else called.split(".")[-1]
        for method in [node for node in owner.body if isinstance(node, ast.FunctionDef)]:
            has_self = method.decorator_list or "self" in [each.arg for each in method.args.args]
            if method.name == wanted and not has_self and wanted not in location.names:
                return "needs_self", {"name": method.name, "line": method.lineno}
            if wanted == "__init__" != method.name and method.name.strip("_") in ("init", "int"):
                return "misspelt", {"name": method.name, "meant": wanted}
    return None
