"""A right solution that moves the block and undoes it, and whose movers return what happened."""

from random import SystemRandom

from engine import BlockType, Game
from engine.blocks import cells, shape_grid
from engine.board import is_blocked


def shift(game, dx, dy):
    block = game.now_block
    block.x, block.y = block.x + dx, block.y + dy
    if is_blocked(game.board, block):
        block.x, block.y = block.x - dx, block.y - dy
        return False
    return True


def Update(game):
    covered = cells(game.now_block)
    return [["@" if (x, y) in covered else game.board[x][y] for y in range(10)] for x in range(20)]


def BlockMove(game, dy):
    return not game.is_over and shift(game, 0, dy)


def BlockRotate(game):
    old = game.now_block.block
    game.now_block.block = [list(row) for row in zip(*old)][::-1]
    if game.is_over or is_blocked(game.board, game.now_block):
        game.now_block.block = old
    return "done"


def GenerateBlock(game):
    return BlockType(shape_grid(game.rng.choice("IJLOSTZ")), -3, 3)


def InitGame(seed=None, *, board=(), blocks=""):
    game = Game()
    game.rng = SystemRandom()
    game.now_block, game.next_block = GenerateBlock(game), GenerateBlock(game)
    return game


def BlockDown(game):
    if game.is_over:
        return False
    if shift(game, 1, 0):
        return True
    game.board[:0] = [[" "] * 10 for _ in range(4)]
    for x, y in cells(game.now_block):
        game.board[x + 4][y] = "#"
    full = [x for x in range(24) if " " not in game.board[x]]
    for x in full:
        del game.board[x]
        game.board.insert(0, [" "] * 10)
    del game.board[:4]
    game.lines += len(full)
    game.score += [0, 1, 4, 7, 10][len(full)]
    game.is_over = cells(game.now_block)[0][0] + len(full) < 0
    game.now_block, game.next_block = game.next_block, GenerateBlock(game)
    return False


def GetPlayerInput(game, key):
    if key in ("a", "d"):
        BlockMove(game, 1 if key == "d" else -1)
    if key == "w":
        BlockRotate(game)
    if key == "s":
        BlockDown(game)
    while key == " " and BlockDown(game):
        pass
