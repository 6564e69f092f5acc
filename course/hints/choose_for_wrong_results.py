"""Choose the hint for a wrong result, if there is evidence for one mistake.

Each case suggests a hint. It is given only if its test in EVIDENCE is true: either the result
shows the mistake, or the same case without that one difficulty passes. Otherwise the hint is
"steps", and the student is told only what was seen.
"""

from __future__ import annotations

from itertools import product
from typing import Callable, NamedTuple

from course.assignment.cases import Case, State, differences, pattern
from engine.srs import CLOCKWISE, turned_grid

BLOCK_PARTS = {"block", "x", "y"}


class Outcome(NamedTuple):
    """A failed case, its states, and a function that tests the student's code on other cases."""

    case: Case
    before: State
    expected: State
    actual: State
    passes: Callable[[Case], bool]

    @property
    def height(self) -> int:
        return len(self.before["board"])

    @property
    def width(self) -> int:
        return len(self.before["board"][0])

    def passes_with(self, **changes: object) -> bool:
        """Return whether the student's function passes this case with some fields changed."""
        return self.passes(self.case._replace(**changes))  # type: ignore[arg-type]

    def has_cell(self, is_wrong: Callable[[int, int], bool]) -> bool:
        """Return whether is_wrong(x, y) is true for any cell of the student's falling block."""
        return any(is_wrong(x, y) for x, y in self.actual.get("cells", []))

    def full_rows(self) -> list[int]:
        return [x for x, row in enumerate(self.actual["board"]) if "." not in row]

    def extra_cells(self) -> int:
        """Return how many more filled cells the board has than it should."""
        return "".join(self.actual["board"]).count("#") - "".join(self.expected["board"]).count("#")

    def differs_only_in(self, rows: range) -> bool:
        pairs = enumerate(zip(self.actual["board"], self.expected["board"]))
        return all(theirs == ours or x in rows for x, (theirs, ours) in pairs)


def is_on_the_stack(outcome: Outcome) -> bool:
    """Return whether the student's falling block overlaps a filled cell."""
    rows, columns = range(outcome.height), range(outcome.width)
    return outcome.has_cell(
        lambda x, y: x in rows and y in columns and outcome.before["board"][x][y] == "#"
    )


def landed_one_row_too_low(outcome: Outcome) -> bool:
    return all(
        x + 1 < outcome.height and outcome.actual["board"][x + 1][y] == "#"
        for x, y in outcome.before["cells"]
    )


EVIDENCE: dict[str, Callable[[Outcome], object]] = {
    "move": lambda outcome: outcome.actual == outcome.before,
    "turn": lambda outcome: outcome.actual == outcome.before,
    "fall": lambda outcome: outcome.actual == outcome.before,
    "draw_block": lambda outcome: outcome.extra_cells() < 0,
    "draw_cells_only": lambda outcome: outcome.extra_cells() < 0 and outcome.passes_with(board=()),
    "stack": is_on_the_stack,
    "cells_only": lambda outcome: outcome.passes_with(board=()),
    "left_edge": lambda outcome: outcome.passes_with(y=outcome.case.y + 2),
    "right_edge": lambda outcome: outcome.passes_with(y=outcome.case.y - 2),
    "floor_edge": lambda outcome: outcome.passes_with(x=outcome.case.x - 2),
    "left_wall": lambda outcome: outcome.has_cell(lambda x, y: y < 0),
    "right_wall": lambda outcome: outcome.has_cell(lambda x, y: y >= outcome.width),
    "floor": lambda outcome: outcome.has_cell(lambda x, y: x >= outcome.height),
    "above_is_free": lambda outcome: outcome.passes_with(x=5),
    "walls_go_on": lambda outcome: outcome.passes_with(x=5),
    "top_edge": lambda outcome: outcome.passes_with(
        x=outcome.case.x + 2, board=outcome.case.board[2:]
    ),
    "negative_index": lambda outcome: (
        outcome.passes_with(board=())
        if outcome.case.board
        else outcome.differs_only_in(range(outcome.height - 3, outcome.height))
    ),
    "land": landed_one_row_too_low,
    "fix_cells_only": lambda outcome: outcome.extra_cells() < 0,
    "almost_full": lambda outcome: outcome.extra_cells() <= 1 - outcome.width,
    "remove_row": lambda outcome: (
        outcome.full_rows() and outcome.actual["lines"] == outcome.before["lines"]
    ),
    "scan_again": lambda outcome: (
        outcome.full_rows() and outcome.actual["lines"] != outcome.before["lines"]
    ),
    "gap": Outcome.full_rows,
    "top_row_empty": lambda outcome: outcome.differs_only_in(range(2)),
    "clear_top_row": lambda outcome: outcome.full_rows() == [0],
    "saved_cells": lambda outcome: outcome.extra_cells() < 0 and outcome.differs_only_in(range(1)),
}


def case_hint(outcome: Outcome) -> str:
    """Return the case's own hint if there is evidence for it, or else a more general one."""
    hint = outcome.case.hint
    if outcome.passes_with(has_letters=False):
        return "letters_are_filled"
    return hint if hint in EVIDENCE and EVIDENCE[hint](outcome) else "steps"


def picture_mistake(outcome: Outcome) -> str:
    """Return the hint for a wrong picture from Update."""
    board, rows, columns = outcome.actual["board"], range(outcome.height), range(outcome.width)
    mirrored = [(y, x) for x, y in outcome.before["cells"] if x in columns and y in rows]
    is_swapped = mirrored and all(board[x][y] == "#" for x, y in mirrored)
    return "swapped_axes" if is_swapped and not outcome.extra_cells() else case_hint(outcome)


def likely_mistake(function: str, outcome: Outcome, was_changed: bool) -> str:
    """Return the hint for a wrong game state.

    `was_changed` says whether the falling block was changed in place, and not copied.
    """
    if outcome.case.is_over:
        return "over"
    if function == "GetPlayerInput":
        return key_mistake(outcome)
    if function == "BlockDown":
        return down_mistake(outcome, was_changed)
    if function not in ("BlockMove", "BlockRotate"):  # a function that a teacher has added
        return case_hint(outcome) if outcome.case.hint in EVIDENCE else outcome.case.hint
    if differences(outcome.expected, outcome.actual) - BLOCK_PARTS:
        return "side_effect"
    if outcome.case.hint == "stack" and was_changed:
        return "not_a_copy"
    return move_mistake(outcome) if function == "BlockMove" else turn_mistake(outcome)


def move_mistake(outcome: Outcome) -> str:
    """Return the hint for a wrong result of BlockMove."""
    case, before, _, actual, _ = outcome
    if (actual["x"] - before["x"], actual["y"]) == (case.argument, before["y"]):
        return "swapped_axes"
    return "direction" if before["y"] - actual["y"] == case.argument else case_hint(outcome)


def turn_mistake(outcome: Outcome) -> str:
    """Return the hint for a wrong result of BlockRotate."""
    case, before, expected, actual, _ = outcome
    if (actual["x"], actual["y"]) != (before["x"], before["y"]):
        return "no_kicks"
    if case.hint != "turn" or actual["block"] == before["block"]:
        return case_hint(outcome)
    grid = [list(row.replace(".", " ")) for row in before["block"]]
    clockwise = pattern(turned_grid(grid, CLOCKWISE))
    if actual["block"] == clockwise:
        return "wrong_turn"
    if actual["block"] in (clockwise[::-1], [row[::-1] for row in clockwise]):
        return "mirrored"
    for i, j in product(range(4), repeat=2):  # the right formula, but applied in place
        grid[i][j] = grid[j][3 - i]
    if actual["block"] == pattern(grid):
        return "turn_in_place"
    corners = [[row[:3] for row in state["block"][:3]] for state in (actual, expected)]
    return "last_not_turned" if corners[0] == corners[1] else "steps"


def down_mistake(outcome: Outcome, was_changed: bool) -> str:
    """Return the hint for a wrong result of BlockDown."""
    case, before, expected, actual, _ = outcome
    wrong = differences(expected, actual)
    if case.hint == "fall" and (actual["x"], actual["y"]) == (before["x"], before["y"] + 1):
        return "swapped_axes"
    if case.hint == "land" and was_changed and "board" in wrong:
        return "not_a_copy"
    if case.hint == "land" and actual["board"] == before["board"]:
        return "stack" if is_on_the_stack(outcome) else "not_fixed"
    if case.hint == "land" and all(actual["board"][x - 4][y] == "#" for x, y in before["cells"]):
        return "four_rows_off"
    if case.hint == "remove_row" and outcome.full_rows() and "lines" not in wrong:
        return "row_still_there"
    if case.name == "sticks_out" and actual["board"][-1] != expected["board"][-1]:
        return "negative_index"
    if "board" in wrong or expected["board"] == before["board"]:
        return case_hint(outcome)
    if "is_over" in wrong:
        if not actual["is_over"]:
            return "ends_late"
        return "saved_by_clear" if expected["lines"] > before["lines"] else "ends_early"
    if "score" in wrong and actual["score"] == expected["score"] - before["score"]:
        return "score_replaced"
    if wrong & {"score", "lines"}:
        return "score" if "score" in wrong else "lines"
    if actual["cells"] == [(x + 1, y) for x, y in before["cells"]]:
        return "blocked_copy_kept"
    return "no_next" if actual["cells"] == before["cells"] else "preview_lies"


def key_mistake(outcome: Outcome) -> str:
    """Return the hint for a wrong result of GetPlayerInput."""
    case, before, expected, actual, _ = outcome
    if actual == before:
        return "key_ignored"
    if case.argument != " ":
        return case.hint
    if actual["board"] == before["board"]:
        return "drop_fix" if actual["x"] > before["x"] + 1 else "key_drop"
    has_gone_too_far = outcome.extra_cells() > 0 or actual.get("x", 0) > expected.get("x", 0)
    return "drop_too_far" if has_gone_too_far else "key_drop"
