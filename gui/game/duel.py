"""The duel: the countdown, the computer players, and the count of rounds won."""

from __future__ import annotations

from functools import partial

from common.saved.bindings import KeyTable
from common.texts import text
from common.theme import PLAYER_COLOURS
from engine.computer.player import STRENGTHS, ComputerPlayer
from engine.matches.match import HUMAN, Match
from engine.matches.timeline import Timeline
from gui.game.computer import start_computer
from gui.game.play_screen import PlayScreen
from gui.game.player_view import player_name
from gui.game.result import GameActions, ResultDialog
from gui.game.saving import GameSaver
from gui.widgets.box import Box
from gui.window import Screen, Window

COUNT_MS = 800  # for each of 3, 2, 1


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
        self.clock.set_time(self.match.ms - 3 * COUNT_MS)  # keys count only from match.ms on
        self.clock.after("countdown", 0, partial(self.count_down, 3))

    def count_down(self, number: int) -> None:
        for view in self.views:
            view.banner.paint(str(number or ""), size=72 if number else 0)
        if number:
            self.clock.after("countdown", COUNT_MS, partial(self.count_down, number - 1))

    def game_keys(self) -> KeyTable:
        seats = self.match.setup.seats
        return {name: use for name, use in super().game_keys().items() if seats[use[0]] == HUMAN}

    def draw(self) -> None:
        super().draw()
        self.draw_tally()

    def draw_tally(self) -> None:
        with self.canvas.layer("tally"):
            for player in range(len(self.views)):
                wins, box = (
                    text("duel.wins", count=self.tally[player]),
                    Box(500 * player + 26, 14, 66, 30),
                )
                self.canvas.write(box, wins, 16, self.canvas.theme.faint)

    def finish(self) -> None:
        super().finish()
        self.winners[self.round] = self.match.winner
        self.draw_tally()

    def result_dialog(self) -> Screen:
        return DuelResult(self.window, self.match, self.actions(), self.tally)


class DuelResult(ResultDialog):
    """The winner of a round, and how many rounds each side has won."""

    width, height = 600, 420

    def __init__(
        self, window: Window, match: Match, actions: GameActions, tally: list[int]
    ) -> None:
        super().__init__(window, match, actions)
        self.tally = tally

    def draw(self) -> None:
        canvas, winner = self.canvas, self.match.winner
        if isinstance(winner, int):
            name = player_name(self.match, winner)
            self.draw_frame(text("duel.winner", name=name), PLAYER_COLOURS[winner])
        else:
            self.draw_frame(text("duel.draw"))
        for player, box in enumerate(Box(28, 84, 544, 176).columns(2)):
            game, colour = self.match.games[player], PLAYER_COLOURS[player]
            canvas.card(box)
            top, _, _, bottom = box.inset(10, 6).rows(4, gap=0)
            canvas.write(top, player_name(self.match, player), 20, colour, "center", bold=True)
            canvas.write(box, str(self.tally[player]), 64, align="center", bold=True)
            words = text("duel.numbers", score=game.score, rows=game.lines)
            canvas.write(bottom, words, 16, canvas.theme.faint, "center")
        self.draw_buttons("duel.rematch")
