"""Define the functions that a teacher can add to an assignment. own_page.py adds their tasks."""

from __future__ import annotations

import engine
from engine import Game
from engine.blocks import EMPTY, Grid
from engine.board import copy_block, is_blocked


def CountHoles(board: Grid) -> int:
    holes = 0
    for y in range(len(board[0])):
        is_covered = False
        for row in board:
            if row[y] != EMPTY:
                is_covered = True
            elif is_covered:
                holes = holes + 1
    return holes


def ColumnHeight(game: Game, y: int) -> int:
    for x in range(len(game.board)):
        if game.board[x][y] != EMPTY:
            return len(game.board) - x
    return 0


def BlockRotate(game: Game) -> None:
    if game.is_over:
        return
    turned = copy_block(game.now_block)
    for i in range(4):
        for j in range(4):
            turned.block[i][j] = game.now_block.block[j][3 - i]
    for dy in [0, -1, 1]:
        turned.y = game.now_block.y + dy
        if not is_blocked(game.board, turned):
            game.now_block = turned
            return


def BlockDown(game: Game) -> None:
    score, lines = game.score, game.lines
    engine.BlockDown(game)
    game.score = score + [0, 10, 30, 60, 100][game.lines - lines]


def MyFunction(board: Grid) -> int:
    return board[-1].count(EMPTY)
