"""The demonstration: the computer plays, and shows why."""

from __future__ import annotations

from common.saved.bindings import KeyTable
from common.texts import text, text_or
from engine.computer.choice import Choice
from engine.computer.features import WEIGHTS
from engine.computer.player import ComputerPlayer, Strength
from gui.game.computer import start_computer, stop_computer
from gui.game.play_screen import PlayScreen
from gui.input.key_names import FASTER
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.panels import Label

PACE = Strength(key_ms=130, drop_ms=450)


class DemoScreen(PlayScreen):
    """A game that the computer plays, beside the features of its choice."""

    is_manual = False  # has the presenter taken the keyboard?

    def begin(self) -> None:
        super().begin()
        self.choose_player()

    def choose_player(self) -> None:
        self.computer = ComputerPlayer(PACE)
        if self.is_manual:
            stop_computer(self, 0)
        else:
            start_computer(self, 0, self.computer)

    def hand_over(self) -> None:
        """Give the game to the keyboard, or take it back."""
        self.clock.set_speed(1)
        if not self.match.is_over:
            self.is_manual = not self.is_manual
            self.choose_player()
            self.redraw()

    def game_keys(self) -> KeyTable:
        return super().game_keys() if self.is_manual else {}

    def on_other_key(self, key: Key) -> None:
        if key.name in FASTER and not self.is_manual:
            self.change_speed(FASTER[key.name])
        elif key.name == "Tab" and not key.is_repeat:
            self.hand_over()
        else:
            super().on_other_key(key)

    def draw_side(self, room: Box) -> None:
        canvas, (switch, room) = self.canvas, room.cut_bottom(38, gap=6)
        name = "demo.give_back" if self.is_manual else "demo.take_over"
        self.buttons.add(switch, text(name), self.hand_over, "Tab", size=17)
        self.values: list[Label] = []
        if self.is_manual:
            super().draw_side(room.cut_bottom(6)[1])
            return
        speed, room = room.cut_bottom(38, gap=6)
        self.draw_speed(speed)
        card = room.cut_bottom(min(400, room.height))[0]
        canvas.card(card)
        heading, *rows, total = card.inset(12, 8).rows(len(WEIGHTS) + 2, gap=0)
        canvas.write(heading, text("demo.heading"), 15, canvas.theme.faint)
        for row, (name, weight) in zip(rows, WEIGHTS.items()):
            title, value, times = row.split([16, 4, 7], gap=4)
            canvas.write(title, text_or(name, f"feature.{name}"), 15)
            self.values.append(Label(canvas, value, 15, canvas.theme.warm, "e"))
            canvas.write(times, f"× {weight}", 14, canvas.theme.faint)
        canvas.write(total, text("demo.total"), 16, bold=True)
        self.values.append(Label(canvas, total, 18, canvas.theme.warm, "e"))

    def paint(self) -> None:
        if self.views and not self.is_manual and not self.match.is_over:
            self.computer.plan(self.match.games[0])
            self.explain(self.computer.target)
        super().paint()

    def explain(self, choice: Choice | None) -> None:
        """Outline the chosen place, and show its features."""
        if choice:
            self.views[0].board.target = choice.cells()
            for label, value in zip(self.values, [*choice.features.values(), choice.value]):
                label.paint(f"{round(value, 1):g}")
