"""The dialog that chooses who plays a duel, and by which rules."""

from __future__ import annotations

from functools import partial

from common.saved.settings import next_choice
from common.texts import mode_title, text
from engine.matches.match import FILES_SEAT, HUMAN, SEATS
from engine.matches.modes import MODES
from engine.problem import Problem
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import MAIN
from gui.widgets.file_dialog import PROGRAMS, choose_file
from gui.window import Window


class DuelSetup(Dialog):
    """Who sits on each side, and the mode."""

    width, height = 520, 380

    def __init__(self, window: Window, opponent: str) -> None:
        """It opens with the choices that were last made for this kind of opponent."""
        super().__init__(window)
        self.title = "menu.two" if opponent == HUMAN else "menu.computer"
        first = {"left": HUMAN, "right": opponent, "rules": "duel"}
        self.choices: dict[str, str] = window.remembered.setdefault(self.title, first)

    def draw(self) -> None:
        self.draw_frame(text(self.title))
        left, right, rules, last = Box(30, 90, 460, 260).rows(4, gap=14)
        start, back = last.columns(2)
        self.buttons.add(start, text("duel.start"), self.begin, look=MAIN)
        self.buttons.add(back, text("back"), self.window.pop, "Escape")
        duels = [name for name in MODES if MODES[name].exchange]
        seats = [*SEATS, "file"] if "file_game" in self.window.table else SEATS
        for box, side in [(left, "left"), (right, "right")]:
            value = text(f"player.{self.choices[side]}")
            self.draw_choice(box, side, seats, f"side.{side}", value)
        rule_set = mode_title(MODES[self.choices["rules"]].rules_name)
        self.draw_choice(rules, "rules", duels, "duel.rules", rule_set)

    def on_key(self, key: Key) -> None:
        """After a choice, Enter starts the game. It must not change that choice again."""
        if key.name == "Return" and self.buttons.items[self.buttons.focus or 0].adjust:
            self.buttons.set_focus(0)
        super().on_key(key)

    def draw_choice(self, box: Box, name: str, among: list[str], title: str, value: str) -> None:
        def adjust(direction: int) -> None:
            self.choices[name] = next_choice(among, self.choices[name], direction)
            self.redraw()

        self.buttons.add(box, text(title), partial(adjust, +1), value=value, adjust=adjust)

    def begin(self) -> None:
        """A side that a student's player plays asks for its file now."""
        seats, mode = (self.choices["left"], self.choices["right"]), self.choices["rules"]
        if "file" in seats and MODES[mode].rules_name != "classic":
            raise Problem("classic_only")
        files = ["", ""]
        for number, side in enumerate(["left", "right"]):
            if seats[number] == "file":
                if not (name := choose_file(self.window.root, f"side.{side}", PROGRAMS)):
                    return
                files[number] = name
        taken = tuple(FILES_SEAT if seat == "file" else seat for seat in seats)
        setup = self.window.defaults._replace(mode=mode, level=1, seats=taken)
        self.window.pop()
        if any(files):
            self.window.open("file_game", setup, files)
        else:
            self.window.start_game(setup)
