"""Play games with a student's player. The game stays in this process, so players cannot cheat."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from common.programs import project_file
from common.texts import text
from course.assignment.functions import PLAYER_FUNCTION
from course.checker.report_and_mark import Report
from course.checker.report_text import load_error
from course.checker.retries import Attempt, OurError, log_our_error, repeat_until_certain
from course.contest.positions import Position, position_of
from course.contest.remote_player import RemotePlayer
from course.hints import describe
from course.hints.failure import Failure
from course.support.jobs import Job, concurrently
from engine import classic
from engine.matches.match import Input, Match, Setup, start

GAMES, BLOCKS, MAX_GAME_SECONDS = 5, 400, 60
BLOCK_MS = 1000  # in a replay each block takes this long, so a race's boards stay in sync
QUICK_SEED = 1
SAMPLES = project_file("examples/players")
sample_scores: dict[str, int] = {}  # in the quick game, once they have played it


class PlayedGame(NamedTuple):
    """The result of one game by one player."""

    match: Match
    failure: Failure | None  # why it ended early, unless the board was full
    position: Position  # the last one sent to the player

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
