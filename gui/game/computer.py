"""Let the computer play one side of a game: it presses a key whenever the clock says so."""

from __future__ import annotations

from engine.computer.player import ComputerPlayer
from gui.game.play_screen import PlayScreen


def start_computer(screen: PlayScreen, player: int, computer: ComputerPlayer) -> None:
    game = screen.match.games[player]

    def plan_key() -> None:
        if not screen.match.is_over:
            screen.clock.after(("computer", player), computer.pause_ms(game), press_key)

    def press_key() -> None:
        if not screen.match.is_over:
            screen.apply_input((player,), computer.next_key(game))
        plan_key()
        screen.paint()

    plan_key()


def stop_computer(screen: PlayScreen, player: int) -> None:
    screen.clock.cancel(("computer", player))
