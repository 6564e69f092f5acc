"""The old names of modules and functions that have moved. A reader can skip this file.

Importing `engine` runs it, so that older programs and students' files keep working.
"""

from __future__ import annotations

import inspect
import sys
from functools import wraps
from types import ModuleType
from typing import Any, Callable

from engine import game, modern_game
from engine.computer import fast_choice, fast_features, player
from engine.matches import duel, events, match, modes, ready_positions, replay, timeline
from engine.tracing import stepper, trace, type_checks

old_duel = ModuleType("engine.duel")  # a copy, because its functions take an old keyword
vars(old_duel).update({name: value for name, value in vars(duel).items() if name[0] != "_"})

OLD_MODULES = {
    "bot": fast_choice,
    "duel": old_duel,
    "events": events,
    "features": fast_features,
    "match": match,
    "modes": modes,
    "pilot": player,
    "ready_positions": ready_positions,
    "replay": replay,
    "shapecheck": type_checks,
    "stepper": stepper,
    "timeline": timeline,
    "trace": trace,
}
OLD_NAMES = [  # where it is, the old name, today's name
    (game, "glance", "quick_copy"),
    (match, "MOST_INPUTS", "MAX_INPUTS"),
    (modern_game, "MOST_RESTARTS", "MAX_RESTARTS"),
    (player, "Pilot", "ComputerPlayer"),
    (trace, "MOST_ITEMS", "MAX_ITEMS"),
    (trace, "MOST_STEPS", "MAX_STEPS"),
    (trace, "keepsake", "copy_value"),
]
TAKE_DICE = ["exchange_classic", "exchange_modern", "rise_waiting_rows", "striped_row"]


def with_old_keyword(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    """Return a function that also takes the keyword `new` under the name `old`."""

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if old in keywords:
            keywords[new] = keywords.pop(old)
        return function(*arguments, **keywords)

    return call


def add_old_member(owner: Any, old: str, new: str, *methods: str) -> None:
    """Let a class's attribute be read, set, and given to some methods, under its old name."""
    alias = property(lambda self: getattr(self, new), lambda self, v: setattr(self, new, v))
    setattr(owner, old, alias)
    for name in methods:
        setattr(owner, name, with_old_keyword(getattr(owner, name), old, new))


for old_name, module in OLD_MODULES.items():
    sys.modules[f"engine.{old_name}"] = module
    setattr(sys.modules["engine"], old_name, module)
for module, old_name, new_name in OLD_NAMES:
    setattr(module, old_name, getattr(module, new_name))
for old_name in TAKE_DICE:
    old_function: Any = with_old_keyword(getattr(duel, old_name), "dice", "rng")
    *first, last = inspect.signature(old_function).parameters.values()
    old_function.__signature__ = inspect.Signature([*first, last.replace(name="dice")])
    setattr(old_duel, old_name, old_function)
add_old_member(match.Match, "dice", "rng", "__init__")
add_old_member(player.ComputerPlayer, "dice", "rng")
add_old_member(player.Strength, "slips", "mistake_rate", "__new__", "_replace")
