"""The help: the rules of the mode at hand, and the keys as they are really bound."""

from __future__ import annotations

from typing import TYPE_CHECKING

from common.saved.bindings import seats_of
from common.texts import has, mode_title, text, text_or
from engine.modes import MODES, Mode
from gui.page import Box
from gui.panels import key_rows, table_card
from gui.screen import Dialog

if TYPE_CHECKING:
    from gui.app import App

OTHER_KEYS = {
    "pause": "P  Esc",
    "restart": "R  R",
    "help": "F1  H",
    "inspector": "F2",
    "sound": "M",
    "full_screen": "F11",
    "quit": "Ctrl+Q",
}


def rules_text(name: str, mode: Mode) -> str:
    rules = mode.rules
    rule_set = mode.rules_name if has(f"help.{mode.rules_name}") else "classic"
    parts = [
        text_or("", f"about.{name}"),
        text(f"help.{rule_set}", points=", ".join(str(rules.points(n)) for n in range(1, 5))),
    ]
    if rules.grades:
        scores = ", ".join(map(str, rules.level_scores[1:]))
        parts.append(text("help.levels", scores=scores, grades=", ".join(rules.grades[1:])))
    return "\n\n".join(filter(None, [*parts, text_or("", f"help.more.{name}")]))


class HelpScreen(Dialog):
    def __init__(self, app: App, mode: str) -> None:
        super().__init__(app)
        self.mode = mode

    def draw(self) -> None:
        page, mode = self.page, MODES[self.mode]
        self.draw_frame(text("help.title", mode=mode_title(self.mode)))
        page.write(Box(34, 88, 440, 500), rules_text(self.mode, mode), 20, align="nw", wrap=True)
        seats = seats_of(mode)
        for box, seat in zip(Box(500, 88, 470, 310).columns(len(seats)), seats):
            rows = key_rows(self.app.settings.keys, mode, seat)
            heading = [(text(f"seat.{seat}"), "")] if len(seats) > 1 else []
            table_card(page, box, heading + rows, size=18 - 2 * len(heading), split=0.48)
        others = [(text(name), keys) for name, keys in OTHER_KEYS.items()]
        table_card(page, Box(500, 408, 470, 242), others, size=17)
        self.buttons.add(Box(34, 604, 200, 46), text("back"), self.app.pop, "Escape")
