"""The main program of a player's child process: read positions, and answer each in JSON."""

from __future__ import annotations

import _thread
import json
import os
import signal
import threading
import time
from pathlib import Path
from random import Random
from typing import Any, Dict

from course.assignment.functions import PLAYER_FUNCTION
from course.assignment.settings import DEFAULT
from course.checker.call_limits import MAX_CALL_CPU_SECONDS, CallLimits, StopCall
from course.checker.child_main import ChildChecker
from course.checker.child_process import child_folder
from course.checker.conditions import check_conditions
from course.checker.load_solution import LoadedSolution, wrong_def_line
from course.hints.failure import Failure, StudentError, failure_of, kind_of, short_repr
from engine.blocks import BlockType
from engine.board import copy_grid
from engine.game import Game

MAX_KEYS, MAX_PROCESS_SECONDS = 100, 600

PlayerPosition = Dict[str, Any]


def chosen_keys(solution: LoadedSolution, game: Game) -> str:
    """Call the player and return its keys. Raise StudentError if the answer is not valid keys."""
    function = solution.written[PLAYER_FUNCTION]
    solution.use_student_classes(game)
    answer = keys = solution.limits.call(function, game)
    if type(answer) in (list, tuple) and all(type(key) is str for key in answer):
        keys = "".join(answer)
    if type(keys) is not str or len(keys) > MAX_KEYS or not set(keys) <= set("adws"):
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
        facts = {"value": short_repr(answer), "value_kind": kind_of(answer), "most": MAX_KEYS}
        raise StudentError("no_keys" if answer is None else "bad_keys", line, facts=facts)
    return keys


def why_no_player(solution: LoadedSolution) -> Failure | None:
    """Return why the file has no usable player function, or None if it has one."""
    if PLAYER_FUNCTION not in solution.written:
        return solution.why_missing(PLAYER_FUNCTION)
    error = wrong_def_line(solution, PLAYER_FUNCTION)
    return failure_of(error, solution.file) if error else None


def stop_slow_calls(limits: CallLimits) -> None:
    """Interrupt any call that uses too much CPU time. Counting loop turns would slow players."""

    def is_overdue() -> bool:
        return bool(limits.depth) and time.process_time() - limits.began > MAX_CALL_CPU_SECONDS

    def watch() -> None:
        while not threading.Event().wait(0.1):
            if is_overdue():
                _thread.interrupt_main()

    def on_interrupt(*details: object) -> None:
        if is_overdue():
            raise StopCall("slow_choice", 0)

    signal.signal(signal.SIGINT, on_interrupt)
    threading.Thread(target=watch, daemon=True).start()


def answer(checker: ChildChecker, solution: LoadedSolution, position: dict[str, Any]) -> None:
    """Ask the player about one position, and send its keys or its failure to the parent."""
    began, keys, why = time.process_time(), "", None
    try:
        keys = chosen_keys(solution, game_from(position))
        if time.process_time() - began > MAX_CALL_CPU_SECONDS:
            raise StudentError("slow_choice")
    except StudentError as error:
        why = failure_of(error, solution.file)
    seconds = time.process_time() - began
    checker.report("keys", why, keys=keys, seconds=seconds, printed=checker.after_call())


def main(file: str, skipped: str) -> None:
    """Load the player, and answer positions until the input ends.

    The standard streams are redirected, so that the player cannot read or corrupt the pipes.
    """
    questions, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb", buffering=0)  # noqa: SIM115
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    checker = ChildChecker(answers, MAX_PROCESS_SECONDS)
    with check_conditions(Path(file), str(child_folder()), has_real_clock=True):
        if solution := checker.load(file, DEFAULT, json.loads(skipped), counts_iterations=False):
            stop_slow_calls(solution.limits)
            checker.report_loaded(solution, why=why_no_player(solution))
            for line in questions:
                answer(checker, solution, json.loads(line))


# Convert between a game and the position sent to a player, which has no seed or later blocks.


def position_of(game: Game, number: int) -> PlayerPosition:
    """Return what a player may know of a game. `number` counts the game's blocks, from 1."""
    blocks = [[list(map("".join, b.block)), b.x, b.y] for b in (game.now_block, game.next_block)]
    numbers = {"score": game.score, "lines": game.lines, "number": number}
    return {"board": list(map("".join, game.board)), "blocks": blocks, **numbers}


def game_from(position: PlayerPosition) -> Game:
    """Build a game from a position. Its random numbers are unrelated to the real game's."""
    now, next_block = (BlockType(copy_grid(rows), x, y) for rows, x, y in position["blocks"])
    board, rng = copy_grid(position["board"]), Random(position["number"])
    return Game(board, now, next_block, position["score"], position["lines"], random=rng)
