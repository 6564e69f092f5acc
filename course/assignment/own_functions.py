"""Hold a teacher's own functions as data: each one's task, its cases and their results.

checker/teachers_file.py makes that data. Nothing here has the teacher's code.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from typing import Any, Container, Iterable, NamedTuple

from common.files import MB
from course.assignment.cases import Case, State, pattern
from course.assignment.functions import FUNCTIONS, Function, Group
from engine.problem import Problem
from engine.tracing.type_checks import is_block

VERSION = 1
MAX_RESULT = 4000  # characters


class OwnCase(NamedTuple):
    """A case, and what the teacher's function makes of it."""

    group: str
    case: Case
    after: State  # None stands for a part that is as before. "result" is the return value, as text.
    usual: State | None = None  # if it differs: the same with our moves in place of changed ones


class OwnFunction(NamedTuple):
    """A new function, or one of the seven with a changed rule."""

    parameters: str
    task: str  # "" if it is our GetPlayerInput, which only follows a changed rule
    shares: dict[str, float]  # of its groups, in percent
    practice: list[OwnCase]
    hidden: list[OwnCase]  # only marking has these

    def with_usual_moves(self) -> OwnFunction:
        """Return the function with the results that it has if it calls our usual moves."""
        practice, hidden = (
            [OwnCase(each.group, each.case, each.usual or each.after) for each in cases]
            for cases in (self.practice, self.hidden)
        )
        return self._replace(practice=practice, hidden=hidden)

    def record(self, name: str) -> Function:
        groups = {group: Group(share) for group, share in self.shares.items()}
        returns = FUNCTIONS[name].returns if name in FUNCTIONS else ""
        return Function(self.parameters, 0, groups, returns, [each.case for each in self.practice])


def defined_names(source: str) -> list[str]:
    """Return the names of a file's functions, even if it has a syntax error."""
    return list(dict.fromkeys(re.findall(r"(?m)^def +(\w+) *\(", source)))


def result_text(value: Any) -> str:
    """Return a value as the text that is compared. Raise TypeError unless it is plain data.

    >>> result_text((1, 2.0, 0.1 + 0.2, {"b", "a"}, {1: None}))
    "[1, 2, 0.3, {'a', 'b'}, {1: None}]"
    """
    if isinstance(value, float):
        value = round(value, 9)
        return repr(int(value) if value.is_integer() else value)
    if value is None or isinstance(value, (int, str)):
        return repr(value)
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(result_text, value)) + "]"
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted(map(result_text, value))) + "}"
    if isinstance(value, dict):
        pairs = [f"{result_text(key)}: {result_text(each)}" for key, each in value.items()]
        return "{" + ", ".join(sorted(pairs)) + "}"
    if is_block(value):
        return f"BlockType({pattern(value.block)}, {value.x}, {value.y})"
    raise TypeError(type(value).__name__)


def next_place(game: Any) -> State:
    """Return two more parts of a state. Only a teacher's new function may move the next block."""
    return {"next_block.x": game.next_block.x, "next_block.y": game.next_block.y}


def marks_in(picture: Iterable[Iterable[str]], characters: Container[str]) -> list[str]:
    """Return where a picture has some characters, such as those of a teacher's shadow.

    >>> marks_in(["T.", " ."], ".")
    ['(0, 1) "."', '(1, 1) "."']
    """
    found = [(x, y, char) for x, row in enumerate(picture) for y, char in enumerate(row)]
    return [f'({x}, {y}) "{char}"' for x, y, char in found if char in characters]


def characters_drawn(states: Iterable[State]) -> set[str]:
    """Return the characters that marks_in() has listed. Each stands before the last quote."""
    return {mark[-2] for state in states for mark in state.get("marks", [])}


def packed(functions: dict[str, OwnFunction]) -> str:
    """Return functions as one short word, for a starter's comments or for a gradebook."""
    data = json.dumps({"version": VERSION, "functions": functions}).encode()
    return base64.b64encode(zlib.compress(data, 9)).decode("ascii")


def unpacked(word: str) -> dict[str, OwnFunction]:
    def cases(rows: list[Any]) -> list[OwnCase]:
        return [OwnCase(row[0], Case(*row[1]), dict(row[2]), *row[3:]) for row in rows]

    try:
        reader = zlib.decompressobj()
        data = json.loads(reader.decompress(base64.b64decode(word), 16 * MB))
        if not reader.eof:  # then its checksum has not been compared
            raise ValueError
        if (version := int(data["version"])) == VERSION:
            return {
                name: OwnFunction(parameters, task, dict(shares), cases(practice), cases(hidden))
                for name, (parameters, task, shares, practice, hidden) in data["functions"].items()
            }
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        raise Problem("own_damaged") from None
    raise Problem("newer_file", found=version, known=VERSION)
