"""The dialog that chooses who plays a duel, and by which rules."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Callable

from common.saved.settings import stepped
from common.texts import mode_title, text
from engine.match import HUMAN, SEATS, Setup
from engine.modes import MODES
from gui.page import Box
from gui.screen import Dialog

if TYPE_CHECKING:
    from gui.app import App


class DuelSetup(Dialog):
    width, height = 520, 380

    def __init__(self, app: App, start: Callable[[Setup], None]) -> None:
        super().__init__(app)
        self.start = start
        self.choices = {"left": HUMAN, "right": HUMAN, "rules": "duel"}

    def draw(self) -> None:
        self.draw_frame(text("mode.duel"))
        left, right, rules, last = Box(30, 90, 460, 260).rows(4, gap=14)
        start, back = last.columns(2)
        self.buttons.add(start, text("duel.start"), self.begin)
        self.buttons.add(back, text("back"), self.app.pop, "Escape")
        duels = [name for name in MODES if MODES[name].exchange]
        for box, side in [(left, "left"), (right, "right")]:
            self.draw_choice(box, side, SEATS, f"seat.{side}", text(f"player.{self.choices[side]}"))
        rule_set = mode_title(MODES[self.choices["rules"]].rules_name)
        self.draw_choice(rules, "rules", duels, "duel.rules", rule_set)

    def draw_choice(self, box: Box, name: str, among: list[str], title: str, value: str) -> None:
        def adjust(direction: int) -> None:
            self.choices[name] = stepped(among, self.choices[name], direction)
            self.redraw()

        self.buttons.add(box, text(title), partial(adjust, +1), value=value, adjust=adjust)

    def begin(self) -> None:
        seats = (self.choices["left"], self.choices["right"])
        self.app.pop()
        self.start(self.app.defaults._replace(mode=self.choices["rules"], level=1, seats=seats))
