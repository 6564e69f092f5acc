"""Go to any point of a match, forwards or backwards."""

from __future__ import annotations

from bisect import bisect_left
from typing import Generator

from engine.matches.match import Input, Match, play, snapshot

STRIDE = 200  # inputs between two snapshots


class Timeline:
    """The inputs of a match, with snapshots along the way so that no jump is a long one."""

    def __init__(self, beginning: Match, inputs: list[Input]) -> None:
        self.inputs = list(inputs)
        self.beginning = snapshot(beginning)
        self.snapshots = [self.beginning]  # number n is the match after n * STRIDE inputs

    def match_at(self, count: int) -> Match:
        """Return a new match that has played the first `count` inputs."""
        while len(self.snapshots) <= count // STRIDE:
            self.add_snapshot()
        match = self.replay_from(count // STRIDE, count)
        match.inputs = self.inputs[:count]
        return match

    def last_match(self) -> Match:
        return self.match_at(len(self.inputs))

    def count_at(self, ms: float) -> int:
        """How many inputs have been played by this time?"""
        after_every_player = (2,)
        return bisect_left(self.inputs, (ms, after_every_player))

    def prepare(self) -> Generator[float, None, None]:
        """Make every snapshot now, so that all jumps are quick. Yield the share that is done."""
        while len(self.snapshots) * STRIDE <= len(self.inputs):
            self.add_snapshot()
            yield (len(self.snapshots) - 1) * STRIDE / len(self.inputs)

    def add_snapshot(self) -> None:
        last = len(self.snapshots) - 1
        self.snapshots.append(snapshot(self.replay_from(last, (last + 1) * STRIDE)))

    def replay_from(self, number: int, count: int) -> Match:
        """Return a copy of a snapshot, played on up to input `count`."""
        match = snapshot(self.snapshots[number])
        for move in self.inputs[number * STRIDE : count]:
            play(match, move)
        return match

    def record(self, match: Match) -> None:
        """Add the input that a running match has just played."""
        self.inputs += match.inputs[len(self.inputs) :]
        if len(self.inputs) == len(self.snapshots) * STRIDE:
            self.snapshots.append(snapshot(match))

    def cut(self, count: int) -> None:
        """Forget all after the first `count` inputs: the later inputs and their snapshots."""
        del self.inputs[count:]
        del self.snapshots[count // STRIDE + 1 :]

    def branch(self, count: int, move: Input) -> None:
        """Go on from the first `count` inputs with another move."""
        self.cut(count)
        self.inputs.append(move)
