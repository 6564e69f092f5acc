"""Repeat left, right and down while their keys are held.

The system's own repeat differs in speed from machine to machine, and it stops for one player as
soon as the other presses a key. So the game ignores it, and plans repeats on its own clock.
"""

from __future__ import annotations

from functools import partial
from typing import Callable

from common.saved.bindings import KeyTable
from gui.game.clock import Clock
from gui.input.keyboard import Key
from gui.window import Window

SIDEWAYS, DOWN = ("a", "d"), "s"


class Repeats:
    """The repeats that are planned. Each is a job on the clock, under the name of its key."""

    def __init__(
        self,
        window: Window,
        clock: Clock,
        game_keys: Callable[[], KeyTable],
        on_repeat: Callable[[int, str], None],  # called with the player and the game key
    ) -> None:
        self.window, self.clock = window, clock
        self.game_keys, self.on_repeat = game_keys, on_repeat
        self.spent: set[str] = set()  # keys that do nothing until they are pressed again

    def forget(self, key: Key) -> None:
        """Drop the repeat that this key's previous tap has planned, or it would move twice."""
        if not key.is_repeat:
            self.clock.cancel(key.name)

    def start(self, key: Key, game_key: str) -> None:
        """Plan a key's first repeat. On Linux a held key seems released now and then: resume."""
        settings, again = self.window.settings, partial(self.repeat, key.name)
        if game_key not in (*SIDEWAYS, DOWN):
            return
        if not key.is_repeat:
            self.spent.discard(key.name)
            self.clock.after(key.name, settings.repeat_delay, again)
        elif key.name not in self.clock.jobs:
            self.clock.after(key.name, self.interval(key.name), again)

    def interval(self, name: str) -> float:
        settings, is_down = self.window.settings, self.game_keys()[name][1] == DOWN
        return settings.repeat_every / (settings.drop_speed if is_down else 1)

    def end_down(self, player: int) -> None:
        """Stop a held Down, because its block has landed. It must not land the next one too."""
        self.spent |= {name for name, use in self.game_keys().items() if use == (player, DOWN)}

    def repeat(self, name: str) -> None:
        held, game_keys = list(self.window.keyboard.held.values()), self.game_keys()
        if name in held and name in game_keys and name not in self.spent:
            self.clock.after(name, self.interval(name), partial(self.repeat, name))
            if is_latest(name, held, game_keys):
                self.on_repeat(*game_keys[name])


def is_latest(name: str, held: list[str], game_keys: KeyTable) -> bool:
    """Of left and right, or of two keys for one move, only the one pressed last repeats."""
    player, game_key = game_keys[name]
    rivals = [(player, key) for key in (SIDEWAYS if game_key in SIDEWAYS else [game_key])]
    return name == [other for other in held if game_keys.get(other) in rivals][-1]
