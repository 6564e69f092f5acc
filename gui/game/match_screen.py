"""What playing and watching a replay have in common: showing a match while it runs."""

from __future__ import annotations

from functools import partial

from common.saved import scores
from common.saved.bindings import KeyTable
from common.texts import mode_title, text
from engine.blocks import Grid
from engine.game import Game
from engine.matches.events import Events
from engine.matches.match import TICK, Input, Match
from engine.matches.timeline import Timeline
from engine.tracing.stepper import Stepper
from gui.game import effects
from gui.game.clock import Clock
from gui.game.player_view import PlayerView, duel_view, solo_view
from gui.inspector.live import LivePanel
from gui.inspector.match_steps import MatchSteps
from gui.sound.speaker import sound_for
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.window import Screen, Window


class MatchScreen(Screen):
    """A match, its clock, and a view of each player. Subclasses say where the inputs come from."""

    has_focused_button = False

    def __init__(self, window: Window, timeline: Timeline, match: Match) -> None:
        super().__init__(window)
        self.timeline = timeline
        self.clock = Clock(window.root)
        self.views: list[PlayerView] = []
        self.inspector: LivePanel | None = None  # while it is open, it replaces the views
        self.set_match(match)

    def paint(self) -> None:
        """Bring the canvas up to date with the games."""
        match = self.match
        pictures = [self.picture(game) for game in match.games]
        ms = match.ms if match.is_over else max(match.ms, self.clock.now)
        for view, picture, game, locks in zip(self.views, pictures, match.games, match.locks):
            view.paint(picture, game, locks, ms)  # player_view.py hands it on to BoardView.paint
        if self.inspector:
            self.inspector.paint(match, pictures)

    def picture(self, game: Game) -> Grid:
        """Return the char grid that the board shows: the rule set's Update makes it."""
        picture: Grid = self.match.rule_set.Update(game)
        return picture

    def show_events(self, move: Input, all_events: list[Events]) -> None:
        """Play the sound and start the effects that an input has caused."""
        self.window.play_sound(sound_for(all_events, is_gravity=move.key == TICK))
        for view, events, game in zip(self.views, all_events, self.match.games):
            effects.start(self.clock, view, events, game)

    def set_match(self, match: Match) -> None:
        """Show this match from now on. No job of an earlier one is left on the clock."""
        self.match = self.window.last_match = match
        self.clock.jobs.clear()
        self.clock.set_time(match.ms)

    def on_enter(self) -> None:
        self.clock.start()

    def on_cover(self) -> None:
        self.clock.stop()
        for view in self.views:
            effects.stop(view)

    def help_mode(self) -> str:
        return self.match.setup.mode

    # draw() lays the screen out once. After that, paint() changes only what has changed.

    def draw(self) -> None:
        canvas, match, settings = self.canvas, self.match, self.window.settings
        count = len(self.commands())
        if self.inspector:
            self.views = []
            self.inspector.draw(match)
        elif len(match.games) == 2:
            self.views = [duel_view(canvas, match, settings, player) for player in (0, 1)]
            self.draw_commands(Box(20, 630, 960, 38).columns(count), size=16)
        else:
            best = scores.best_results(self.window.store, match.setup.mode)
            top = scores.result_text(match.setup.mode, best[0]) if best else "–"
            self.views = [solo_view(canvas, match, settings, top)]
            canvas.write(Box(30, 30, 300, 56), self.title(), 32, bold=True)
            self.draw_commands(Box(670, 452, 300, 212).rows(count, gap=8), size=17)
            self.draw_side(Box(30, 218 if self.views[0].hold else 104, 300, 0))
        self.paint()

    def title(self) -> str:
        return mode_title(self.match.setup.mode)

    def commands(self) -> list[Command]:
        """Return the buttons beside the board."""
        sound = "sound.off" if self.window.settings.muted else "sound.on"
        return [
            Command("inspector", self.toggle_inspector, "F2"),
            Command("help", self.window.toggle_help, "F1"),
            Command(sound, self.window.toggle_sound, "m"),
        ]

    def draw_commands(self, boxes: list[Box], size: float) -> None:
        self.buttons.add_commands(boxes, self.commands(), size=size)

    def draw_side(self, corner: Box) -> None:
        """Fill the room on the left of a single board, from this corner down."""

    def draw_speed(self, box: Box) -> None:
        value, faster = f"× {self.clock.speed:g}", partial(self.change_speed, +1)
        self.buttons.add(box, text("speed"), faster, value=value, adjust=self.change_speed, size=17)

    def change_speed(self, direction: int) -> None:
        self.clock.set_speed(min(32, max(0.25, self.clock.speed * 2**direction)))
        self.redraw()

    # The inspector.

    def toggle_inspector(self) -> None:
        opened = LivePanel(self, on_step=self.step_through, on_close=self.toggle_inspector)
        self.inspector = None if self.inspector else opened
        self.redraw()

    def close_inspector(self) -> None:
        self.inspector = None

    def step_through(self) -> None:
        self.open_steps(self.timeline, {})

    def open_steps(self, timeline: Timeline, keys: KeyTable, advice: str = "") -> None:
        """Stop the clock and open the step view. It calls play_on when it closes."""
        stepper = Stepper(timeline, len(self.match.inputs))
        player = self.inspector.player if self.inspector else 0
        ways_out = (self.play_on, self.close_inspector)
        self.window.push(
            MatchSteps(self.window, stepper, self.picture, keys, advice, player, *ways_out)
        )

    def play_on(self, match: Match) -> None:
        self.set_match(match)
        self.redraw()
