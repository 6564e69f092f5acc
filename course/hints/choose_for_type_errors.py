"""Choose the hint for a TypeError: a value was used as if it had another type."""

from __future__ import annotations

import ast
import re
from random import Random

from course.hints.choose_for_wrong_arguments import wrong_count
from course.hints.error_location import (
    UNKNOWN,
    ErrorLocation,
    Hint,
    kind_of,
    short_repr,
    unwrap_index,
)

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


def explain_type_error(message: str, location: ErrorLocation) -> Hint:
    found = wrong_count(message, location)
    if re.search("subscriptable|item assignment|indices must", message):
        found = wrong_subscript(location)
    elif "not callable" in message:
        found = wrong_function(location)
    elif re.search("operand|not supported between|concatenate", message):
        found = wrong_operands(location)
    by_message = [hint for words, hint in BY_MESSAGE.items() if re.search(words, message)]
    return found or ((by_message or ["type_error"])[0], {})


def wrong_subscript(location: ErrorLocation) -> Hint | None:
    """Return a hint if `value[index]` on this line has the wrong type of value or index."""
    for node in location.nodes(ast.Subscript):
        value, index, code = (
            location.value(node.value),
            location.value(node.slice),
            location.code(node.value),
        )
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
    for node in location.nodes(ast.Call):
        value, code = location.value(node.func), location.code(node.func)
        if isinstance(value, Random):
            return "misspelt", {"name": f"{code}(...)", "meant": f"{code}.choice(...)"}
        if value is not UNKNOWN and not callable(value):
            hides_function = code in location.frame.f_locals and callable(
                location.frame.f_globals.get(code)
            )
            hint = "hides_function" if hides_function else "not_a_function"
            return hint, {"code": code, "value_kind": kind_of(value)}
    return None


def wrong_operands(location: ErrorLocation) -> Hint | None:
    """Return a hint if an operator on this line has operands whose types do not fit."""
    pairs: list[tuple[ast.expr, ast.expr]] = [(n.left, n.right) for n in location.nodes(ast.BinOp)]
    pairs = [
        pair
        for pair, node in zip(pairs, location.nodes(ast.BinOp))
        if location.value(node) is UNKNOWN
    ]
    pairs += [
        (n.left, n.comparators[0])
        for n in location.nodes(ast.Compare)
        if location.value(n) is UNKNOWN
    ]
    for node in location.nodes(ast.AugAssign):
        pairs.append((ast.parse(location.code(node.target), mode="eval").body, node.value))
    for left, right in pairs:
        first, second = location.value(left), location.value(right)
        if UNKNOWN not in (first, second) and type(first) is not type(second):
            if {type(first), type(second)} == {tuple, int}:
                return "pair_as_number", {}
            if {kind_of(first), kind_of(second)} in ({"text", "number"}, {"text", "fraction"}):
                words, number = (left, right) if isinstance(first, str) else (right, left)
                return "text_and_number", {
                    "text": location.code(words),
                    "number": location.code(number),
                }
            return "operands", {"left_kind": kind_of(first), "right_kind": kind_of(second)}
    return None
