"""Hold the result of checking one file, and compute its mark."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course.assignment.cases import Case, differences
from course.assignment.functions import FUNCTIONS, Function
from course.assignment.settings import DEFAULT, Assignment, rounded
from course.hints.failure import Failure
from engine.problem import Problem

GROUP_OF_HINT = {"key_drop": "drops", "other_key": "other_keys"}
ABOUT_THE_NEW_BLOCK = ("new_next", "start_shape", "start_position", "wrong_letter", "not_dealt")


@dataclass
class Report:
    """The result of checking one file, for each function that the assignment asks for."""

    file: Path
    assignment: Assignment = DEFAULT
    statuses: dict[str, str] = field(default_factory=dict)  # "pass", "fail" or "missing"
    failures: dict[str, Failure] = field(default_factory=dict)  # each function's first failure
    lost: dict[str, dict[str, Failure]] = field(default_factory=dict)  # the same, for each group
    passed_cases: dict[str, dict[str, Failure]] = field(default_factory=dict)  # one for each group
    reasons: dict[str, Failure] = field(default_factory=dict)  # why a function is missing
    notes: list[Failure] = field(default_factory=list)  # errors outside the functions
    printed: dict[str, str] = field(default_factory=dict)  # by each function, and by "load"
    load_failure: Failure | None = None
    problem: Problem | None = None  # the file could not even be read
    error_log: str = ""  # if our own checker failed: where the details are
    starts_well: bool = False  # True if the whole file has been seen to start without a crash
    fingerprint: str = ""  # of what the student has written
    main: Path | None = None  # the file that was asked about, which may only import `file`

    @property
    def passed(self) -> int:
        """Return how many functions passed."""
        return list(self.statuses.values()).count("pass")

    @property
    def is_all_right(self) -> bool:
        return self.passed == len(self.statuses)

    def to_data(self) -> dict[str, Any]:
        """Return the results of the functions as plain data, for a gradebook to keep."""

        def plain(failures: dict[str, Failure]) -> dict[str, Any]:
            return {name: failure.to_data() for name, failure in failures.items()}

        return {
            "statuses": self.statuses,
            "failures": plain(self.failures),
            "lost": {name: plain(groups) for name, groups in self.lost.items()},
            "reasons": plain(self.reasons),
            "notes": [note.to_data() for note in self.notes],
        }

    @staticmethod
    def from_data(data: dict[str, Any], assignment: Assignment) -> Report:
        def failures(plain: dict[str, Any]) -> dict[str, Failure]:
            return {name: Failure.from_data(each) for name, each in plain.items()}

        return Report(
            Path(),
            assignment,
            statuses=data["statuses"],
            failures=failures(data["failures"]),
            lost={name: failures(groups) for name, groups in data["lost"].items()},
            reasons=failures(data["reasons"]),
            notes=list(map(Failure.from_data, data["notes"])),
        )

    def error_line(self, function: str) -> int:
        """Return the line to highlight for a function, or 0."""
        why = self.load_failure or self.failures.get(function) or self.reasons.get(function)
        if why and why.hint != "not_written":
            return why.line
        return self.notes[0].line if self.notes else 0

    def groups(self, function: str) -> dict[str, bool]:
        """Return whether each of a function's groups of cases is earned."""
        lost = self.lost.get(function) or ({} if self.statuses[function] == "pass" else None)
        groups = self.assignment.record(function).groups
        return {name: lost is not None and name not in lost for name in groups}

    def points(self, function: str) -> float:
        lost = [name for name, is_earned in self.groups(function).items() if not is_earned]
        return self.assignment.worth(function) * share_earned(
            self.assignment.record(function), lost
        )

    @property
    def mark(self) -> float | None:
        """Return the mark out of 100, or None if our checker failed."""
        return None if self.error_log else rounded(sum(map(self.points, self.statuses)))


def mark_to_compare(report: Report) -> float:
    """Return a file's mark. One that we failed to check may be the best, unless another has 100."""
    return 99.99 if report.mark is None else report.mark


def next_function_to_fix(statuses: dict[str, str], current: str = "") -> str:
    """Return a function that fails, or else a missing one. In a tie, prefer the current one.

    >>> next_function_to_fix({"Update": "pass", "BlockMove": "missing", "BlockDown": "fail"})
    'BlockDown'
    """
    order = ("fail", "missing", "not_checked", "pass")
    return min(statuses, key=lambda name: (order.index(statuses[name]), name != current))


# Give partial credit: work out which groups of cases a failure costs.


def group_of(function: str, case: Case) -> str:
    """Return the name of the group that a case belongs to."""
    if case.name == "random" and case.x < 0:
        return "above"
    if case.name == "open" and case.hint in GROUP_OF_HINT:
        return GROUP_OF_HINT[case.hint]
    return next(
        name for name, each in FUNCTIONS[function].groups.items() if case.name in each.cases.split()
    )


def groups_lost(group: str, failure: Failure) -> list[str]:
    """Return the groups that a failure costs. Each part of a landing is marked separately."""
    if group not in ("lands", "clears", "ends") or not failure.case:
        return [group]
    wrong = differences(failure.expected, failure.actual)
    if failure.hint in ABOUT_THE_NEW_BLOCK:  # the board and the score were right
        return ["lands"]
    if not wrong:  # there is no result to compare
        return [group, "scores"] if group == "clears" else [group]
    lost = ["scores"] if wrong & {"score", "lines"} else []
    lost += ["ends"] if "is_over" in wrong else []
    if "board" in wrong:
        lost.append("above" if group == "ends" else group)
    return lost or ["lands"]  # the next block is wrong


def share_earned(function: Function, lost: list[str]) -> float:
    """Return how much of its weight a function earns, from 0 to 1.

    >>> share_earned(FUNCTIONS["BlockDown"], ["scores", "over"])
    0.88
    """
    return sum(each.share for name, each in function.groups.items() if name not in lost) / 100
