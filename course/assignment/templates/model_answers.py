"""Define the model answers. The guide shows them; a starter gets those that are not asked for.

The numbers in the comments are the assignment's steps, which the step view puts into words.
"""

from __future__ import annotations

from random import Random

from course.assignment.templates.numbers import (
    CLEAR_POINTS,
    HEIGHT,
    LETTERS,
    ROW_POINTS,
    START_Y,
    WIDTH,
)
from engine import BlockType, Game
from engine.blocks import EMPTY, Grid, cells, shape_grid
from engine.board import copy_block, copy_grid, drop_distance, empty_grid, is_blocked


def Update(game: Game) -> Grid:
    picture = copy_grid(game.board)  # 1.
    now = game.now_block  # 2.
    for x, y in cells(now):
        if x >= 0:
            picture[x][y] = now.block[x - now.x][y - now.y]
    return picture  # 3.


def BlockMove(game: Game, dy: int) -> None:
    if game.is_over:  # 0.
        return
    moved = copy_block(game.now_block)  # 1.
    moved.y = moved.y + dy  # 2.
    if not is_blocked(game.board, moved):  # 3.
        game.now_block = moved  # 4.


def BlockRotate(game: Game) -> None:
    if game.is_over:  # 0.
        return
    now = game.now_block  # 1.
    turned = copy_block(now)
    for i in range(4):  # 2.
        for j in range(4):
            turned.block[i][j] = now.block[j][3 - i]
    if not is_blocked(game.board, turned):  # 3.
        game.now_block = turned  # 4.


def GenerateBlock(game: Game) -> BlockType:
    letter = game.random.choice(LETTERS)  # 1.
    grid = shape_grid(letter)  # 2.
    return BlockType(grid, -3, START_Y)  # 3.


def InitGame(seed: int | None = None) -> Game:
    game = Game(random=Random(seed))  # 1.
    game.board = empty_grid(HEIGHT, WIDTH)  # 2.
    game.now_block = GenerateBlock(game)  # 3.
    game.next_block = GenerateBlock(game)
    return game


def remove_full_rows(grid: Grid) -> int:
    count = 0
    x = len(grid) - 1
    while x >= 0:
        if EMPTY in grid[x]:
            x = x - 1
        else:
            grid.pop(x)
            grid.insert(0, [EMPTY] * len(grid[0]))
            count = count + 1
    return count


def BlockDown(game: Game) -> None:
    if game.is_over:  # 0.
        return
    now = game.now_block  # 1.
    lower = copy_block(now)
    lower.x = lower.x + 1  # 2.
    if is_blocked(game.board, lower):  # 3.
        tall = empty_grid(4, len(game.board[0])) + game.board  # 4.1
        for x, y in cells(now):
            tall[x + 4][y] = now.block[x - now.x][y - now.y]
        count = remove_full_rows(tall)  # 4.2
        game.board = tall[4:]
        if count > 0:
            game.score = game.score + ROW_POINTS * count + CLEAR_POINTS
            game.lines = game.lines + count

        top = cells(now)[0][0]  # 4.3
        if top + count < 0:  # 4.4
            game.is_over = True
        else:
            game.now_block = game.next_block  # 4.5
            game.next_block = GenerateBlock(game)  # 4.6
    else:
        game.now_block = lower  # 5.


def GetPlayerInput(game: Game, key: str) -> None:
    if game.is_over:  # 0.
        return
    if key == "a":  # 1.
        BlockMove(game, -1)
    elif key == "d":
        BlockMove(game, 1)
    elif key == "w":  # 2.
        BlockRotate(game)
    elif key == "s":  # 3.
        BlockDown(game)
    elif key == " ":  # 4.
        distance = drop_distance(game.board, game.now_block)
        for _ in range(distance + 1):
            BlockDown(game)
