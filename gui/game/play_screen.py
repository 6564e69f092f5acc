"""The screen on which you play. It is examples/tiny_window.py with more around it.

Both ways into the game are at the top of the class: on_key for a key, on_tick for gravity.
Each hands an input to apply_input, and then paints. The class builds on MatchScreen, in
match_screen.py, which has self.match, self.clock, self.inspector and paint().

Words
    key         a key on the keyboard, with a name such as "Left"
    game_key    what GetPlayerInput gets for it, such as "a"; TICK stands for gravity
    players     whose game an input is for: (0,) or (1,), or (0, 1) for a tick in a duel
"""

from __future__ import annotations

from functools import partial

from common.saved.bindings import KeyTable, key_table
from common.saved.scores import is_race
from common.texts import text
from engine.matches.match import MAX_INPUTS, TICK, Input, Match, play, start
from engine.matches.timeline import Timeline
from engine.problem import Problem
from gui.game.clock import Gravity
from gui.game.match_screen import MatchScreen
from gui.game.pause import PauseDialog
from gui.game.result import GameActions, SoloResult
from gui.game.saving import GameSaver
from gui.input.keyboard import REPEATING, Key, is_latest
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.panels import key_rows, table_card
from gui.window import Screen, Window

END_MS = 600  # a moment to see the last move before the result covers it
SAVE_MS = 50_000


class PlayScreen(MatchScreen):
    """A running match, its gravity, and the keys that control it."""

    def __init__(self, window: Window, timeline: Timeline, saver: GameSaver | None = None) -> None:
        self.saver = saver or GameSaver(window)
        super().__init__(window, timeline, timeline.last_match())

    def on_key(self, key: Key) -> None:
        """App.on_press, in gui/app.py, calls this when a key goes down."""
        if key.name not in self.game_keys():
            self.on_other_key(key)
            return
        player, game_key = self.game_keys()[key.name]  # "Left" is player 0's "a"
        self.clock.catch_up()  # a tick that is already due comes first
        if not key.is_repeat:  # ignore the system's repeats; on_repeat makes our own
            self.apply_input((player,), game_key)
        if game_key in REPEATING:
            self.start_repeating(key)
        self.paint()

    def on_tick(self) -> None:
        """The clock calls this when it is time for a block to fall one row."""
        players = self.gravity.players_due()
        self.apply_input(players, TICK)
        self.plan_tick(just_fell=players)
        self.paint()

    def apply_input(self, players: tuple[int, ...], game_key: str) -> None:
        """Give a key or a tick to the engine. Every key and every tick goes through here."""
        if self.match.is_over or self.clock.now < self.match.ms:
            return  # too late, or a duel is still counting down
        move = Input(int(self.clock.now), players, game_key)
        if self.inspector:
            events = self.inspector.watch(self.match, move)  # the same play(), while taking notes
        else:
            events = play(self.match, move)
        self.timeline.record(self.match)
        self.show_events(move, events)
        if self.match.is_over:
            self.finish()
        elif game_key != TICK:
            self.plan_tick()  # under the modern rules, a key can restart the wait

    def plan_tick(self, just_fell: tuple[int, ...] = ()) -> None:
        if not self.match.is_over:
            deadline = self.gravity.next_deadline(self.clock.now, just_fell)
            self.clock.at("tick", deadline, self.on_tick)

    def game_keys(self) -> KeyTable:
        """Return what each key on the keyboard means in this game."""
        return key_table(self.window.settings.keys, self.match.mode)

    # Keys that are held down.

    def start_repeating(self, key: Key) -> None:
        """Plan a key's first repeat. On Linux a held key seems released now and then: resume."""
        settings, again = self.window.settings, partial(self.on_repeat, key.name)
        if not key.is_repeat:
            self.clock.after(key.name, settings.repeat_delay, again)
        elif key.name not in self.clock.jobs:
            self.clock.after(key.name, settings.repeat_every, again)

    def on_repeat(self, name: str) -> None:
        held, game_keys = list(self.window.keyboard.held.values()), self.game_keys()
        if name in held and name in game_keys:
            self.clock.after(name, self.window.settings.repeat_every, partial(self.on_repeat, name))
            if is_latest(name, held, game_keys):
                player, game_key = game_keys[name]
                self.apply_input((player,), game_key)
                self.paint()

    # Beginning, pausing and ending.

    def set_match(self, match: Match) -> None:
        """Play this match from now on. All that belongs to a match is replaced here, together."""
        super().set_match(match)
        self.timeline.cut(len(match.inputs))
        self.gravity = Gravity(match.games, match.ms)
        if match.is_over:
            self.finish()
        else:
            self.begin()

    def begin(self) -> None:
        """Give the clock its first jobs."""
        self.plan_tick()
        self.clock.every("save", SAVE_MS, self.save)
        if is_race(self.match.setup.mode):
            self.clock.every("show the time", 100, self.paint)

    def on_other_key(self, key: Key) -> None:
        if key.is_repeat:
            return
        if key.name in ("p", "Escape", "r"):
            self.pause(is_restart=key.name == "r")
        elif key.name == "F5":
            self.step_through()
        else:
            self.buttons.press_hotkey(key.name)

    def pause(self, is_restart: bool = False) -> None:
        if not self.match.is_over:
            self.window.push(PauseDialog(self.window, self.actions(), is_restart))

    def on_focus_lost(self) -> None:
        if self.game_keys():  # if only the computer plays, it plays on
            self.pause()

    def on_enter(self) -> None:
        super().on_enter()
        if self.match.is_over:
            self.show_result()

    def on_cover(self) -> None:
        super().on_cover()
        self.save()

    def save(self) -> None:
        self.saver.save(self.match)

    def finish(self) -> None:
        self.clock.cancel("tick")
        self.clock.after("end", END_MS, self.show_result)
        self.saver.finish(self.match)

    def show_result(self) -> None:
        self.clock.cancel("end")
        self.window.push(self.result_dialog())

    def result_dialog(self) -> Screen:
        return SoloResult(self.window, self.match, self.actions(), self.saver.result)

    def actions(self) -> GameActions:
        history = self.history if self.saver.has_replay else None
        return GameActions(self.restart, self.leave, self.step_through, history)

    def restart(self) -> None:
        """Begin again: with new blocks, unless the command line gave a seed."""
        self.timeline = self.new_timeline()
        self.saver.discard()
        self.set_match(self.timeline.last_match())
        self.redraw()

    def new_timeline(self) -> Timeline:
        return Timeline(start(self.match.setup._replace(seed=self.window.defaults.seed)), [])

    def leave(self) -> None:
        """Go back to the screen from which this game was started."""
        while self in self.window.screens[:-1]:
            self.window.remove_top()
        self.window.pop()

    def on_close(self) -> None:
        self.window.last_match = self.match  # --json prints this match
        self.saver.leave(self.match)

    # Stepping back, in the inspector.

    def history(self) -> Timeline:
        if len(self.match.inputs) > MAX_INPUTS:
            raise Problem("replay_too_long", most=MAX_INPUTS)
        return self.timeline

    def step_through(self, advice: str = "") -> None:
        everyones_keys = key_table(self.window.settings.keys, self.match.mode)
        self.open_steps(self.history(), everyones_keys, advice)

    def play_on(self, match: Match) -> None:
        if match.is_over and match.inputs == self.match.inputs:
            self.redraw()  # nothing has changed, so the result stays
        else:
            match.is_practice = True
            super().play_on(match)

    # What is drawn beside the board.

    def commands(self) -> list[Command]:
        return [Command("pause", self.pause, "p"), *super().commands()]

    def draw_side(self, corner: Box) -> None:
        canvas = self.canvas
        rows = key_rows(self.window.settings.keys, self.match.mode, "solo", most=2)
        card = corner.replace(height=16 + 38 * len(rows))
        table_card(canvas, card, rows, size=17)
        if self.match.is_practice:
            note = card.replace(top=card.bottom + 12, height=60)
            canvas.write(note, text("practice"), 15, canvas.theme.faint, "nw", wrap=True)
