"""Play games with a student's player. The game stays in this process, so players cannot cheat."""

from __future__ import annotations

import threading
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from typing import Callable, NamedTuple

from common.programs import project_file
from common.texts import text
from course.assignment.functions import PLAYER_FUNCTION
from course.assignment.settings import DEFAULT
from course.checker.call_limits import MAX_CALL_CPU_SECONDS
from course.checker.channel import Stopped, require_sense
from course.checker.check_file import skip_statement
from course.checker.child_process import (
    Attempt,
    ChildProcess,
    OurError,
    attempt_of,
    log_our_error,
    repeat_until_certain,
)
from course.checker.mark import Report
from course.checker.remote_program import in_child
from course.checker.report_text import load_error
from course.contest.player_main import PlayerPosition, are_keys, position_of
from course.hints import describe
from course.hints.failure import Failure, StudentError, failure_of
from course.support.jobs import Job, Result, concurrently, in_thread
from course.support.source_files import read_source
from engine import classic
from engine.matches.match import Input, Match, Setup, start
from engine.problem import Problem

GAMES, BLOCKS, MAX_GAME_SECONDS = 5, 400, 60
BLOCK_MS = 1000  # in a replay each block takes this long, so a race's boards stay in sync
QUICK_SEED = 1
SAMPLES = project_file("examples/players")
sample_scores: dict[str, int] = {}  # in the quick game, once they have played it
KINDS_OF_PROBLEM = {
    **dict.fromkeys(["slow_choice", "slow_game", "stopped", "sleeps", "endless"], "too_slow"),
    **dict.fromkeys(["bad_keys", "no_keys"], "bad_keys"),
}


class PlayedGame(NamedTuple):
    """The result of one game by one player."""

    match: Match
    failure: Failure | None  # why it ended early, unless the board was full
    position: PlayerPosition  # the last one sent to the player

    @property
    def score(self) -> int:
        return self.match.games[0].score


class PlayerResults(NamedTuple):
    """A player's games, and the report on its file."""

    report: Report
    games: list[PlayedGame]


def game_seeds(seed: int) -> list[int]:
    return Random(seed).sample(range(10**9), GAMES)


def play_game(player: RemotePlayer, seed: int) -> PlayedGame:
    """Play one game. An error or the time limit ends it early, and its points still count."""
    match, seconds, failure = start(Setup("classic", seed)), 0.0, None
    match.is_practice = True
    for number in range(1, BLOCKS + 1):
        position = position_of(match.games[0], number)
        answer = player.ask(position)
        seconds += answer.seconds
        failure = answer.failure or (Failure("slow_game") if seconds > MAX_GAME_SECONDS else None)
        if not failure:
            press_keys(match, answer.keys, number)
        if failure or match.is_over:
            break
    return PlayedGame(match, failure, position)


def press_keys(match: Match, keys: str, number: int) -> None:
    """Press a block's keys and drop it. If "s" lands the block, the other keys are skipped."""
    game, next_block = match.games[0], match.games[0].next_block
    for count, key in enumerate(keys + " ", start=1):
        fraction = 1 if key == " " else 0.5 * count / len(keys)
        match.inputs.append(Input(round((number - 1 + fraction) * BLOCK_MS), (0,), key))
        classic.GetPlayerInput(game, key)
        if game.is_over or game.next_block is not next_block:
            return


def play_games(path: Path, seeds: list[int], top: Path | None = None) -> Job[PlayerResults]:
    """Play a game for each seed. If that fails through no fault of the player, return no games."""
    with_their_player = partial(try_games, path, seeds, top)
    with_our_player = partial(try_games, SAMPLES / "simple.py", seeds[:1], None)
    try:
        attempt = yield from repeat_until_certain(with_their_player, with_our_player)
    except OurError as error:
        return PlayerResults(Report(path, error_log=log_our_error(error)), [])
    return PlayerResults(*attempt.result)


def try_games(path: Path, seeds: list[int], top: Path | None) -> Job[Attempt]:
    with closing(RemotePlayer(path, top)) as player:
        games = yield from player.wait_for(lambda: [play_game(player, seed) for seed in seeds])
        if games[-1].failure:
            player.report.failures[PLAYER_FUNCTION] = games[-1].failure
        latest = player.stops[-1] if player.stops else Attempt(None)
        places = "; ".join(each.place for each in player.stops)
        return latest._replace(result=(player.report, games), place=places)


def quick_game(path: Path) -> Job[PlayerResults]:
    """Play one game. The first time, the sample players also play it, concurrently."""
    results: dict[Path, PlayerResults] = {}

    def play(file: Path) -> Job[None]:
        results[file] = yield from play_games(file, [QUICK_SEED])
        if file is not path and results[file].games:
            sample_scores[file.name] = results[file].games[0].score

    samples = [file for file in SAMPLES.glob("*.py") if file.name not in sample_scores]
    yield from concurrently(map(play, [path, *samples]))
    return results[path]


def failure_lines_of_player(report: Report, failure: Failure, number: int) -> list[str]:
    """Return the lines that explain why a player stopped at a block. The last is the hint."""
    where = text("player.stopped_at", number=number)
    return load_error(report) or [where, *describe.facts(failure), describe.hint(failure)]


def problem_notes(played: PlayerResults, name: str) -> dict[str, str]:
    """Return a note on the first failure of each kind."""
    notes: dict[str, str] = {}
    for number, game in enumerate(played.games, start=1):
        if game.failure:
            lines = failure_lines_of_player(played.report, game.failure, game.position["number"])
            where = [] if played.report.load_failure else [text("contest.in_game", number=number)]
            words = "  ".join([*where, *lines]).replace(str(played.report.file), name)
            notes.setdefault(KINDS_OF_PROBLEM.get(game.failure.hint, "error"), words)
    return notes


# Talk to a student's player, whose code runs in a child process: player_main.py.


class Answer(NamedTuple):
    """A player's answer to one position."""

    keys: str = ""
    failure: Failure | None = None
    seconds: float = 0  # CPU time


class RemotePlayer:
    """A player's file and its process, which is started again if it hangs or crashes."""

    def __init__(self, path: Path, top: Path | None = None) -> None:
        self.report, self.top = Report(path), top  # load errors, and what the player printed last
        self.skipped: list[int] = []
        self.child: ChildProcess | None = None
        self.cpu_seconds = 0.0  # of the child, at its latest answer
        self.stops: list[Attempt] = []  # each time that a child has died or hung
        self.is_closed = False
        self.lock = threading.RLock()  # so that no child is started during close()
        self.ask_lock = threading.Lock()
        try:
            read_source(path)
        except Problem as problem:
            self.report.problem = problem

    @property
    def our_error(self) -> str:
        """Return why a child has stopped, if that was certainly not the player's fault."""
        before_loading = [each.stopped for each in self.stops if not each.has_started]
        return f"The process did not start. {before_loading[0]}" if before_loading else ""

    def wait_for(self, action: Callable[[], Result]) -> Job[Result]:
        """Run `action`, which calls ask(), in a thread. Stop a stuck child, so ask() returns."""
        return in_thread(action, self.watch)

    def watch(self) -> None:
        with self.lock:
            if self.child:
                self.child.watch()

    def ask(self, position: PlayerPosition) -> Answer:
        """Send a position to the player and wait for its answer. Only one thread asks at a time."""
        report = self.report
        with self.ask_lock:  # a game that was rewound may ask again before the last answer has come
            while not (report.load_failure or report.problem or self.our_error or self.is_closed):
                if child := self.child:
                    return self.ask_child(child, position)
                self.start_child()
        return Answer(failure=report.load_failure or Failure("stopped"))

    def ask_child(self, child: ChildProcess, position: PlayerPosition) -> Answer:
        child.begin(f"block {position['number']}, with {position['score']} points")
        keys, failure = "", None
        try:
            keys = self.program.request(str, "choose", position)
            require_sense(are_keys(keys))
        except StudentError as error:
            failure = failure_of(error, self.program.file)
        except Stopped as stopped:
            self.note_stop(child, stopped)
            return Answer(failure=Failure(stopped.hint))
        if self.program.printed:
            self.report.printed[PLAYER_FUNCTION] = self.program.printed
        before, self.cpu_seconds = self.cpu_seconds, child.cpu_seconds()
        seconds = max(0, self.cpu_seconds - before)
        if seconds > MAX_CALL_CPU_SECONDS and not failure:
            keys, failure = "", Failure("slow_choice")
        return Answer(keys, failure, seconds)

    def start_child(self) -> None:
        report = self.report
        with self.lock:
            if self.is_closed:
                return
            try:
                self.child = child = ChildProcess("choose", report.file, top=self.top)
            except OSError as error:  # such as a full disk, or too many processes
                self.stops.append(Attempt(None, Stopped(details=str(error)), has_started=False))
                return
        self.program = program = in_child(child, report.file, DEFAULT)
        try:
            failure = program.load([PLAYER_FUNCTION], self.skipped)
        except Stopped as stopped:
            skip_statement(report, self.note_stop(child, stopped), self.skipped)
            return
        report.load_failure = failure or program.reasons.get(PLAYER_FUNCTION)
        report.notes = program.notes
        if program.printed:
            report.printed["load"] = program.printed
        self.cpu_seconds = child.cpu_seconds()

    def note_stop(self, child: ChildProcess, stopped: Stopped) -> Attempt:
        self.stop_child()
        self.stops.append(attempt_of(child, None, stopped))
        return self.stops[-1]

    def stop_child(self) -> None:
        with self.lock:
            child, self.child = self.child, None
            if child:
                child.close()

    def close(self) -> None:
        self.is_closed = True
        self.stop_child()
