"""Put a failure into words and pictures, for the terminal and for the Lab screen."""

from __future__ import annotations

from pathlib import Path
from typing import Dict

from common.texts import explain, text
from engine.blocks import Cell
from engine.matches.modes import SEVEN
from lab.cases import arguments, build
from lab.failure import NUMBERS, Failure, State, differences, failure_of, state_of
from lab.guard import StudentError
from lab.runner import Report

FIXED, FALLING = "#", "@"
Picture = Dict[Cell, str]  # the cells that are not empty


def tried(function: str, failure: Failure) -> str:
    if failure.case is None:
        return ""
    values = ["seed" if function == "InitGame" else "game", *map(repr, arguments(failure.case))]
    call = f"{function}({', '.join(values)})"
    return text("lab.tried", call=call, case=text(f"case.{failure.case.name}"))


def picture_of(state: State) -> Picture:
    rows = enumerate(state.get("board", []))
    picture = {(x, y): FIXED for x, row in rows for y, mark in enumerate(row) if mark == FIXED}
    for x, y in state.get("cells", []):
        picture[x, y] = FALLING
    return picture


def pictures(function: str, failure: Failure) -> dict[str, Picture]:
    """Return those of "before", "expected" and "actual" that there is something to show of."""
    found = {}
    if failure.case and function not in ("InitGame", "GenerateBlock"):
        found["before"] = picture_of(state_of(build(failure.case)))
    if failure.expected:
        found["expected"] = picture_of(failure.expected)
        found["actual"] = picture_of({part: failure.actual[part] for part in failure.expected})
    return found


def wrong_cells(found: dict[str, Picture]) -> set[Cell]:
    return {cell for cell, _ in found.get("expected", {}).items() ^ found.get("actual", {}).items()}


def facts(failure: Failure) -> list[str]:
    """Return the lines on the student's error, and on each number that is not as expected."""
    lines = [text("lab.line", line=failure.line, source=failure.source)] if failure.line else []
    lines += [failure.message] if failure.message else []
    wrong = differences(failure.expected, failure.actual)
    for name in NUMBERS:
        if name in wrong:
            expected, actual = failure.expected[name], failure.actual[name]
            lines.append(text("lab.differs", name=name, expected=expected, actual=actual))
    return lines


def hint(failure: Failure) -> str:
    """An IndexError says little by itself, so the case that caused it adds its own hint."""
    words = text(f"hint.{failure.hint}")
    if failure.hint == "index_error" and failure.case:
        words += " " + text(f"hint.{failure.case.hint}")
    return text("lab.hint", hint=words)


def error_lines(error: StudentError, file: Path) -> list[str]:
    """Return the lines on an error that came up while the student's game was being played."""
    failure = failure_of(error, str(file))
    return [*facts(failure), hint(failure)]


def load_error(report: Report) -> list[str]:
    """Return the lines on why a file did not load, or none if it did."""
    if report.problem:
        return [text("lab.not_loaded"), explain(report.problem)]
    failure = report.load_failure
    return [text("lab.not_loaded"), *facts(failure), hint(failure)] if failure else []


def first_error(report: Report) -> str:
    for name in SEVEN:
        if name in report.failures:
            return " ".join(
                [f"{name}:", *facts(report.failures[name]), hint(report.failures[name])]
            )
    return " ".join(load_error(report))
