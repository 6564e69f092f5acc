"""The step view of a position, with no running game under it."""

from __future__ import annotations

from types import ModuleType

from common.saved.bindings import ACTIONS, key_table, labels
from common.texts import text
from engine.matches.ready_positions import POSITIONS, Position, position_timeline
from gui.window import Window


def ready_advice(window: Window, name: str) -> str:
    """Return which key to press in a ready position, and what to watch."""
    action = next(each for each in ACTIONS if ACTIONS[each].game_key == POSITIONS[name].try_key)
    return text(f"watch.{name}", key=labels(window.settings.keys["solo"][action][:1]))


def open_position(
    window: Window, position: Position, advice: str = "", rule_set: ModuleType | None = None
) -> None:
    """Closing the step view goes back to the screen that opened it."""
    timeline = position_timeline(position, rule_set)
    mode = timeline.beginning.mode
    keys = key_table(window.settings.keys, mode)
    window.open("steps", timeline, len(timeline.inputs), mode.rule_set.Update, keys, advice)
