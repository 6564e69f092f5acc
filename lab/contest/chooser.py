"""The child process of one player. For each position that it reads, it writes a line of JSON."""

from __future__ import annotations

import _thread
import json
import os
import random
import signal
import threading
import time
from itertools import count
from typing import Any, NoReturn

from engine.game import Game
from lab.assignment import DEFAULT
from lab.contest.positions import game_from
from lab.contest.starter import FUNCTION
from lab.explain.missing import why_missing
from lab.explain.places import kind_of, shown
from lab.failure import Failure, failure_of
from lab.guard import MAX_CPU_SECONDS, Guard, Stop, StudentError
from lab.judge import wrong_def_line
from lab.student import Student
from lab.worker import Worker

MAX_KEYS, MAX_PROCESS_SECONDS = 100, 600


def chosen_keys(student: Student, game: Game) -> str:
    """Call the player, and refuse an answer that is no keys."""
    function = student.written[FUNCTION]
    student.adopt(game)
    answer = keys = student.guard.call(function, game)
    if type(answer) in (list, tuple) and all(type(key) is str for key in answer):
        keys = "".join(answer)
    if type(keys) is not str or len(keys) > MAX_KEYS or not set(keys) <= set("adws"):
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
        facts = {"value": shown(answer), "value_kind": kind_of(answer), "most": MAX_KEYS}
        raise StudentError("no_keys" if answer is None else "bad_keys", line, facts=facts)
    return keys


def why_no_player(student: Student) -> Failure | None:
    if FUNCTION not in student.written:
        return why_missing(student, FUNCTION)
    error = wrong_def_line(student, FUNCTION)
    return failure_of(error, student.guard.file) if error else None


def stop_slow_calls(guard: Guard) -> None:
    """Interrupt a call that has had its CPU time. Counting turns would slow every player down."""

    def is_overdue() -> bool:
        return bool(guard.depth) and time.process_time() - guard.began > MAX_CPU_SECONDS

    def watch() -> None:
        while not threading.Event().wait(0.1):
            if is_overdue():
                _thread.interrupt_main()

    def on_interrupt(*details: object) -> None:
        if is_overdue():
            raise Stop("slow_choice", 0)

    signal.signal(signal.SIGINT, on_interrupt)
    threading.Thread(target=watch, daemon=True).start()


def make_chance_repeatable() -> None:
    """Random() and seed() would otherwise ask the system, and a contest could not be repeated."""
    seed, numbers = random.Random.seed, count(1)

    def repeatable_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, next(numbers) if a is None else a, version)

    random.Random.seed = repeatable_seed  # type: ignore[method-assign]
    random.seed = random.seed.__self__.seed  # type: ignore[attr-defined]


def answer(worker: Worker, student: Student, position: dict[str, Any]) -> None:
    began, keys, why = time.process_time(), "", None
    try:
        keys = chosen_keys(student, game_from(position))
        if time.process_time() - began > MAX_CPU_SECONDS:
            raise StudentError("slow_choice")
    except StudentError as error:
        why = failure_of(error, student.guard.file)
    seconds = time.process_time() - began
    worker.report("keys", why, keys=keys, seconds=seconds, printed=worker.after_call())


def main(file: str, skipped: str) -> NoReturn:
    """Keep the pipes for ourselves, so that the player can neither read nor garble them."""
    questions, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb", buffering=0)  # noqa: SIM115
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    worker = Worker(file, answers, MAX_PROCESS_SECONDS)
    make_chance_repeatable()
    if student := worker.load(file, DEFAULT, json.loads(skipped), is_counted=False):
        stop_slow_calls(student.guard)
        worker.report_loaded(student, why=why_no_player(student))
        for line in questions:
            answer(worker, student, json.loads(line))
    os._exit(0)  # without waiting for any threads that the player started
