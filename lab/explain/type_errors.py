"""Explain a TypeError: a value of one kind was used as if it were of another."""

from __future__ import annotations

import ast
import re
from random import Random

from lab.explain.calls import wrong_count
from lab.explain.places import UNKNOWN, Hint, Place, inside_index, kind_of, shown

BY_MESSAGE = {  # when the line itself shows nothing more precise
    "'NoneType'": "none_result",
    "unpack": "unpack",
    "'int' object is not iterable": "loop_over_number",
    "'BlockType' object is not iterable": "loop_over_block",
    "'BlockType' (object is not subscriptable|has no len)": "block_as_list",
    "'float' object cannot be|not float|of type 'float'": "fraction",
    "cannot be interpreted as an integer": "range_wants_number",
}
NOT_A_LIST = {"block": "index_block", "text": "change_text", "tuple": "change_tuple"}
NOT_A_LIST.update(none="is_none", function="index_function")


def explain_type_error(message: str, place: Place) -> Hint:
    found = wrong_count(message, place)
    if re.search("subscriptable|item assignment|indices must", message):
        found = wrong_subscript(place)
    elif "not callable" in message:
        found = wrong_function(place)
    elif re.search("operand|not supported between|concatenate", message):
        found = wrong_operands(place)
    by_message = [hint for words, hint in BY_MESSAGE.items() if re.search(words, message)]
    return found or ((by_message or ["type_error"])[0], {})


def wrong_subscript(place: Place) -> Hint | None:
    for node in place.nodes(ast.Subscript):
        value, index, code = (
            place.value(node.value),
            place.value(node.slice),
            place.code(node.value),
        )
        needed = "__getitem__" if isinstance(node.ctx, ast.Load) else "__setitem__"
        if value is not UNKNOWN and not hasattr(value, needed):
            facts = {"code": code, "value_kind": kind_of(value), "value": shown(value)}
            return NOT_A_LIST.get(kind_of(value), "not_a_list"), facts
        if isinstance(value, (list, str)) and index is not UNKNOWN and not isinstance(index, int):
            parts = [place.code(part) for part in getattr(inside_index(node.slice), "elts", [])]
            if isinstance(index, tuple):
                return "two_indexes", {"meant": f"{code}[{']['.join(parts or 'xy')}]"}
            if isinstance(index, float):
                return "fraction", {}
            return "bad_index", {"code": place.code(node.slice), "value_kind": kind_of(index)}
    return None


def wrong_function(place: Place) -> Hint | None:
    for node in place.nodes(ast.Call):
        value, code = place.value(node.func), place.code(node.func)
        if isinstance(value, Random):
            return "misspelt", {"name": f"{code}(...)", "meant": f"{code}.choice(...)"}
        if value is not UNKNOWN and not callable(value):
            hides_function = code in place.frame.f_locals and callable(
                place.frame.f_globals.get(code)
            )
            hint = "hides_function" if hides_function else "not_a_function"
            return hint, {"code": code, "value_kind": kind_of(value)}
    return None


def wrong_operands(place: Place) -> Hint | None:
    pairs: list[tuple[ast.expr, ast.expr]] = [(n.left, n.right) for n in place.nodes(ast.BinOp)]
    pairs = [
        pair for pair, node in zip(pairs, place.nodes(ast.BinOp)) if place.value(node) is UNKNOWN
    ]
    pairs += [
        (n.left, n.comparators[0]) for n in place.nodes(ast.Compare) if place.value(n) is UNKNOWN
    ]
    for node in place.nodes(ast.AugAssign):
        pairs.append((ast.parse(place.code(node.target), mode="eval").body, node.value))
    for left, right in pairs:
        first, second = place.value(left), place.value(right)
        if UNKNOWN not in (first, second) and type(first) is not type(second):
            if {type(first), type(second)} == {tuple, int}:
                return "pair_as_number", {}
            return "operands", {"left_kind": kind_of(first), "right_kind": kind_of(second)}
    return None
