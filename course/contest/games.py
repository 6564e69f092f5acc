"""Play games with a student's player. The game stays in this process, so players cannot cheat."""

from __future__ import annotations

import json
import os
import threading
import traceback
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Callable, NamedTuple

from common.programs import project_file
from common.texts import text
from course.assignment.functions import PLAYER_FUNCTION
from course.checker.check_file import (
    MAX_RESULT_BYTES,
    Results,
    before_their_code,
    parse_result,
    read_loading,
    where_it_stopped,
)
from course.checker.child_process import (
    Attempt,
    ChildProcess,
    OurError,
    Watchdog,
    log_our_error,
    repeat_until_certain,
)
from course.checker.mark import Report
from course.checker.report_text import load_error
from course.contest.player_main import PlayerPosition, position_of
from course.hints import describe
from course.hints.failure import Failure
from course.support.jobs import WAITING, Job, Result, concurrently
from course.support.source_files import read_source
from engine import classic
from engine.matches.match import Input, Match, Setup, start
from engine.problem import Problem

GAMES, BLOCKS, MAX_GAME_SECONDS = 5, 400, 60
BLOCK_MS = 1000  # in a replay each block takes this long, so a race's boards stay in sync
QUICK_SEED = 1
SAMPLES = project_file("examples/players")
sample_scores: dict[str, int] = {}  # in the quick game, once they have played it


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


def play_games(path: Path, seeds: list[int]) -> Job[PlayerResults]:
    """Play a game for each seed. If that fails through no fault of the player, return no games."""
    with_our_player = partial(try_games, SAMPLES / "simple.py", seeds[:1])
    try:
        results: PlayerResults = yield from repeat_until_certain(
            partial(try_games, path, seeds), with_our_player
        )
    except OurError as error:
        return PlayerResults(Report(path, error_log=log_our_error(error)), [])
    return results


def try_games(path: Path, seeds: list[int]) -> Job[Attempt]:
    with closing(RemotePlayer(path)) as player:
        games = yield from player.wait_for(lambda: [play_game(player, seed) for seed in seeds])
        if games[-1].failure:
            player.report.failures[PLAYER_FUNCTION] = games[-1].failure
        return Attempt(
            PlayerResults(player.report, games), "; ".join(player.stops), player.our_error
        )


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
    if lines := load_error(report):
        return lines
    return [
        text("player.stopped_at", number=number),
        *describe.facts(failure),
        describe.hint(failure),
    ]


# Talk to a student's player, whose code runs in a child process: player_main.py.
#
# Waiting for that process would freeze a window, so the waiting is done in a thread.


class Answer(NamedTuple):
    """A player's answer to one position."""

    keys: str = ""
    failure: Failure | None = None
    seconds: float = 0  # CPU time


class RemotePlayer:
    """A player's file and its process, which is started again if it hangs or crashes."""

    def __init__(self, path: Path) -> None:
        self.report = Report(path)  # load errors, and what the player printed last
        self.skipped: list[int] = []
        self.child: ChildProcess | None = None
        self.lines_read = 0  # from this child; shows that it is not stuck
        self.stops: list[str] = []  # each place at which a child has died or hung
        self.our_error = ""  # why, if that was certainly not the player's fault
        self.is_closed = False
        self.lock = threading.Lock()  # so that no child is started during close()
        self.ask_lock = threading.Lock()
        try:
            read_source(path)
        except Problem as problem:
            self.report.problem = problem

    @property
    def is_given_up(self) -> bool:
        return self.is_closed or bool(self.our_error)

    def wait_for(self, action: Callable[[], Result]) -> Job[Result]:
        """Run `action`, which calls ask(), in a thread. Stop a stuck child, so ask() returns."""
        results: list[Result] = []
        thread = threading.Thread(target=lambda: results.append(action()), daemon=True)
        thread.start()
        watchdog = Watchdog()
        while thread.is_alive():
            if watchdog.is_too_long(self.lines_read):
                self.stop_child()
                watchdog = Watchdog()
            yield WAITING
        return results[0]

    def ask(self, position: PlayerPosition) -> Answer:
        """Send a position to the player and wait for its answer. Only one thread asks at a time."""
        with self.ask_lock:  # a game that was rewound may ask again before the last answer has come
            return self.ask_now(position)

    def ask_now(self, position: PlayerPosition) -> Answer:
        report = self.report
        while not (self.child or report.load_failure or report.problem or self.is_given_up):
            self.start_child()
        if report.load_failure or report.problem or self.is_given_up:
            return Answer(failure=report.load_failure or Failure("stopped"))
        result = self.exchange(json.dumps(position), until="keys").get("keys")
        if not result:
            self.stop_child()
            self.stops.append(f"block {position['number']}, with {position['score']} points")
            return Answer(failure=Failure("stopped"))
        if result["printed"]:
            report.printed["ChooseKeys"] = result["printed"]
        failure = Failure.from_data(result["why"]) if result["why"] else None
        return Answer(result["keys"], failure, result["seconds"])

    def start_child(self) -> None:
        results: Results = {}
        try:
            with self.lock:
                if self.is_closed:
                    return
                self.child, self.lines_read = ChildProcess(), 0
                job = ["choose", os.path.abspath(self.report.file), json.dumps(self.skipped)]
                self.child.start(job, pipe_mode="ask")
            results = self.exchange("", until="load")
        except OSError:  # such as a full disk, or too many processes
            self.our_error = traceback.format_exc()
        if not read_loading(self.report, results, self.skipped):
            self.stop_child()
        if place := where_it_stopped(results, []):
            self.stops.append(place)
            self.our_error = self.our_error or before_their_code(results)

    def exchange(self, question: str, until: str) -> Results:
        """Send a line. Read results until one is about `until`, or the child's output ends."""
        found: dict[str, Any] = {}
        child = self.child
        process = child.process if child else None
        with suppress(OSError, ValueError):  # it has been stopped
            if process and process.stdin and process.stdout:
                if question:
                    os.write(process.stdin.fileno(), question.encode() + b"\n")
                while until not in found and (line := process.stdout.readline(MAX_RESULT_BYTES)):
                    self.lines_read += 1
                    result = parse_result(line)
                    found[result.get("about", "")] = result
        return found

    def stop_child(self) -> None:
        with self.lock:
            child, self.child = self.child, None
            if child:
                child.close()
                self.our_error = self.our_error or child.our_error

    def close(self) -> None:
        self.is_closed = True
        self.stop_child()
