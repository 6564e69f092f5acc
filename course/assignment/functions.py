"""Define each checked function: its parameters, weight, groups and test cases.

The starter, the checker, the marks, the hand-out and the screens all read FUNCTIONS. To add a
function, add its record here, its answer to templates/model_answers.py, and its texts to the
language files: does.NAME, starter.NAME, and a text for each new group and each new hint.

A function's cases go from easy to hard, and the student is shown the first that fails.
They are written for the classic board; reference.py adapts them to any other.
"""

from __future__ import annotations

from typing import NamedTuple, Sequence

from course.assignment.cases import Case


class Group(NamedTuple):
    """A group of cases. A student earns its share of the weight if all of its cases pass."""

    share: float  # in percent
    cases: str = ""  # the names of its cases, with spaces between them


class Function(NamedTuple):
    """The description of one function that students write."""

    parameters: str  # as written in its def line
    weight: int  # unless the teacher sets another
    groups: dict[str, Group]  # for partial credit; the shares add up to 100
    returns: str = ""  # "picture", "block" or "game"; "" if it changes the game instead
    cases: Sequence[Case] = ()
    random_arguments: Sequence[int | str] = ()  # what a random case passes after the game


# The rare cases (ABOVE and OVER) are worth at most 10% of a function, and so of the whole mark.
ABOVE = Group(8, "above above_full_floor above_at_wall entering top_row saved sticks_out")
OVER, RANDOM = Group(2, "over"), Group(10, "random")
WALLS = "near_wall at_wall near_floor on_floor"

FLOOR = ["#########."] * 3  # a negative row index wrongly reads these bottom rows
SLOT = ["####..####"]
WELL = ["#########."]
TOWER = ["....#....."]

FUNCTIONS = {
    "Update": Function(
        "game", weight=10, returns="picture",
        groups={
            "draws": Group(55, "open"), "corners": Group(27, "corner"),
            "random": RANDOM, "above": ABOVE,
        },
        cases=[
            Case("open", hint="draw_block", letter="L", board=["##..JJ...."]),
            Case("corner", hint="draw_cells_only", letter="O", x=17, y=7, board=["#######..."] * 2),
            Case("corner", hint="left_edge", letter="O", x=17, y=-1),
            Case("above", hint="negative_index", letter="T", x=-3),
            Case("entering", hint="top_edge", letter="T", x=-2),
        ],
    ),
    "BlockMove": Function(
        "game, dy", weight=15, random_arguments=(-1, +1),
        groups={
            "moves": Group(30, "open"), "stack": Group(25, "beside_stack overhang"),
            "walls": Group(25, WALLS), "random": RANDOM, "above": ABOVE, "over": OVER,
        },
        cases=[
            Case("open", hint="move", argument=-1),
            Case("open", hint="move", argument=+1),
            Case("beside_stack", hint="stack", letter="O", x=17, y=3, argument=-1,
                 board=["...#......"] * 2),
            Case("beside_stack", hint="letters_are_filled", letter="O", x=17, y=3, argument=+1,
                 board=["......J..."] * 2),
            Case("near_wall", hint="left_edge", letter="O", x=5, y=0, argument=-1),
            Case("at_wall", hint="left_wall", letter="O", x=5, y=-1, argument=-1),
            Case("near_wall", hint="right_edge", letter="O", x=5, y=6, argument=+1),
            Case("at_wall", hint="right_wall", letter="O", x=5, y=7, argument=+1),
            Case("on_floor", hint="floor_edge", letter="O", x=17, y=3, argument=+1),
            Case("overhang", hint="cells_only", letter="T", x=16, y=3, argument=+1,
                 board=["...#..#..."] * 2),
            Case("above", hint="above_is_free", letter="T", x=-3, y=3, argument=-1),
            Case("above_full_floor", hint="negative_index", letter="T", x=-3, y=3, argument=-1,
                 board=FLOOR),
            Case("above_at_wall", hint="walls_go_on", letter="O", x=-3, y=-1, argument=-1),
            Case("above_at_wall", hint="walls_go_on", letter="O", x=-3, y=7, argument=+1),
            Case("top_row", hint="top_edge", letter="O", x=-2, y=4, argument=-1, board=TOWER * 20),
            Case("over", hint="over", argument=-1, is_over=True),
        ],
    ),
    "BlockRotate": Function(
        "game", weight=15,
        groups={
            "turns": Group(40, "open"), "stack": Group(20, "beside_stack"),
            "walls": Group(20, WALLS), "random": RANDOM, "above": ABOVE, "over": OVER,
        },
        cases=[
            Case("open", hint="turn", letter="L"),
            Case("open", hint="turn", letter="I"),
            Case("open", hint="turn", letter="O"),
            Case("beside_stack", hint="stack", letter="I", x=15, y=3,
                 board=["#####.####"] * 4, turns=1),
            Case("beside_stack", hint="letters_are_filled", letter="I", x=15, y=3,
                 board=["JJJJJ.LLLL"] * 4, turns=1),
            Case("near_wall", hint="left_edge", letter="I", x=5, y=0, turns=1),
            Case("at_wall", hint="left_wall", letter="I", x=5, y=-1, turns=1),
            Case("near_wall", hint="right_edge", letter="I", x=5, y=6, turns=1),
            Case("at_wall", hint="right_wall", letter="I", x=5, y=7, turns=1),
            Case("near_floor", hint="floor_edge", letter="I", x=16),
            Case("on_floor", hint="floor", letter="I", x=17),
            Case("above", hint="above_is_free", letter="T", x=-3),
            Case("above_full_floor", hint="negative_index", letter="T", x=-3, y=3, board=FLOOR),
            Case("above_at_wall", hint="walls_go_on", letter="I", x=-3, y=-1, turns=1),
            Case("top_row", hint="top_edge", letter="I", x=-3, y=2, board=TOWER * 20),
            Case("over", hint="over", is_over=True),
        ],
    ),
    "GenerateBlock": Function(
        "game", weight=10, returns="block",
        groups={"shapes": Group(35), "start": Group(25), "own": Group(15), "fair": Group(25)},
    ),
    "InitGame": Function(
        "seed=None", weight=10, returns="game",
        groups={"fresh": Group(40), "two_blocks": Group(30), "separate": Group(30)},
    ),
    "BlockDown": Function(
        "game", weight=30,
        groups={
            "falls": Group(15, "open near_floor near_wall"),
            "lands": Group(20, "on_stack on_floor overhang corner"),
            "clears": Group(
                20, "almost_full one_row two_rows four_rows gap tall_stack top_row_full"
            ),
            "scores": Group(10),
            "ends": Group(15, "just_fits sticks_out top_row"),
            "random": RANDOM, "above": ABOVE, "over": OVER,
        },
        cases=[
            Case("open", hint="fall"),
            Case("near_floor", hint="floor_edge", letter="O", x=16),
            Case("near_wall", hint="left_edge", letter="O", x=5, y=-1),
            Case("near_wall", hint="right_edge", letter="O", x=5, y=7),
            Case("on_stack", hint="land", letter="O", x=16, y=3, board=TOWER),
            Case("on_stack", hint="letters_are_filled", letter="O", x=16, y=3,
                 board=["....J....."]),
            Case("on_floor", hint="floor", letter="O", x=17),
            Case("overhang", hint="fix_cells_only", letter="T", x=16, y=3,
                 board=["...#.#....", "...###...."]),
            Case("corner", hint="left_edge", letter="O", x=17, y=-1),
            Case("corner", hint="right_edge", letter="O", x=17, y=7),
            Case("almost_full", hint="almost_full", letter="O", x=17, y=3,
                 board=[".###..####", "####..###."]),
            Case("one_row", hint="remove_row", letter="O", x=17, y=3, board=SLOT),
            Case("one_row", hint="remove_row", letter="O", x=16, y=3, board=[*SLOT, *TOWER],
                 score=7),
            Case("two_rows", hint="scan_again", letter="O", x=17, y=3, board=SLOT * 2),
            Case("four_rows", hint="scan_again", letter="I", x=16, y=7, board=WELL * 4, turns=1),
            Case("gap", hint="gap", letter="I", x=16, y=7,
                 board=[*WELL, ".########.", *WELL, *WELL], turns=1),
            Case("tall_stack", hint="top_row_empty", letter="O", x=17, y=3,
                 board=["#........."] * 19 + SLOT),
            Case("above", hint="above_is_free", letter="T", x=-3),
            Case("above_full_floor", hint="negative_index", letter="T", x=-3, y=3, board=FLOOR),
            Case("just_fits", hint="ends_early", letter="O", x=-1, y=3, board=TOWER * 18),
            Case("sticks_out", hint="ends_late", letter="O", x=-2, y=3, board=TOWER * 19),
            Case("sticks_out", hint="ends_late", letter="J", x=-2, y=3, board=TOWER * 19),
            Case("top_row", hint="top_edge", letter="O", x=-3, y=3, board=TOWER * 20),
            Case("top_row_full", hint="clear_top_row", letter="I", x=-2, y=3,
                 board=["###....###", *TOWER * 19]),
            Case("saved", hint="saved_cells", letter="O", x=-2, y=3, board=SLOT + TOWER * 19),
            Case("over", hint="over", is_over=True),
        ],
    ),
    "GetPlayerInput": Function(
        "game, key", weight=10, random_arguments="adws ",
        groups={
            "keys": Group(45, "open"), "drops": Group(25, "on_floor two_rows"),
            "other_keys": Group(10), "random": RANDOM, "above": ABOVE, "over": OVER,
        },
        cases=[
            Case("open", hint="key_move", argument="a"),
            Case("open", hint="key_move", argument="d"),
            Case("open", hint="key_turn", argument="w"),
            Case("open", hint="key_down", argument="s"),
            Case("open", hint="key_drop", argument=" "),
            Case("on_floor", hint="key_drop", letter="O", x=17, y=3, argument=" "),
            Case("two_rows", hint="key_drop", letter="O", x=5, y=3, argument=" ", board=SLOT * 2),
            Case("above", hint="key_drop", letter="I", x=-3, y=3, argument=" ", next_letter="I"),
            Case("sticks_out", hint="key_drop", letter="O", x=-3, y=3, argument=" ",
                 board=TOWER * 19),
            Case("open", hint="other_key", argument="x"),
            Case("open", hint="other_key", argument="q"),
            Case("over", hint="over", argument=" ", is_over=True),
        ],
    ),
}  # fmt: skip

HELPERS = {  # given in the starter unless the teacher withholds them, each with its parameters
    "cells": "block",
    "is_free": "board, x, y",
    "is_blocked": "board, block",
    "drop_distance": "board, block",
    "copy_block": "block",
    "copy_grid": "grid",
    "empty_grid": "height, width",
    "shape_grid": "letter",
}
PLAYER_FUNCTION = "ChooseKeys"  # the one function of the second assignment, the computer player
MOVE_FUNCTIONS = ("BlockMove", "BlockRotate", "BlockDown")  # GetPlayerInput calls them
ASKED_FOR = (*FUNCTIONS, PLAYER_FUNCTION)


def parameters_of(name: str) -> str:
    """Return a function's or a helper's parameters, as written in its def line."""
    if name == PLAYER_FUNCTION:
        return "game"
    return HELPERS[name] if name in HELPERS else FUNCTIONS[name].parameters


def signature(name: str) -> str:
    """Return a function's or a helper's name with its parameters.

    >>> signature("BlockMove"), signature("cells")
    ('BlockMove(game, dy)', 'cells(block)')
    """
    return f"{name}({parameters_of(name)})"
