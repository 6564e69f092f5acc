"""A screen that shows a match as it runs. Its subclasses decide where the inputs come from."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from common.saved import scores
from common.texts import mode_title, text
from engine.events import Events
from engine.match import TICK, Input, Match, play
from engine.modern_game import ModernGame
from engine.timeline import Timeline
from gui.page import Box
from gui.player_view import PlayerView, clear_name, duel_view, solo_view
from gui.screen import Screen
from gui.sound import sound_for
from gui.timer import Timer

if TYPE_CHECKING:
    from gui.app import App
    from gui.buttons import Action
    from gui.inspector.live import LivePanel

FLASH_MS, BANNER_MS = 110, 1400
JOLT = [-10, 6, -4, 2, 0]  # where the board is, every 35 ms after rows arrive


class Stage(Screen):
    has_focus_ring = False

    def __init__(self, app: App, timeline: Timeline, match: Match) -> None:
        self.timeline = timeline
        self.live: LivePanel | None = None  # the inspector, while it is open
        self.views: list[PlayerView] = []
        super().__init__(app)
        self.timer: Timer = Timer(app.root, self.paint)
        self.take(match)

    def take(self, match: Match) -> None:
        """Show this match from now on."""
        self.pictures = [match.rule_set.Update(game) for game in match.games]
        self.match = self.app.last_match = match
        self.timer.jobs.clear()
        self.timer.now = match.ms

    def perform(self, move: Input) -> list[Events]:
        """Play one input, and make it seen and heard."""
        match = self.match
        all_events = self.live.watch(match, move) if self.live else play(match, move)
        for player, events in enumerate(all_events):
            self.pictures[player] = match.rule_set.Update(match.games[player])
            events.moved = events.moved and move.key != TICK  # gravity is silent
            if not self.live:
                self.show_events(player, events)
        sound = sound_for(all_events)
        if sound:
            self.app.sound(sound)
        return all_events

    # Drawing.

    def draw(self) -> None:
        page, match, settings = self.page, self.match, self.app.settings
        if self.live:
            self.views = []
            self.live.draw(self)
        elif len(match.games) == 2:
            self.views = [duel_view(page, match, settings, player) for player in (0, 1)]
            self.draw_controls(Box(20, 630, 960, 38).columns(len(self.controls())), size=16)
        else:
            best = scores.best_results(self.app.store, match.setup.mode)
            top = scores.headline(match.setup.mode, best[0]) if best else "–"
            self.views = [solo_view(page, match, settings, top)]
            page.write(Box(30, 30, 300, 56), self.title(), 32, bold=True)
            self.draw_controls(Box(670, 452, 300, 212).rows(len(self.controls()), gap=8), size=17)
            self.draw_side(Box(30, 218 if self.views[0].hold else 104, 300, 0))
        self.paint()

    def title(self) -> str:
        return mode_title(self.match.setup.mode)

    def controls(self) -> list[tuple[str, Action, str]]:
        """The buttons beside the board: a text's key, what it does, and its key."""
        sound = "sound.off" if self.app.settings.muted else "sound.on"
        return [
            ("inspector", self.toggle_inspector, "F2"),
            ("help", self.app.show_help, "F1"),
            (sound, self.app.toggle_sound, "m"),
        ]

    def draw_controls(self, boxes: list[Box], size: float) -> None:
        for box, (name, action, hotkey) in zip(boxes, self.controls()):
            self.buttons.add(box, text(name), action, hotkey, size=size)

    def draw_side(self, corner: Box) -> None:
        """Fill the room on the left of a single board, from this corner down."""

    def paint(self) -> None:
        if self.live:
            self.live.paint(self)
        ms = self.match.ms if self.match.is_over else max(self.match.ms, self.timer.now)
        for player, view in enumerate(self.views):
            view.paint(
                self.pictures[player], self.match.games[player], self.match.locks[player], ms
            )

    def draw_speed(self, box: Box) -> None:
        value, faster = f"× {self.timer.speed:g}", partial(self.change_speed, +1)
        self.buttons.add(box, text("speed"), faster, value=value, adjust=self.change_speed, size=17)

    def change_speed(self, direction: int) -> None:
        self.timer.set_speed(min(32, max(0.25, self.timer.speed * 2**direction)))
        self.redraw()

    # Effects. They are jobs of the one timer, and the game never waits for them.

    def show_events(self, player: int, events: Events) -> None:
        game = self.match.games[player]
        if events.cleared:
            self.views[player].board.flashing = events.cleared
            self.timer.later(("flash", player), FLASH_MS, partial(self.end_flash, player))
        if events.risen:
            self.jolt(player, 0)
        if events.locked and isinstance(game, ModernGame) and clear_name(game.last_clear):
            self.announce(player, clear_name(game.last_clear), BANNER_MS)

    def end_flash(self, player: int) -> None:
        for view in self.views[player : player + 1]:
            view.board.flashing = ()

    def jolt(self, player: int, stage: int) -> None:
        for view in self.views[player : player + 1]:
            view.board.set_jolt(JOLT[stage])
        if stage + 1 < len(JOLT):
            self.timer.later(("jolt", player), 35, partial(self.jolt, player, stage + 1))

    def announce(self, player: int, words: str, ms: float) -> None:
        for view in self.views[player : player + 1]:
            view.banner.paint(words)
        if words:
            self.timer.later(("banner", player), ms, partial(self.announce, player, "", 0))

    # The inspector.

    def toggle_inspector(self) -> None:
        from gui.inspector.live import LivePanel  # a closed inspector costs nothing

        self.live = None if self.live else LivePanel()
        self.redraw()

    def step_through(self) -> None:
        """Stop the clock and open the step view."""
        raise NotImplementedError

    def on_enter(self) -> None:
        self.timer.start()

    def on_cover(self) -> None:
        self.timer.stop()
        for player, view in enumerate(self.views):
            self.end_flash(player)
            view.board.set_jolt(0)
        self.paint()

    def help_mode(self) -> str:
        return self.match.setup.mode
