"""Watch the real functions run, and make a record to browse. They need no hook for it.

sys.settrace makes Python call us at every call, line and return.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, Callable, Container

from engine.blocks import BlockType
from engine.game import Game, quick_copy
from engine.matches.modes import SEVEN
from engine.tracing.type_checks import is_block, is_drop, is_game

ASKED_FOR = (*SEVEN, "ChooseKeys")  # the last is a student's computer player
MAX_STEPS = 10_000  # after these, only the outermost function is recorded, for as many again
MAX_ITEMS = 60  # of a list in a variable


@dataclass
class Step:
    """The moment before a line runs, or the moment a function returns."""

    file: str
    line: int
    function: str
    callers: tuple[Step, ...]  # the latest step of each calling function, outermost first
    variables: dict[str, Any]  # copies; what a function returns is under "return"
    player: int
    game: Game  # as it is at this moment
    start: Game  # as it was when the innermost of the seven functions was called
    trial: BlockType | None  # a block in that function that has never been the game's own


@dataclass
class Call:
    """The first and the last step of one call of a function."""

    first: Step
    last: Step
    lines: set[int] = field(default_factory=set)  # the numbers of its own lines that ran


@dataclass
class Recording:
    """Every step of an action, and what it returned or raised."""

    steps: list[Step] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)  # of the seven, in the order they returned
    result: Any = None
    error: Exception | None = None


def record(
    action: Callable[[], Any],
    games: list[Game],
    every_line: bool = True,
    passed_over: Container[str] = (),
    asked_for: Container[str] = ASKED_FOR,
    makes_a_game: bool = False,  # True: show the game that it makes, in place of the given one
) -> Recording:
    """Run an action to its end, and return what the seven functions did to the games.

    >>> from engine import BlockMove, InitGame
    >>> game = InitGame()
    >>> recording = record(lambda: BlockMove(game, -1), [game])
    >>> {step.function for step in recording.steps} >= {"BlockMove", "is_blocked"}
    True
    """
    tracer = Tracer(games, every_line, passed_over, asked_for)
    tracer.makes_a_game = makes_a_game
    previous = sys.gettrace()
    sys.settrace(tracer.on_call)
    try:
        tracer.recording.result = action()
    except Exception as error:
        tracer.recording.error = error
    finally:
        sys.settrace(previous)
    return tracer.recording


def copy_value(value: Any, depth: int = 0) -> Any:
    """Return a copy of a variable's value that later lines cannot change."""
    if isinstance(value, BlockType):
        return BlockType(copy_value(value.block, depth + 1), value.x, value.y)
    if isinstance(value, list) and depth < 3:
        return [v if type(v) is str else copy_value(v, depth + 1) for v in value[:MAX_ITEMS]]
    if isinstance(value, (dict, set)) and len(value) <= MAX_ITEMS:
        return value.copy()
    return value


def file_of(frame: FrameType) -> str:
    return source_name(str(frame.f_globals.get("__name__")), frame.f_code.co_filename)


def source_name(module: str, file: str) -> str:
    """Name the engine's files alike on every system, and inside the exe."""
    return module.replace(".", "/") + ".py" if module.startswith("engine.") else file


class Tracer:
    """One recording in the making."""

    def __init__(
        self,
        games: list[Game],
        every_line: bool,
        passed_over: Container[str],
        asked_for: Container[str] = ASKED_FOR,
    ) -> None:
        self.games, self.every_line = games, every_line
        self.passed_over = passed_over  # helpers that are not stepped into
        self.asked_for = asked_for  # the functions at which a recording can begin
        self.recording = Recording()
        self.running: list[Call] = []  # the calls that have not yet returned
        self.frames: list[FrameType] = []  # and their frames
        self.seen = [quick_copy(game) for game in games]
        self.owned: dict[int, BlockType] = {}  # every block that has belonged to a game
        self.player = 0
        self.makes_a_game = False

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if len(self.recording.steps) >= MAX_STEPS or not self.is_watched(frame):
            return None
        step = self.step(frame, self.running)
        self.running.append(Call(step, step))
        self.frames.append(frame)
        return self.on_line

    def is_watched(self, frame: FrameType) -> bool:
        """Is it one of the seven, or a helper of theirs in the engine or the student's file?"""
        name, file = frame.f_code.co_name, file_of(frame)
        if name in self.asked_for:
            return True
        if name in self.passed_over or not self.every_line or not self.running:
            return False
        if name.startswith(("<", "__")):
            return False
        caller = frame.f_back
        while caller and caller.f_code.co_name.startswith("<"):  # a comprehension or a lambda
            caller = caller.f_back
        is_rules = file.startswith("engine/") or file == self.running[-1].first.file
        return is_rules and caller is self.frames[-1]

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        call, steps = self.running[-1], self.recording.steps
        if event == "line":
            call.lines.add(frame.f_lineno)
        is_new_line = self.every_line and event == "line" and frame.f_lineno != call.last.line
        if len(steps) >= MAX_STEPS * (2 if len(self.running) == 1 else 1):
            frame.f_trace_lines = False
        elif is_new_line or event == "return":
            call.last = self.step(frame, self.running[:-1], call.first.start)
            steps.append(call.last)
            if event == "return":
                call.last.variables["return"] = copy_value(argument)
                if call.first.function == "ChooseKeys":
                    call.last.trial = None  # the drop that was tried last is not the one chosen
        if event == "return":
            self.running.pop()
            self.frames.pop()
            if call.first.function in SEVEN:
                self.recording.calls.append(call)
        return self.on_line

    def step(self, frame: FrameType, callers: list[Call], start: Game | None = None) -> Step:
        values = dict(frame.f_locals)
        game = self.look_at_game(list(values.values()))
        if frame.f_code.co_name in self.asked_for:
            found = [getattr(v, "block", None) if is_drop(v) else v for v in values.values()]
            blocks = [v for v in found if isinstance(v, BlockType) and is_block(v)]
            trials = [copy_value(block) for block in blocks if id(block) not in self.owned]
            start, trial = start or game, trials[-1] if trials else None
        else:
            start, trial = callers[-1].last.start, callers[-1].last.trial
        played = self.games[self.player]
        return Step(
            file=file_of(frame),
            line=frame.f_lineno,
            function=frame.f_code.co_name,
            callers=tuple(call.last for call in callers),
            variables={name: game if v is played else copy_value(v) for name, v in values.items()},
            player=self.player,
            game=game,
            start=start,
            trial=trial,
        )

    def look_at_game(self, values: list[Any]) -> Game:
        """Return a copy of the game being played, or the previous copy if it is not valid now."""
        if self.makes_a_game:
            self.games = [value for value in values if isinstance(value, Game)][:1] or self.games
        for player, game in enumerate(self.games):
            if any(value is game for value in values):
                self.player = player
        game = self.games[self.player]
        for block in (game.now_block, game.next_block):
            self.owned[id(block)] = block
        if game != self.seen[self.player] and is_game(game, game.rules):
            self.seen[self.player] = quick_copy(game)
        return self.seen[self.player]
