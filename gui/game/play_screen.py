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

from common.saved.bindings import KeyTable, key_table
from common.saved.scores import is_race
from common.texts import text
from engine.matches.events import Events
from engine.matches.match import MAX_INPUTS, TICK, Input, Match, play, start
from engine.matches.timeline import Timeline
from engine.problem import Problem
from gui.game.clock import Gravity
from gui.game.countdown import Countdown
from gui.game.effects import GREY_MS
from gui.game.match_screen import MatchScreen
from gui.game.repeats import Repeats
from gui.game.saving import GameSaver
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.panels import draw_table, key_rows
from gui.window import Window

END_MS = GREY_MS + 100  # from the last move to the result
SAVE_MS = 50_000


class PlayScreen(MatchScreen):
    """A running match, its gravity, and the keys that control it."""

    def __init__(self, window: Window, timeline: Timeline, saver: GameSaver | None = None) -> None:
        self.saver = saver or GameSaver(window)
        super().__init__(window, timeline, timeline.last_match())
        self.repeats = Repeats(window, self.clock, self.game_keys, self.on_repeat)

    def on_key(self, key: Key) -> None:
        """App.on_press, in gui/app.py, calls this when a key goes down."""
        game_keys = self.game_keys()
        if key.name not in game_keys or self.is_frozen:
            self.on_other_key(key)
            return
        player, game_key = game_keys[key.name]  # "Left" is player 0's "a"
        self.repeats.forget(key)
        self.clock.catch_up()  # a tick that is already due comes first
        self.repeats.start(key, game_key)
        if not key.is_repeat:  # ignore the system's repeats; repeats.py makes our own
            self.apply_input((player,), game_key)
        self.paint()

    def on_repeat(self, player: int, game_key: str) -> None:
        """The clock calls this again and again while left, right or down is held."""
        self.apply_input((player,), game_key)
        self.paint()

    def on_tick(self) -> None:
        """The clock calls this when it is time for a block to fall one row."""
        players = self.gravity.players_due()
        self.apply_input(players, TICK)
        self.plan_tick(just_fell=players)
        self.paint()

    def apply_input(self, players: tuple[int, ...], game_key: str) -> None:
        """Give a key or a tick to the engine. Every key and every tick goes through here."""
        if self.match.is_over or self.clock.now < self.countdown.ends_at:
            return  # too late, or too early
        move = Input(int(self.clock.now), players, game_key)
        if self.inspector:
            events = self.inspector.watch(self.match, move)  # the same play(), while taking notes
        else:
            events = play(self.match, move)
        self.timeline.record(self.match)
        self.show_events(move, events)
        self.end_held_down(events)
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
        return key_table(self.window.settings.keys, self.match.mode, self.match.setup.seats)

    def end_held_down(self, events: list[Events]) -> None:
        for player, game in enumerate(self.match.games):
            if events[player].locked and not game.has_lock_delay():
                self.repeats.end_down(player)

    # Beginning, pausing and ending.

    def set_match(self, match: Match) -> None:
        """Play this match from now on. All that belongs to a match is replaced here, together."""
        super().set_match(match)
        self.timeline.cut(len(match.inputs))
        self.gravity = Gravity(match.games, match.ms)
        self.countdown = Countdown(self.clock, self.on_count)
        if match.is_over:
            self.finish()
        else:
            self.begin()
            self.count_down()

    def begin(self) -> None:
        """Give the clock its first jobs."""
        self.plan_tick()
        self.clock.every("save", SAVE_MS, self.save)
        if is_race(self.match.setup.mode) and self.match.mode.players == 1:
            self.plan_second()

    def count_down(self) -> None:
        """Where every moment counts, give the players time to find their keys."""
        if is_race(self.match.setup.mode) or self.match.mode.players == 2:
            self.countdown.start()

    def on_other_key(self, key: Key) -> None:
        if key.is_repeat:
            return
        if key.name in ("p", "Escape") and self.is_frozen:
            self.set_frozen(False)
        elif key.name in ("p", "Escape", "r"):
            self.pause(is_restart=key.name == "r")
        elif key.name == "F5":
            self.step_through()
        else:
            self.press_hotkey(key.name)

    def pause(self, is_restart: bool = False) -> None:
        """The live view is there to be looked at, so a pause there covers nothing."""
        if self.inspector and not is_restart and not self.match.is_over:
            self.set_frozen(True)
        elif not self.match.is_over:
            self.window.open("pause", self, is_restart)

    def on_focus_lost(self) -> None:
        if self.game_keys():  # if only the computer plays, it plays on
            self.pause()

    def on_enter(self) -> None:
        super().on_enter()
        if self.match.is_over:
            self.show_result()
        elif self.is_frozen and not self.inspector:  # the live view has closed during a pause
            self.is_frozen = False
            self.pause()
        elif not self.is_frozen:
            self.count_down()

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
        self.open_result()

    def open_result(self) -> None:
        self.window.open("result", self)

    def restart(self) -> None:
        """Begin again: with new blocks, unless the command line gave a seed."""
        self.timeline = self.new_timeline()
        self.saver.give_up(self.match)
        self.is_frozen = False
        self.set_match(self.timeline.last_match())
        self.redraw()
        if self.window.top is self:
            self.clock.start()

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

    # The inspector.

    def toggle_inspector(self) -> None:
        super().toggle_inspector()
        if self.is_frozen:
            self.on_enter()

    def history(self) -> Timeline:
        if len(self.match.inputs) > MAX_INPUTS:
            raise Problem("replay_too_long", most=MAX_INPUTS)
        return self.timeline

    def step_through(self, advice: str = "") -> None:
        everyones_keys = key_table(self.window.settings.keys, self.match.mode)
        self.open_steps(self.history(), {**everyones_keys, **self.game_keys()}, advice)

    def play_on(self, match: Match) -> None:
        """Go on from the step view. A rewind or a new move makes it a practice game."""
        if match.inputs == self.timeline.inputs == self.match.inputs:
            self.redraw()
        else:
            match.is_practice = True
            super().play_on(match)

    # What is drawn beside the board, and on it.

    def commands(self) -> list[Command]:
        return [Command("pause", self.pause, "p"), *super().commands()]

    def draw(self) -> None:
        super().draw()
        self.countdown.draw(self.canvas, self.boards())

    def draw_side(self, room: Box) -> None:
        canvas = self.canvas
        rows = key_rows(self.window.settings.keys, self.match.mode, "solo", most=2)
        table, above = room.cut_bottom(30 * len(rows))
        draw_table(canvas, table.inset(0, -8).replace(width=240), rows, 15, is_quiet=True)
        if self.match.is_practice:
            note = above.cut_bottom(44)[0].inset(12, 0)
            canvas.write(note, text("practice"), 15, canvas.theme.warm, wrap=True)

    def on_count(self) -> None:
        self.window.play_sound("count" if self.countdown.number else "go")
        self.countdown.draw(self.canvas, self.boards())

    def playing_ms(self) -> float:
        return max(self.countdown.ends_at, super().playing_ms())

    def plan_second(self) -> None:
        """A race shows its time in whole seconds, so that the window sleeps in between."""
        self.clock.at("time", (self.playing_ms() // 1000 + 1) * 1000, self.on_second)

    def on_second(self) -> None:
        self.plan_second()
        self.paint()
