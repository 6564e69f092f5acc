"""Turn a student's games, blocks and errors into plain data, and read that back without trust.

The first half runs in the child process, and the second in the parent. A grid goes as its rows and
the id() of each, which shows whether two rows are one list. A value that is not what it should be
goes as the error that says so.
"""

from __future__ import annotations

import os
import re
import sys
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Any, Iterable, List, NamedTuple

from common import texts
from common.programs import GAME_FOLDER
from course.assignment.cases import numbers_of
from course.checker.channel import checked, require_sense
from course.hints import describe
from course.hints.choose_for_type_errors import block_facts
from course.hints.failure import Failure, StudentError, kind_of
from engine.blocks import BlockType
from engine.rules import Rules
from engine.tracing.type_checks import is_block, is_board

MAX_TEXT = 200  # characters of a message or a fact
ERROR = {"hint": str, "line": int, "message": str, "facts": dict}
NUMBER = {int, float, bool, str}  # what is not a number has become its repr()
GAME = {"board": object, "blocks": (object, object), "numbers": (NUMBER, NUMBER, NUMBER)}
GRID = ([str], [int])


def error_data(error: StudentError) -> dict[str, Any]:
    """Return an error as data. Its texts stay long, so that the parent sees whole paths."""
    facts = {
        name: value if type(value) is int else str(value)[: 10 * MAX_TEXT]
        for name, value in error.facts.items()
    }
    message = error.message[: 10 * MAX_TEXT]
    return {"hint": error.hint, "line": error.line, "message": message, "facts": facts}


def wrong(hint: str, **facts: object) -> dict[str, Any]:
    return error_data(StudentError(hint, facts=facts))


def grid_data(grid: Any) -> list[Any]:
    return [list(map("".join, grid)), list(map(id, grid))]


def board_data(grid: Any, rules: Rules, code: str) -> Any:
    """`code` is what the student calls this board, such as "game.board"."""
    if is_board(grid, rules):
        return grid_data(grid)
    if not isinstance(grid, list):
        return wrong("not_a_grid", code=code, value_kind=kind_of(grid))
    if all(isinstance(row, list) for row in grid):
        widths = " / ".join(map(str, sorted({len(row) for row in grid})))
        if (len(grid), widths) != (rules.height, str(rules.width)):
            return wrong("board_size", code=code, rows=len(grid), columns=widths or 0)
    return wrong("board_shape")


def block_data(block: Any) -> Any:
    if is_block(block) and max(abs(block.x), abs(block.y)) < 10**9:
        return [grid_data(block.block), block.x, block.y]
    if kind_of(block) != "block":
        return wrong("not_a_block", value_kind=kind_of(block))
    return wrong("bad_block", **block_facts(block))


def game_data(game: Any, rules: Rules) -> dict[str, Any]:
    return {
        "board": board_data(getattr(game, "board", None), rules, "game.board"),
        "blocks": [block_data(getattr(game, name, None)) for name in ("now_block", "next_block")],
        "numbers": list(numbers_of(game).values()),
    }


# In the parent.


class SeenGrid(List[str]):
    """The rows of a grid, as strings."""

    ids: list[int]


class SeenGame(NamedTuple):
    """A game as a student's code has left it. Each of its first three parts may be a Failure."""

    board: Any
    now_block: Any
    next_block: Any
    score: Any
    lines: Any
    is_over: Any

    @property
    def is_valid(self) -> bool:
        return not any(isinstance(part, Failure) for part in self)


class Reader:
    """What turns one child's data back into values. Impossible data raises Stopped."""

    def __init__(
        self, file: Path, line_count: int, rules: Rules, folders: Iterable[object]
    ) -> None:
        """`folders` are those of this student and this child. No text may show where they are."""
        self.line_count, self.rules = line_count, rules
        self.folders = [file.resolve().parent, *folders, *our_folders()]

    def text(self, words: object, most: int = MAX_TEXT) -> str:
        if checked(words, str):
            return texts.printable(paths_pattern(self.folders).sub("…", str(words))[:most])
        return ""

    def error(self, data: Any) -> StudentError:
        hint = checked(data, ERROR)["hint"]
        require_sense(texts.has(f"hint.{hint}") and len(data["facts"]) < 20)
        facts = {}
        for name, value in data["facts"].items():
            is_number = type(value) is int and abs(value) < 10**9
            facts[self.text(name)] = value if is_number else self.text(value)
        try:
            describe.hint_text(Failure(hint, facts=facts))
        except (LookupError, ValueError):  # the facts do not fill its blanks
            require_sense(False)
        line = data["line"] if 0 <= data["line"] <= self.line_count else 0
        return StudentError(hint, line, self.text(data["message"]), facts)

    def failure(self, data: Any) -> Failure:
        error = self.error(data)
        return Failure(error.hint, facts=error.facts)

    def grid(self, data: Any) -> SeenGrid:
        rows, ids = data
        require_sense(rows and rows[0] and len(set(map(len, rows))) == 1 and len(ids) == len(rows))
        grid = SeenGrid(rows)
        grid.ids = ids
        return grid

    def board(self, data: Any) -> SeenGrid | Failure:
        if isinstance(data, dict):
            return self.failure(data)
        grid = self.grid(checked(data, GRID))
        require_sense((len(grid), len(grid[0])) == (self.rules.height, self.rules.width))
        return grid

    def block(self, data: Any) -> BlockType | Failure:
        if isinstance(data, dict):
            return self.failure(data)
        grid, x, y = checked(data, (GRID, int, int))
        require_sense(max(abs(x), abs(y)) < 10**9)
        return BlockType(self.grid(grid), x, y)  # type: ignore[arg-type]

    def game(self, data: Any) -> SeenGame:
        now_block, next_block = map(self.block, checked(data, GAME)["blocks"])
        numbers = [self.text(each) if type(each) is str else each for each in data["numbers"]]
        return SeenGame(self.board(data["board"]), now_block, next_block, *numbers)


@lru_cache(maxsize=None)
def our_folders() -> list[str]:
    places = [GAME_FOLDER, sys.prefix, sys.base_prefix, os.path.dirname(sys.executable)]
    places += [tempfile.gettempdir(), os.path.expanduser("~")]
    return [*places, *map(os.path.realpath, places)]


def paths_pattern(folders: Iterable[object]) -> re.Pattern[str]:
    r"""Return a pattern for these folders, however their separators are written.

    >>> paths_pattern(["C:/Users/Li"]).sub("…", r"No 'c:\\users\\Li\\a.txt' in C:/Users/Lisa")
    "No '…\\\\a.txt' in C:/Users/Lisa"
    """
    names = sorted({str(each) for each in folders if len(Path(str(each)).parts) > 1}, key=len)
    ways = [r"[\\/]+".join(map(re.escape, re.split(r"[\\/]", name))) for name in names[::-1]]
    return re.compile(rf"(?<![\\/])(?:{'|'.join(ways)})(?!\w)", re.IGNORECASE)
