"""What playing and watching a replay have in common: showing a match while it runs."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from common.saved import scores
from common.saved.bindings import KeyTable
from common.texts import mode_title, text
from engine.blocks import Grid
from engine.game import Game
from engine.matches.events import Events
from engine.matches.match import HUMAN, TICK, Input, Match, Setup
from engine.matches.timeline import Timeline
from gui.game.animation import Animations
from gui.game.clock import Clock
from gui.game.effects import Effects
from gui.game.player_view import BAR_HEIGHT, PlayerView, duel_view, solo_sides, solo_view
from gui.sound.speaker import sound_for
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import QUIET, Command
from gui.window import Screen, Window

if TYPE_CHECKING:
    from gui.inspector.live import LivePanel


class MatchScreen(Screen):
    """A match, its clock, and a view of each player. Subclasses say where the inputs come from."""

    has_focused_button = False

    def __init__(self, window: Window, timeline: Timeline, match: Match) -> None:
        super().__init__(window)
        self.timeline = timeline
        self.clock = Clock(window.root)
        self.is_frozen = False  # paused, with nothing drawn over it
        self.views: list[PlayerView] = []
        self.animations = Animations(self.canvas, self.clock)
        self.effects: list[Effects] = []  # for each view
        self.inspector: LivePanel | None = None  # while it is open, it replaces the views
        self.set_match(match)

    def paint(self) -> None:
        """Bring the canvas up to date with the games."""
        match = self.match
        pictures = [self.picture(game) for game in match.games]
        ms = match.ms if match.is_over else self.playing_ms()
        for view, picture, game, locks in zip(self.views, pictures, match.games, match.locks):
            view.paint(picture, game, locks, ms)  # player_view.py hands it on to BoardView.paint
        if self.inspector:
            self.inspector.paint(match, pictures)

    def picture(self, game: Game) -> Grid:
        """Return the char grid that the board shows: the rule set's Update makes it."""
        picture: Grid = self.match.rule_set.Update(game)
        return picture

    def playing_ms(self) -> float:
        return max(self.match.ms, self.clock.now)

    def show_events(self, move: Input, all_events: list[Events]) -> None:
        """Play the sound and start the effects that an input has caused."""
        games, seat = self.match.games, self.match.setup.seats[move.players[0]]
        self.window.play_sound(sound_for(all_events, games, move.key != TICK and seat == HUMAN))
        for effects, events, game in zip(self.effects, all_events, games):
            effects.show(events, game)

    def set_match(self, match: Match) -> None:
        """Show this match from now on. No job of an earlier one is left on the clock."""
        self.match = self.window.last_match = match
        self.animations.finish_all()
        if self.inspector:
            self.inspector.forget_calls()
        self.clock.jobs.clear()
        self.clock.set_time(match.ms)

    def on_enter(self) -> None:
        if not self.is_frozen:
            self.clock.start()

    def set_frozen(self, is_frozen: bool) -> None:
        self.is_frozen = is_frozen
        self.on_cover()
        self.redraw()
        self.on_enter()

    def freeze_command(self) -> Command:
        toggle = partial(self.set_frozen, not self.is_frozen)
        return Command("resume" if self.is_frozen else "pause", toggle, "p")

    def on_cover(self) -> None:
        self.clock.stop()
        self.animations.finish_all()

    def help_setup(self) -> Setup:
        return self.match.setup

    # draw() lays the screen out once. After that, paint() changes only what has changed.

    def redraw(self) -> None:
        self.animations.finish_all()
        self.fills_window, self.has_widgets = not self.inspector, bool(self.inspector)
        if not self.inspector:
            self.canvas.lasting_widgets.clear()  # only the live view has any
        super().redraw()

    def draw(self) -> None:
        if self.inspector:
            self.views = []
            step = Command("live.step", self.step_through, "F5")
            close = Command("live.close", self.toggle_inspector, "F2")
            self.inspector.draw(self.match, [self.freeze_command(), step, close], self.is_frozen)
        elif len(self.match.games) == 2:
            self.draw_duel()
        else:
            self.draw_solo()
        has_motion = not self.window.settings.less_motion
        self.effects = [Effects(view.board, self.animations, has_motion) for view in self.views]
        if len(self.effects) == 2:
            self.effects[1].opponent, self.effects[0].opponent = self.boards()
        self.paint()

    def boards(self) -> list[BoardView]:
        return self.inspector.boards if self.inspector else [view.board for view in self.views]

    def draw_solo(self) -> None:
        canvas, window, commands = self.canvas, self.window, self.commands()
        best = next(iter(scores.best_results(window.store, self.match.setup.mode)), None)
        self.views = [solo_view(canvas, self.box, self.match, window.settings, best)]
        left, right = solo_sides(self.box, self.views[0].board)
        title, side = left.cut_top(40)
        canvas.write(title.inset(12, 0), self.title(), 22, canvas.theme.faint, bold=True)
        buttons = right.cut_bottom(30 * len(commands))[0].inset(-12, 0).replace(width=170)
        self.buttons.add_commands(buttons.rows(len(commands), gap=0), commands, size=15, look=QUIET)
        self.draw_side(side.cut_top(224)[1] if self.views[0].hold else side)

    def draw_duel(self) -> None:
        settings = self.window.settings
        self.views = [duel_view(self.canvas, self.box, self.match, settings, n) for n in (0, 1)]
        self.draw_bar(self.box.inset(self.width / 2 - 484, 4).cut_bottom(BAR_HEIGHT - 2)[0])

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

    def draw_bar(self, box: Box) -> None:
        """Fill the strip under the two boards of a duel."""
        commands = self.commands()
        boxes = box.inset(160, 0).columns(len(commands))
        self.buttons.add_commands(boxes, commands, size=15, look=QUIET)

    def draw_side(self, room: Box) -> None:
        """Fill the room on the left of a single board."""

    def draw_speed(self, box: Box) -> None:
        value, faster = f"× {self.clock.speed:g}", partial(self.change_speed, +1)
        self.buttons.add(box, text("speed"), faster, value=value, adjust=self.change_speed, size=17)

    def change_speed(self, direction: int) -> None:
        self.clock.set_speed(min(32, max(0.25, self.clock.speed * 2**direction)))
        self.redraw()

    # The inspector.

    def toggle_inspector(self) -> None:
        from gui.inspector.live import LivePanel  # only now: it would slow every start down

        self.inspector = None if self.inspector else LivePanel(self)
        self.redraw()

    def press_hotkey(self, name: str) -> None:
        """In the live view, a presenter's remote goes through the seven functions."""
        if self.inspector and name in ("Prior", "Next"):
            self.inspector.choose_next(-1 if name == "Prior" else +1)
        else:
            self.buttons.press_hotkey(name)

    def close_inspector(self) -> None:
        self.inspector = None

    def step_through(self) -> None:
        self.open_steps(self.timeline, {})

    def open_steps(self, timeline: Timeline, keys: KeyTable, advice: str = "") -> None:
        """Stop the clock and open the step view. It calls play_on when it closes."""
        player = self.inspector.player if self.inspector else 0
        done, ways_out = len(self.match.inputs), (self.play_on, self.close_inspector)
        self.window.open("steps", timeline, done, self.picture, keys, advice, player, *ways_out)

    def play_on(self, match: Match) -> None:
        self.set_match(match)
        self.redraw()
