"""Repeat held keys by our own timing.

The system's repeat will not do: its speed differs from machine to machine, and it stops for
one player as soon as the other presses a key.
"""

from __future__ import annotations

from typing import Callable

from common.saved.settings import Settings
from gui.keyboard import Key, Keyboard
from gui.timer import Timer

SIDEWAYS = ("a", "d")
REPEATING = ("a", "d", "s")


class HeldKeys:
    def __init__(
        self,
        timer: Timer,
        keyboard: Keyboard,
        settings: Settings,
        send: Callable[[tuple[int, ...], str], None],
    ) -> None:
        self.timer, self.keyboard, self.settings, self.send = timer, keyboard, settings, send
        self.table: dict[str, tuple[int, str]] = {}  # name -> player and engine key

    def press(self, key: Key) -> None:
        player, game_key = self.table[key.name]
        if not key.is_repeat:
            self.send((player,), game_key)
        # A system repeat matters only if our job ended between its false release and its press.
        if game_key in REPEATING and not (key.is_repeat and key.name in self.timer.jobs):
            wait = self.settings.repeat_every if key.is_repeat else self.settings.repeat_delay
            self.timer.later(key.name, wait, lambda: self.repeat(key.name))

    def repeat(self, name: str) -> None:
        held = [other for other in self.keyboard.held.values() if other in self.table]
        if name not in held:
            return
        self.timer.later(name, self.settings.repeat_every, lambda: self.repeat(name))
        player, game_key = self.table[name]
        rivals = [(player, key) for key in (SIDEWAYS if game_key in SIDEWAYS else [game_key])]
        latest = [other for other in held if self.table[other] in rivals][-1]
        if name == latest:  # of left and right, the later press wins
            self.send((player,), game_key)
