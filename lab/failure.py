"""The parts of a game that are compared, and the record of a check that failed."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Dict

from common.source import line_of
from engine.blocks import EMPTY, Grid, cells
from engine.rules import CLASSIC, Rules
from lab.cases import Case
from lab.guard import StudentError

# "board", "block" and "next_block" are rows of # and . (any letter counts as #); the rest are
# numbers. A part that is not there is not compared.
State = Dict[str, Any]
NUMBERS = ("x", "y", "score", "lines", "is_over")


class PatternMarks(Dict[int, str]):
    """A table for str.translate: a space becomes ".", and any other character "#"."""

    def __missing__(self, code: int) -> str:
        self[code] = "." if chr(code) == EMPTY else "#"
        return self[code]


PATTERN_MARKS = PatternMarks()


def pattern(grid: Grid) -> list[str]:
    return ["".join(row).translate(PATTERN_MARKS) for row in grid]


def block_state(block: Any) -> State:
    return {"block": pattern(block.block), "x": block.x, "y": block.y, "cells": cells(block)}


def numbers_of(game: Any) -> State:
    numbers = {name: getattr(game, name, None) for name in ("score", "lines", "is_over")}
    return {name: n if isinstance(n, (int, float)) else repr(n) for name, n in numbers.items()}


def state_of(game: Any) -> State:
    blocks = {**block_state(game.now_block), "next_block": pattern(game.next_block.block)}
    return {"board": pattern(game.board), **blocks, **numbers_of(game)}


def differences(expected: State, actual: State) -> set[str]:
    return {part for part in expected.keys() - {"cells"} if expected[part] != actual.get(part)}


@dataclass
class Failure(Exception):
    """The first thing wrong with a function. It is plain data, so that it can be sent as JSON."""

    hint: str
    case: Case | None = None  # None: the file did not load, or the check was stopped
    expected: State = field(default_factory=dict)
    actual: State = field(default_factory=dict)
    line: int = 0  # the student's own, if their code raised an error
    source: str = ""
    message: str = ""  # Python's own words
    facts: dict[str, Any] = field(default_factory=dict)  # for the blanks in the hint
    case_hint: str = ""  # a second hint, on the position in which an error happened
    rules: Rules = CLASSIC  # the assignment's

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_data(data: dict[str, Any]) -> Failure:
        case = Case(*data["case"]) if data["case"] else None
        return Failure(**{**data, "case": case, "rules": Rules(*data["rules"][:5])})


def failure_of(error: StudentError, file: str, case: Case | None = None) -> Failure:
    source = line_of(file, error.line).strip()[:200]
    return Failure(
        error.hint, case, line=error.line, source=source, message=error.message, facts=error.facts
    )
