"""The dialog that chooses who plays a duel, and by which rules."""

from __future__ import annotations

from functools import partial

from common.saved.settings import next_choice
from common.texts import mode_title, text
from engine.matches.match import HUMAN, SEATS
from engine.matches.modes import MODES
from gui.dialogs import Dialog
from gui.widgets.box import Box
from gui.window import Window


class DuelSetup(Dialog):
    """Who sits on each side, and the mode."""

    width, height = 520, 380

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.choices = {"left": HUMAN, "right": HUMAN, "rules": "duel"}

    def draw(self) -> None:
        self.draw_frame(text("mode.duel"))
        left, right, rules, last = Box(30, 90, 460, 260).rows(4, gap=14)
        start, back = last.columns(2)
        self.buttons.add(start, text("duel.start"), self.begin)
        self.buttons.add(back, text("back"), self.window.pop, "Escape")
        duels = [name for name in MODES if MODES[name].exchange]
        for box, side in [(left, "left"), (right, "right")]:
            self.draw_choice(box, side, SEATS, f"side.{side}", text(f"player.{self.choices[side]}"))
        rule_set = mode_title(MODES[self.choices["rules"]].rules_name)
        self.draw_choice(rules, "rules", duels, "duel.rules", rule_set)

    def draw_choice(self, box: Box, name: str, among: list[str], title: str, value: str) -> None:
        def adjust(direction: int) -> None:
            self.choices[name] = next_choice(among, self.choices[name], direction)
            self.redraw()

        self.buttons.add(box, text(title), partial(adjust, +1), value=value, adjust=adjust)

    def begin(self) -> None:
        seats = (self.choices["left"], self.choices["right"])
        self.window.pop()
        self.window.start_game(
            self.window.defaults._replace(mode=self.choices["rules"], level=1, seats=seats)
        )
