"""Watching a replay: the recorded inputs are played at their recorded times."""

from __future__ import annotations

from typing import TYPE_CHECKING

from common.saved.scores import clock
from common.texts import text
from engine.match import Match
from engine.timeline import Timeline
from gui.buttons import Action
from gui.keyboard import Key
from gui.page import Box
from gui.panels import Label, table_card
from gui.stage import Stage

if TYPE_CHECKING:
    from gui.app import App

JUMP_MS = 5000


class ReplayScreen(Stage):
    def __init__(self, app: App, timeline: Timeline) -> None:
        self.length = max(1, timeline.last_match().ms)  # this also makes every later jump quick
        self.is_paused = False
        self.slider: Box | None = None
        super().__init__(app, timeline, timeline.match_at(0))
        self.bind_mouse("<B1-Motion>", self.drag)

    def take(self, match: Match) -> None:
        super().take(match)
        self.plan_next()

    def plan_next(self) -> None:
        done = len(self.match.inputs)
        if done < len(self.timeline.inputs) and not self.match.is_over:
            self.timer.at("input", self.timeline.inputs[done].ms, self.play_next)
            self.timer.later("clock", 100 * self.timer.speed, self.plan_next)

    def play_next(self) -> None:
        self.perform(self.timeline.inputs[len(self.match.inputs)])
        self.plan_next()

    def seek(self, ms: float) -> None:
        ms = min(self.length, max(0, ms))
        self.timer.stop()
        self.take(self.timeline.match_at(self.timeline.count_at(ms) if ms else 0))
        self.timer.now = ms
        for view in self.views:
            view.banner.paint("")
        self.on_cover()  # it ends every effect, and paints
        self.on_enter()

    def on_enter(self) -> None:
        if not self.is_paused:
            super().on_enter()

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        self.timer.stop()
        self.on_enter()
        self.redraw()

    def on_key(self, key: Key) -> None:
        now = min(self.timer.now, self.length)
        jumps = {"Left": now - JUMP_MS, "Right": now + JUMP_MS, "Home": 0, "End": self.length}
        faster = {"plus": +1, "Up": +1, "minus": -1, "Down": -1}
        actions = {"p": self.toggle_pause, "space": self.toggle_pause, "F5": self.step_through}
        if key.name in jumps:
            self.seek(jumps[key.name])
        elif key.name in faster:
            self.change_speed(faster[key.name])
        elif not key.is_repeat and key.name in {**actions, "Escape": None}:
            actions.get(key.name, self.app.pop)()
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def on_click(self, x: float, y: float) -> None:
        self.drag(x, y)
        super().on_click(x, y)

    def drag(self, x: float, y: float) -> None:
        slider = self.slider
        if slider and abs(y - slider.middle[1]) < 16 and slider.left - 12 < x < slider.right + 12:
            self.seek(self.length * (x - slider.left) / slider.width)

    def step_through(self) -> None:
        from gui.inspector.match_steps import MatchSteps

        self.app.push(MatchSteps(self, self.timeline, len(self.match.inputs), {}, self.play_on))

    def play_on(self, match: Match) -> None:
        self.take(match)
        self.redraw()

    def title(self) -> str:
        return text("replay.title", mode=super().title())

    def controls(self) -> list[tuple[str, Action, str]]:
        return [
            ("resume" if self.is_paused else "pause", self.toggle_pause, "p"),
            ("inspector", self.toggle_inspector, "F2"),
            ("back", self.app.pop, "Escape"),
        ]

    def draw(self) -> None:
        self.slider = None
        super().draw()

    def draw_controls(self, boxes: list[Box], size: float) -> None:
        """Under two boards there is one row for everything; beside one board there is more room."""
        speed, slider = Box(30, 622, 300, 42), Box(40, 590, 280, 8)
        if len(self.views) == 2:
            boxes = Box(20, 630, 400, 38).columns(len(boxes), gap=6)
            speed, slider = Box(426, 630, 270, 38), Box(716, 656, 256, 8)
        super().draw_controls(boxes, size)
        self.draw_speed(speed)
        page, self.slider = self.page, slider
        page.rectangle(slider, page.theme.edge)
        self.knob = page.rectangle(Box(0, 0, 0, 0), page.theme.accent)
        self.time = Label(page, slider.but(top=slider.top - 32, height=24), 16)

    def draw_side(self, corner: Box) -> None:
        rows = [("pause", text("key.space")), ("replay.jump", "←  →"), ("speed", "↑  ↓")]
        table_card(self.page, corner.but(height=130), [(text(a), b) for a, b in rows], size=17)

    def paint(self) -> None:
        super().paint()
        if self.slider:
            ms, slider = min(self.timer.now, self.length), self.slider
            x = slider.left + slider.width * ms / self.length
            corners = (x - 6, slider.top - 6, x + 6, slider.bottom + 6)
            self.page.coords(self.knob, [self.page.px(n) for n in corners])
            self.time.paint(f"{clock(ms)} / {clock(self.length)}")
