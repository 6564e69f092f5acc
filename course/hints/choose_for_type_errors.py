"""Choose the hint for a TypeError: a value of the wrong type, or a call with wrong arguments."""

from __future__ import annotations

import ast
import inspect
import re
from copy import copy
from random import Random
from typing import Any

from course.assignment.functions import FUNCTIONS, HELPERS, parameters_of, signature
from course.hints.failure import (
    UNKNOWN,
    ErrorLocation,
    Hint,
    kind_of,
    misspelt,
    short_repr,
    unwrap_index,
)
from engine.tracing.type_checks import is_block

BY_MESSAGE = {  # when the line itself shows nothing more precise
    "'NoneType'": "none_result",
    "unpack": "unpack",
    r"write\(\) argument must be str": "write_text",
    "'int' object is not iterable": "loop_over_number",
    "'BlockType' object is not iterable": "loop_over_block",
    "'BlockType' (object is not subscriptable|has no len)": "block_as_list",
    "'float' object cannot be|not float|of type 'float'": "fraction",
    "cannot be interpreted as an integer": "range_wants_number",
}
NOT_A_LIST = {"block": "index_block", "text": "change_text", "tuple": "change_tuple"}
NOT_A_LIST.update(none="is_none", function="index_function")

PARAMETER_KINDS = {  # parameter name -> the kind of value that it needs
    "game": "game", "block": "block", "board": "grid", "grid": "grid", "letter": "text",
    "key": "text", **dict.fromkeys(["x", "y", "dy", "height", "width"], "number"),
}  # fmt: skip
MISSING_ATTRIBUTES = {
    ("block", "grid"): ".block",
    ("game", "grid"): ".board",
    ("game", "block"): ".now_block",
}
WRONG_COUNT = re.compile(r"([\w.]+)\(\) (?:missing \d|takes |got an unexpected|got multiple)")


def explain_type_error(message: str, location: ErrorLocation) -> Hint:
    if re.search("subscriptable|item assignment|indices must", message):
        found = wrong_subscript(location)
    elif "not callable" in message:
        found = wrong_function(location)
    elif re.search("operand|not supported between|concatenate", message):
        found = wrong_operands(location)
    else:
        found = wrong_count(message, location)
    by_message = [hint for words, hint in BY_MESSAGE.items() if re.search(words, message)]
    return found or ((by_message or ["type_error"])[0], {})


def wrong_subscript(location: ErrorLocation) -> Hint | None:
    """Return a hint if `value[index]` on this line has the wrong type of value or index."""
    for node in location.failed_nodes(ast.Subscript):
        value, index = location.value(node.value), location.value(node.slice)
        code = location.code(node.value)
        needed = "__getitem__" if isinstance(node.ctx, ast.Load) else "__setitem__"
        if value is not UNKNOWN and not hasattr(value, needed):
            facts = {"code": code, "value_kind": kind_of(value), "value": short_repr(value)}
            return NOT_A_LIST.get(kind_of(value), "not_a_list"), facts
        if isinstance(value, (list, str)) and index is not UNKNOWN and not isinstance(index, int):
            parts = [location.code(part) for part in getattr(unwrap_index(node.slice), "elts", [])]
            if isinstance(index, tuple):
                return "two_indexes", {"meant": f"{code}[{']['.join(parts or 'xy')}]"}
            if isinstance(index, float):
                return "fraction", {}
            return "bad_index", {"code": location.code(node.slice), "value_kind": kind_of(index)}
    return None


def wrong_function(location: ErrorLocation) -> Hint | None:
    """Return a hint if this line calls something that is not a function."""
    frame = location.frame
    for node in location.nodes(ast.Call):
        value, code = location.value(node.func), location.code(node.func)
        if isinstance(value, Random):
            return misspelt(f"{code}(...)", f"{code}.choice(...)")
        if value is not UNKNOWN and not callable(value):
            is_hidden = code in frame.f_locals and callable(frame.f_globals.get(code))
            hint = "hides_function" if is_hidden else "not_a_function"
            return hint, {"code": code, "value_kind": kind_of(value)}
    return None


def wrong_operands(location: ErrorLocation) -> Hint | None:
    """Return a hint if an operator on this line has operands whose types do not fit."""
    pairs = [(node.left, node.right) for node in location.failed_nodes(ast.BinOp)]
    pairs += [(node.left, node.comparators[0]) for node in location.failed_nodes(ast.Compare)]
    for node in location.nodes(ast.AugAssign):
        target = copy(node.target)
        target.ctx = ast.Load()  # so that the `a` of `a += 1` can be read
        pairs.append((target, node.value))
    for left, right in pairs:
        first, second = location.value(left), location.value(right)
        if UNKNOWN not in (first, second) and type(first) is not type(second):
            if {type(first), type(second)} == {tuple, int}:
                return "pair_as_number", {}
            if {kind_of(first), kind_of(second)} in ({"text", "number"}, {"text", "fraction"}):
                sides = (left, right) if isinstance(first, str) else (right, left)
                words, number = map(location.code, sides)
                return "text_and_number", {"text": words, "number": number}
            return "operands", {"left_kind": kind_of(first), "right_kind": kind_of(second)}
    return None


# Choose the hint for a call with the wrong type or number of arguments.


def wrong_argument(location: ErrorLocation) -> Hint | None:
    """Return a hint if one of our functions failed because it was given a wrong argument."""
    name = location.called.f_code.co_name if location.called else ""
    given = location.called.f_locals if location.called else {}
    calls = [node for node in location.nodes(ast.Call) if location.code(node.func) == name]
    parameters = parameters_of(name).split(", ") if name in (*HELPERS, *FUNCTIONS) else []
    wanted = {each: PARAMETER_KINDS[each] for each in parameters if each in PARAMETER_KINDS}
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
        called = [node.func for node in location.nodes(ast.Call)]
        classes = [node for node in called if isinstance(location.value(node), type)]
        name = location.code(classes[0]) if classes else name
    for node in location.nodes(ast.Attribute):
        if location.value(node.value) is Random:
            return misspelt(location.code(node), f"game.random.{node.attr}")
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
                return misspelt(method.name, wanted)
    return None
