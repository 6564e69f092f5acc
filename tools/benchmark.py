"""Measure the game, each figure beside a baseline from the same run. See docs/measurements.md.

python tools/benchmark.py [PART ...]
"""

from __future__ import annotations

import os
import platform
import subprocess
import sys
from random import Random
from statistics import median
from time import perf_counter, process_time
from types import ModuleType
from typing import Callable, Iterator

sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

from course.checker.child_process import own_command
from engine import classic
from tools import (
    computer_benchmark,
    copies_benchmark,
    course_benchmark,
    exe_benchmark,
    soak,
    window_benchmark,
)
from tools.display import display
from tools.environment import ROOT

SOLUTION = ROOT / "tests" / "solutions" / "plain.py"


def blocks_a_second(rule_set: ModuleType) -> float:
    keys, game, blocks = Random(1).choices("adws ", k=20_000), rule_set.InitGame(1), 0
    began = process_time()
    for key in keys:
        waiting = game.next_block
        rule_set.GetPlayerInput(game, key)
        blocks += game.next_block is not waiting or game.is_over
        if game.is_over:
            game = rule_set.InitGame(blocks)
    return blocks / (process_time() - began)


def engine() -> Iterator[str]:
    beginner = ModuleType("beginner")
    exec(SOLUTION.read_text(), vars(beginner))
    rounds = [(blocks_a_second(classic), blocks_a_second(beginner)) for _ in range(3)]
    ours, plain = (median(rates) for rates in zip(*rounds))
    figures = f"{ours:.0f}; a beginner's solution {plain:.0f}; ratio {ours / plain:.1f}"
    yield f"blocks a second by random keys: {figures}"


def seconds_of(*arguments: str) -> float:
    began = perf_counter()
    subprocess.run([*own_command(), *arguments], check=True, capture_output=True)
    return perf_counter() - began


def lab() -> Iterator[str]:
    os.environ["PYTHONDONTWRITEBYTECODE"] = ""  # as users have it, with compiled .pyc files
    seconds_of("lab", "check", str(SOLUTION))
    bare = median(seconds_of("--version") for _ in range(9))
    yield window_benchmark.saving_in_the_lab(SOLUTION, bare)


QUICK: dict[str, Callable[[], Iterator[str]]] = {
    "keys": window_benchmark.keys,
    "effects": window_benchmark.effects,
    "start": window_benchmark.start_up,
    "idle": window_benchmark.idle,
    "drift": window_benchmark.drift,
    "seek": window_benchmark.seeking,
    "open": window_benchmark.opening,
    "engine": engine,
    "lab": lab,
    "check": course_benchmark.checking,
    "debug": course_benchmark.debugging,
    "questions": course_benchmark.questions,
    "copies": copies_benchmark.copies,
    "race": course_benchmark.race,
}
SLOW: dict[str, Callable[[], Iterator[str]]] = {
    "strength": computer_benchmark.strength,
    "marking": course_benchmark.marking,
    "release": course_benchmark.against_release,
    "contest": course_benchmark.contest,
    "samples": course_benchmark.samples,
    "soak": soak.storm,
    "kills": soak.kills,
    "exe": exe_benchmark.exes,
    "handin": exe_benchmark.handing_in,
}


def main(names: list[str]) -> None:
    parts = {**QUICK, **SLOW}
    names = list(parts) if names == ["all"] else names or list(QUICK)
    if not set(names) <= set(parts):
        sys.exit(f"Parts: all, {', '.join(QUICK)}; and, only if named: {', '.join(SLOW)}")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    with display("1920x1080") as has_display:
        if not has_display:
            sys.exit("This needs a display. Install one with: sudo apt install xvfb")
        for name in names:
            for line in parts[name]():
                print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
