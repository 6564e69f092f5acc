"""The dialog that sets the seed, so that a whole class can play the same blocks."""

from __future__ import annotations

import re

from common.texts import text
from gui.dialogs import Question
from gui.window import Window

MAX_DIGITS = 18


def seed_dialog(window: Window) -> Question:
    """Ask for a number. It holds for every game until the window closes, as --seed does."""

    def accept(typed: str) -> str:
        if typed and not re.fullmatch(rf"-?\d{{1,{MAX_DIGITS}}}", typed):
            return text("seed.bad", most=MAX_DIGITS)
        window.defaults = window.defaults._replace(seed=int(typed) if typed else None)
        return ""

    seed = window.defaults.seed
    return Question(window, "seed", "" if seed is None else str(seed), accept)
