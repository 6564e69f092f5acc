"""Walk through recorded calls, forwards and backwards."""

from __future__ import annotations

from typing import Callable

from engine.matches.match import TICK, Input, Match, play
from engine.matches.modes import SEVEN
from engine.matches.timeline import Timeline
from engine.tracing.trace import Recording, Step, record


class Walk:
    """A place in one recording."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.index = 0

    @property
    def step(self) -> Step | None:
        steps = self.recording.steps
        return steps[self.index] if steps else None

    def advance(self, direction: int, into: bool = False) -> bool:
        """Go to the next (+1) or previous (-1) step, if there is one.

        Unless `into` is set, the lines of helpers that this function calls are passed over.
        """
        steps = self.recording.steps
        index = self.index + direction
        while 0 <= index < len(steps):
            is_deeper = len(steps[index].callers) > len(steps[self.index].callers)
            if into or not is_deeper or steps[index].function in SEVEN:
                self.index = index
                return True
            index += direction
        return False

    def go(self, direction: int, into: bool = False) -> None:
        self.advance(direction, into)

    def run_until(self, is_goal: Callable[[Step], bool]) -> bool:
        """Go to the next step that is a goal. If there is none, stay here and return False."""
        steps = self.recording.steps
        later = [n for n in range(self.index + 1, len(steps)) if is_goal(steps[n])]
        self.index = later[0] if later else self.index
        return bool(later)

    def step_out(self) -> None:
        """Go on until the function that is running has returned to its caller."""
        here = self.step
        if here and not self.run_until(lambda step: len(step.callers) < len(here.callers)):
            self.finish()

    def run_to(self, file: str, line: int) -> bool:
        return self.run_until(lambda step: (step.file, step.line) == (file, line))

    def finish(self) -> None:
        self.index = max(0, len(self.recording.steps) - 1)


class Stepper(Walk):
    """A place in a whole match: inside one input's call, or at rest between two inputs."""

    def __init__(self, timeline: Timeline, done: int) -> None:
        self.timeline = timeline
        self.has_new_move = False
        self.rest(done)

    def rest(self, done: int) -> None:
        self.done = done  # the number of inputs already played
        self.match: Match = self.timeline.match_at(done)
        self.recording, self.index = Recording(), 0

    def enter(self) -> None:
        """Run the next input to its end on a copy, and stand at its first line."""
        match_copy, move = self.timeline.match_at(self.done), self.timeline.inputs[self.done]
        self.recording, self.index = record(lambda: play(match_copy, move), match_copy.games), 0

    def press(self, players: tuple[int, ...], key: str) -> None:
        """Begin a new move from here. Whatever came later is forgotten."""
        self.finish()
        if not self.match.is_over:
            self.has_new_move = True
            self.timeline.branch(self.done, Input(self.match.ms, players, key))
            self.enter()

    def go(self, direction: int, into: bool = False) -> None:
        if self.step:
            if not self.advance(direction, into):
                self.leave(direction)
        elif direction > 0 and self.done < len(self.timeline.inputs):
            self.enter()
        elif direction < 0 and self.done > 0:
            self.rest(self.done - 1)
            self.enter()
            super().finish()

    def take_back(self) -> None:
        """Stand just before the latest key, passing over gravity's ticks."""
        begun = self.done + 1 if self.step else self.done
        keys = (n for n in reversed(range(begun)) if self.timeline.inputs[n].key != TICK)
        self.rest(next(keys, 0))

    def leave(self, direction: int) -> None:
        """Stop after this move, or before it. A move that failed never happened."""
        is_played = direction > 0 and self.recording.error is None
        self.rest(self.done + 1 if is_played else self.done)

    def finish(self) -> None:
        if self.step:
            self.leave(+1)
