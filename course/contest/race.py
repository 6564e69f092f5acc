"""The logic of a race, without the drawing: several replays advance together."""

from __future__ import annotations

import math
from pathlib import Path

from common.replay_files import load_replay
from course.contest.games import BLOCK_MS, BLOCKS
from course.contest.ranking import RankingRow
from engine.game import Game, quick_copy
from engine.matches.match import play

MAX_BOARDS = 24


def heats_of(entries: list[RankingRow]) -> list[list[RankingRow]]:
    """Split the players into heats (groups that race together). The winner is in the last heat.

    Each heat is sorted by student number.
    """
    with_code = [entry for entry in entries if entry.code]
    count = math.ceil(len(with_code) / MAX_BOARDS)
    return [
        sorted(with_code[n::count], key=lambda entry: entry.page) for n in reversed(range(count))
    ]


class Racer:
    """One player in a race: the replay of its game with the median score."""

    def __init__(self, folder: Path, entry: RankingRow) -> None:
        timeline = load_replay(folder / entry.replay())
        self.entry, self.inputs, self.match = entry, timeline.inputs, timeline.match_at(0)
        self.game = self.match.games[0]
        self.fours = 0  # how often it has removed four rows at once

    @property
    def is_finished(self) -> bool:
        return self.game.is_over or len(self.match.inputs) == len(self.inputs)

    @property
    def dropout_reason(self) -> str:
        """Return "full" or "error" if the player has dropped out, or else ""."""
        if not self.is_finished or self.match.ms > (BLOCKS - 1) * BLOCK_MS:
            return ""
        return "full" if self.game.is_over else "error"

    def advance(self, ms: float) -> None:
        """Play the replay's inputs up to the time `ms`."""
        while not self.is_finished and self.inputs[len(self.match.inputs)].ms <= ms:
            events = play(self.match, self.inputs[len(self.match.inputs)])
            self.fours += len(events[0].cleared) == 4

    def shown(self, ms: float) -> Game:
        """Return a copy of the game to draw. A block falls during the second half of its time."""
        game, fraction = quick_copy(self.game), 2 * (ms % BLOCK_MS) / BLOCK_MS - 1
        if fraction > 0 and not self.is_finished:
            game.now_block.x += int(fraction * game.room_below())
        return game
