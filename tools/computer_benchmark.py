"""How strong the computer player is. tools/benchmark.py prints the result."""

from __future__ import annotations

import sys
from concurrent.futures import ProcessPoolExecutor
from typing import Callable, Iterator

from engine import BlockDown, GetPlayerInput, InitGame
from engine.computer.player import STRENGTHS, ComputerPlayer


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


def strength() -> Iterator[str]:
    yield f"blocks survived by keys, of 10000, on ten seeds: {each_seed(blocks_survived, 10)}"
