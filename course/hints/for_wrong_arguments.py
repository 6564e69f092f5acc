"""Explain a call that gave a function the wrong things, or the wrong number of them."""

from __future__ import annotations

import ast
import inspect
import re
from random import Random
from typing import Any

from course.assignment.functions import FUNCTIONS, HELPERS, parameters_of, signature
from course.hints.error_location import ErrorLocation, Hint, kind_of, shown
from engine.tracing.type_checks import is_block

KINDS = {  # of value that a parameter needs, by its name
    "game": "game", "block": "block", "board": "grid", "grid": "grid", "letter": "text",
    "key": "text", **dict.fromkeys(["x", "y", "dy", "height", "width"], "number"),
}  # fmt: skip
WANTED = {
    name: {each: KINDS[each] for each in parameters_of(name).split(", ") if each in KINDS}
    for name in (*HELPERS, *FUNCTIONS)
}
PARTS = {("block", "grid"): ".block", ("game", "grid"): ".board", ("game", "block"): ".now_block"}
WRONG_COUNT = re.compile(r"([\w.]+)\(\) (?:missing \d|takes |got an unexpected|got multiple)")


def wrong_argument(location: ErrorLocation) -> Hint | None:
    """The error came from inside one of our functions. Was it given what it needs?"""
    name = location.called.f_code.co_name if location.called else ""
    given = location.called.f_locals if location.called else {}
    calls = [node for node in location.nodes(ast.Call) if location.code(node.func) == name]
    wanted = WANTED.get(name, {})
    for number, (parameter, kind) in enumerate(wanted.items()):
        if parameter not in given:
            return None  # a function of their own with the same name
        value = given[parameter]
        is_known = calls and number < len(calls[0].args)
        code = location.code(calls[0].args[number]) if is_known else parameter
        facts = {"call": f"{name}({', '.join(wanted)})", "parameter": parameter, "code": code}
        if kind_of(value) != kind:
            facts.update(wanted_kind=kind, value_kind=kind_of(value))
            if sorted(kind_of(given.get(each)) for each in wanted) == sorted(wanted.values()):
                return "argument_order", facts
            cure = cure_for(code, kind_of(value), kind)
            return ("argument_cure" if cure else "argument"), {**facts, "cure": cure}
        if kind == "block" and not is_block(value):
            return "bad_block", block_facts(value)
    if name == "shape_grid" and "letter" in given:
        return "no_such_letter", {"value": shown(given["letter"])}
    return None


def cure_for(code: str, kind: str, wanted: str) -> str:
    """Return what to write instead, if that is clear.

    >>> cure_for("now", "block", "grid"), cure_for("moved.block", "grid", "block")
    ('now.block', 'moved')
    """
    if (kind, wanted) in PARTS:
        return code + PARTS[kind, wanted]
    whole, _, part = code.rpartition(".")
    is_part = wanted == "game" or (wanted, part) == ("block", "block")
    return whole if is_part else ""


def block_facts(block: Any) -> dict[str, Any]:
    grid, x, y = (getattr(block, name, None) for name in ("block", "x", "y"))
    return {"grid_kind": kind_of(grid), "x": shown(x), "y": shown(y)}


def wrong_count(message: str, location: ErrorLocation) -> Hint | None:
    """Python has said that a call has too many or too few arguments."""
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
