"""A flash, a shake and a banner. The clock ends them, so the game never waits for one."""

from __future__ import annotations

from functools import partial

from common.texts import text
from engine.game import Game
from engine.matches.events import Events
from gui.game.clock import Clock
from gui.game.player_view import PlayerView

FLASH_MS, BANNER_MS, SHAKE_MS = 110, 1400, 35
SHAKE = [-10, 6, -4, 2, 0]  # where the board is, step by step, after rows arrive
ON_A_NEW_LINE = ("combo", "empty_board")


def start(clock: Clock, view: PlayerView, events: Events, game: Game) -> None:
    if events.cleared:
        view.board.flash(events.cleared)
        clock.after(("flash", id(view)), FLASH_MS, partial(view.board.flash, ()))
    if events.risen:
        for step, offset in enumerate(SHAKE[1:], start=1):
            clock.after(
                ("shake", id(view), step), step * SHAKE_MS, partial(view.board.shift, offset)
            )
        view.board.shift(SHAKE[0])
    if events.locked and game.special_clears():
        view.banner.paint(banner_text(game))
        clock.after(("banner", id(view)), BANNER_MS, partial(view.banner.paint, ""))


def stop(view: PlayerView) -> None:
    """Leave no flash or shake standing while the clock is stopped."""
    view.board.flash(())
    view.board.shift(0)


def banner_text(game: Game) -> str:
    words = ""
    for name, combo in game.special_clears():
        words += ("\n" if name in ON_A_NEW_LINE else " ") + text(f"clear.{name}", count=combo)
    return words.strip()
