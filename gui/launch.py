"""Choose the screen that plays a match."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.match import Setup, start
from engine.modes import Mode
from engine.timeline import Timeline
from gui.play import PlayScreen

if TYPE_CHECKING:
    from gui.app import App


def screen_for(mode: Mode) -> type[PlayScreen]:
    """The two that need the computer player are imported only when they are wanted."""
    if mode.players == 2:
        from gui.duel import DuelScreen

        return DuelScreen
    if mode.is_demo:
        from gui.demo import DemoScreen

        return DemoScreen
    return PlayScreen


def resume(app: App, timeline: Timeline, is_continued: bool = False) -> PlayScreen:
    screen = screen_for(timeline.beginning.mode)(app, timeline)
    screen.is_continued = is_continued
    app.push(screen)
    return screen


def launch(app: App, setup: Setup) -> PlayScreen:
    return resume(app, Timeline(start(setup), []))
