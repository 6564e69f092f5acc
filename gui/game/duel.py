"""The duel: its computer players, and the count of rounds won."""

from __future__ import annotations

from engine.computer.player import STRENGTHS, ComputerPlayer
from engine.matches.match import HUMAN
from engine.matches.timeline import Timeline
from gui.game.computer import start_computer
from gui.game.play_screen import PlayScreen
from gui.game.player_view import DUEL_GAP
from gui.game.saving import GameSaver
from gui.widgets.box import Box
from gui.window import Window


class DuelScreen(PlayScreen):
    """Two boards, and who has won each round so far."""

    def __init__(self, window: Window, timeline: Timeline, saver: GameSaver | None = None) -> None:
        self.round = 1
        self.winners: dict[int, object] = {}  # a round that is rewound and ends again counts once
        super().__init__(window, timeline, saver)

    @property
    def tally(self) -> list[int]:
        return [list(self.winners.values()).count(player) for player in (0, 1)]

    def restart(self) -> None:
        self.round += 1
        super().restart()

    def begin(self) -> None:
        super().begin()
        for player, seat in enumerate(self.match.setup.seats):
            if seat != HUMAN:
                start_computer(self, player, ComputerPlayer(STRENGTHS[seat]))

    def draw_duel(self) -> None:
        super().draw_duel()
        place = Box(self.width / 2 - DUEL_GAP, 8, 2 * DUEL_GAP, 36)
        self.canvas.write(place, "{} : {}".format(*self.tally), 22, align="center", bold=True)

    def finish(self) -> None:
        super().finish()
        self.winners[self.round] = self.match.winner

    def open_result(self) -> None:
        self.window.open("duel_result", self, self.tally)
