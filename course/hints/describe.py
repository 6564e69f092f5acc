"""Describe a failure in text and pictures, for the terminal and for the Lab screen."""

from __future__ import annotations

from pathlib import Path
from typing import Dict

from common.texts import text
from course.assignment.cases import NUMBERS, State, build, call_text, differences, state_of
from course.assignment.settings import numbers
from course.hints.failure import Failure, StudentError, failure_of
from engine.blocks import Cell

FIXED, FALLING = "#", "@"
Picture = Dict[Cell, str]  # the cells that are not empty


def call_description(function: str, failure: Failure, sentence: str = "lab.tried") -> str:
    """Return the sentence that says which call was tested, and in which case."""
    if failure.case is None:
        return ""
    call = call_text(function, failure.case)
    if failure.case.name == "values":  # the call says it all
        return call if sentence == "lab.case" else text("lab.tried_call", call=call)
    return text(sentence, call=call, case=text(f"case.{failure.case.name}"))


def picture_of(state: State) -> Picture:
    rows = enumerate(state.get("board", []))
    picture = {(x, y): FIXED for x, row in rows for y, mark in enumerate(row) if mark == FIXED}
    for x, y in state.get("cells", []):
        picture[x, y] = FALLING
    return picture


def pictures(function: str, failure: Failure) -> dict[str, Picture]:
    """Return the pictures "before", "expected" and "actual", leaving out any that has no data."""
    found, case = {}, failure.case
    if case and case.name == "values":
        return {}
    if case and case.name not in ("start", "draws"):
        found["before"] = picture_of(state_of(build(case, failure.rules)))
    is_same = "result" in failure.expected and picture_of(failure.expected) == found["before"]
    if is_same and differences(failure.expected, failure.actual) <= {"result"}:
        return found  # only the return value matters
    if failure.expected:
        found["expected"] = picture_of(failure.expected)
        found["actual"] = picture_of({part: failure.actual[part] for part in failure.expected})
    return found


def whole_pile(failure: Failure) -> list[int]:
    """Return every row of the pile if a teacher's function is called on it: any may matter."""
    if not failure.case or failure.case.name not in ("game", "board"):
        return []
    height = failure.rules.height
    filled = [x for x, row in enumerate(failure.case.board) if row.strip(".")]
    return list(range(min([height - 4, *filled]), height))


def wrong_cells(found: dict[str, Picture]) -> set[Cell]:
    """Return the cells in which the expected and the actual picture differ."""
    return {cell for cell, _ in found.get("expected", {}).items() ^ found.get("actual", {}).items()}


def facts(failure: Failure) -> list[str]:
    """Return lines that show the student's error, and each value that is not as expected."""
    lines = [text("lab.line", line=failure.line, source=failure.source)] if failure.line else []
    lines += [failure.message] if failure.message else []
    expected, actual = failure.expected, failure.actual
    wrong = differences(expected, actual)
    if "board" in wrong:
        wrong -= {"x", "y"}  # if only one block has landed, these belong to different blocks
    for name in NUMBERS:
        if name in wrong:
            values = {"expected": expected[name], "actual": actual[name]}
            sentence = "lab.returns" if name == "result" else "lab.differs"
            lines.append(text(sentence, name=name, **values))
    if "board" in wrong:
        lines += wrong_cell_lines("({}, {})", expected["board"], actual["board"])
    elif "block" in wrong:
        lines += wrong_cell_lines("block[{}][{}]", expected["block"], actual["block"])
    elif "next_block" in wrong:
        lines += wrong_cell_lines(
            "next_block.block[{}][{}]", expected["next_block"], actual["next_block"]
        )
    elif "marks" in wrong:
        for name, one, other in [("lacks", expected, actual), ("has_extra", actual, expected)]:
            if marks := [each for each in one["marks"] if each not in other["marks"]]:
                lines.append(text(f"lab.picture_{name}", cells=", ".join(marks[:4])))
    if "board" in actual and "cells" in expected:
        lines += collisions(actual)[:1]
    return lines


def wrong_cell_lines(place: str, expected: list[str], actual: list[str]) -> list[str]:
    """List the first few cells that should be filled, and the first few that should be empty."""
    lines = []
    for name, mark in [("lab.should_be_filled", FIXED), ("lab.should_be_empty", ".")]:
        cells = [
            place.format(x, y)
            for x, (ours, theirs) in enumerate(zip(expected, actual))
            for y, (wanted, found) in enumerate(zip(ours, theirs))
            if wanted == mark != found
        ]
        if cells:
            lines.append(text(name, cells=", ".join([*cells[:4], "…"] if cells[4:] else cells)))
    return lines


def collisions(state: State) -> list[str]:
    """Return a line for each cell of the falling block that is off the board or on the stack."""
    board, lines = state["board"], []
    for x, y in state["cells"]:
        if x >= len(board) or not 0 <= y < len(board[0]):
            lines.append(text("lab.cell_outside", x=x, y=y))
        elif x >= 0 and board[x][y] == FIXED:
            lines.append(text("lab.cell_overlaps", x=x, y=y))
    return lines


def hint_text(failure: Failure) -> str:
    """Return a hint's text. A fact whose name ends in _kind is itself the name of a text."""
    facts = {
        name: text(f"kind.{value}") if name.endswith("_kind") else value
        for name, value in {**numbers(failure.rules), **failure.facts}.items()
    }
    more = [text(f"hint.{failure.case_hint}", **facts)] if failure.case_hint else []
    return " ".join([text(f"hint.{failure.hint}", **facts), *more])


def hint(failure: Failure) -> str:
    """Return a hint's text, with the label that marks it as a hint."""
    return text("lab.hint", hint=hint_text(failure))


def note_lines(note: Failure) -> list[str]:
    """Return lines about a top-level statement that failed and was skipped."""
    return [text("lab.note"), *facts(note), hint_text(note)]


def error_lines(error: StudentError, file: Path) -> list[str]:
    """Return lines about an error that was raised while the student's game was running."""
    failure = failure_of(error, str(file))
    return [*facts(failure), hint(failure)]
