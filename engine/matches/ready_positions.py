"""Positions to look at in the inspector. Press one more key to see what each position shows."""

from __future__ import annotations

from types import ModuleType
from typing import NamedTuple

from engine.matches.match import Input, Setup, play, start
from engine.matches.modes import MODES
from engine.matches.timeline import Timeline
from engine.problem import Problem


class Position(NamedTuple):
    """How to set a position up, and the key to try in it."""

    mode: str
    board: list[str]
    blocks: str
    keys: str  # played beforehand
    try_key: str = ""  # the key to press next


DRAWN_FOR = 20, 10  # the rows and columns of the board that these are drawn for
DRAWN = {
    "wall": Position("classic", [], "T", "s" * 9 + "aaa", "a"),
    "refused_turn": Position("classic", ["#####.####"] * 6, "I", "w" + "s" * 18, "w"),
    "four_rows": Position("classic", ["#########."] * 4, "I", "wdddd" + "s" * 19, "s"),
    "gap": Position(
        "classic", ["#########.", "##.######.", "#########.", "####.####."], "I",
        "wdddd" + "s" * 19, "s",
    ),
    "saved": Position("classic", ["####..####", *["....#....."] * 19], "O", "s", "s"),
    "end": Position("classic", ["....#....."] * 19, "O", "s", "s"),
    "kick": Position("modern", [], "T", "s" * 10 + "waaaa", "w"),
    "t_spin": Position(
        "modern", ["####......", "###...####", "####.#####"], "T", "w" + "s" * 20, "w"
    ),
}  # fmt: skip


def enlarged(position: Position) -> Position:
    """Fit a position to a larger board: move its block back, and fill the rest from the floor."""
    rules, (height, width) = MODES[position.mode].rules, DRAWN_FOR
    size = 4 if position.mode == "classic" else 3  # of the block's grid
    further_right = (rules.width - size) // 2 - (width - size) // 2
    rows = [row.ljust(rules.width, "#" if row.count("#") > 3 else ".") for row in position.board]
    rows += ["." + "#" * (rules.width - 1)] * (rules.height - height if rows else 0)
    return position._replace(board=rows, keys="a" * further_right + position.keys)


def fits(position: Position) -> bool:
    rules = MODES[position.mode].rules
    is_large_enough = rules.height >= DRAWN_FOR[0] and rules.width >= DRAWN_FOR[1]
    return is_large_enough and position.blocks in rules.letters


POSITIONS = {name: enlarged(position) for name, position in DRAWN.items() if fits(position)}


def ready_timeline(name: str) -> Timeline:
    return position_timeline(POSITIONS[name])


def position_timeline(position: Position, rule_set: ModuleType | None = None) -> Timeline:
    if position.mode not in MODES:
        raise Problem("bad_choice", option="mode", found=position.mode, choices=", ".join(MODES))
    setup = Setup(position.mode, seed=1, board=tuple(position.board), blocks=position.blocks)
    return Timeline(start(setup, rule_set), [Input(0, (0,), key) for key in position.keys])


def without_landing(position: Position) -> Position:
    """Return a position with only those keys that move its first block, up to where it would land.

    >>> without_landing(Position("mini", [], "O", "aaaaad" + "s" * 99)).keys == "aad" + "s" * 18
    True
    """
    match, keys = position_timeline(position).match_at(0), ""
    for key in position.keys:
        before = match.games[0].now_block
        if play(match, Input(0, (0,), key))[0].locked:
            break
        keys += key if match.games[0].now_block != before else ""
    return position._replace(keys=keys)
