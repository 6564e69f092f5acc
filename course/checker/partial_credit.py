"""Give partial credit: work out which groups of cases a failure costs."""

from __future__ import annotations

from course.assignment.cases import Case
from course.assignment.functions import FUNCTIONS
from course.assignment.game_state import differences
from course.hints.failure import Failure

GROUP_OF_HINT = {"key_drop": "drops", "other_key": "other_keys"}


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
    if not wrong:  # there is no result to compare
        return [group, "scores"] if group == "clears" else [group]
    lost = ["scores"] if wrong & {"score", "lines"} else []
    lost += ["ends"] if "is_over" in wrong else []
    if "board" in wrong:
        lost.append("above" if group == "ends" else group)
    return lost or ["lands"]  # the next block is wrong


def share_earned(function: str, lost: list[str]) -> float:
    """Return how much of its weight a function earns, from 0 to 1.

    >>> share_earned("BlockDown", ["scores", "over"])
    0.88
    """
    return (
        sum(each.share for name, each in FUNCTIONS[function].groups.items() if name not in lost)
        / 100
    )
