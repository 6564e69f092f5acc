"""The help: the rules of the mode at hand, and the keys as they are really bound."""

from __future__ import annotations

from common.saved.bindings import people_of
from common.texts import has, mode_title, text, text_or
from engine.matches.match import Setup
from engine.matches.modes import Mode
from engine.modern_game import LOCK_DELAY_MS, MAX_RESTARTS
from engine.modern_score import PLAIN, POINTS
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.panels import draw_table, key_rows
from gui.widgets.text_box import TextBox
from gui.window import Window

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
    speeds = [str(round(speed)) for speed in rules.speeds]
    speeds = speeds if len(speeds) <= 6 else [*speeds[:3], "…", speeds[-1]]
    points = POINTS[PLAIN][1:] if rule_set == "modern" else map(rules.points, range(1, 5))
    facts = {"points": ", ".join(map(str, points)), "delay": LOCK_DELAY_MS, "most": MAX_RESTARTS}
    parts = [
        text_or("", f"about.{name}", **rules._asdict()),
        text(f"help.{rule_set}", **facts),
        text("help.speeds" if speeds[1:] else "help.speed", speeds=", ".join(speeds)),
    ]
    if rules.grades:
        scores = ", ".join(map(str, rules.level_scores[1:]))
        parts.append(text("help.levels", scores=scores, grades=", ".join(rules.grades[1:])))
    return "\n\n".join(filter(None, [*parts, text_or("", f"help.more.{name}")]))


class HelpScreen(Dialog):
    """The rules of one mode as text, beside tables of the keys."""

    def __init__(self, window: Window, setup: Setup) -> None:
        super().__init__(window)
        self.setup, self.mode, self.seats = setup, setup.mode, setup.seats

    def draw(self) -> None:
        canvas, mode = self.canvas, self.setup.find_mode()
        self.draw_frame(text("help.title", mode=mode_title(self.mode)))
        self.text_box = TextBox(canvas, Box(30, 84, 460, 508), 18, canvas.theme.back)
        self.text_box.add(rules_text(self.mode, mode))
        sides = list(people_of(mode, self.seats).values()) or ["solo"]
        for box, side in zip(Box(500, 88, 470, 310).columns(len(sides)), sides):
            rows = key_rows(self.window.settings.keys, mode, side)
            heading = [(text(f"side.{side}"), "")] if len(sides) > 1 else []
            draw_table(canvas, box, heading + rows, size=18 - 3 * len(heading))
        others = [(text(name), keys) for name, keys in OTHER_KEYS.items()]
        draw_table(canvas, Box(500, 408, 470, 242), others, size=17)
        back, guide = Box(34, 604, 450, 46).columns(2)
        self.buttons.add(back, text("back"), self.window.pop, "Escape")
        if "guide" in self.window.table and not self.window.settings.games_only:
            self.buttons.add(guide, text("guide"), self.open_guide, "g")

    def open_guide(self) -> None:
        self.window.remove_top()
        self.window.switch_to("guide")

    def on_key(self, key: Key) -> None:
        if not self.text_box.on_key(key):
            super().on_key(key)
