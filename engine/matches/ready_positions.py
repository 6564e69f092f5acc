"""Positions to look at in the inspector. Press one more key to see what each position shows."""

from __future__ import annotations

from typing import NamedTuple

from engine.matches.match import Input, Setup, start
from engine.matches.timeline import Timeline


class Position(NamedTuple):
    """How to set a position up, and the key to try in it."""

    mode: str
    board: list[str]
    blocks: str
    keys: str  # played beforehand
    try_key: str  # the key to press next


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
    position = POSITIONS[name]
    setup = Setup(position.mode, seed=1, board=tuple(position.board), blocks=position.blocks)
    return Timeline(start(setup), [Input(0, (0,), key) for key in position.keys])
