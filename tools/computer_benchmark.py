"""How quick and how strong the computer player is. tools/benchmark.py prints the results."""

from __future__ import annotations

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random
from time import process_time
from typing import Callable, Iterator

from engine import BlockDown, GetPlayerInput, InitGame
from engine.blocks import SHAPES, Grid, shape_grid
from engine.board import copy_grid
from engine.computer import choice, fast_choice
from engine.computer.fast_features import Layout
from engine.computer.features import WEIGHTS
from engine.computer.player import STRENGTHS, ComputerPlayer


def published_protocol(seed: int) -> int:
    """Rows in one game on 10x10: no preview, straight drops, and sticking out loses."""
    rng, layout = Random(seed), Layout(10, 10)
    shapes = [choice.shape_of(shape_grid(letter)) for letter in SHAPES]
    filled = rows = 0
    while True:
        choices = fast_choice.placements(filled, rng.choice(shapes), layout)
        if not choices:
            return rows
        best = max(choices, key=lambda placement: placement.value)
        filled, rows = best.after, rows + best.rows


def blocks_survived(seed: int, most: int = 10_000) -> int:
    """Play the classic game by keys, with a tick of gravity after every second key."""
    game, computer = InitGame(seed), ComputerPlayer(STRENGTHS["hard"])
    blocks = keys = 0
    while blocks < most and not game.is_over:
        waiting = game.next_block
        GetPlayerInput(game, computer.next_key(game))
        keys += 1
        if keys % 2 == 0:
            BlockDown(game)
        blocks += game.next_block is not waiting
    return blocks


def each_seed(job: Callable[[int], int], seeds: int) -> list[int]:
    results = []
    with ProcessPoolExecutor() as pool:
        for result in pool.map(job, range(seeds)):
            results.append(result)
            print(f"\r  {job.__name__}: {len(results)}/{seeds}", end="", file=sys.stderr)
    print(file=sys.stderr)
    return results


def speed() -> Iterator[str]:
    game, computer = InitGame(1), ComputerPlayer(STRENGTHS["hard"])
    positions: list[tuple[Grid, Grid]] = []
    while len(positions) < 500:
        key = computer.next_key(game)
        if key == " ":
            positions.append((copy_grid(game.board), game.now_block.block))
        GetPlayerInput(game, key)

    def rate(decide: Callable[[Grid, Grid], object]) -> float:
        began = process_time()
        for board, block in positions:
            decide(board, block)
        return len(positions) / (process_time() - began)

    rounds = [(rate(choice.ranked), rate(fast_choice.ranked)) for _ in range(3)]
    plain, fast = (statistics.median(rates) for rates in zip(*rounds))
    yield f"decisions a second: {plain:.0f}; on bits {fast:.0f}; ratio {plain / fast:.3f}"


def strength() -> Iterator[str]:
    yield f"blocks survived by keys, of 10000, on ten seeds: {each_seed(blocks_survived, 10)}"
    if set(WEIGHTS) - set(fast_choice.FEATURES):
        yield "10x10 is left out: fast_choice.py does not know every feature in WEIGHTS"
        return
    rows = each_seed(published_protocol, 200)
    margin = 1.96 * statistics.stdev(rows) / len(rows) ** 0.5
    yield f"10x10, 200 games: {statistics.mean(rows):.0f} +/- {margin:.0f} rows; published 5000"
