"""Which sound to play, and whether it may. The playing itself happens in another thread."""

from __future__ import annotations

from time import perf_counter
from typing import TYPE_CHECKING

from engine.game import Game
from engine.matches.events import Events, is_near_top
from gui.sound.synth import EFFECTS

if TYPE_CHECKING:
    from gui.sound.output import Output


def sound_for(all_events: list[Events], games: list[Game], is_by_hand: bool = True) -> str | None:
    """Return the most important sound that one input has caused."""
    earned: list[str] = []
    for events, game in zip(all_events, games):
        before = events.before or game
        happened = {
            "hold": is_by_hand and not events.locked and game.held_block() != before.held_block(),
            "turn": is_by_hand and events.turned,
            "move": is_by_hand and events.moved,
            "drop": events.locked and before.room_below() > 0,
            "lock": events.locked,
            "danger": events.locked and is_near_top(game) and not is_near_top(before),
            f"clear{min(4, len(events.cleared))}": bool(events.cleared),
            "incoming": events.risen > 0,
            "special": events.locked and bool(game.special_clears()),
            "level": events.levelled,
            "end": events.ended,
            "goal": events.ended and game.rules.is_goal(game.lines),
        }
        earned += [name for name, has_happened in happened.items() if has_happened]
    return max(earned, key=lambda name: EFFECTS[name].importance) if earned else None


class Speaker:
    """The sound that is playing, so that a less important one does not cut it off."""

    def __init__(self) -> None:
        self.output: Output | None = None
        self.importance = 0  # of the sound that is playing
        self.busy_until = 0.0

    def play(self, name: str) -> None:
        effect, now = EFFECTS[name], perf_counter()
        if now < self.busy_until and effect.importance <= self.importance:
            return
        self.importance, self.busy_until = effect.importance, now + effect.seconds
        if self.output is None:
            from gui.sound.output import Output  # only now: it would slow every start down

            self.output = Output()
        self.output.requests.put(name)

    def close(self) -> None:
        if self.output:
            self.output.close()
