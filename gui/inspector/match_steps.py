"""The step view of a whole match: new moves, earlier moves, and playing on."""

from __future__ import annotations

from functools import partial
from typing import Callable

from common import source
from common.saved.bindings import KeyTable
from common.texts import text, text_or
from engine.matches.match import TICK, Match
from engine.matches.timeline import Timeline
from engine.tracing.stepper import Stepper, record_new_game, record_picture
from engine.tracing.trace import Step
from gui.input.keyboard import Key
from gui.inspector.step_board import Update
from gui.inspector.step_screen import StepScreen
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Command
from gui.window import Window


class MatchSteps(StepScreen):
    """A place in a match. Game keys begin new moves, unless it is a replay, which has no keys."""

    walk: Stepper

    def __init__(
        self,
        window: Window,
        timeline: Timeline,
        done: int,  # the number of its inputs that have been played
        update: Update,
        keys: KeyTable,
        advice: str,
        player: int = 0,  # whose board to show first
        play_on: Callable[[Match], None] | None = None,  # None: no game is waiting underneath
        close_inspector: Action = lambda: None,
    ) -> None:
        source.require()
        stepper = Stepper(timeline, done)
        super().__init__(window, stepper, stepper.match.games[player], update)
        self.keys, self.advice, self.player = keys, advice, player
        self.play_on, self.close_inspector = play_on, close_inspector
        self.go_back: Action | None = None  # what Esc does in a position from the list
        self.try_key = ""  # the game key that a ready position is about

    def offer_way_back(self, go_back: Action) -> None:
        self.go_back = go_back
        self.redraw()

    def draw(self) -> None:
        super().draw()
        row = self.layout.source.replace(top=2, height=26, width=280).columns(2, gap=6)
        self.buttons.add(row[0], "InitGame", self.look_at_init_game, "i", size=15)
        self.buttons.add(row[1], "Update", self.look_at_update, "u", size=15)
        if self.go_back:
            box = Box(854, 2, 140, 26)
            self.buttons.add(box, text("positions"), self.go_back, "Escape", size=15)

    def commands(self) -> list[Command]:
        everyone = tuple(range(len(self.walk.match.games)))
        tick = partial(self.act, partial(self.walk.press, everyone, TICK))
        return ([Command("step.tick", tick, "F4")] if self.keys else []) + super().commands()

    def look_at_init_game(self) -> None:
        self.act(partial(self.walk.look_at, record_new_game))

    def look_at_update(self) -> None:
        self.walk.finish()
        game = self.walk.match.games[self.player]
        self.act(partial(self.walk.look_at, lambda match: record_picture(match, game)))

    def origin(self, step: Step) -> str:
        walk, first = self.walk, (*step.callers, step)[0].function
        if walk.is_input:
            first = "tick" if walk.timeline.inputs[walk.done].key == TICK else "key"
        return text_or("", f"step.by_{first}") + "  ›  "

    def way_out(self) -> str:
        return "step.play_on" if self.play_on else "step.close"

    def on_key(self, key: Key) -> None:
        if key.name in self.keys and not key.is_repeat:
            player, game_key = self.keys[key.name]
            self.act(partial(self.walk.press, (player,), game_key))
            return
        is_at_the_end = not self.walk.step and self.walk.done == len(self.walk.timeline.inputs)
        if key.name == "Next" and self.try_key and is_at_the_end:  # a remote has no game keys
            self.act(partial(self.walk.press, (0,), self.try_key))
            return
        if key.name == "BackSpace":
            self.act(self.walk.take_back)
            return
        if key.name == "Escape" and self.go_back and not key.is_repeat:
            self.go_back()
            return
        if key.name == "F2" and not key.is_repeat:
            self.close_inspector()  # the live view too
        super().on_key(key)

    def paint_step(self, step: Step) -> None:
        if self.walk.is_input:
            self.player = step.player
        super().paint_step(step)

    def paint_rest(self) -> None:
        canvas, walk, size = self.canvas, self.walk, self.window.settings.text_size
        self.game = walk.match.games[self.player]
        super().paint_rest()
        self.source.show_function(walk.match.rule_set.GetPlayerInput)
        state = "ready" if self.keys else "replay"
        if walk.match.is_over:
            state = "over"
        count = text("step.count", done=walk.done, total=len(walk.timeline.inputs))
        self.paint_heading(count, text(f"step.rest.{state}"))
        has_room = self.layout.variables.height > 100 or not self.advice
        words = f"{self.advice}\n\n{text('step.how') if has_room else ''}".strip()
        room = self.layout.variables.replace(width=self.layout.source.width)
        canvas.write(room.inset(16, 6), words, size + 2, align="nw", wrap=True)
        numbers = text("duel.numbers", score=self.game.score, rows=self.game.lines)
        canvas.write(
            self.layout.grids or self.layout.verdict, numbers, size, align="center", wrap=True
        )

    def on_close(self) -> None:
        """Closing the whole window after only looking back must leave the game as it was."""
        if self.play_on and (self.walk.has_new_move or not self.window.is_closed):
            self.walk.finish()
            self.play_on(self.walk.match)
