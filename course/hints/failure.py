"""Define the records of what went wrong in a student's code: Failure and StudentError."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any

from common.source import line_of
from course.assignment.cases import Case
from course.assignment.game_state import State
from engine.rules import CLASSIC, Rules


@dataclass
class Failure(Exception):
    """A failed check of a function. It is plain data, so that it can be sent as JSON."""

    hint: str
    case: Case | None = None  # None: the file did not load, or the check was stopped
    expected: State = field(default_factory=dict)
    actual: State = field(default_factory=dict)
    line: int = 0  # in the student's file, if their code raised an error
    source: str = ""
    message: str = ""  # Python's error message
    facts: dict[str, Any] = field(default_factory=dict)  # for the hint's placeholders
    case_hint: str = ""  # a second hint, about the case in which the error happened
    rules: Rules = CLASSIC  # the assignment's

    def to_data(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @staticmethod
    def from_data(data: dict[str, Any]) -> Failure:
        case = Case(*data["case"]) if data["case"] else None
        return Failure(**{**data, "case": case, "rules": Rules(*data["rules"][:5])})


def failure_of(error: StudentError, file: str, case: Case | None = None) -> Failure:
    """Convert a StudentError to a Failure, adding the source code of its line."""
    source = line_of(file, error.line).strip()[:200]
    return Failure(
        error.hint, case, line=error.line, source=source, message=error.message, facts=error.facts
    )


class StudentError(Exception):
    """An error in a student's code: a hint and its facts, the line, and Python's message."""

    def __init__(
        self, hint: str, line: int = 0, message: str = "", facts: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.hint, self.line, self.message, self.facts = hint, line, message, facts or {}
