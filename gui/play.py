"""A game being played: keys and gravity go in, and it ends in a result."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from common.replay_files import save_replay
from common.saved import scores
from common.saved.bindings import key_table
from common.texts import text
from engine.match import HUMAN, MOST_INPUTS, TICK, Input, Match, start
from engine.problem import Problem
from engine.timeline import Timeline
from gui.gravity import Gravity
from gui.held_keys import HeldKeys
from gui.keyboard import Key
from gui.page import Box
from gui.panels import key_rows, table_card
from gui.pause import PauseDialog
from gui.result import SoloResult
from gui.screen import Screen
from gui.stage import Stage

if TYPE_CHECKING:
    from gui.app import App
    from gui.buttons import Action

END_MS = 600  # a moment to see the last move before the result covers it
SAVE_MS = 50_000


class PlayScreen(Stage):
    is_kept = True  # is an unfinished game saved, to be continued?
    has_replay = True  # can it be played again from its inputs alone?

    def __init__(self, app: App, timeline: Timeline) -> None:
        self.result: scores.Result | None = None
        self.is_continued = False
        super().__init__(app, timeline, timeline.last_match())

    def take(self, match: Match) -> None:
        super().take(match)
        self.timeline.cut(len(match.inputs))
        self.saved_count = len(match.inputs)
        self.held_keys = HeldKeys(self.timer, self.app.keyboard, self.app.settings, self.send)
        self.held_keys.table = self.human_keys()
        self.gravity = Gravity(self.timer, self.send)
        if match.is_over:
            self.finish()
        else:
            self.begin()

    def begin(self) -> None:
        """Plan the timer's first jobs."""
        self.gravity.begin(self.match.games, self.match.ms)
        self.timer.later("save", SAVE_MS, self.save_regularly)
        if scores.is_race(self.match.setup.mode):
            self.keep_clock_going()

    def keep_clock_going(self) -> None:
        self.timer.later("clock", 100, self.keep_clock_going)  # the timer paints after every job

    # Inputs.

    def on_key(self, key: Key) -> None:
        if key.name in self.held_keys.table:
            self.timer.run(lambda: self.held_keys.press(key))
        elif key.is_repeat:
            return
        elif key.name in ("p", "Escape", "r"):
            self.pause(is_restart=key.name == "r")
        elif key.name == "F5":
            self.step_through()
        else:
            self.buttons.press_hotkey(key.name)

    def send(self, players: tuple[int, ...], key: str) -> None:
        """Every key and every tick comes through here."""
        if self.match.is_over or self.timer.now < self.match.ms:
            return  # too late, or still counting down
        self.perform(Input(int(self.timer.now), players, key))
        self.timeline.record(self.match)
        self.gravity.follow()
        if self.match.is_over:
            self.finish()

    def human_keys(self) -> dict[str, tuple[int, str]]:
        return key_table(self.app.settings.keys, self.match.mode)

    # Pausing and ending.

    def on_enter(self) -> None:
        self.held_keys.table = self.human_keys()
        super().on_enter()
        if self.match.is_over:
            self.show_result()

    def on_blur(self) -> None:
        if self.held_keys.table:  # with nobody at the keys, the show goes on
            self.pause()

    def pause(self, is_restart: bool = False) -> None:
        if not self.match.is_over:
            self.app.push(PauseDialog(self, is_restart))

    def finish(self) -> None:
        self.timer.jobs.pop("gravity", None)
        self.timer.later("end", END_MS, self.show_result)
        self.result = self.earned_result()
        if self.result:
            scores.add_result(self.app.store, self.match.setup.mode, self.result)
        self.app.unfinished.discard()
        self.write_recording()

    def earned_result(self) -> scores.Result | None:
        return scores.result_of(self.match)

    def show_result(self) -> None:
        self.timer.jobs.clear()
        self.app.push(self.result_dialog())

    def result_dialog(self) -> Screen:
        return SoloResult(self)

    def restart(self) -> None:
        """Begin again: with new blocks, unless the command line gave a seed."""
        self.app.unfinished.discard()
        self.timeline, self.result, self.is_continued = self.new_timeline(), None, False
        was_running = self.timer.is_running
        self.timer.stop()
        self.take(self.timeline.last_match())
        if was_running:
            self.timer.start()
        self.redraw()

    def new_timeline(self) -> Timeline:
        return Timeline(start(self.match.setup._replace(seed=self.app.defaults.seed)), [])

    def leave(self) -> None:
        self.app.go_home()

    def on_close(self) -> None:
        self.app.last_match = self.match  # and not a replay of it that was watched since
        if self.is_worth_keeping():
            self.app.unfinished.leave(self.match)
        else:
            self.app.unfinished.discard()
        self.write_recording()

    def on_cover(self) -> None:
        super().on_cover()
        if self in self.app.screens:  # on_close saves a game that is being left
            self.save()

    def save_regularly(self) -> None:
        self.timer.later("save", SAVE_MS, self.save_regularly)
        self.save()

    def save(self) -> None:
        if len(self.match.inputs) != self.saved_count:
            self.saved_count = len(self.match.inputs)
            if self.is_worth_keeping():
                self.app.unfinished.save(self.match)
            self.write_recording()

    def has_keys(self) -> bool:
        return any(move.key != TICK for move in self.match.inputs)

    def is_worth_keeping(self) -> bool:
        """A game that no person has played must not push out one that a person has."""
        is_played = self.is_kept and HUMAN in self.match.setup.seats and self.has_keys()
        return not self.match.is_over and (is_played or self.is_continued)

    def write_recording(self) -> None:
        """Write the replay that --record asked for. An empty game never replaces another."""
        path, is_empty = self.app.record_to, not (self.has_keys() or self.match.is_over)
        if path and self.has_replay and not (is_empty and os.path.exists(path)):
            try:
                save_replay(path, self.match)
            except Problem as problem:
                self.app.store.warn(problem)

    # The inspector's step view.

    def history(self) -> Timeline:
        if len(self.match.inputs) > MOST_INPUTS:
            raise Problem("replay_too_long", most=MOST_INPUTS)
        return self.timeline

    def step_through(self, advice: str = "") -> None:
        from gui.inspector.match_steps import MatchSteps

        timeline = self.history()
        keys = key_table(self.app.settings.keys, self.match.mode)
        self.app.push(MatchSteps(self, timeline, len(timeline.inputs), keys, self.play_on, advice))

    def play_on(self, match: Match) -> None:
        if match.is_over and match.inputs == self.match.inputs:
            return  # the end was only looked at, and its result stands
        match.is_practice, self.result = True, None
        self.take(match)
        self.saved_count = -1
        self.redraw()

    # Drawing.

    def controls(self) -> list[tuple[str, Action, str]]:
        return [("pause", self.pause, "p"), *super().controls()]

    def draw_side(self, corner: Box) -> None:
        rows = key_rows(self.app.settings.keys, self.match.mode, "solo", most=2)
        card = corner.but(height=16 + 38 * len(rows))
        table_card(self.page, card, rows, size=17)
        if self.match.is_practice:
            note = card.but(top=card.bottom + 12, height=60)
            self.page.write(note, text("practice"), 15, self.page.theme.faint, "nw", wrap=True)
