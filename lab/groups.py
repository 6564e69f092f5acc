"""Partial credit. A function's cases fall into named groups, each with a share of its weight."""

from __future__ import annotations

from typing import NamedTuple

from lab.assignment import Assignment
from lab.cases import Case
from lab.failure import Failure, differences


class Group(NamedTuple):
    """A share of a function's weight. It is earned if all the group's cases pass."""

    share: int  # in percent
    cases: str = ""  # their names


# The rare cases are never more than a tenth of a function, and so of the whole mark.
ABOVE = Group(8, "above above_full_floor above_at_wall entering top_row saved sticks_out")
OVER, RANDOM = Group(2, "over"), Group(10, "random")
WALLS = "near_wall at_wall near_floor on_floor"

GROUPS = {
    "Update": {
        "draws": Group(55, "open"), "corners": Group(27, "corner"),
        "random": RANDOM, "above": ABOVE,
    },
    "BlockMove": {
        "moves": Group(30, "open"), "stack": Group(25, "beside_stack overhang"),
        "walls": Group(25, WALLS),
        "random": RANDOM, "above": ABOVE, "over": OVER,
    },
    "BlockRotate": {
        "turns": Group(40, "open"), "stack": Group(20, "beside_stack"), "walls": Group(20, WALLS),
        "random": RANDOM, "above": ABOVE, "over": OVER,
    },
    "GenerateBlock": {
        "shapes": Group(35), "start": Group(25), "own": Group(15), "fair": Group(25),
    },
    "InitGame": {"fresh": Group(40), "two_blocks": Group(30), "separate": Group(30)},
    "BlockDown": {
        "falls": Group(15, "open near_floor near_wall"),
        "lands": Group(20, "on_stack on_floor overhang corner"),
        "clears": Group(20, "almost_full one_row two_rows four_rows gap tall_stack top_row_full"),
        "scores": Group(10),
        "ends": Group(15, "just_fits sticks_out top_row"),
        "random": RANDOM, "above": ABOVE, "over": OVER,
    },
    "GetPlayerInput": {
        "keys": Group(45, "open"), "drops": Group(25, "on_floor two_rows"), "other_keys": Group(10),
        "random": RANDOM, "above": ABOVE, "over": OVER,
    },
}  # fmt: skip
GROUP_OF_HINT = {"key_drop": "drops", "other_key": "other_keys"}


def group_of(function: str, case: Case) -> str:
    if case.name == "random" and case.x < 0:
        return "above"
    if case.name == "open" and case.hint in GROUP_OF_HINT:
        return GROUP_OF_HINT[case.hint]
    return next(name for name, each in GROUPS[function].items() if case.name in each.cases.split())


def groups_lost(group: str, failure: Failure) -> list[str]:
    """Return the groups that a failure costs. A landing does several jobs, each marked apart."""
    if group not in ("lands", "clears", "ends") or not failure.case:
        return [group]
    wrong = differences(failure.expected, failure.actual)
    if not wrong:  # it never came to a result
        return [group, "scores"] if group == "clears" else [group]
    lost = ["scores"] if wrong & {"score", "lines"} else []
    lost += ["ends"] if "is_over" in wrong else []
    if "board" in wrong:
        lost.append("above" if group == "ends" else group)
    return lost or ["lands"]  # the next block is wrong


def group_worth(assignment: Assignment, function: str, group: str) -> float:
    return round(assignment.worth(function) * GROUPS[function][group].share / 100, 2)


def share_earned(function: str, lost: list[str]) -> float:
    """Return how much of its weight a function earns, from 0 to 1.

    >>> share_earned("BlockDown", ["scores", "over"])
    0.88
    """
    return sum(each.share for name, each in GROUPS[function].items() if name not in lost) / 100
