"""The guide's answers. A starter is given those that its assignment does not ask for."""

from __future__ import annotations

from random import Random

from engine import BlockType, Game
from engine.blocks import EMPTY, Grid, cells, shape_grid
from engine.board import copy_block, copy_grid, drop_distance, empty_grid, is_blocked
from lab.starter.numbers import CLEAR_POINTS, HEIGHT, LETTERS, ROW_POINTS, START_Y, WIDTH


def Update(game: Game) -> Grid:
    picture = copy_grid(game.board)
    now = game.now_block
    for x, y in cells(now):
        if x >= 0:
            picture[x][y] = now.block[x - now.x][y - now.y]
    return picture


def BlockMove(game: Game, dy: int) -> None:
    if game.is_over:
        return
    moved = copy_block(game.now_block)
    moved.y = moved.y + dy
    if not is_blocked(game.board, moved):
        game.now_block = moved


def BlockRotate(game: Game) -> None:
    if game.is_over:
        return
    now = game.now_block
    turned = copy_block(now)
    for i in range(4):
        for j in range(4):
            turned.block[i][j] = now.block[j][3 - i]
    if not is_blocked(game.board, turned):
        game.now_block = turned


def GenerateBlock(game: Game) -> BlockType:
    letter = game.random.choice(LETTERS)
    grid = shape_grid(letter)
    return BlockType(grid, -3, START_Y)


def InitGame(seed: int | None = None) -> Game:
    game = Game(random=Random(seed))
    game.board = empty_grid(HEIGHT, WIDTH)
    game.now_block = GenerateBlock(game)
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
    if game.is_over:
        return
    now = game.now_block
    lower = copy_block(now)
    lower.x = lower.x + 1
    if is_blocked(game.board, lower):
        tall = empty_grid(4, len(game.board[0])) + game.board
        for x, y in cells(now):
            tall[x + 4][y] = now.block[x - now.x][y - now.y]
        count = remove_full_rows(tall)
        game.board = tall[4:]
        if count > 0:
            game.score = game.score + ROW_POINTS * count + CLEAR_POINTS
            game.lines = game.lines + count

        top = cells(now)[0][0]
        if top + count < 0:
            game.is_over = True
        else:
            game.now_block = game.next_block
            game.next_block = GenerateBlock(game)
    else:
        game.now_block = lower


def GetPlayerInput(game: Game, key: str) -> None:
    if game.is_over:
        return
    if key == "a":
        BlockMove(game, -1)
    elif key == "d":
        BlockMove(game, 1)
    elif key == "w":
        BlockRotate(game)
    elif key == "s":
        BlockDown(game)
    elif key == " ":
        distance = drop_distance(game.board, game.now_block)
        for _ in range(distance + 1):
            BlockDown(game)
