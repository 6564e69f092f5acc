"""When each player's block falls next."""

from __future__ import annotations

from engine.game import Game


class Gravity:
    """A deadline for each game. It knows nothing of levels: it asks the game how long to wait."""

    def __init__(self, games: list[Game], now: float) -> None:
        self.games = games
        self.deadlines = [now + game.wait_ms() for game in games]
        self.wait_numbers = [game.wait_number() for game in games]

    def players_due(self) -> tuple[int, ...]:
        """Games that are due at the same moment share one tick, so a duel can be a draw."""
        first = min(self.deadlines)
        return tuple(player for player, ms in enumerate(self.deadlines) if ms == first)

    def next_deadline(self, now: float, just_fell: tuple[int, ...]) -> float:
        """Return the earliest deadline. A wait restarts after a fall, or if the game says so."""
        for player, game in enumerate(self.games):
            if player in just_fell or game.wait_number() != self.wait_numbers[player]:
                self.deadlines[player] = now + game.wait_ms()
                self.wait_numbers[player] = game.wait_number()
        return min(self.deadlines)
