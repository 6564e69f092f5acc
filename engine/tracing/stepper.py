"""Walk through recorded calls, forwards and backwards."""

from __future__ import annotations

from functools import partial
from typing import Callable

from engine.board import empty_grid
from engine.game import Game, copy_game
from engine.matches.match import TICK, Input, Match, play, start
from engine.matches.modes import SEVEN
from engine.matches.timeline import Timeline
from engine.tracing.trace import Recording, Step, record


def record_new_game(match: Match, every_line: bool = True) -> Recording:
    """Record the InitGame with which a match began, by running it again."""
    rules = match.games[0].rules
    nothing_yet = Game(board=empty_grid(rules.height, rules.width), rules=rules)
    begin = partial(start, match.setup, match.rule_set)
    return record(begin, [nothing_yet], every_line, makes_a_game=True)


def record_picture(match: Match, game: Game, every_line: bool = True) -> Recording:
    """Record Update, on a copy of one of a match's games."""
    game = copy_game(game)
    return record(partial(match.rule_set.Update, game), [game], every_line)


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
        self.is_input = False  # is the recording that of the next input?

    def enter(self) -> None:
        """Run the next input to its end on a copy, and stand at its first line."""
        match_copy, move = self.timeline.match_at(self.done), self.timeline.inputs[self.done]
        self.recording, self.index = record(lambda: play(match_copy, move), match_copy.games), 0
        self.is_input = True

    def look_at(self, record_it: Callable[[Match], Recording]) -> None:
        """Stand at the first line of a call that no input makes, and that changes nothing."""
        self.finish()
        self.recording = record_it(self.match)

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
        begun = self.done + 1 if self.is_input else self.done
        keys = (n for n in reversed(range(begun)) if self.timeline.inputs[n].key != TICK)
        self.rest(next(keys, 0))

    def leave(self, direction: int) -> None:
        """Stop after this move, or before it. A move that failed never happened."""
        is_played = self.is_input and direction > 0 and self.recording.error is None
        self.rest(self.done + 1 if is_played else self.done)

    def finish(self) -> None:
        if self.step:
            self.leave(+1)
