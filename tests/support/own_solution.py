"""A right solution that imports nothing of ours, in two halves, for other tests to change."""

DATA = """\
import copy
import random

SHAPES = {"I": "........####....", "J": "....#...###.....", "L": "......#.###.....",
          "O": ".....##..##.....", "S": ".....##.##......", "T": "....###..#......",
          "Z": "....##...##....."}


class BlockType:
    def __init__(self, block, x, y):
        self.block, self.x, self.y = block, x, y


class Game:
    def __init__(self, seed):
        self.board = [[" "] * 10 for row in range(20)]
        self.now_block = self.next_block = None
        self.score = self.lines = 0
        self.is_over = False
        self.random = random.Random(seed)


def cells(b):
    return [(b.x + i, b.y + j) for i in range(4) for j in range(4) if b.block[i][j] != " "]


def hits(board, b):
    for x, y in cells(b):
        if y < 0 or y > 9 or x > 19 or (x >= 0 and board[x][y] != " "):
            return True
    return False

"""

SEVEN = """
def Update(game):
    picture = copy.deepcopy(game.board)
    for x, y in cells(game.now_block):
        if x >= 0:
            picture[x][y] = "#"
    return picture


def BlockMove(game, dy):
    moved = copy.deepcopy(game.now_block)
    moved.y += dy
    if not game.is_over and not hits(game.board, moved):
        game.now_block = moved


def BlockRotate(game):
    turned = copy.deepcopy(game.now_block)
    for i in range(4):
        for j in range(4):
            turned.block[i][j] = game.now_block.block[j][3 - i]
    if not game.is_over and not hits(game.board, turned):
        game.now_block = turned


def GenerateBlock(game):
    letter = game.random.choice("IJLOSTZ")
    marks = SHAPES[letter].replace(".", " ")
    return BlockType([list(marks[i:i + 4]) for i in (0, 4, 8, 12)], -3, 3)


def InitGame(seed=None):
    game = Game(seed)
    game.now_block = GenerateBlock(game)
    game.next_block = GenerateBlock(game)
    return game


def BlockDown(game):
    if game.is_over:
        return
    lower = copy.deepcopy(game.now_block)
    lower.x += 1
    if not hits(game.board, lower):
        game.now_block = lower
        return
    tall = [[" "] * 10 for row in range(4)] + game.board
    for x, y in cells(game.now_block):
        tall[x + 4][y] = "#"
    kept = [row for row in tall if " " in row]
    count = len(tall) - len(kept)
    game.board = ([[" "] * 10 for row in range(count)] + kept)[4:]
    if count > 0:
        game.score += 3 * count - 2
        game.lines += count
    if cells(game.now_block)[0][0] + count < 0:
        game.is_over = True
    else:
        game.now_block = game.next_block
        game.next_block = GenerateBlock(game)


def GetPlayerInput(game, key):
    if key == "a":
        BlockMove(game, -1)
    elif key == "d":
        BlockMove(game, 1)
    elif key == "w":
        BlockRotate(game)
    elif key == "s":
        BlockDown(game)
    elif key == " ":
        coming = game.next_block
        while not game.is_over and game.next_block is coming:
            BlockDown(game)
"""

RIGHT = DATA + SEVEN


def change(*pairs: str) -> str:
    """Return the right solution, with each old text replaced by the new one after it."""
    text = RIGHT
    for old, new in zip(pairs[::2], pairs[1::2]):
        assert old in text, old
        text = text.replace(old, new)
    return text
