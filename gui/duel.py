"""The duel: the countdown, the computer players, and the running tally."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from common.texts import text
from common.theme import PLAYER_COLOURS
from engine.match import HUMAN
from engine.pilot import STRENGTHS, Pilot
from engine.timeline import Timeline
from gui.computer import Computer
from gui.page import Box
from gui.play import PlayScreen
from gui.player_view import player_name
from gui.result import ResultDialog
from gui.screen import Screen

if TYPE_CHECKING:
    from gui.app import App

COUNT_MS = 800  # for each of 3, 2, 1


class DuelScreen(PlayScreen):
    def __init__(self, app: App, timeline: Timeline) -> None:
        self.round = 1
        self.winners: dict[int, object] = {}  # a round that is rewound and ends again counts once
        super().__init__(app, timeline)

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
                Computer(self, player, Pilot(STRENGTHS[seat])).begin()
        self.timer.now -= 3 * COUNT_MS  # the clock starts early, and keys count only from 0
        self.timer.later("countdown", 0, partial(self.count_down, 3))

    def count_down(self, number: int) -> None:
        for view in self.views:
            view.banner.paint(str(number or ""), size=72 if number else 0)
        if number:
            self.timer.later("countdown", COUNT_MS, partial(self.count_down, number - 1))

    def human_keys(self) -> dict[str, tuple[int, str]]:
        seats = self.match.setup.seats
        return {name: use for name, use in super().human_keys().items() if seats[use[0]] == HUMAN}

    def draw(self) -> None:
        super().draw()
        for player in range(len(self.views)):
            wins = text("duel.wins", count=self.tally[player])
            self.page.write(Box(500 * player + 26, 14, 66, 30), wins, 16, self.page.theme.faint)

    def earned_result(self) -> None:
        """A duel has no best scores, only its tally."""
        self.winners[self.round] = self.match.winner

    def result_dialog(self) -> Screen:
        return DuelResult(self, self.tally)


class DuelResult(ResultDialog):
    width, height = 600, 400

    def __init__(self, game: DuelScreen, tally: list[int]) -> None:
        super().__init__(game)
        self.tally = tally

    def draw(self) -> None:
        page, winner = self.page, self.match.winner
        if isinstance(winner, int):
            name = player_name(self.match, winner)
            self.draw_frame(text("duel.winner", name=name), PLAYER_COLOURS[winner])
        else:
            self.draw_frame(text("duel.draw"))
        for player, box in enumerate(Box(28, 84, 544, 176).columns(2)):
            game, colour = self.match.games[player], PLAYER_COLOURS[player]
            page.card(box)
            top, _, _, bottom = box.inset(10, 6).rows(4, gap=0)
            page.write(top, player_name(self.match, player), 20, colour, "center", bold=True)
            page.write(box, str(self.tally[player]), 64, align="center", bold=True)
            words = text("duel.numbers", score=game.score, rows=game.lines)
            page.write(bottom, words, 16, page.theme.faint, "center")
        self.draw_buttons("duel.rematch")
