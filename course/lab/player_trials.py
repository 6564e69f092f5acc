"""Try a computer player on some games, and remember what its previous version scored."""

from __future__ import annotations

from pathlib import Path
from random import randrange
from statistics import median_low

from course.checker.mark import Report
from course.contest.games import GAMES, QUICK_SEED, PlayedGame, play_games, quick_game
from course.support.jobs import Job


class PlayerTrials:
    """The seeds that each save plays, the latest games, and the version before that."""

    def __init__(self) -> None:
        self.seeds = [QUICK_SEED]
        self.games: list[PlayedGame] = []
        self.code = ""  # that played them
        self.scores: dict[int, int] = {}  # of that code, by seed
        self.earlier_scores: dict[int, int] = {}  # of the version before it

    def use_games(self, count: int, are_new: bool) -> None:
        """Play one game or five from now on. They begin at the same seed, unless they are new."""
        first = randrange(2, 100_000) if are_new else self.seeds[0]
        self.seeds, self.games = list(range(first, first + count)), []

    def other_count(self) -> int:
        return GAMES if len(self.seeds) == 1 else 1

    def play(self, path: Path, code: str) -> Job[Report]:
        is_quick = self.seeds == [QUICK_SEED]
        report, self.games = (
            yield from quick_game(path) if is_quick else play_games(path, self.seeds)
        )
        if not report.load_failure and self.games:
            if code != self.code:
                self.code, self.earlier_scores, self.scores = code, self.scores, {}
            self.scores.update((seed, game.score) for seed, game in zip(self.seeds, self.games))
        return report

    @property
    def shown(self) -> PlayedGame | None:
        """Return the game to show: one that went wrong, or else the one with the median score."""
        by_score = sorted(self.games, key=lambda game: game.score)
        middle = by_score[(len(by_score) - 1) // 2] if by_score else None
        return next((game for game in self.games if game.failure), middle)

    def shown_seed(self) -> int:
        return next(
            (seed for seed, game in zip(self.seeds, self.games) if game is self.shown),
            self.seeds[0],
        )

    def medians(self) -> tuple[int, int | None]:
        """Return the median score, and the previous version's if it has played the same games."""
        earlier = [self.earlier_scores[seed] for seed in self.seeds if seed in self.earlier_scores]
        return median_low(game.score for game in self.games), median_low(earlier) if len(
            earlier
        ) == len(self.seeds) else None
