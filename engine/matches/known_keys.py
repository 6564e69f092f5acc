"""Find out which keys a rule set's GetPlayerInput knows, so that nobody has to list them twice.

A reader can skip this file.
"""

from __future__ import annotations

from functools import lru_cache
from types import ModuleType

from engine.game import copy_game


@lru_cache(maxsize=None)
def keys_asked_about(rule_set: ModuleType) -> set[str]:
    """Press a key that notes each key with which it is compared, and return those.

    >>> from engine import classic
    >>> sorted(keys_asked_about(classic))
    [' ', 'a', 'd', 's', 'w']
    """
    asked = set()

    class NoKey(str):
        """A key that equals no other."""

        __hash__ = str.__hash__

        def __eq__(self, other: object) -> bool:
            asked.add(str(other))
            return False

    rule_set.GetPlayerInput(rule_set.InitGame(0), NoKey("\0"))
    return asked


@lru_cache(maxsize=None)
def knows_key(rule_set: ModuleType, key: str) -> bool:
    """Does GetPlayerInput ask about this key, or does the key change a new game?"""
    if key in keys_asked_about(rule_set):
        return True
    game = rule_set.InitGame(0)
    before = copy_game(game)
    rule_set.GetPlayerInput(game, key)
    return bool(game != before)
