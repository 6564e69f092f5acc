"""Explain a call that gave a function the wrong things, or the wrong number of them."""

from __future__ import annotations

import ast
import inspect
import re
from random import Random
from typing import Any

from engine.matches.modes import SEVEN
from engine.tracing.type_checks import is_block
from lab.explain.places import Hint, Place, kind_of, shown
from lab.starter.writer import def_line

WANTED = {  # the kind of each parameter
    "cells": {"block": "block"},
    "copy_block": {"block": "block"},
    "copy_grid": {"grid": "grid"},
    "drop_distance": {"board": "grid", "block": "block"},
    "empty_grid": {"height": "number", "width": "number"},
    "is_blocked": {"board": "grid", "block": "block"},
    "is_free": {"board": "grid", "x": "number", "y": "number"},
    "shape_grid": {"letter": "text"},
    **{name: {"game": "game"} for name in SEVEN if name != "InitGame"},
    "BlockMove": {"game": "game", "dy": "number"},
}
PARTS = {("block", "grid"): ".block", ("game", "grid"): ".board", ("game", "block"): ".now_block"}
WRONG_COUNT = re.compile(r"([\w.]+)\(\) (?:missing \d|takes |got an unexpected|got multiple)")


def wrong_argument(place: Place) -> Hint | None:
    """The error came from inside one of our functions. Was it given what it needs?"""
    name = place.called.f_code.co_name if place.called else ""
    given = place.called.f_locals if place.called else {}
    calls = [node for node in place.nodes(ast.Call) if place.code(node.func) == name]
    wanted = WANTED.get(name, {})
    for number, (parameter, kind) in enumerate(wanted.items()):
        if parameter not in given:
            return None  # a function of their own with the same name
        value = given[parameter]
        is_known = calls and number < len(calls[0].args)
        code = place.code(calls[0].args[number]) if is_known else parameter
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


def wrong_count(message: str, place: Place) -> Hint | None:
    """Python has said that a call has too many or too few arguments."""
    found = WRONG_COUNT.match(message)
    if not found:
        return None
    name = found.group(1).replace(".__init__", "")
    if name == "__init__":  # before Python 3.10 the class is not named
        classes = [n.func for n in place.nodes(ast.Call) if isinstance(place.value(n.func), type)]
        name = place.code(classes[0]) if classes else name
    for node in place.nodes(ast.Attribute):
        if place.value(node.value) is Random:
            return "misspelt", {"name": place.code(node), "meant": f"game.random.{node.attr}"}
    if name in SEVEN:
        return "call_line", {"call": def_line(name)[4:-1]}
    if name == "Game":
        return "call_line", {"call": "Game(random=Random(seed))"}
    try:
        parameters = inspect.signature(place.names[name]).parameters.values()
    except (KeyError, TypeError, ValueError):
        return "argument_count", {}
    needed = [each.name for each in parameters if each.default is each.empty]
    return "call_line", {"call": f"{name}({', '.join(needed)})"}
