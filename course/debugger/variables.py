"""Describe the variables of a running function as plain text, without running any of its code.

A description is a tuple of lines. The first is the value as text. A grid has its rows after that.
"""

from __future__ import annotations

import reprlib
from types import FrameType, ModuleType
from typing import Any, Dict, Tuple

MAX_VARIABLES, MAX_ROWS, MAX_DEPTH = 40, 40, 2
Variables = Dict[str, Tuple[str, ...]]


class PlainRepr(reprlib.Repr):
    """Short text for a value. An object of a class is only named, since its repr() could hang."""

    def repr_instance(self, value: Any, level: int) -> str:
        is_plain = value is None or type(value) in (bool, float, complex, range)
        return repr(value) if is_plain else f"<{type(value).__name__}>"

    def repr_int(self, value: int, level: int) -> str:
        return super().repr_int(value, level) if value.bit_length() < 4000 else "<int>"


short_text = PlainRepr().repr


def variables_of(frame: FrameType) -> Variables:
    """Return a frame's own variables, and the global ones that its code names."""
    values, names = dict(frame.f_locals), frame.f_globals
    for name in frame.f_code.co_names if frame.f_locals is not names else ():
        if name in names:
            values.setdefault(name, names[name])
    found: Variables = {}
    for name, value in values.items():
        if name.isidentifier() and not name.startswith("__") and len(found) < MAX_VARIABLES:
            describe(name, value, found)
    return found


def describe(name: str, value: Any, found: Variables, depth: int = 0) -> None:
    """Add a value to `found`. An object, such as the game, adds each of its attributes."""
    kind = type(value)
    if callable(value) or kind is ModuleType:
        return
    fields = object.__getattribute__(value, "__dict__") if kind.__dictoffset__ else {}
    if rows := rows_of(value):
        found[name] = ("", *rows)
    elif rows := rows_of(fields.get("block")):
        found[name] = (f"x={short_text(fields.get('x'))} y={short_text(fields.get('y'))}", *rows)
    elif (
        kind.__module__.startswith(("tkinter", "turtle", "random"))
        or depth == MAX_DEPTH
        or not fields
    ):
        is_key = kind.__name__ == "Event" and "keysym" in fields
        found[f"{name}.keysym" if is_key else name] = (
            short_text(fields["keysym"] if is_key else value),
        )
    else:
        for field, each in list(fields.items())[:MAX_VARIABLES]:
            if not str(field).startswith("_") and type(each).__name__ not in ("Random", "Rules"):
                describe(f"{name}.{field}", each, found, depth + 1)


def rows_of(value: Any) -> list[str]:
    """Return a grid's rows as text, or [] if this is no grid of characters or of digits.

    >>> rows_of([["#", " "]]), rows_of([[0, 1], [2, 0]]), rows_of([[10, 1]]), rows_of([1])
    (['# '], [' 1', '2 '], [], [])
    """
    if type(value) is not list or not 0 < len(value) <= MAX_ROWS:
        return []
    if any(type(row) is not list or not 0 < len(row) <= MAX_ROWS for row in value):
        return []
    try:
        rows = ["".join(row) for row in value]
    except TypeError:
        if any(type(cell) is not int or not 0 <= cell <= 9 for row in value for cell in row):
            return []
        rows = ["".join(map(str, row)).replace("0", " ") for row in value]
    return rows if all(len(text) == len(row) for text, row in zip(rows, value)) else []
