"""Load a student's player in the child process, and ask it for its keys in each position."""

from __future__ import annotations

import _thread
import signal
import threading
import time
from pathlib import Path
from random import Random
from typing import Any, Callable, Dict

from course.assignment.functions import PLAYER_FUNCTION
from course.assignment.settings import DEFAULT
from course.checker.call_limits import MAX_CALL_CPU_SECONDS, StopCall
from course.checker.case_runner import CaseRunner
from course.checker.channel import Channel
from course.checker.child_kinds import Order
from course.checker.conditions import check_conditions
from course.checker.load_solution import LoadedSolution
from course.hints.failure import StudentError, kind_of, short_repr
from engine.blocks import BlockType
from engine.board import copy_grid
from engine.game import Game

MAX_KEYS = 100

PlayerPosition = Dict[str, Any]


def chosen_keys(solution: LoadedSolution, game: Game) -> str:
    """Call the player and return its keys. Raise StudentError if the answer is not valid keys."""
    function = solution.written[PLAYER_FUNCTION]
    solution.use_student_classes(game)
    answer = keys = solution.limits.call(function, game)
    if type(answer) in (list, tuple) and all(type(key) is str for key in answer):
        keys = "".join(answer)
    if not are_keys(keys):
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
        facts = {"value": short_repr(answer), "value_kind": kind_of(answer), "most": MAX_KEYS}
        raise StudentError("no_keys" if answer is None else "bad_keys", line, facts=facts)
    return str(keys)


def are_keys(keys: object) -> bool:
    return type(keys) is str and len(keys) <= MAX_KEYS and set(keys) <= set("adws")


def stop_slow_calls(runner: CaseRunner) -> None:
    """Interrupt any call that uses too much CPU time. Counting loop turns would slow players."""

    def is_overdue() -> bool:
        limits = runner.solution.limits if hasattr(runner, "solution") else None
        return bool(
            limits and limits.depth and time.process_time() > limits.began + MAX_CALL_CPU_SECONDS
        )

    def watch(sleep: Callable[[float], None] = time.sleep) -> None:
        while True:
            sleep(0.1)  # the real one: during a call, time.sleep returns at once
            if is_overdue():
                _thread.interrupt_main()

    def on_interrupt(*details: object) -> None:
        if is_overdue():
            raise StopCall("slow_choice", 0)

    signal.signal(signal.SIGINT, on_interrupt)
    threading.Thread(target=watch, daemon=True).start()


class PlayerRunner(CaseRunner):
    """A student's player. Its game is played, and its time is measured, by the parent."""

    is_player = True

    def choose(self, position: PlayerPosition) -> str:
        """Answer the parent's request for keys."""
        return chosen_keys(self.solution, game_from(position))


def main(order: Order, parent: Channel) -> None:
    runner = PlayerRunner(Path(order.file), DEFAULT, parent.send)
    stop_slow_calls(runner)
    with check_conditions(has_real_clock=True):
        runner.serve(parent)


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
