"""Two ordinary games, and the rows that they send each other."""

from __future__ import annotations

from random import Random
from typing import Any, Callable, List

from engine.blocks import EMPTY, BlockType, Grid
from engine.board import filled_cells, is_blocked
from engine.game import Game
from engine.matches.events import Events
from engine.modern_game import ModernGame
from engine.modern_score import attack

# An exchange is called after each key or tick with both games and what happened in each.
# It has its own random numbers, so drawing rows never disturbs the sequence of blocks.
Exchange = Callable[[List[Any], List[Events], Random], None]


def exchange_classic(games: list[Game], events: list[Events], rng: Random) -> None:
    """For each row that a player removed, the other's stack rises at once."""
    for player, game in enumerate(games):
        count = len(events[1 - player].cleared)
        if count and not game.is_over:
            rise(game, [striped_row(game.rules.width, rng) for _ in range(count)])
            events[player].risen = events[1 - player].sent = count


def striped_row(width: int, rng: Random) -> list[str]:
    first = rng.randrange(2)
    return ["#" if y % 2 == first else EMPTY for y in range(width)]


def rise(game: Game, rows: Grid) -> None:
    """Push rows in from below, lifting the falling block just clear of the stack.

    >>> from engine.classic import Update, example, show
    >>> game = example("O", board=["..#..."])
    >>> rise(game, [list("# # # ")])
    >>> show(Update(game))
    |..OO..|
    |..OO..|
    |..#...|
    |#.#.#.|
    """
    if filled_cells(game.board[: len(rows)]):
        game.is_over = True  # a fixed cell is pushed over the top
    game.board = game.board[len(rows) :] + rows
    while is_blocked(game.board, game.now_block):
        now = game.now_block
        game.now_block = BlockType(now.block, now.x - 1, now.y)


def exchange_modern(games: list[ModernGame], events: list[Events], rng: Random) -> None:
    """After a lock, the player's attack cancels their waiting rows, and the rest rise."""
    for player, game in enumerate(games):
        if events[player].locked and not game.is_over:
            events[player].sent = cancel(game, attack(game.last_clear))
            events[player].risen = sum(game.incoming)
            rise_waiting_rows(game, rng)
    for player, game in enumerate(games):
        if events[1 - player].sent:
            game.incoming += (events[1 - player].sent,)


def cancel(game: ModernGame, rows: int) -> int:
    """Spend an attack on the waiting rows, oldest first. Return what is left of it."""
    waiting = []
    for size in game.incoming:
        spent = min(rows, size)
        rows -= spent
        if size > spent:
            waiting.append(size - spent)
    game.incoming = tuple(waiting)
    return rows


def rise_waiting_rows(game: ModernGame, rng: Random) -> None:
    """Push in every waiting attack, each with one hole of its own."""
    width, height = game.rules.width, game.rules.height
    grid = game.above + game.board
    for size in game.incoming:
        hole = rng.randrange(width)
        grid += [[EMPTY if y == hole else "#" for y in range(width)] for _ in range(size)]
    lost, grid = grid[: sum(game.incoming)], grid[sum(game.incoming) :]
    game.above, game.board, game.incoming = grid[:-height], grid[-height:], ()
    if filled_cells(lost) or not game.fits(game.now_block):
        game.is_over = True


def winner(games: list[Game]) -> int | str | None:
    """Return 0, 1, "draw", or None while both play on."""
    left_lost, right_lost = games[0].is_over, games[1].is_over
    if left_lost and right_lost:
        return "draw"
    if left_lost or right_lost:
        return 1 if left_lost else 0
    return None
