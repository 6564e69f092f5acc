"""Which held keys repeat.

The system's own repeat will not do: its speed differs from machine to machine, and it stops for
one player as soon as the other presses a key.
"""

from __future__ import annotations

from common.saved.bindings import KeyTable

SIDEWAYS = ("a", "d")
REPEATING = ("a", "d", "s")


def is_latest(name: str, held: list[str], game_keys: KeyTable) -> bool:
    """Of left and right, or of two keys for one move, only the one pressed last repeats."""
    player, game_key = game_keys[name]
    rivals = [(player, key) for key in (SIDEWAYS if game_key in SIDEWAYS else [game_key])]
    return name == [other for other in held if game_keys.get(other) in rivals][-1]
