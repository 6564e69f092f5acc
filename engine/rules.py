"""The numbers of a game: its size, its blocks, its points and its speeds."""

from __future__ import annotations

from typing import NamedTuple

from engine.blocks import Shapes


class Rules(NamedTuple):
    """The numbers and shapes that a rule set plays with. The defaults are the assignment's."""

    height: int = 20
    width: int = 10
    letters: str = "IJLOSTZ"  # the blocks that are dealt
    row_points: int = 3  # removing r rows at once scores r * row_points + clear_points
    clear_points: int = -2
    level_scores: tuple[int, ...] = (0, 10, 50, 100)  # the score at which each level begins
    speeds: tuple[float, ...] = (500, 400, 300, 200)  # milliseconds a row, at each level
    grades: tuple[str, ...] = ("C", "B", "A", "A+")  # for the same scores as the levels
    goal: int | None = None  # modern rules: the number of rows that ends the game
    shapes: Shapes | None = None  # what the letters look like; None: the rule set's usual seven

    def points(self, rows: int) -> int:
        """Return the score for removing some rows at once.

        >>> [CLASSIC.points(rows) for rows in range(5)]
        [0, 1, 4, 7, 10]
        """
        return rows * self.row_points + self.clear_points if rows else 0

    def level(self, score: int) -> int:
        """Return the level that a score has earned.

        >>> CLASSIC.level(9), CLASSIC.level(10)
        (1, 2)
        """
        return 1 + sum(score >= needed for needed in self.level_scores[1:])

    def speed(self, level: int) -> float:
        """Return the milliseconds a row at a level. The last speed goes on for all higher levels.

        >>> CLASSIC.speed(2), Rules(speeds=(300,)).speed(2)
        (400, 300)
        """
        return self.speeds[:level][-1]

    def is_goal(self, lines: int) -> bool:
        """Does removing this many rows win the game?"""
        return self.goal is not None and lines >= self.goal

    def grade(self, score: int) -> str:
        """Return the grade for a final score, or "" if these rules give none.

        >>> CLASSIC.grade(99), CLASSIC.grade(100)
        ('A', 'A+')
        """
        return self.grades[: self.level(score)][-1] if self.grades else ""


CLASSIC = Rules()
MINI = Rules(height=18, width=7, letters="JIO")
DUEL = Rules(row_points=100, clear_points=0, level_scores=(0,), speeds=(800,), grades=())
