"""Watching a replay: the recorded inputs are played at their recorded times."""

from __future__ import annotations

from common.saved.scores import time_text
from common.texts import text
from engine.matches.match import Match, play
from engine.matches.timeline import Timeline
from gui.game.match_screen import MatchScreen
from gui.game.player_view import about_match
from gui.input.key_names import FASTER
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import QUIET, Command
from gui.widgets.panels import Label, draw_table
from gui.window import Window

JUMP_MS = 5000


class ReplayScreen(MatchScreen):
    """A match that follows a timeline, and a slider to move along it."""

    def __init__(self, window: Window, timeline: Timeline) -> None:
        self.length = max(1, timeline.last_match().ms)
        self.slider: Box | None = None
        super().__init__(window, timeline, timeline.match_at(0))
        self.bind_mouse("<B1-Motion>", self.drag)

    def set_match(self, match: Match) -> None:
        super().set_match(match)
        self.plan_next()

    def plan_next(self) -> None:
        done = len(self.match.inputs)
        if done < len(self.timeline.inputs) and not self.match.is_over:
            self.clock.at("input", self.timeline.inputs[done].ms, self.play_next)
            self.clock.after("slider", 100 * self.clock.speed, self.move_slider)

    def play_next(self) -> None:
        move = self.timeline.inputs[len(self.match.inputs)]
        events = (self.inspector.watch if self.inspector else play)(self.match, move)
        self.show_events(move, events)
        self.move_slider()

    def move_slider(self) -> None:
        self.plan_next()
        self.paint()

    def seek(self, ms: float) -> None:
        ms = min(self.length, max(0, ms))
        self.set_match(self.timeline.match_at(self.timeline.count_at(ms) if ms else 0))
        self.clock.set_time(ms)
        self.plan_next()
        self.redraw()

    def on_key(self, key: Key) -> None:
        now = min(self.clock.now, self.length)
        jumps = {"Left": now - JUMP_MS, "Right": now + JUMP_MS, "Home": 0, "End": self.length}
        actions = {
            "space": self.pause_or_rewind,
            "F5": self.step_through,
            "Escape": self.window.pop,
        }
        if key.name in jumps:
            self.seek(jumps[key.name])
        elif key.name in FASTER:
            self.change_speed(FASTER[key.name])
        elif not key.is_repeat and key.name in actions:
            actions[key.name]()
        elif not key.is_repeat:
            self.press_hotkey(key.name)

    def pause_or_rewind(self) -> None:
        """At the end there is nothing to pause, so the replay begins again."""
        has_ended = len(self.match.inputs) == len(self.timeline.inputs)
        if has_ended:
            self.seek(0)
        self.set_frozen(not (has_ended or self.is_frozen))

    def on_click(self, x: float, y: float) -> None:
        self.drag(x, y)
        super().on_click(x, y)

    def drag(self, x: float, y: float) -> None:
        slider = self.slider
        if slider and abs(y - slider.middle[1]) < 16 and slider.left - 12 < x < slider.right + 12:
            self.seek(self.length * (x - slider.left) / slider.width)

    def title(self) -> str:
        return text("replay.title", mode=self.match.names[0] or super().title())

    def commands(self) -> list[Command]:
        return [
            self.freeze_command(),
            Command("inspector", self.toggle_inspector, "F2"),
            Command("back", self.window.pop, "Escape"),
        ]

    def draw(self) -> None:
        self.slider = None
        super().draw()

    def draw_bar(self, box: Box) -> None:
        buttons, speed, slider = box.split([40, 27, 30], gap=16)
        commands = self.commands()
        boxes = buttons.columns(len(commands), gap=2)
        self.buttons.add_commands(boxes, commands, size=15, look=QUIET)
        self.draw_speed(speed)
        self.draw_slider(slider)
        top = box.replace(top=0, height=20)
        self.canvas.write(top, about_match(self.match), 14, self.canvas.theme.faint, "center")

    def draw_side(self, room: Box) -> None:
        speed, room = room.cut_bottom(38, gap=16)
        slider, room = room.cut_bottom(36, gap=16)
        keys, room = room.cut_bottom(100)
        self.draw_speed(speed)
        self.draw_slider(slider.inset(12, 0))
        rows = [("replay.space", text("key.space")), ("replay.jump", "←  →"), ("speed", "↑  ↓")]
        draw_table(self.canvas, keys, [(text(a), b) for a, b in rows], 15, is_quiet=True)
        about = room.cut_bottom(24)[0].inset(12, 0)
        self.canvas.write(about, about_match(self.match), 15, self.canvas.theme.warm)

    def draw_slider(self, box: Box) -> None:
        canvas, (self.slider, time) = self.canvas, box.cut_bottom(6, gap=6)
        canvas.rectangle(self.slider, canvas.theme.edge)
        self.knob = canvas.rectangle(Box(0, 0, 0, 0), canvas.theme.accent)
        self.time = Label(canvas, time, 15)

    def paint(self) -> None:
        super().paint()
        if self.slider:
            ms, slider = min(self.clock.now, self.length), self.slider
            x = slider.left + slider.width * ms / self.length
            self.canvas.move_to(self.knob, slider.replace(left=x, width=0).inset(-5, -4))
            self.time.paint(f"{time_text(ms)} / {time_text(self.length)}")
