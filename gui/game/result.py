"""The end screens."""

from __future__ import annotations

import time
from typing import Callable, NamedTuple

from common.replay_files import save_replay
from common.saved import scores
from common.saved.bindings import key_table
from common.texts import text
from engine.matches.match import Match
from engine.matches.timeline import Timeline
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.best_table import draw_best
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Command
from gui.widgets.file_dialog import REPLAYS, choose_file
from gui.window import Window


class GameActions(NamedTuple):
    """What a dialog on top of a game may ask the game to do."""

    restart: Action
    leave: Action
    step_through: Action
    history: Callable[[], Timeline] | None  # None: this game has no replay


def about_match(match: Match) -> str:
    """Return the seed, with which others can play the same blocks, and whether it was practice."""
    seed = text("seed.is", seed=match.setup.seed)
    return f"{seed}  ·  {text('practice.short')}" if match.is_practice else seed


class ResultDialog(Dialog):
    """A finished match, and the buttons that every end screen has."""

    def __init__(self, window: Window, match: Match, actions: GameActions) -> None:
        super().__init__(window)
        self.match, self.actions = match, actions

    def draw_buttons(self, again: str) -> None:
        commands = [
            Command(again, self.again, "r"),
            Command("menu", self.actions.leave, "Escape"),
            Command("result.inspect", self.inspect, "F2"),
        ]
        if history := self.actions.history:
            commands += [
                Command("result.watch", lambda: self.window.open("replay", history()), "F3"),
                Command("result.save", self.save_as, "F4"),
            ]
        upper, lower = Box(28, self.height - 122, self.width - 56, 96).rows(2)
        self.buttons.add_commands(upper.columns(2) + lower.columns(3), commands, size=17)
        line = upper.replace(top=upper.top - 30, height=26)
        self.canvas.write(line, about_match(self.match), 16, self.canvas.theme.faint, "center")

    def on_key(self, key: Key) -> None:
        """Game keys do nothing here, because a player may still be hammering them."""
        if key.name == "F5" and not key.is_repeat:  # as in the game
            self.inspect()
        elif key.name not in key_table(self.window.settings.keys, self.match.mode):
            super().on_key(key)

    def again(self) -> None:
        self.actions.restart()
        self.window.pop()

    def inspect(self) -> None:
        if self.actions.history:
            self.actions.history()  # if it is too long, say so while this dialog is still here
        self.window.remove_top()
        self.actions.step_through()

    def save_as(self) -> None:
        name = f"{self.match.setup.mode}-{time.strftime('%Y%m%d-%H%M%S')}.json"
        path = choose_file(self.window.root, "result.save", REPLAYS, new_name=name)
        if path:
            save_replay(path, self.match)
            self.window.notify(text("result.saved", file=path))


class SoloResult(ResultDialog):
    """One player's numbers, and the table of best results with the new one highlighted."""

    width, height = 600, 540

    def __init__(
        self, window: Window, match: Match, actions: GameActions, result: scores.Result | None
    ) -> None:
        super().__init__(window, match, actions)
        self.result = result

    def draw(self) -> None:
        canvas, game, mode = self.canvas, self.match.games[0], self.match.setup.mode
        has_won = game.rules.goal is not None and game.lines >= game.rules.goal
        self.draw_frame(text("result.finished" if has_won else "result.over"))
        numbers = (
            {"time": scores.time_text(self.match.ms)} if has_won else {"score": str(game.score)}
        )
        numbers["rows"] = str(game.lines)
        grade = game.rules.grade(game.score)
        numbers.update({"grade": grade} if grade else {"level": str(game.level)})
        for box, name in zip(Box(28, 82, 544, 104).columns(3), numbers):
            canvas.card(box)
            canvas.write(
                box.replace(height=36), text(f"panel.{name}"), 15, canvas.theme.faint, "center"
            )
            canvas.write(
                box.inset(8, 0).down(12), numbers[name], 44, canvas.theme.warm, "center", bold=True
            )
        results = scores.best_results(self.window.store, mode)
        draw_best(canvas, Box(28, 196, 544, 188), mode, results, self.result)
        self.draw_buttons("result.again")
