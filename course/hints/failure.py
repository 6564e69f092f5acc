"""The parts of a game that are compared, and the record of a check that failed."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

from common.source import line_of
from course.assignment.cases import Case
from course.assignment.game_state import State
from engine.rules import CLASSIC, Rules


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


class StudentError(Exception):
    """What went wrong in a student's code: a hint and its facts, their line, and Python's words."""

    def __init__(
        self, hint: str, line: int = 0, message: str = "", facts: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.hint, self.line, self.message, self.facts = hint, line, message, facts or {}
