"""The end screens."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from common.replay_files import save_replay
from common.saved import scores
from common.saved.bindings import key_table
from common.texts import text
from gui.best_table import draw_best
from gui.buttons import Action
from gui.choose_file import REPLAYS, choose_file
from gui.keyboard import Key
from gui.page import Box
from gui.screen import Dialog

if TYPE_CHECKING:
    from gui.play import PlayScreen


class ResultDialog(Dialog):
    def __init__(self, game: PlayScreen) -> None:
        super().__init__(game.app)
        self.game, self.match = game, game.match

    def draw_buttons(self, again: str) -> None:
        choices: list[tuple[str, Action, str]] = [
            (again, self.again, "r"),
            ("menu", self.game.leave, "Escape"),
            ("result.inspect", self.inspect, "F2"),
        ]
        if self.game.has_replay:
            choices += [("result.watch", self.watch, "F3"), ("result.save", self.save, "F4")]
        upper, lower = Box(28, self.height - 122, self.width - 56, 96).rows(2)
        for box, (name, action, hotkey) in zip(upper.columns(2) + lower.columns(3), choices):
            self.buttons.add(box, text(name), action, hotkey, size=17)

    def on_key(self, key: Key) -> None:
        """Game keys do nothing here, because a player may still be hammering them."""
        if key.name not in key_table(self.app.settings.keys, self.match.mode):
            super().on_key(key)

    def again(self) -> None:
        self.game.restart()
        self.app.pop()

    def inspect(self) -> None:
        self.game.history()  # if it is too long, say so while this dialog is still here
        self.app.remove_top()
        self.game.step_through()

    def watch(self) -> None:
        from gui.replay_screen import ReplayScreen

        self.app.push(ReplayScreen(self.app, self.game.history()))

    def save(self) -> None:
        name = f"{self.match.setup.mode}-{time.strftime('%Y%m%d-%H%M%S')}.json"
        path = choose_file(self.app, "result.save", REPLAYS, new_name=name)
        if path:
            save_replay(path, self.match)
            self.app.notify(text("result.saved", file=path))


class SoloResult(ResultDialog):
    width, height = 600, 540

    def draw(self) -> None:
        page, game, mode = self.page, self.match.games[0], self.match.setup.mode
        has_won = game.rules.goal is not None and game.lines >= game.rules.goal
        self.draw_frame(text("result.finished" if has_won else "result.over"))
        numbers = {"time": scores.clock(self.match.ms)} if has_won else {"score": str(game.score)}
        numbers["rows"] = str(game.lines)
        grade = game.rules.grade(game.score)
        numbers.update({"grade": grade} if grade else {"level": str(game.level)})
        for box, name in zip(Box(28, 82, 544, 104).columns(3), numbers):
            page.card(box)
            page.write(box.but(height=36), text(f"panel.{name}"), 15, page.theme.faint, "center")
            page.write(
                box.inset(8, 0).down(12), numbers[name], 44, page.theme.warm, "center", bold=True
            )
        results = scores.best_results(self.app.store, mode)
        draw_best(page, Box(28, 196, 544, 188), mode, results, self.game.result)
        if self.match.is_practice:
            page.write(Box(28, 388, 544, 26), text("practice"), 15, page.theme.faint, "center")
        self.draw_buttons("result.again")
