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


POSITIONS = {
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
