"""The ways to play. A new mode is one more entry in MODES.

Try: add  "wide": Mode(classic, Rules(width=14)),  and run  python tetris.py wide
To deal T and a block of your own:  Rules(letters="TP", shapes={**SHAPES, "P": ["##", "#."]})
"""

from __future__ import annotations

from types import ModuleType
from typing import NamedTuple

from engine import classic, modern
from engine.blocks import SHAPES
from engine.matches import duel
from engine.modern_game import MARATHON, SPRINT
from engine.problem import Problem
from engine.rules import CLASSIC, DUEL, MINI, Rules

# The seven functions of a rule set, in a good order to learn them.
SEVEN = (
    "Update",
    "BlockMove",
    "BlockRotate",
    "GenerateBlock",
    "InitGame",
    "BlockDown",
    "GetPlayerInput",
)


class Mode(NamedTuple):
    """A rule set with its numbers, and who plays it."""

    rule_set: ModuleType  # a module with the seven functions
    rules: Rules
    exchange: duel.Exchange | None = None  # in a duel: the function that sends rows to the opponent
    is_demo: bool = False  # the computer plays

    @property
    def players(self) -> int:
        return 2 if self.exchange else 1

    @property
    def rules_name(self) -> str:
        """The name of the rule set, such as "classic"."""
        return self.rule_set.__name__.split(".")[-1]

    @property
    def top_level(self) -> int:
        return len(self.rules.speeds)


def check_rules(rules: Rules, mode: str) -> None:
    """Refuse a mode's rules before its game begins, if they would fail in the middle of it."""
    if not rules.speeds or min(rules.speeds) <= 0 or not rules.letters or rules.height < 1:
        raise Problem("empty_rules", mode=mode)
    for letter in rules.letters:
        shape = (rules.shapes or SHAPES).get(letter)
        if not shape or not letter.isupper():
            raise Problem("no_shape", mode=mode, letter=letter)
        if any(len(row) != len(shape) for row in shape) or "#" not in "".join(shape):
            raise Problem("bad_shape", letter=letter)
        if len(shape) > rules.width:
            raise Problem("narrow_board", mode=mode, letter=letter, size=len(shape))


MODES = {
    "classic": Mode(classic, CLASSIC),
    "mini": Mode(classic, MINI),
    "modern": Mode(modern, MARATHON),
    "sprint": Mode(modern, SPRINT),
    "duel": Mode(classic, DUEL, exchange=duel.exchange_classic),
    "modern-duel": Mode(modern, MARATHON, exchange=duel.exchange_modern),
    "demo": Mode(classic, CLASSIC, is_demo=True),
    "modern-demo": Mode(modern, MARATHON, is_demo=True),
}
SOLO_MODES = [name for name, mode in MODES.items() if mode.players == 1 and not mode.is_demo]
